"""Where Unigram training starts: the substrings that recur in the corpus."""

from collections.abc import Mapping

from tokcore.pacing import Work
from tokcore.records import Progress

LONGEST_PIECE = 16  # SentencePiece's


def find_candidates(words: Mapping[str, int], most: int) -> Work[dict[str, int]]:
    """Every character, then the `most` substrings that cover the most text, each with its count.

    >>> from tokcore.pacing import finish
    >>> finish(find_candidates({"hug": 2, "pug": 1}, most=10))
    {'g': 3, 'h': 2, 'p': 1, 'u': 3, 'ug': 3, 'hug': 2}

    There `pu` is left out as it occurs only once, and `hu` as it occurs only inside `hug`.
    """
    characters, words = yield from _extend(words, {"": 0}, 1)
    found: dict[str, int] = {}
    shorter = characters
    for length in range(2, LONGEST_PIECE + 1):
        counts, words = yield from _extend(words, shorter, length)
        shorter = _best({piece: count for piece, count in counts.items() if count > 1}, most)
        for piece, count in shorter.items():
            for part in piece[:-1], piece[1:]:
                if found.get(part) == count:
                    del found[part]
        found |= shorter
    return dict(sorted(characters.items())) | _best(found, most)


def _extend(
    words: Mapping[str, int], shorter: Mapping[str, int], length: int
) -> Work[tuple[dict[str, int], dict[str, int]]]:
    """The counts of the substrings of this length that could recur, and the words that have any.

    A substring can recur only if it still does without its first letter, and without its last.
    """
    counts: dict[str, int] = {}
    fruitful = {}
    for done, (word, count) in enumerate(words.items()):
        for start in range(len(word) - length + 1):
            piece = word[start : start + length]
            if piece[:-1] in shorter and piece[1:] in shorter:
                counts[piece] = counts.get(piece, 0) + count
                fruitful[word] = count
        yield Progress(f"finding pieces of length {length}", done, len(words))
    return counts, fruitful


def _best(counts: dict[str, int], most: int) -> dict[str, int]:
    """Ties keep their order, which is the order first seen."""
    ranked = sorted(counts, key=lambda piece: counts[piece] * len(piece), reverse=True)
    return {piece: counts[piece] for piece in ranked[:most]}
