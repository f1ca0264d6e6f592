"""Runs every benchmark, or those named on the command line, each in a process of its own."""

import subprocess
import sys
from pathlib import Path


def programs():
    """The modules here that can be run. The others are what they share."""
    paths = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [path.stem for path in paths if '__name__ == "__main__"' in path.read_text(encoding="utf-8")]


def main():
    failed = []
    for name in sys.argv[1:] or programs():
        print(f"\n## {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
