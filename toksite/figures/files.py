"""A reader's own files. The page holds their bytes, and a figure's values hold only a reference."""

import re
from typing import NamedTuple

from toksite.figures.problems import FigureError, quoted

_REFERENCE = r"(file:[0-9a-f]{16})(?:/([a-z0-9-]{1,20}))?:(.{1,255})"


class Reference(NamedTuple):
    """Written as `file:HASH:name`, or `file:HASH/split:name` for a .tiktoken file and its split."""

    resource: str
    split: str | None
    name: str

    def __str__(self) -> str:
        return f"{self.resource}{f'/{self.split}' if self.split else ''}:{self.name}"

    def present(self, data: bytes) -> bytes:
        """The file's bytes. The page refuses an empty file, and hands one over for a file that it lacks."""
        if not data:
            raise FigureError(
                f"{quoted(self.name)} is not here. A file stays in the tab where it was opened, "
                "and no link carries it. Open it again, or press Reset."
            )
        return data

    def text(self, data: bytes) -> str:
        """The file as it is on disk: line ends and a byte-order mark are kept."""
        try:
            text = self.present(data).decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            cause = f"line {line:,} has the byte {data[error.start]:02X}"
        else:
            if "\0" not in text:
                return text
            cause = "it has zero bytes, as UTF-16 and binary files do"
        raise FigureError(f"{quoted(self.name)} is not UTF-8 text: {cause}. Save it as plain text in UTF-8.")


def reference(value: str) -> Reference | None:
    """The file that a value refers to, if it refers to one."""
    match = value.startswith("file:") and re.fullmatch(_REFERENCE, value, re.DOTALL)
    return Reference(*match.groups()) if match else None
