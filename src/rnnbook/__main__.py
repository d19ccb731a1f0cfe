"""``python -m rnnbook`` is the same as ``rnnbook``."""

from rnnbook.cli import main

raise SystemExit(main())
