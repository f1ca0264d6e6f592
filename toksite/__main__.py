"""`python -m toksite` is the `toksite` command."""

import sys

from toksite.cli import main

sys.exit(main())
