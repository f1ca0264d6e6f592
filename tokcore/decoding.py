"""Decoding: the last stage, which glues entries back into text."""

from collections.abc import Iterable
from typing import NamedTuple

from tokcore.records import Entry

# WordPiece has lost the spaces, and puts one before each word. These are the ones it takes back.
_UNSPACED = (b".", b"?", b"!", b",", b"n't", b"'m", b"'s", b"'ve", b"'re")


class Decoder(NamedTuple):
    """How to join entries. By default they are simply laid end to end, and a word's end is a space."""

    space_between_words: bool = False  # before each entry that does not continue a word
    tidy_punctuation: bool = False
    drop_first_space: bool = False  # the one that the tokenizer put there itself
    space_after_marker: bool = True  # False when the split has kept the text's own spaces

    def join(self, entries: Iterable[Entry]) -> bytes:
        parts: list[bytes] = []
        word_ended = False
        for entry in entries:
            if word_ended or (parts and self._spaces(entry)):
                parts.append(b" ")
            parts.append(entry.bytes)
            word_ended = entry.ends_word and self.space_after_marker
        joined = b"".join(parts)
        return joined.removeprefix(b" ") if self.drop_first_space else joined

    def _spaces(self, entry: Entry) -> bool:
        if not self.space_between_words or entry.continues_word:
            return False
        return not (self.tidy_punctuation and entry.bytes.startswith(_UNSPACED))
