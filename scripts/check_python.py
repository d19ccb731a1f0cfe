"""Stop with advice if this Python cannot install the book. Keep the syntax old enough for any."""

import sys

OLDEST, NEWEST = (3, 11), (3, 13)

if not OLDEST <= sys.version_info[:2] <= NEWEST:
    sys.exit(
        "The book needs Python 3.11, 3.12 or 3.13, but this is Python "
        + sys.version.split()[0]
        + ". Install one of those and name it, as in: make book PYTHON=python3.11"
    )
