"""The console's commands. Each takes the scene and its argument, and gives the next scene and an answer."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from toksite.figures.console.scene import LANGUAGES, LONGEST_TEXT, METHODS, Scene, Settings
from toksite.figures.problems import quoted
from toksite.figures.wording import number, plural

EXAMPLES = {
    "short": "The cat sleeps in the sun.",
    "long": "A model never sees the letters you type. It reads a row of tokens, each a piece that was "
    "common in the text that its tokenizer learned from. It answers in the same pieces, one at a time.",
    "accents": "Les élèves préfèrent la crème brûlée du café.",
    "code": "for word in words:\n    counts[word] += 1",
}
Outcome = tuple[Scene, str]


class CommandError(ValueError):
    """A line that cannot be carried out. `offer` is the command that the reader may have meant."""

    def __init__(self, message: str, offer: str = "") -> None:
        super().__init__(message)
        self.offer = offer


def _length(scene: Scene) -> str:
    unknown = f", {len(scene.unknowns):,} of them unknown" if scene.unknowns else ""
    return f"{plural(len(scene.tokens), 'token')}{unknown}."


def _text(scene: Scene, text: str) -> Outcome:
    if len(text) > LONGEST_TEXT:
        raise CommandError(f"That is {len(text):,} characters, and the console takes up to {LONGEST_TEXT:,}.")
    scene = scene.changed(text=text)
    return scene, f"{plural(len(text), 'character')}: {_length(scene)}"


def _example(scene: Scene, kind: str) -> Outcome:
    return _text(scene, EXAMPLES[kind])


def _method(scene: Scene, method: str) -> Outcome:
    if method == "bpe":
        return _merges(scene, str(scene.settings.merges))
    scene = scene.changed(method=method)
    return scene, f"{METHODS[method]}: {_length(scene)}"


def _merges(scene: Scene, how_many: str) -> Outcome:
    most = scene.all_merges
    if not re.fullmatch("[0-9]{1,12}", how_many):
        raise CommandError(f"/merges takes a whole number from 0 to {most:,}.", f"/merges {min(60, most)}")
    if int(how_many) > most:
        raise CommandError(
            f"The {scene.language} corpus has only {plural(most, 'merge')}.", f"/merges {most}"
        )
    scene = scene.changed(method="bpe", merges=int(how_many))
    return scene, f"BPE after {plural(int(how_many), 'merge')}: {_length(scene)}"


def _merge(scene: Scene, _: str) -> Outcome:
    if scene.settings.merges == scene.all_merges:
        raise CommandError(
            f"No merge is left: no pair recurs in the {scene.language} corpus now.", "/merges 0"
        )
    scene = scene.changed(method="bpe", merges=scene.settings.merges + 1)
    merge, uses = scene.latest_merge, scene.latest_merge_uses
    here = f"has it {plural(uses, 'time')}, and falls to" if uses else "lacks that pair, and stays at"
    joins = f"joins “{merge.left.piece}” and “{merge.right.piece}”"
    return scene, f"Merge {scene.settings.merges:,} {joins}. This text {here} {_length(scene)}"


def _language(scene: Scene, language: str) -> Outcome:
    before, scene = len(scene.tokens), scene.changed(language=language)
    was = f" It was {before:,}." if before != len(scene.tokens) else ""
    return scene, f"Trained on the {scene.language} corpus: {_length(scene)}{was}"


def _vocabulary(scene: Scene, _: str) -> Outcome:
    return scene, f"{plural(scene.tokenizer.size, 'entry', 'entries')}, counting the unknown token."


def _count(scene: Scene, _: str) -> Outcome:
    bill = f"At one unit a token, the bill is {plural(len(scene.tokens), 'unit')}"
    each = f": {number(scene.characters_per_token, 2)} characters a token" if scene.tokens else ""
    return scene, f"{bill} for {plural(len(scene.settings.text), 'character')}{each}."


def _reset(scene: Scene, _: str) -> Outcome:
    return Scene(scene.library, Settings()), "Back at the start."


def _help(scene: Scene, _: str) -> Outcome:
    return scene, "Tab completes a command, and the up arrow recalls earlier ones."


class Command(NamedTuple):
    act: Callable[[Scene, str], Outcome]
    does: str
    choices: tuple[str, ...] = ()
    argument: str = ""  # What stands for a free argument in the help.

    @property
    def usage(self) -> str:
        return self.argument or "|".join(self.choices)


COMMANDS = {
    "/text": Command(_text, "split a text of your own", argument="…"),
    "/example": Command(_example, "split a ready-made text", tuple(EXAMPLES)),
    "/method": Command(_method, "pick the tokenizer", tuple(METHODS)),
    "/merge": Command(_merge, "make one more merge"),
    "/merges": Command(_merges, "apply the first N merges", argument="N"),
    "/language": Command(_language, "change the training corpus", tuple(LANGUAGES)),
    "/vocabulary": Command(_vocabulary, "list the most used entries"),
    "/count": Command(_count, "work out the bill"),
    "/reset": Command(_reset, "go back to the start"),
    "/help": Command(_help, "list the commands"),
}
_OTHER_WORDS = {"characters": "chars", "english": "en", "french": "fr", "français": "fr"}


def _nearest(word: str, choices: Iterable[str]) -> str:
    from difflib import get_close_matches  # Only mistakes pay for this import.

    known = list(choices)
    begun = [choice for choice in known if choice.startswith(word) and word.strip("/")]
    return next(iter(begun or get_close_matches(word[:40], known, n=1)), "")


def _unknown_command(line: str, word: str, rest: str) -> CommandError:
    if not word.startswith("/"):
        meant = f"/{word}" in COMMANDS and len(rest.split()) <= bool(COMMANDS[f"/{word}"].usage)
        offer = f"/{line}" if meant or word == "text" else f"/text {line}"
        return CommandError("A command starts with a slash.", offer)
    name = _nearest(word, COMMANDS)
    owner = next((name for name, command in COMMANDS.items() if word[1:] in command.choices), "")
    offer = f"{owner} {word[1:]}" if owner else f"{name} {rest}".strip() if name else "/help"
    return CommandError(f"There is no command {quoted(word)}.", offer)


def parse(line: str) -> tuple[str, str]:
    """A line's command and argument, in their usual spelling. Only /text keeps its case and spaces."""
    line = line.lstrip()
    word, *after = re.split(r"\s", line, maxsplit=1)
    name, rest = word.lower(), "".join(after)
    if name not in COMMANDS:
        raise _unknown_command(line, name, rest)
    if name == "/text":
        if not after:
            raise CommandError("Put your text after /text, on the same line.", "/text Hello there")
        return name, rest
    command, argument = COMMANDS[name], rest.strip().lower()
    argument = _OTHER_WORDS.get(argument, argument)
    if command.choices and argument not in command.choices:
        *others, last = command.choices
        nearest = _nearest(argument, command.choices) or command.choices[0]
        raise CommandError(f"{name} takes {', '.join(others)} or {last}.", f"{name} {nearest}")
    if argument and not command.usage:
        offer = f"/merges {argument}" if name == "/merge" and argument.isdecimal() else name
        raise CommandError(f"{name} takes nothing after it.", offer)
    return name, argument
