"""A synthetic grammar in which a verb must agree with a subject that may be far behind it."""

import zlib
from typing import Literal, NamedTuple

import numpy as np

#: Each makes its plural by adding an s.
NOUNS = ("key", "door", "cat", "queen", "rabbit", "garden", "table", "bottle", "hat", "clock")
ADJECTIVES = ("little", "white", "old", "curious", "golden", "strange", "tall", "quiet")
PREPOSITIONS = ("near", "behind", "beside", "under", "above")
MOST_DISTRACTORS = 4

Part = Literal["train", "validation", "test"]
_PARTS: tuple[Part, ...] = ("train", "train", "train", "validation", "test")


class Opening(NamedTuple):
    """A sentence up to its verb. The subject is always the third word."""

    words: list[str]
    plural: bool

    @property
    def verb(self) -> str:
        """The verb that agrees with the subject."""
        return "are" if self.plural else "is"


def openings(
    part: Part, count: int, distractors: int, rng: np.random.Generator, misleading: bool = False
) -> list[Opening]:
    """Random openings such as "the old keys near the door". No opening is in two parts.

    Each distracting noun is singular or plural at random or, if ``misleading``, always the
    opposite of the subject.
    """
    found: list[Opening] = []
    while len(found) < count:
        plural = bool(rng.integers(2))
        words = ["the", _pick(ADJECTIVES, rng), _pick(NOUNS, rng) + "s" * plural]
        for _ in range(distractors):
            ending = "s" * (not plural if misleading else bool(rng.integers(2)))
            words += [_pick(PREPOSITIONS, rng), "the", _pick(NOUNS, rng) + ending]
        if _PARTS[zlib.crc32(" ".join(words).encode()) % len(_PARTS)] == part:
            found.append(Opening(words, plural))
    return found


def agreement_corpus(sentences: int = 10_000) -> list[str]:
    """The words of the training text: whole sentences, with 0 to 4 distractors each."""
    rng, words = np.random.default_rng(0), []
    for distractors in rng.integers(MOST_DISTRACTORS + 1, size=sentences):
        [opening] = openings("train", 1, distractors, rng)
        words += [*opening.words, opening.verb, _pick(ADJECTIVES, rng), "."]
    return words


def _pick(words: tuple[str, ...], rng: np.random.Generator) -> str:
    return words[rng.integers(len(words))]
