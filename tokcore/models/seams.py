"""A shortcut for Chinese, Japanese and Korean in byte-level BPE. It never changes the result.

These scripts have few spaces, so a chunk is a whole clause, and clauses seldom repeat. But wherever no
entry of the vocabulary reaches from one character into the next, no merge can either. Cut at those
seams, a clause falls into parts of a few characters, and those do repeat.
"""

import re
from functools import cached_property
from itertools import compress, count, filterfalse, pairwise

from tokcore.caching import Cache
from tokcore.models.vocabulary import Vocabulary, as_bytes

FIRST, LAST = "\u3000", "\uffff"  # in UTF-8, three bytes, of which the first is from E3 to EF
WORTH_IT_AFTER = 5_000  # characters: for fewer, indexing the vocabulary takes longer than it saves

# Stand-ins that tie any other character to both of its neighbours.
ANY, OTHER = "any", "other"


class Seams:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._ids = vocabulary.ids
        self._characters_seen = 0
        self._continuations = Cache(self._continuations_of)
        self._beginnings = Cache(self._beginnings_of)

    def split(self, chunk: str) -> list[str]:
        self._characters_seen += len(chunk)
        if self._characters_seen < WORTH_IT_AFTER:
            return [chunk]
        continuations = map(self._continuations.__getitem__, chunk)
        beginnings = map(self._beginnings.__getitem__, chunk[1:])
        seams = compress(count(1), map(frozenset.isdisjoint, continuations, beginnings))
        return [chunk[start:end] for start, end in pairwise([0, *seams, None])]

    @cached_property
    def _crossings(self) -> dict[str, set[str]]:
        """For each character in an entry, those that follow it there. Either may be only a part."""
        characters = re.compile("(?s).[\x80-\xbf]*").findall
        crosses = re.compile("[\x80-\xbf][\xe3-\xef]").search
        crossings: dict[str, set[str]] = {}
        for piece in filter(crosses, filterfalse(str.isascii, self._ids)):
            for left, right in pairwise(characters(piece)):
                crossings.setdefault(left, set()).add(right)
        return crossings

    def _is_covered(self, character: str) -> bool:
        return FIRST <= character <= LAST and all(byte in self._ids for byte in as_bytes(character))

    def _continuations_of(self, character: str) -> frozenset[str]:
        """What an entry can go on with, after all of this character or after its last bytes."""
        if not self._is_covered(character):
            return frozenset([ANY, OTHER])
        endings = (as_bytes(character)[start:] for start in range(3))
        return frozenset([OTHER]).union(*(self._crossings.get(ending, ()) for ending in endings))

    def _beginnings_of(self, character: str) -> tuple[str, ...]:
        """As much of this character as an entry that reaches into it can hold."""
        if not self._is_covered(character):
            return (OTHER,)
        return ANY, *(as_bytes(character)[:end] for end in (1, 2, 3))
