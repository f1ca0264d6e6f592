"""`toksite new`: a project to start from."""

import json
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from toksite.content.files import files_under, read_text
from toksite.content.strict_yaml import parse
from toksite.paths import COURSE, STARTER
from toksite.problems import Refusal

# Stored under plain names, since packaging tools treat the real ones specially.
_HIDDEN = {"gitignore": ".gitignore", "publish.yml": ".github/workflows/publish.yml"}


def create_project(folder: Path, *, course: bool) -> None:
    content = COURSE if course else STARTER / "content"
    files = {
        folder / "content" / path.relative_to(content): path.read_bytes() for path in files_under(content)
    }
    files[folder / "content/site.yml"] = _without_home(content / "site.yml").encode()
    for name in ("README.md", "requirements.txt", *_HIDDEN):
        files[folder / _HIDDEN.get(name, name)] = (STARTER / name).read_bytes()
    files[folder / "requirements.txt"] += f"{_requirement()}\n".encode()

    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file. Name a new or empty folder.")
    if taken := [path for path in (folder / "content", *files) if path.exists() or path.is_symlink()]:
        raise Refusal(f"{taken[0]} exists already, so nothing was written. Name a new or empty folder.")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _without_home(path: Path) -> str:
    """A site.yml less its address and repository, which would send a copy's readers to the original."""
    text = read_text(path)
    lines = parse(text, path).lines
    dropped = {lines.get((key,)) for key in ("address", "repository")}
    return "\n".join(row for line, row in enumerate(text.split("\n"), 1) if line not in dropped)


def _requirement() -> str:
    """How the publishing workflow can install this very toksite, if it came from a public repository."""
    origin = json.loads(distribution("toksite").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    if address.scheme == "https" and "vcs_info" in origin:
        # Whatever stands before an @ is a user name or a secret, and this file is going to be committed.
        host = address.netloc.rpartition("@")[2]
        return f"toksite @ git+https://{host}{address.path}@{origin['vcs_info']['commit_id']}"
    return "# toksite @ git+https://github.com/OWNER/REPOSITORY"
