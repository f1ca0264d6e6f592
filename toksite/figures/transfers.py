"""Files on their way in and out: the check of one that a reader opens, and downloads."""

from binascii import b2a_base64
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple, Protocol, cast

from tokcore import TokenizerError
from tokcore.pacing import Work
from tokcore.records import Progress
from toksite.figures.problems import FigureError
from toksite.figures.registry import load_kind
from toksite.figures.rendering import Renderer

Answer = dict[str, str]


class Download(NamedTuple):
    """A file for the reader. A long one comes in parts, so that it never stands whole in the worker."""

    name: str
    type: str
    data: bytes | Iterable[bytes]


class Downloadable(Protocol):
    def download(self, format: str) -> Download:
        """The figure as a file, once it has been prepared and computed. FigureError refuses."""


class Part(NamedTuple):
    """Travels to the page as progress does."""

    number: int
    base64: str


def check_file(renderer: Renderer, request: dict[str, Any]) -> Work[Answer]:
    """Whether a parameter would take a file, asked before the page gives up what it had."""
    yield from ()
    try:
        load_kind(request["kind"]).parameters[request["name"]].parse(request["value"], renderer.library)
    except FigureError as problem:
        return {"problem": problem.message}
    return {}


def download(renderer: Renderer, request: dict[str, Any]) -> Generator[Progress | Part, None, Answer]:
    figure = load_kind(request["kind"])(renderer.library, request["values"])
    yield from renderer.compute(figure)
    if figure.problems:
        return {"problem": figure.problems[0].message}
    try:
        file = cast(Downloadable, figure).download(request["format"])
        for number, part in enumerate([file.data] if isinstance(file.data, bytes) else file.data):
            yield Part(number, b2a_base64(part, newline=False).decode())
    except (FigureError, TokenizerError) as problem:
        return {"problem": str(problem)}
    return {"name": file.name, "type": file.type}
