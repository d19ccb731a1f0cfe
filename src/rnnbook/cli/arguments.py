"""The command line's options."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from rnnbook.cli import commands
from rnnbook.decoding import MAX_LENGTH
from rnnbook.models.architecture import CELLS
from rnnbook.text import CLEANINGS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def build_parser() -> argparse.ArgumentParser:
    """Parsing sets ``command`` to the function that carries the command out."""
    parser = _Parser(prog="rnnbook", description="Train and use character language models.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        summary = command.__doc__
        subparser = subparsers.add_parser(command.__name__, help=summary, description=summary)
        subparser.set_defaults(command=command)
        return subparser

    train = add(commands.train)
    _add_text(train)
    _add_cleaning(train)
    train.add_argument("--out", type=Path, required=True, metavar="MODEL", help="the file to write")
    train.add_argument("--force", action="store_true", help="replace MODEL if it exists")
    train.add_argument("--cell", choices=CELLS, default="lstm", help="default: lstm")
    budget = train.add_mutually_exclusive_group()
    budget.add_argument("--steps", type=_between(int, 1, 10**9), help="train this many steps")
    budget.add_argument("--seconds", type=_between(float, 0.01, 10**7), help="or for this long")
    train.add_argument("--seed", type=_SEED, default=0, help="default: 0")
    train.add_argument(
        "--device", default="auto", help="such as cpu or cuda; default: a GPU if any"
    )
    _add_json(train)

    generate = add(commands.generate)
    generate.add_argument("model", type=Path, metavar="MODEL")
    generate.add_argument("--prompt", default="", help="the text to continue")
    generate.add_argument(
        "--length", type=_between(int, 0, MAX_LENGTH), default=300, help="default: 300 characters"
    )
    generate.add_argument(
        "--temperature", type=float, default=0.8, help="0 is greedy; default: 0.8"
    )
    generate.add_argument("--top-k", type=int, help="draw from this many of the likeliest")
    generate.add_argument("--top-p", type=float, help="draw from the likeliest that add up to this")
    generate.add_argument("--seed", type=_SEED, help="make the text repeatable")

    score = add(commands.score)
    score.add_argument("model", type=Path, metavar="MODEL")
    _add_text(score)
    score.add_argument("--context", type=int, help="restart the state every so many characters")
    _add_json(score)

    clean = add(commands.clean)
    _add_text(clean)
    _add_cleaning(clean)

    add(commands.notebooks).add_argument("folder", type=Path, metavar="DIR")
    return parser


def _add_text(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", type=Path, metavar="TEXT", help="a plain text file")
    parser.add_argument("--encoding", default="utf-8", help="TEXT's encoding; default: utf-8")


def _add_cleaning(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clean", choices=CLEANINGS, default="text", help="default: text")


def _add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _between(kind: Callable[[str], float], lowest: float, highest: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not lowest <= value <= highest:
            noun = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"{text!r} is not {noun} from {lowest} to {highest:,}")
        return value

    return parse


_SEED = _between(int, 0, 2**32 - 1)
