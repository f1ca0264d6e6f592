"""`python -m tokcore` is the `tokcore` command."""

import sys

from tokcore.cli import main  # Not in the browser.

if __name__ == "__main__":
    sys.exit(main())
