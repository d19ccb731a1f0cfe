"""The ``rnnbook`` command."""

import io
import os
import sys
from collections.abc import Sequence

from rnnbook.cli.arguments import build_parser
from rnnbook.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # hanzi must survive any locale
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    try:
        options.command(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `rnnbook clean book.txt | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print("rnnbook: error:", *str(error).splitlines(), file=sys.stderr)
        return 1
    return 0
