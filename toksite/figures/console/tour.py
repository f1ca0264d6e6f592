"""The console's tour. A reader may wander between stops, so each remark is worked out from the scene."""

from collections.abc import Callable
from typing import NamedTuple

from toksite.figures.console.scene import Scene
from toksite.figures.wording import number, plural


def _listed(pieces: list[str]) -> str:
    distinct = [f"“{piece[:24]}”" for piece in dict.fromkeys(pieces)]
    *others, last = distinct if len(distinct) <= 4 else [*distinct[:3], "others"]
    return f"{', '.join(others)} and {last}" if others else last


def _entries(scene: Scene) -> str:
    return plural(scene.tokenizer.size, "entry", "entries")


def _tokens(scene: Scene) -> str:
    return plural(len(scene.tokens), "token")


def _characters(scene: Scene) -> str:
    return (
        f"Every character is a token. The vocabulary is tiny, {_entries(scene)}, "
        f"but this text takes {_tokens(scene)}."
    )


def _words(scene: Scene) -> str:
    start = f"Whole words take {_tokens(scene)}, from a vocabulary of {_entries(scene)}."
    if not scene.unknowns:
        return f"{start} Any word that the corpus lacks would be unknown."
    return (
        f"{start} But the corpus lacks {_listed(scene.unknowns)}, so a model would read only “unknown” there."
    )


def _no_merges(scene: Scene) -> str:
    return f"BPE starts from single characters, with a dot to mark each word’s end: {_tokens(scene)}."


def _one_merge(scene: Scene) -> str:
    merge, uses = scene.latest_merge, scene.latest_merge_uses
    here = (
        f"Here that saves {plural(uses, 'token')}."
        if uses
        else "This text lacks that pair, so it saves nothing."
    )
    return f"The corpus’s most frequent pair, seen {plural(merge.count, 'time')}, is now one piece. {here}"


def _many_merges(scene: Scene) -> str:
    before = len(scene.changed(merges=0).tokens)
    change = f"down from {before:,}" if len(scene.tokens) < before else "as it did with none"
    return f"Frequent pieces grow first; rare words stay in bits. This text takes {_tokens(scene)}, {change}."


def _accents(scene: Scene) -> str:
    if not scene.unknowns:
        return f"The {scene.language} corpus has everything that this text needs, so nothing is unknown."
    return (
        f"The {scene.language} corpus lacks {_listed(scene.unknowns)}. "
        "A tokenizer knows only what its corpus showed it."
    )


def _bill(scene: Scene) -> str:
    each = f" Here a token holds {number(scene.characters_per_token, 2)} characters." if scene.tokens else ""
    return f"Models charge by the token, so a text that the tokenizer knows poorly costs more.{each}"


class Stop(NamedTuple):
    command: str
    invitation: str
    remark: Callable[[Scene], str]


STOPS = (
    Stop("/method chars", "Cut at every character", _characters),
    Stop("/method words", "Try whole words", _words),
    Stop("/merges 0", "See where BPE starts", _no_merges),
    Stop("/merge", "Make one merge", _one_merge),
    Stop("/merges 40", "Make many more", _many_merges),
    Stop("/example accents", "Try a text with accents", _accents),
    Stop("/count", "Ask for the bill", _bill),
)
# What is offered after the last stop. A command that ends in a space is for the reader to finish.
FURTHER = ("/text ", "/example code", "/language fr", "/vocabulary", "/merges 60")


def remark(scene: Scene, done: int, last_command: str) -> str:
    """What to notice, when the reader has passed `done` stops."""
    if not done:
        return "Each tile below is a token. A short tour shows what decides the cuts."
    if last_command == STOPS[done - 1].command:
        return STOPS[done - 1].remark(scene)
    if done < len(STOPS):
        return "Look around as long as you like. The tour carries on from here."
    return "That was the tour. The console is yours: here are a few things to try next."
