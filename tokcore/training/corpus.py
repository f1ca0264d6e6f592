"""The corpus as it is rewritten by merges, and the counts of its pairs.

The textbook trainer counts every pair again after every merge. This one counts once, remembers
where each pair stands, and then visits only the places that a merge changes.

Each distinct word is laid out once, a cell for each letter, with a gap (|) between words. A *seam*
is the line between two cells, and has the number of the cell on its right. Merging `u g` and then
`h ug` in "hug pug" goes like this:

    cell         0    1    2    3    4    5    6    7    8
    at first     |    h    u    g    |    p    u    g    |     u g stands at seams 3 and 7
    after u g    |    h    ug   ug   |    p    ug   ug   |     h ug at 2, and p ug at 6
    after h ug   |    hug  ..   hug  |    p    ug   ug   |

A symbol is written in its first cell and its last, and the cells between are never read again. So
nothing has to move, and the pair at a seam is always `cells[seam - 1], cells[seam]`.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import pairwise

from tokcore.pacing import Work
from tokcore.records import Progress

Pair = tuple[int, int]  # the ids of two neighbouring symbols

GAP = -1
NEVER = 2**31 - 1
CELLS_IN_A_SLICE = 1 << 14

# Four bytes a number: as lists, the seams of a 20 MB corpus would not fit in a browser.
new_numbers: "Callable[[], array[int]]" = partial(array, "i")


class History:
    """The corpus before any merge and the symbol that closed each seam, which together give every step."""

    def __init__(self) -> None:
        self.letters = array("i", [GAP])
        self.closed_by = new_numbers()
        self.word_starts = array("i", [1])
        self.word_counts: list[int] = []

    def word(self, index: int, vocabulary_size: int) -> list[int]:
        """The symbols of a word at the time when the vocabulary had that size."""
        return self._symbols(self.word_starts[index], self.word_starts[index + 1] - 1, vocabulary_size)

    def count(self, vocabulary_size: int) -> tuple[dict[Pair, int], list[int]]:
        """How often each pair occurred at that time, in the order first seen; and each symbol."""
        pair_counts: dict[Pair, int] = {}
        symbol_counts = [0] * vocabulary_size
        word_counts, weight = iter(self.word_counts), 0
        for pair in pairwise(self._symbols(0, len(self.letters), vocabulary_size)):
            left, right = pair
            if left == GAP:
                weight = next(word_counts)
            else:
                symbol_counts[left] += weight
                if right != GAP:
                    pair_counts[pair] = pair_counts.get(pair, 0) + weight
        return pair_counts, symbol_counts

    def _symbols(self, start: int, stop: int, vocabulary_size: int) -> list[int]:
        symbols: list[int] = []
        for letter, closer in zip(self.letters[start:stop], self.closed_by[start:stop], strict=True):
            if closer >= vocabulary_size:
                symbols.append(letter)
            elif closer > symbols[-1]:
                symbols[-1] = closer  # a run of closed seams is the newest symbol that closed one
        return symbols


class Corpus:
    """`counts` says how often each pair occurs now, and `join` merges one of them."""

    def __init__(self, alphabet_size: int) -> None:
        self.history = History()
        self.counts: dict[Pair, int] = {}
        self.symbol_counts = [0] * alphabet_size
        self._lengths = [1] * alphabet_size  # of each symbol, in cells
        self._cells: list[int] = [GAP]
        self._weights: list[int] = [0]  # for each cell, how often its word occurs
        self._seams: dict[Pair, array[int]] = {}  # where each pair has ever stood, from left to right

    def read(self, words: Mapping[str, int], spell: Callable[[str], Iterable[int]]) -> Work[None]:
        """Lay out the words, each spelled as ids of the alphabet, and count their pairs."""
        cells, weights, history = self._cells, self._weights, self.history
        for done, (word, count) in enumerate(words.items()):
            cells += spell(word)
            cells.append(GAP)
            weights += [count] * (len(cells) - len(weights))
            history.word_starts.append(len(cells))
            if done % 256 == 0:
                yield Progress("spelling words", done, len(words))
        history.word_counts = list(words.values())
        history.closed_by = array("i", [NEVER]) * len(cells)
        yield from self._find_pairs()

    def _find_pairs(self) -> Work[None]:
        cells, weights = self._cells, self._weights
        # found[left][right] is quicker to look up than found[left, right].
        found: dict[int, dict[int, array[int]]] = defaultdict(partial(defaultdict, new_numbers))
        followers = found[GAP]
        for first in range(1, len(cells), CELLS_IN_A_SLICE):
            stretch = cells[first : first + CELLS_IN_A_SLICE]
            self.history.letters.fromlist(stretch)
            for seam, symbol in enumerate(stretch, first):
                followers[symbol].append(seam)
                followers = found[symbol]
            yield Progress("finding pairs", first, len(cells))
        for done, (left, followers) in enumerate(found.items()):
            followers.pop(GAP, None)
            for right, seams in followers.items():
                count = sum(map(weights.__getitem__, seams))
                self.symbol_counts[right] += count
                if left != GAP:
                    self._seams[left, right] = seams
                    self.counts[left, right] = count
            yield Progress("counting pairs", done, len(found))

    def first_seam(self, pair: Pair) -> int:
        """Where a reader of the corpus would first meet a pair that it still has."""
        cells, (left, right) = self._cells, pair
        return next(seam for seam in self._seams[pair] if cells[seam - 1] == left and cells[seam] == right)

    def join(self, pair: Pair) -> tuple[int, list[Pair], list[Pair]]:
        """Replace a pair, from left to right, with a symbol that takes the next free id.

        Returns how many were replaced, the pairs that are new, and the pairs that became rarer.
        """
        cells, weights, closed_by = self._cells, self._weights, self.history.closed_by
        left, right = pair
        left_length, right_length = self._lengths[left], self._lengths[right]
        joined = len(self._lengths)
        self._lengths.append(left_length + right_length)

        replaced = 0
        before: dict[int, array[int]] = defaultdict(new_numbers)  # the seams beside each neighbour
        after: dict[int, array[int]] = defaultdict(new_numbers)
        for seam in self._seams.pop(pair):
            if cells[seam - 1] == left and cells[seam] == right:  # or another merge took one of them
                start, stop = seam - left_length, seam + right_length
                cells[start] = cells[stop - 1] = closed_by[seam] = joined
                before[cells[start - 1]].append(start)
                after[cells[stop]].append(stop)
                replaced += weights[seam]
        self.symbol_counts[left] -= replaced
        self.symbol_counts[right] -= replaced
        self.symbol_counts.append(replaced)

        # In `h u g s`, merging `u g` turns `g s` into `ug s`, and `h u` into `h ug`. The right side
        # goes first because in `u g u g` the middle pair changes twice: `g u`, `ug u`, `ug ug`.
        before.pop(GAP, None)
        after.pop(GAP, None)
        changes = [((right, other), (joined, other), seams) for other, seams in after.items()]
        changes += [((other, left), (other, joined), seams) for other, seams in before.items()]
        counts = self.counts
        for old, new, seams in changes:
            count = sum(map(weights.__getitem__, seams))
            counts[old] -= count
            counts[new] = count
            self._seams[new] = seams
        counts[pair] = 0
        return replaced, [new for _, new, _ in changes], [old for old, _, _ in changes]
