"""One round of merge training as a picture: the pair counts, the corpus rewritten, the vocabulary."""

from itertools import count
from typing import Any, NamedTuple

from markupsafe import Markup

from tokcore.records import Entry
from toksite.figures.chips import chip, chips, fused

BARS = 6
WORDS = 60
SYMBOLS = 600
LEARNED = 48
ALPHABET = 48


class Bar(NamedTuple):
    left: Markup
    right: Markup
    name: str  # What a reader's guess is called: the two ids.
    spelling: str
    count: int
    score: float
    share: float


class Round(NamedTuple):
    merge: Any  # The step just taken, or None before the first.
    equation: tuple[Markup, Markup, Markup] | None
    placeholder: str
    bars: list[Bar]
    words: list[tuple[Markup, int]]
    unshown_words: int
    alphabet: list[Markup]
    learned: list[Markup]
    size: int


def placeholder_names(corpus: str, how_many: int) -> list[str]:
    """T, U, V and onward, passing over any letter that the corpus itself uses."""
    letters = [letter for letter in "TUVWXYZABCDEFGHJKLMNPQRS" if letter not in corpus]
    numbered = (f"T{number}" for number in count(1))
    return letters[:how_many] + [next(numbered) for _ in range(how_many - len(letters))]


def draw_round(run: Any, step: int, placeholders: list[str]) -> Round:
    """The state after `step` merges, beside the counts that chose the last of them."""
    merge = run.steps[step - 1] if step else None
    starting = run.state_at(0).vocabulary
    names = {taken.result.id: name for taken, name in zip(run.steps[:step], placeholders, strict=False)}

    def plain(entry: Entry) -> Markup:
        mark = "placeholder" if entry.id in names else "starting" * (entry.id < len(starting))
        return chip(entry, label=names.get(entry.id, ""), mark=mark)

    def lit(_: int, entry: Entry) -> Markup:
        if merge and entry.id == merge.result.id:
            return fused(merge.left, merge.right, entry, label=names.get(entry.id, ""))
        return plain(entry)

    pairs = run.state_at(max(0, step - 1)).pairs[:BARS]
    best = max((pair.score for pair in pairs), default=1)
    bars = [
        Bar(
            plain(left),
            plain(right),
            f"{left.id} {right.id}",
            left.piece + right.piece,
            times,
            score,
            score / best,
        )
        for left, right, times, score in pairs
    ]
    state = run.state_at(step)
    words, room = [], SYMBOLS
    for symbols, times in state.words[:WORDS]:
        if room > 0:
            words.append((chips(symbols[:room], draw=lit) + "…" * (len(symbols) > room), times))
            room -= len(symbols)
    return Round(
        merge=merge,
        equation=(plain(merge.left), plain(merge.right), chip(merge.result)) if merge else None,
        placeholder=names.get(merge.result.id, "") if merge else "",
        bars=bars,
        words=words,
        unshown_words=len(state.words) - len(words),
        alphabet=[plain(entry) for entry in starting] if len(starting) <= ALPHABET else [],
        learned=[
            _learned(taken.result, names.get(taken.result.id), taken is merge)
            for taken in run.steps[max(0, step - LEARNED) : step]
        ],
        size=len(state.vocabulary),
    )


def _learned(entry: Entry, name: str | None, newest: bool) -> Markup:
    drawn = chip(entry, mark="new" * newest)
    return Markup('<span class="named"><b>{}</b>={}</span>').format(name, drawn) if name else drawn
