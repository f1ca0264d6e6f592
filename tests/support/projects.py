"""Builds sites with the real command."""

import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
TOKSITE = [sys.executable, "-c", "import sys; from toksite.cli import main; sys.exit(main())"]


def build_site(project, out):
    done = subprocess.run([*TOKSITE, "build", project, "--out", out], capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(f"The build failed:\n{done.stdout}{done.stderr}")
    return out


def write_project(folder, files):
    """`files` maps paths such as "content/01-a.md" to text or bytes. A plain site.yml is added if need be."""
    for name, content in {"content/site.yml": "title: Test\n", **files}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
