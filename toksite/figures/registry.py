"""The kinds of figure. Each is imported on first use, so a page pays only for its own."""

from importlib import import_module
from typing import Any

from toksite.figures.figure import Figure
from toksite.figures.problems import unknown

KINDS = (
    "tokens",
    "compare",
    "train",
    "explain",
    "quiz",
    "split",
    "pipeline",
    "bytes",
    "vocabulary",
    "tradeoff",
    "languages",
    "budget",
    "chat",
    "guess",
    "console",
    "python",
)


def load_kind(name: str) -> type[Figure[Any]]:
    """The class `Name` of the module `kinds.name`."""
    if name not in KINDS:
        raise unknown("kind of figure", name, KINDS)
    kind: type[Figure[Any]] = getattr(import_module(f"toksite.figures.kinds.{name}"), name.title())
    return kind
