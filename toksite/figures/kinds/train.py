"""Training, a merge at a time."""

from collections.abc import Generator
from typing import Any, NamedTuple

from tokcore.records import Entry, Progress
from toksite.figures.figure import Figure
from toksite.figures.parameters import Step, Switch, Text
from toksite.figures.problems import FigureError
from toksite.figures.recipe import Recipe
from toksite.figures.rounds import Round, draw_round, placeholder_names
from toksite.figures.wording import plural, spoken


class View(NamedTuple):
    round: Round
    steps: int
    length: int
    first_length: int
    stop_reason: str
    probe: list[Entry]


class Train(Recipe, Figure[View]):
    summary = (
        "Training, a merge at a time: pair counts, the winner, the corpus rewritten, the vocabulary growing."
    )
    usual_controls = ("text", "probe", "step")

    text = Text("The text to learn from, in place of `corpus`.", limit=100_000, resets=["guess"])
    step = Step("How many merges have been made.")
    probe = Text("A text to split with the merges so far.", limit=300)
    placeholders = Switch("Write each new piece as a placeholder letter: T, U, V…")
    ask = Switch("Hide the first counts until the reader has guessed the most frequent pair.")
    guess = Text("The reader's guess, as the ids of a pair.", limit=20)

    @property
    def source(self) -> str:
        return self.text if "text" in self.values or not self.corpus else self.library.corpus(self.corpus)

    def prepare(self) -> Generator[Progress, None, None]:
        if self.algorithm == "unigram":
            raise FigureError("Unigram prunes and never merges. Choose bpe or wordpiece here.", "algorithm")
        self.run = yield from self.training(self.source)

    def compute(self) -> View:
        run = self.run
        self.step = min(self.step, len(run.steps))
        names = placeholder_names(self.source, self.step) if self.placeholders else []
        probe = (
            [token.entry for token in run.tokenizer_at(self.step).tokens(self.probe)] if self.probe else []
        )
        lengths = run.token_counts
        drawn = draw_round(run, self.step, names)
        return View(drawn, len(run.steps), lengths[self.step], lengths[0], run.stop_reason, probe)

    def facts(self, view: View) -> dict[str, Any]:
        return {
            "merges": [f"{step.left.piece} {step.right.piece}" for step in self.run.steps],
            "pieces": [entry.piece for entry in view.probe],
            "count": view.steps,
        }

    def announcement(self, view: View) -> str:
        merge = view.round.merge
        length = f"The text is {plural(view.length, 'token')} long."
        if not merge:
            return f"No merges yet. {length}"
        pair = f"{spoken(merge.left)} and {spoken(merge.right)}, seen {plural(merge.count, 'time')}"
        return f"Merge {self.step}: {pair}, become {spoken(merge.result)}. {length}"
