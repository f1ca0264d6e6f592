"""Getting a tokenizer: by its name, from a file, or from a pack."""

import re
from collections.abc import Callable
from os import PathLike

from tokcore import vocabularies
from tokcore.chat import TEMPLATES
from tokcore.errors import TokenizerError, quoted
from tokcore.formats.contents import Contents
from tokcore.tokenizer import Tokenizer
from tokcore.vocabularies import ALIASES, NAMES, SOURCES

LARGEST_FILE = 50 * 2**20
BYTE_ORDER_MARK = b"\xef\xbb\xbf"

_read_pack: Callable[[str], bytes] | None = None


def load(name_or_path: str | PathLike[str], *, split: str | None = None) -> Tokenizer:
    """One of NAMES or ALIASES, or a file: tokenizer.json, .tiktoken or SentencePiece's .model.

    A .tiktoken file that is not one of OpenAI's three needs its `split`, such as "gpt-4".
    Each call loads afresh, so keep the result.
    """
    if isinstance(name_or_path, str) and (name := ALIASES.get(name_or_path, name_or_path)) in NAMES:
        if split is not None:
            raise TokenizerError(f"{name} has its own split. Only a .tiktoken file takes one.")
        return unpack(_read_pack(name)) if _read_pack else _build_named(_read_named(name), name)

    from pathlib import Path

    path = Path(name_or_path)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (FileNotFoundError, ValueError):
        raise _no_such_tokenizer(str(name_or_path), "tokenizer or file") from None
    except OSError as error:
        raise TokenizerError(f"Cannot read {path}: {error.strerror}.") from None
    return from_bytes(data, split=split, name=path.name)


def from_bytes(data: bytes, *, split: str | None = None, name: str = "this tokenizer") -> Tokenizer:
    """The tokenizer in a file's bytes, whose format is told from the bytes themselves."""
    if isinstance(data, str):
        raise TokenizerError("from_bytes takes a file's bytes, not a str. For a name or a path, use load.")
    if len(data) > LARGEST_FILE:
        raise TokenizerError("This file is over 50 MB, the limit for a tokenizer. Is it the model's weights?")
    return _read(bytes(data), split).build(name)


def pack(name: str) -> bytes:
    """A named tokenizer in the compact form that `unpack` loads."""
    from tokcore.formats import packs

    name = ALIASES.get(name, name)
    if name not in NAMES:
        raise _no_such_tokenizer(name, "tokenizer")
    return packs.write(_read_named(name), name)


def unpack(data: bytes) -> Tokenizer:
    from tokcore.formats import packs

    return _build_named(*packs.read(bytes(data)))


def use_packs(read: Callable[[str], bytes]) -> None:
    """From now on `load(name)` unpacks `read(name)`. The browser has packs, and no vocabulary files."""
    global _read_pack
    _read_pack = read


def _read_named(name: str) -> Contents:
    data = vocabularies.read(name)
    if SOURCES[name].file.endswith(".tiktoken"):
        from tokcore.formats import tiktoken

        return tiktoken.read_named(data, name)
    return _read(data, split=None)


def _build_named(contents: Contents, name: str) -> Tokenizer:
    tokenizer = contents.build(name)
    tokenizer.chat_template = TEMPLATES.get(name)
    return tokenizer


def _read(data: bytes, split: str | None) -> Contents:
    text = data.removeprefix(BYTE_ORDER_MARK).lstrip()
    if re.match(rb"[A-Za-z0-9+/]+=*[ \t]+[0-9]+[ \t]*(?:[\r\n]|\Z)", text):
        return _read_tiktoken(text, split)
    if re.match(rb'\{\s*["}]', text):
        from tokcore.formats.tokenizer_json import read
    elif re.match(rb"\n[\x80-\xff]?[\0-\x7f]\n", data):  # its first piece, and that piece's text
        from tokcore.formats.sentencepiece import read

        text = data
    else:
        raise _not_a_tokenizer(text)
    if split is not None:
        raise TokenizerError("This file has its own split. Only a .tiktoken file takes one.")
    return read(text)


def _read_tiktoken(data: bytes, split: str | None) -> Contents:
    from hashlib import sha256

    from tokcore.formats import tiktoken

    # A maker's file is still itself when an editor has changed its line ends.
    digest = sha256(b"\n".join(data.rstrip().splitlines()) + b"\n").hexdigest()
    for name, source in SOURCES.items():
        if source.sha256 == digest:
            return tiktoken.read_named(data, name, split)
    return tiktoken.read(data, split)


def _not_a_tokenizer(data: bytes) -> TokenizerError:
    if not data:
        return TokenizerError("This file is empty.")
    if data.startswith(b"version https://git-lfs"):
        return TokenizerError(
            "This is a Git LFS pointer, not the tokenizer. Download the file that it points to."
        )
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return TokenizerError("This file is in UTF-16. Save it as UTF-8.")
    return TokenizerError("This is not a tokenizer.json, a .tiktoken file or a SentencePiece .model.")


def _no_such_tokenizer(name: str, kind: str) -> TokenizerError:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), [*NAMES, *ALIASES], n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else f"The tokenizers are {', '.join(NAMES)}."
    return TokenizerError(f"There is no {kind} called {quoted(name)}. {remedy}")
