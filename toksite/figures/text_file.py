"""The parameter for a text file that a reader opens."""

from typing import TYPE_CHECKING, NamedTuple

from toksite.figures.files import reference
from toksite.figures.parameters import Parameter
from toksite.figures.problems import FigureError, quoted

if TYPE_CHECKING:
    from collections.abc import Iterable

    from toksite.figures.library import Library


class OpenedText(NamedTuple):
    reference: str
    name: str
    text: str


class TextFile(Parameter[OpenedText | None]):
    """A reader's UTF-8 file of up to `limit` characters, or None."""

    def __init__(self, help: str, *, limit: int, resets: "Iterable[str]" = ()) -> None:
        super().__init__(help, resets=resets)
        self.limit = limit

    def parse_text(self, text: str, library: "Library") -> OpenedText | None:
        if not text:
            return None
        file = reference(text)
        if file is None:
            raise FigureError(f"{quoted(text)} is no file that a reader has opened. Only the page sets this.")
        contents = library.resource(file.resource, file.text)
        if len(contents) > self.limit:
            raise FigureError(
                f"{quoted(file.name)} has {len(contents):,} characters, and the limit is {self.limit:,}."
            )
        return OpenedText(text, file.name, contents)

    def spell(self, value: OpenedText | None) -> str:
        return value.reference if value else ""

    def describe(self) -> str:
        return "set by the page, when a reader opens a file"
