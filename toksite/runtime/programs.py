"""Runs the outside programs that the runtime is made with."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from deno import find_deno_bin  # type: ignore[import-untyped]

from toksite.runtime.cache import RuntimeProblem

PATIENCE_SECONDS = 900


def run_program(
    command: Sequence[str | Path], *, folder: Path, environment: Mapping[str, str], failure: str
) -> None:
    """Run a command in `folder`. If it fails, the problem is `failure` and the last lines that it printed."""
    try:
        finished = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, "NO_COLOR": "1", **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RuntimeProblem(f"{failure}\n    {error}") from error
    if finished.returncode != 0:
        last_lines = [f"    {line}" for line in finished.stdout.splitlines() if line.strip()][-8:]
        raise RuntimeProblem("\n".join([failure, *last_lines]))


def run_deno(arguments: Sequence[str | Path], *, folder: Path, failure: str) -> None:
    """Run Deno with its own cache in `folder`, so that it leaves nothing anywhere else."""
    environment = {
        "DENO_DIR": str(folder / ".deno"),
        "DENO_NO_UPDATE_CHECK": "1",
        "DENO_TLS_CA_STORE": os.environ.get("DENO_TLS_CA_STORE", "mozilla,system"),
    }
    run_program([find_deno_bin(), *arguments], folder=folder, environment=environment, failure=failure)
