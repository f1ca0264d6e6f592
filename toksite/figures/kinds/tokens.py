"""A text as tokens, with ids and counts; or ids turned back into text."""

from typing import Any, NamedTuple

from tokcore.records import Entry
from toksite.figures.figure import Figure, token_facts
from toksite.figures.parameters import Choice, Number, Switch, Text, TokenizerName
from toksite.figures.wording import plural

PAGE = 300


class View(NamedTuple):
    entries: list[Entry]
    ids: list[int]
    text: str
    pages: int


class Tokens(Figure[View]):
    summary = "A text as tokens, with ids and counts; or ids turned back into text."
    usual_controls = ("text", "ids", "tokenizer")

    text = Text("The text to split.", limit=5_000_000)
    ids = Text("Ids to turn back into text, in place of `text`.", limit=100_000)
    tokenizer = TokenizerName("The tokenizer.", "gpt-4o", resets=["page"])
    show = Choice("What each token shows.", {"both": "Text and ids", "text": "Text", "ids": "Ids alone"})
    special = Switch("Read special tokens such as <|endoftext|> as control, not as text.")
    page = Number("Which window of a long text's tokens is on show.", 1, low=1, high=1_000_000)

    @property
    def decodes(self) -> bool:
        return "ids" in self.values

    def compute(self) -> View:
        tokenizer = self.library.tokenizer(self.tokenizer)
        if self.decodes:
            from tokcore.ids import parse_ids

            ids = parse_ids(self.ids)
            text = tokenizer.decode(ids)
        else:
            ids = tokenizer.encode(self.text, parse_special=self.special)
            text = self.text
        pages = max(1, -(-len(ids) // PAGE))
        if self.page > pages:
            self.page = pages
        start = min((self.page - 1) * PAGE, max(0, len(ids) - PAGE))
        return View([tokenizer.entry(token) for token in ids[start : start + PAGE]], ids, text, pages)

    def facts(self, view: View) -> dict[str, Any]:
        tokenizer = self.library.tokenizer(self.tokenizer)
        return token_facts([tokenizer.entry(token) for token in view.ids]) | {"text": view.text}

    def announcement(self, view: View) -> str:
        return plural(len(view.ids), "token")
