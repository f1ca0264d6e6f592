"""The textarea's side of the workbench: what the reader typed, pasted or opened, as one text."""

from typing import TYPE_CHECKING

from toksite.figures.parameters import Number
from toksite.figures.problems import FigureError
from toksite.figures.workbench.document import WHOLE, WINDOW, Document, Stretch, as_shown

if TYPE_CHECKING:
    from toksite.figures.kinds.tokens import Tokens

CARET = Number("UTF-16 units into the textarea.", high=10**8)


class Editor:
    """`caret` is a place in the whole text, if this request came of typing.

    `moved` says that the textarea is getting other contents than the reader left in it.
    """

    def __init__(self, figure: "Tokens") -> None:
        self.figure = figure
        self.caret: int | None = None
        self.moved = False
        if file := figure.file:
            self.document = Document(self._read, [Stretch(file.reference, 0, len(file.text))], file.name)
            self.move_window(0)
        else:
            self.document = (
                Document.restore(self._read, figure.document) if figure.document else Document(self._read)
            )
            self._take_typing()
        for spent in ("file", "pasted", "caret"):
            figure.values.pop(spent, None)
        self.save()

    def _read(self, reference: str) -> str:
        opened = type(self.figure).file.parse(reference, self.figure.library)
        return opened.text if opened else ""

    def _take_typing(self) -> None:
        figure, document = self.figure, self.document
        pasted = {mark: str(file) for mark, file in figure.pasted.items() if mark}
        document.take(figure.text, pasted)
        if "at" in figure.caret:
            units = figure.text.encode("utf-16-le", "surrogatepass")[
                : 2 * CARET.parse(figure.caret["at"], figure.library)
            ]
            self.caret = document.offset_after(units.decode("utf-16-le", "surrogatepass"), pasted)
        # At the window's very start, Backspace would have nothing left to take.
        if pasted or document.end - document.start > WHOLE or self.caret == document.start > 0:
            self.move_window(document.start if self.caret is None else self.caret - WINDOW // 2)

    def move_window(self, start: int) -> None:
        self.document.move_window(start)
        self.moved = True

    def save(self) -> None:
        """Put the text back among the figure's values: as `text` alone, where that says it all."""
        figure, document = self.figure, self.document
        if document.name or not document.is_whole:
            figure.document = document.state()
            figure.text = as_shown(document.window)
        else:
            figure.values.pop("document", None)
            if document.text != figure.text:
                figure.text = document.text

    @property
    def caret_in_textarea(self) -> int:
        caret = self.caret or 0
        return self.document.in_textarea([caret])[caret]

    def checked_text(self) -> str:
        length, limit = len(self.document.text), type(self.figure).text.limit
        if length > limit:
            raise FigureError(
                f"That is {length:,} characters, and the limit is {limit:,}. Delete some to go on."
            )
        return self.document.text
