r"""Character classes such as [^\s\p{L}], and the code points that they stand for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tokcore.unicode.categories import NAMES, STARTS

Range = tuple[int, int]  # code points from the first up to, but not including, the second
CATEGORY_INITIALS = "LMNPSZC"


class CharacterClass(NamedTuple):
    """A union of ranges, named properties and other classes; or everything but that union."""

    members: tuple["Range | str | CharacterClass", ...]
    negated: bool = False

    def ranges(self, low: int, high: int) -> list[Range]:
        """The class's code points between `low` and `high`, in order."""
        found: list[Range] = []
        for member in self.members:
            if isinstance(member, CharacterClass):
                found += member.ranges(low, high)
            elif isinstance(member, str):
                found += _property_ranges(member, low, high)
            elif member[0] < high and member[1] > low:
                found.append((max(member[0], low), min(member[1], high)))
        found = _joined(found)
        return _gaps(found, low, high) if self.negated else found


def class_of(characters: Iterable[str]) -> CharacterClass:
    return CharacterClass(tuple((ord(character), ord(character) + 1) for character in characters))


def is_property(name: str) -> bool:
    if _is_category(name):
        return True
    from tokcore.unicode.properties import BOUNDARIES

    return name in BOUNDARIES


def _is_category(name: str) -> bool:
    return len(name) in (1, 2) and name[0] in CATEGORY_INITIALS and name in NAMES


@lru_cache(maxsize=512)
def _property_ranges(name: str, low: int, high: int) -> list[Range]:
    if _is_category(name):
        first, stop = bisect_right(STARTS, low, key=ord) - 1, bisect_left(STARTS, high, key=ord)
        edges = [low, *map(ord, STARTS[first + 1 : stop]), high]
        runs = range(stop - first)
        return [(edges[n], edges[n + 1]) for n in runs if NAMES.startswith(name, 2 * (first + n))]
    from tokcore.unicode.properties import BOUNDARIES

    edges = list(map(ord, BOUNDARIES[name]))
    return CharacterClass(tuple(zip(edges[::2], edges[1::2], strict=True))).ranges(low, high)


def _joined(ranges: list[Range]) -> list[Range]:
    joined: list[Range] = []
    for start, stop in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(stop, joined[-1][1]))
        else:
            joined.append((start, stop))
    return joined


def _gaps(ranges: list[Range], low: int, high: int) -> list[Range]:
    edges = [low, *(edge for pair in ranges for edge in pair), high]
    return [(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True) if start < stop]
