"""Compare a learner's function with a right one, and with the usual wrong ones."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from types import FrameType
from typing import Any, Literal

import numpy as np

Answer = Callable[..., Any]
_SECONDS_ALLOWED = 3


@dataclass(frozen=True, repr=False)
class Verdict:
    """What ``check`` found. ``mistake`` is the name of a recognised mistake."""

    outcome: Literal["correct", "not attempted", "wrong"]
    message: str
    mistake: str | None = None

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Exercise:
    """A right answer, the arguments to try (smallest first) and the mistakes to recognise.

    A mistake is a wrong function whose docstring reads "Its name. What to do about it."
    """

    solution: Answer
    cases: Sequence[tuple[Any, ...]]
    mistakes: Sequence[Answer]
    #: Calls an answer, and returns what is to be compared.
    observe: Callable[..., Any] = lambda answer, *case: answer(*case)

    def __call__(self, answer: Answer) -> Verdict:
        if not callable(answer):
            return Verdict("wrong", "Give check the function itself, with no brackets after it.")
        try:
            with _deadline():
                results = self._results(answer)
        except _TooSlow:
            return Verdict("wrong", f"Stopped after {_SECONDS_ALLOWED} s. Does a loop never end?")
        if all(isinstance(result, NotImplementedError) for result in results):
            return Verdict("not attempted", "Not attempted yet.")

        tried = zip(self.cases, results, self._results(self.solution), strict=True)
        failure = next((each for each in tried if not _same(each[1], each[2])), None)
        if failure is None:
            return Verdict("correct", f"Correct on all {len(self.cases)} inputs.")
        example = self._example(*failure)
        for mistake in self.mistakes:
            if _same(results, self._results(mistake)):
                advice = " ".join(str(mistake.__doc__).split())
                return Verdict("wrong", f"{advice}\n{example}", advice.split(".")[0])
        hint = " Is a return missing?" if failure[1] is None else ""
        return Verdict("wrong", f"Not right yet.{hint}\n{example}")

    def _results(self, function: Answer) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                with warnings.catch_warnings(action="ignore"):
                    results.append(_plain(self.observe(function, *deepcopy(case))))
            except Exception as error:  # the learner's error is a result to report
                results.append(error)
        return results

    def _example(self, case: tuple[Any, ...], got: Any, expected: Any) -> str:
        names = signature(self.solution).parameters
        lines = [*zip(names, case, strict=True), ("expected", expected), ("yours gave", got)]
        return "\n".join(f"  {name}: {_brief(_plain(value))}" for name, value in lines)


class _TooSlow(BaseException):
    """Not an Exception, so that the learner's own ``except`` cannot swallow it."""


@contextmanager
def _deadline() -> Iterator[None]:
    """Stop Python code that runs too long. Unlike an alarm signal, this works on Windows too."""
    end, previous = time.monotonic() + _SECONDS_ALLOWED, sys.gettrace()

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if time.monotonic() > end:
            raise _TooSlow
        frame.f_trace_opcodes = True  # a loop on one line starts no new line
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(previous)


def _plain(value: Any) -> Any:
    """Arrays, tensors, tuples and generators all become lists, so any of them may be returned."""
    if hasattr(value, "numpy") and not hasattr(value, "tolist"):
        value = value.numpy()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple | range | Iterator):
        return [_plain(item) for item in value]
    return sorted(map(_plain, value)) if isinstance(value, set) else value


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    if isinstance(one, int | float) and isinstance(other, int | float):
        both_broken = not np.isfinite(one) and not np.isfinite(other)
        return both_broken or bool(np.isclose(one, other, rtol=1e-4, atol=1e-6))
    return type(one) is type(other) and (isinstance(one, Exception) or one == other)


def _brief(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_brief, value))}]"
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, float):
        return f"{value:.4g}"
    return str(value.__doc__) if type(value).__name__ == "function" else repr(value)
