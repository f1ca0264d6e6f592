"""A question with choices or a hidden answer, and a reason."""

from markupsafe import Markup

from toksite.figures.figure import Figure
from toksite.figures.parameters import ListOf, Number, Prose, Switch
from toksite.figures.problems import FigureError


class Quiz(Figure[Markup]):
    summary = "A question with choices or a hidden answer, and a reason."

    question = Prose("The question.")
    choices = ListOf(Prose("The choices. Leave them out for a question with a hidden answer."), most=8)
    correct = Number("Which choice is right, counting from 1.", high=8)
    answer = Prose("The hidden answer, where there are no choices.")
    reason = Prose("Why that is the answer.")
    picked = Number("The reader's choice, counting from 1.", high=8)
    revealed = Switch("Whether the answer is on show.")

    def compute(self) -> Markup:
        """The answer."""
        if not self.question:
            raise FigureError("A quiz needs a question.", "question")
        if not self.choices:
            if not self.answer:
                raise FigureError("A quiz needs choices, or an answer to hide.", "answer")
            return self.answer
        if not 1 <= self.correct <= len(self.choices):
            raise FigureError(f"Say which choice is right: correct: 1 to {len(self.choices)}.", "correct")
        if self.picked:
            self.revealed = True
        return self.choices[self.correct - 1]

    @property
    def verdict(self) -> str:
        if not self.picked:
            return ""
        return "That’s right." if self.picked == self.correct else "Not quite."

    def announcement(self, view: Markup) -> str:
        if not self.revealed:
            return ""
        return f"{self.verdict} The answer: {view.striptags()}. {self.reason.striptags()}".strip()
