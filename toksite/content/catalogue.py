"""The corpora and tokenizers that a project's figures can name: the course's, then the project's own."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tokcore
from toksite import runtime
from toksite.content.files import CORPUS_MEGABYTES, TOKENIZER_MEGABYTES, files_under, read_bytes, read_text
from toksite.content.links import ContentFolder, LinkError
from toksite.content.strict_yaml import Settings
from toksite.figures.library import check_toy
from toksite.figures.problems import FigureError
from toksite.problems import Mistakes, Problem, excerpt

_NAME = re.compile(r"\w[\w .-]{0,79}")


@dataclass
class Catalogue:
    toys: dict[str, dict[str, Any]] = field(default_factory=dict)
    files: dict[str, dict[str, str | None]] = field(default_factory=dict)
    corpora: dict[str, bytes] = field(default_factory=dict)
    tokenizer_files: dict[str, bytes] = field(default_factory=dict)

    @property
    def definition(self) -> dict[str, Any]:
        """What a figures' Library is made from, here and in the browser."""
        return {"toys": self.toys, "files": self.files, "corpora": sorted(self.corpora)}

    def resources(self) -> list[str]:
        return [
            *(f"{name}.pack" for name in tokcore.NAMES),
            *(f"{name}.corpus" for name in sorted(self.corpora)),
            *(f"{name}.tokenizer" for name in self.files),
            "languages.data",
        ]

    def read(self, resource: str) -> bytes:
        name, _, kind = resource.rpartition(".")
        if kind == "corpus":
            return self.corpora[name]
        if kind == "tokenizer":
            return self.tokenizer_files[name]
        return (runtime.vocabulary(name) if kind == "pack" else runtime.languages()).read_bytes()

    def add(self, settings: Settings, problems: list[Problem]) -> None:
        """Take in what one site.yml names, and the corpora/ folder beside it."""
        content = settings.path.parent
        paths: dict[str, Path] = {}
        for file in files_under(content / "corpora"):
            name = unicodedata.normalize("NFC", file.stem)
            if file.suffix.lower() == ".txt" and paths.setdefault(name, file) != file:
                other = paths[name].relative_to(content).as_posix()
                problems.append(Problem(file, 1, f'This and {other} would both be "{name}". Rename one.'))
        for name in _names(settings, "corpora"):
            if path := _named_file(settings, "corpora", name):
                paths[name] = path
        for name, path in paths.items():
            self.corpora[name] = b""  # known even if unreadable, so that its users are not blamed too
            try:
                self.corpora[name] = read_text(path, CORPUS_MEGABYTES).encode()
            except Mistakes as mistakes:
                problems.extend(mistakes.problems)
        for name in _names(settings, "tokenizers"):
            try:
                self._add_tokenizer(settings, name)
            except Mistakes as mistakes:
                problems.extend(mistakes.problems)

    def _add_tokenizer(self, settings: Settings, name: str) -> None:
        keys = ("tokenizers", name)
        options = settings.names(*keys)
        if name.lower() in tokcore.NAMES or name.lower() in tokcore.ALIASES:
            settings.complain(keys, f'"{name}" is the name of a built-in tokenizer. Choose another.')
        elif "file" in options:
            self._add_file(settings, name)
        else:
            raw = {option: settings.text(*keys, option) for option in options}
            try:
                check_toy(raw, sorted(self.corpora))
            except FigureError as error:
                settings.complain((*keys, error.key or ""), f'Tokenizer "{name}": {error.message}')
            else:
                self.toys[name] = raw

    def _add_file(self, settings: Settings, name: str) -> None:
        settings.names("tokenizers", name, allowed=("file", "split"))
        split = settings.text("tokenizers", name, "split") or None
        if path := _named_file(settings, "tokenizers", name, "file"):
            data = read_bytes(path, TOKENIZER_MEGABYTES)
            try:
                tokcore.from_bytes(data, split=split, name=name)
            except tokcore.TokenizerError as error:
                settings.complain(("tokenizers", name, "file"), f"{path.name}: {error}")
                return
            self.toys.pop(name, None)
            self.files[name] = {"split": split}
            self.tokenizer_files[name] = data


def _names(settings: Settings, section: str) -> list[str]:
    names = settings.names(section)
    for name in names:
        if not _NAME.fullmatch(name):
            message = f'"{excerpt(name)}" cannot be a name. Use letters, digits and hyphens.'
            settings.complain((section, name), message)
    return [name for name in names if _NAME.fullmatch(name)]


def _named_file(settings: Settings, *keys: str) -> Path | None:
    content = settings.path.parent
    target = settings.text(*keys, required=True)
    try:
        return ContentFolder(content).find(target, content, "Put it in content/.") if target else None
    except LinkError as error:
        settings.complain(keys, str(error))
        return None
