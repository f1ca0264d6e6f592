"""Which pair to merge next: the most frequent for BPE, the most surprising for WordPiece.

Looking through all pairs at every step would give the same answers. These classes only save time.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple, Protocol

from tokcore.training.corpus import Corpus, Pair

TieKey = Callable[[Pair], Any]  # among pairs with equal scores, the smallest key wins


def tie_key(rule: str, pieces: Sequence[str], first_seen: Callable[[Pair], int]) -> TieKey:
    """The order in which a tie rule takes pairs with equal scores."""
    if rule == "first":
        return first_seen
    if rule == "smallest-id":
        return lambda pair: pair
    return lambda pair: _Backwards((pieces[pair[0]], pieces[pair[1]]))


class _Backwards(tuple[str, str]):
    """Two pieces that sort the wrong way round, so that the greatest come first."""

    __lt__ = tuple.__gt__


def likelihood(together: int, left: int, right: int) -> float:
    """WordPiece's score: high when two symbols are seldom seen apart, however rare they are."""
    return together / (left * right)


class Winner(NamedTuple):
    pair: Pair
    score: float
    ties: int  # how many other pairs have the same score


class Ranking(Protocol):
    def add(self, pairs: list[Pair]) -> None:
        """Take in pairs of the starting corpus."""

    def take_best(self) -> Winner | None:
        """The pair to merge now, or None when there is none."""

    def update(self, pair: Pair, new: list[Pair], rarer: list[Pair]) -> None:
        """Take note of what `Corpus.join` did with the pair."""


class FrequencyRanking:
    """BPE's choice: the pair with the highest count.

    A pair never becomes more frequent, and a new pair is never more frequent than the merge that
    made it. So the top count only falls, and pairs can wait, unsorted, under the count that they
    last had, until it has fallen that far.
    """

    def __init__(self, corpus: Corpus, key: TieKey) -> None:
        self._counts, self._key = corpus.counts, key
        self._waiting: dict[int, list[Pair]] = defaultdict(list)
        self._top_count = 0
        self._leaders: set[Pair] = set()  # the pairs that have the top count
        self._order: list[tuple[Any, Pair]] = []  # a heap of leaders, and of pairs that were

    def add(self, pairs: list[Pair]) -> None:
        self._file(pairs)

    def take_best(self) -> Winner | None:
        while not self._leaders:
            self._file([pair for _, pair in self._order])
            self._order.clear()
            self._top_count = max(self._waiting, default=0)
            if self._top_count == 0:
                return None
            self._file(self._waiting.pop(self._top_count))
        while (pair := heappop(self._order)[1]) not in self._leaders:
            self._file([pair])
        self._leaders.remove(pair)
        return Winner(pair, self._top_count, len(self._leaders))

    def update(self, pair: Pair, new: list[Pair], rarer: list[Pair]) -> None:
        self._leaders.difference_update(rarer)
        self._file(new)

    def _file(self, pairs: list[Pair]) -> None:
        counts, waiting, top_count = self._counts, self._waiting, self._top_count
        for pair in pairs:
            count = counts[pair]
            if count != top_count:
                waiting[count].append(pair)
            elif count:
                self._leaders.add(pair)
                heappush(self._order, (self._key(pair), pair))


class LikelihoodRanking:
    """WordPiece's choice: the pair with the highest `likelihood`.

    A merge makes its two symbols rarer, which changes the score of every pair that has either.
    Those are scored again, and the scores that they leave behind in the heap are skipped.
    """

    def __init__(self, corpus: Corpus, key: TieKey, allows: Callable[[Pair, int], bool]) -> None:
        self._counts, self._key, self._allows = corpus.counts, key, allows
        self._symbol_counts = corpus.symbol_counts
        self._pairs_with: dict[int, set[Pair]] = defaultdict(set)
        self._places: dict[Pair, tuple[float, Any, Pair]] = {}  # each pair's current item in the heap
        self._order: list[tuple[float, Any, Pair]] = []  # scores are negated: a heap gives its least
        self._level: Counter[float] = Counter()  # how many pairs have each negated score

    def add(self, pairs: list[Pair]) -> None:
        self._recount(pairs)

    def take_best(self) -> Winner | None:
        while self._order:
            negated, _, pair = place = heappop(self._order)
            if self._places.get(pair) is place:
                return Winner(pair, -negated, self._level[negated] - 1)
        return None

    def update(self, pair: Pair, new: list[Pair], rarer: list[Pair]) -> None:
        recounted = {pair, *new, *rarer}
        self._recount(recounted)
        for other in (self._pairs_with[pair[0]] | self._pairs_with[pair[1]]) - recounted:
            negated, key, _ = self._places[other]
            self._level[negated] -= 1
            self._score(other, key)
        if len(self._order) > 4 * len(self._places):  # keeps memory in step with the corpus
            self._order = sorted(self._places.values())
            self._level = +self._level

    def _recount(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            if pair in self._places:
                self._level[self._places.pop(pair)[0]] -= 1
            eligible = self._allows(pair, self._counts[pair])
            if eligible:
                self._score(pair, self._key(pair))
            for symbol in pair:
                if eligible:
                    self._pairs_with[symbol].add(pair)
                else:
                    self._pairs_with[symbol].discard(pair)

    def _score(self, pair: Pair, key: Any) -> None:
        left, right = pair
        negated = -likelihood(self._counts[pair], self._symbol_counts[left], self._symbol_counts[right])
        self._places[pair] = place = (negated, key, pair)
        self._level[negated] += 1
        heappush(self._order, place)
