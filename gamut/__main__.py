"""`python -m gamut` is the `gamut` command."""

import sys

from gamut.cli import main

sys.exit(main())
