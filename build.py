"""Build this repository's course into site/. The same as `toksite build`, and takes the same options."""

import sys
from pathlib import Path

from toksite.cli import main

if __name__ == "__main__":
    sys.exit(main(["build", str(Path(__file__).parent), *sys.argv[1:]]))
