"""Authors' mistakes. They are collected rather than raised, so that one run reports them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Problem:
    path: Path
    line: int
    message: str

    def __str__(self) -> str:
        here = Path.cwd()
        path = self.path.relative_to(here) if self.path.is_relative_to(here) else self.path
        return f"{path}:{self.line}: {self.message}"


class Mistakes(Exception):
    """Work cannot go on until these problems are mended."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, path: Path, line: int, message: str) -> "Mistakes":
        return cls([Problem(path, line, message)])


class Refusal(Exception):
    """A command cannot be carried out, for a reason that lies on no line of any file."""


def excerpt(text: str, width: int = 70) -> str:
    """The offending text, on one line and short enough for a message."""
    text = text.strip().replace("\n", " ")
    return text if len(text) <= width else text[: width - 1] + "…"
