"""A text as tokens, with ids and counts; or ids turned back into text."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from tokcore.pacing import Work
from tokcore.records import Entry
from toksite.figures.figure import Figure, token_facts
from toksite.figures.library import Library
from toksite.figures.paging import Page, page_of
from toksite.figures.parameters import (
    Choice,
    ListOf,
    Number,
    Parameter,
    Raw,
    Step,
    Switch,
    Text,
    TokenizerName,
)
from toksite.figures.problems import FigureError
from toksite.figures.text_file import TextFile
from toksite.figures.wording import plural

if TYPE_CHECKING:
    from toksite.figures.transfers import Download
    from toksite.figures.workbench.bench import Bench

LONGEST_TEXT = 5_000_000


class View(NamedTuple):
    ids: Sequence[int]
    text: str
    page: Page
    entries: list[Entry]  # those on the page


class Bookkeeping(Parameter[dict[str, Raw]]):
    """A mapping that the workbench writes for itself, and checks when it reads it back."""

    def parse(self, raw: Raw, library: Library) -> dict[str, Raw]:
        if raw and not isinstance(raw, dict):
            raise FigureError("Only the page sets this.")
        return raw if isinstance(raw, dict) else {}

    def spell(self, value: dict[str, Raw]) -> Raw:
        return value

    def describe(self) -> str:
        return "set by the page"


class Tokens(Figure[View]):
    summary = "A text as tokens, with ids and counts; or ids turned back into text."
    usual_controls = ("text", "ids", "tokenizer")
    unshared = ("opened", "caret")

    text = Text("The text to split.", limit=LONGEST_TEXT, resets=["chosen"])
    ids = Text("Ids to turn back into text, in place of `text`.", limit=100_000, resets=["page", "chosen"])
    tokenizer = TokenizerName("The tokenizer.", "gpt-4o", resets=["page", "chosen"])
    show = Choice("What each token shows.", {"both": "Text and ids", "text": "Text", "ids": "Ids alone"})
    special = Switch("Read special tokens such as <|endoftext|> as control, not as text.", resets=["chosen"])
    page = Number("Which window of a long text's tokens is on show.", 1, low=1, high=10**6, resets=["caret"])

    workbench = Switch("Add the playground's tools, which the parameters below belong to.")
    tokenizers = ListOf(TokenizerName("Other tokenizers to count the same text with."), most=12)
    chunks = Switch("Group the tokens by the chunks that the pre-tokenizer cut.")
    chosen = Number("The token whose split is explained, counting from 1.", high=10**8, resets=["step"])
    step = Step("How many of that split's decisions have been made.", "end")
    price = Text("Dollars for a million tokens.", "2.50", limit=100)
    requests = Text("How many times the text is sent.", "1,000", limit=100)
    window = Text("The context window, in tokens.", "128,000", limit=100)
    file = TextFile(
        "A reader's text file.",
        limit=LONGEST_TEXT,
        resets=["ids", "page", "chosen", "caret", "pasted", "document"],
    )
    document = Bookkeeping("A long text or a file, of which `text` is then the part being edited.")
    pasted = Bookkeeping("Long pastes, by the characters that stand for them in `text`.")
    caret = Bookkeeping("Where in `text` the reader is typing.")
    opened = Bookkeeping("The reader's latest tokenizer file, which stays in the menu.")

    def __init__(self, library: Library, values: Mapping[str, Raw]) -> None:
        super().__init__(library, values)
        if self.workbench:
            vars(self)["behaviours"] = ("files", "download", "long-text", "token-pointer")

    @cached_property
    def bench(self) -> "Bench":
        from toksite.figures.workbench.bench import Bench  # A lesson's figure never pays for this.

        return Bench(self)

    @property
    def decodes(self) -> bool:
        return "ids" in self.values

    def shows(self, control: str) -> bool:
        return self.workbench or super().shows(control)

    def prepare(self) -> Work[None]:
        return self.bench.prepare() if self.workbench else super().prepare()

    def compute(self) -> View:
        tokenizer = self.library.tokenizer(self.tokenizer)
        ids: Sequence[int]
        if self.decodes:
            from tokcore.ids import parse_ids

            ids = parse_ids(self.ids)
            text = tokenizer.decode(ids)
        elif self.workbench:
            ids, text = self.bench.tally, self.bench.tally.text
        else:
            ids, text = tokenizer.encode(self.text, parse_special=self.special), self.text
        page = page_of(len(ids), self.page)
        if page.number != self.page:
            self.page = page.number
        self.view = View(ids, text, page, [tokenizer.entry(token) for token in ids[page.start : page.stop]])
        return self.view

    def download(self, format: str) -> "Download":
        from toksite.figures.workbench.exports import export

        return export(format, self.library.tokenizer(self.tokenizer), self.view.ids, self.view.text)

    def facts(self, view: View) -> dict[str, Any]:
        tokenizer = self.library.tokenizer(self.tokenizer)
        return token_facts([tokenizer.entry(token) for token in view.ids]) | {"text": view.text}

    def announcement(self, view: View) -> str:
        count = plural(len(view.ids), "token")
        return f"{count}, page {view.page.number:,} of {view.page.pages:,}" if view.page.pages > 1 else count
