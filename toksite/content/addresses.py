"""How titles and file names become addresses."""

import hashlib
import re
import unicodedata
from pathlib import PurePath
from urllib.parse import quote

TOOLS = ("playground", "trainer", "console")
_NUMBERED = re.compile(r"([0-9]{1,9})[-_. ]+(.+)")


def slugify(text: str) -> str:
    """Lowercase words joined by hyphens. Marks stay, or हिन्दी would lose its vowels."""
    kept = (
        character if unicodedata.category(character)[0] in "LMN" or character == "_" else " "
        for character in re.sub("['’]", "", unicodedata.normalize("NFC", text.lower()))
    )
    return "-".join("".join(kept).split())


def number_and_slug(path: PurePath) -> tuple[int | None, str]:
    """`06-small-edits.md` is lesson 6, at small-edits/. The home page, `index.md`, has an empty slug."""
    if numbered := _NUMBERED.fullmatch(path.stem):
        return int(numbered[1]), slugify(numbered[2]) or numbered[1]
    return None, "" if path.stem.lower() == "index" else slugify(path.stem) or "page"


def href(slug: str) -> str:
    """A page's address, relative to the top of the site."""
    return f"{quote(slug)}/" if slug else ""


def root_of(slug: str) -> str:
    """The way from a page back to the top of the site."""
    return "../" * (slug.count("/") + 1) if slug else "./"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def hashed_name(name: str, data: bytes) -> str:
    """A file name that changes whenever the contents do, so that no cache can serve an old copy."""
    path = PurePath(name)
    return f"{slugify(path.stem) or 'file'}.{digest(data)}{path.suffix.lower()}"
