"""A text too long for a textarea, or one whose line ends a textarea would change.

It is kept as a list of pieces: stretches of the reader's files, and what was typed between them. That
list is small enough to travel with every request, so a dropped answer or a new worker loses nothing.
The textarea holds a window of the text.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from toksite.figures.parameters import Raw
from toksite.figures.problems import FigureError
from toksite.figures.workbench.tally import common_length

WHOLE = 100_000  # The longest text that the textarea holds whole.
WINDOW = 2_000
SLACK = 200
_LINE_END = re.compile("\r\n?|\n")


class Stretch(NamedTuple):
    file: str
    start: int
    end: int


Piece = str | Stretch


def as_shown(text: str) -> str:
    """What a textarea makes of a text."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def _offset(text: str, shown: int) -> int:
    """The place in `text` of a place in `as_shown(text)`."""
    at = text.find("\r\n")
    while 0 <= at < shown:
        shown += 1
        at = text.find("\r\n", at + 2)
    return shown


def _cut(pieces: Iterable[Piece], start: int, end: int) -> Iterable[Piece]:
    for piece in pieces:
        length = len(piece) if isinstance(piece, str) else piece.end - piece.start
        left, right = max(start, 0), min(end, length)
        if left < right and isinstance(piece, str):
            yield piece[left:right]
        elif left < right and isinstance(piece, Stretch):
            yield Stretch(piece.file, piece.start + left, piece.start + right)
        start, end = start - length, end - length


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for piece in filter(None, pieces):
        if isinstance(piece, str) and joined and isinstance(joined[-1], str):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


class Document:
    """`read` gives the text of a file. `start` and `end` bound the window, which was cut for `page`."""

    def __init__(self, read: Callable[[str], str], pieces: Iterable[Piece] = (), name: str = "") -> None:
        self._read = read
        self.name = name
        self.pieces = list(pieces)
        self.text = self._spelled(self.pieces)
        self.start = self.end = 0
        self.page = 1
        self.edited = False

    @classmethod
    def restore(cls, read: Callable[[str], str], state: Mapping[str, Raw]) -> "Document":
        """The reverse of `state`, which may have come through a link."""
        damaged = FigureError("This text's record is damaged. Press Reset.")

        def number(raw: Raw) -> int:
            if not (isinstance(raw, str) and re.fullmatch("[0-9]{1,8}", raw)):
                raise damaged
            return int(raw)

        def piece(raw: Raw) -> Piece:
            match raw:
                case str():
                    return raw
                case [str(file), start, end] if number(start) < number(end) <= len(read(file)):
                    return Stretch(file, number(start), number(end))
            raise damaged

        match state:
            case {"name": str(name), "pieces": list(pieces), "window": [start, end, page], "edited": edited}:
                document = cls(read, map(piece, pieces), name)
                document.start, document.end, document.page = number(start), number(end), number(page)
                document.edited = edited == "yes"
                if document.start <= document.end <= len(document.text):
                    return document
        raise damaged

    def state(self) -> dict[str, Raw]:
        return {
            "name": self.name,
            "pieces": [piece if isinstance(piece, str) else [*map(str, piece)] for piece in self.pieces],
            "window": [str(self.start), str(self.end), str(self.page)],
            "edited": "yes" if self.edited else "no",
        }

    def _spelled(self, pieces: Iterable[Piece]) -> str:
        return "".join(
            piece if isinstance(piece, str) else self._read(piece.file)[piece.start : piece.end]
            for piece in pieces
        )

    @property
    def window(self) -> str:
        return self.text[self.start : self.end]

    @property
    def is_whole(self) -> bool:
        return self.end - self.start == len(self.text)

    def take(self, typed: str, pasted: Mapping[str, str]) -> None:
        """Make the window read as the textarea does. Only what differs is replaced, so line ends stay."""
        window = self.window
        shown = as_shown(window)
        if typed == shown:
            return
        shortest = min(len(shown), len(typed))
        head = common_length(shown, typed, shortest)
        tail = common_length(shown, typed, shortest - head, from_end=True)
        left, right = _offset(window, head), _offset(window, len(shown) - tail)
        fresh = self._with_line_ends(typed[head : len(typed) - tail], window[left:right])
        inserted = self._with_pastes(fresh, pasted)
        left, right = self.start + left, self.start + right
        self.pieces = _joined(
            [*_cut(self.pieces, 0, left), *inserted, *_cut(self.pieces, right, len(self.text))]
        )
        before = len(self.text)
        self.text = "".join((self.text[:left], self._spelled(inserted), self.text[right:]))
        self.end += len(self.text) - before
        self.edited = True

    def _with_line_ends(self, typed: str, replaced: str) -> str:
        """Line ends in the place of others stay as those were. New ones follow the text's first."""
        if "\n" not in typed:
            return typed
        earlier = iter(_LINE_END.findall(replaced))
        first = _LINE_END.search(self.text)
        return re.sub("\n", lambda _: next(earlier, first[0] if first else "\n"), typed)

    def _with_pastes(self, typed: str, pasted: Mapping[str, str]) -> list[Piece]:
        if not pasted:
            return [typed]
        parts = re.split(f"({'|'.join(map(re.escape, pasted))})", typed)
        return [
            Stretch(pasted[part], 0, len(self._read(pasted[part]))) if part in pasted else part
            for part in parts
        ]

    def offset_after(self, typed: str, pasted: Mapping[str, str]) -> int:
        """The place in the text that follows `typed`, which is how the textarea starts."""
        shown = len(self._spelled(self._with_pastes(typed, pasted)))
        return min(self.start + _offset(self.window, shown), self.end)

    def move_window(self, start: int) -> None:
        """Open it at about `start`: on whole lines if they are short, and never between a CR and its LF."""
        text = self.text
        if len(text) <= WHOLE:
            self.start, self.end = 0, len(text)
            return
        start = max(0, start)
        end = min(start + WINDOW, len(text))
        start = text.rfind("\n", max(0, start - SLACK), start) + 1 or (start if start > SLACK else 0)
        end = text.find("\n", end, end + SLACK) + 1 or end
        self.start = start - (text[start - 1 : start + 1] == "\r\n")
        self.end = end + (text[end - 1 : end + 1] == "\r\n")

    def in_textarea(self, offsets: Iterable[int]) -> dict[int, int]:
        """Places in the text as the textarea counts them: in UTF-16 units, with a CRLF as one."""
        units, counted, reached = {}, 0, self.start
        for offset in sorted(offsets):
            stop = max(self.start, min(offset, self.end))
            counted += len(self.text[reached:stop].encode("utf-16-le", "surrogatepass")) // 2
            counted -= self.text.count("\r\n", reached, stop + 1)
            units[offset], reached = counted, stop
        return units
