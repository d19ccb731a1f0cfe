"""The bundled corpora, and the fixed way in which every text is split."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from rnnbook.paths import DATA
from rnnbook.text.cleaning import Cleaning, clean
from rnnbook.text.reading import read_text

Item = TypeVar("Item")


class Split(NamedTuple):
    """A corpus in three parts: one to learn from, one to choose settings on, one to report on."""

    train: str
    validation: str
    test: str


class Sentence(NamedTuple):
    """A Mandarin sentence from Tatoeba."""

    tatoeba_id: int
    hanzi: str
    pinyin: str


def split_text(text: str) -> Split:
    """The first 80% of ``text``, the next 10% and the last 10%."""
    return Split(*map(str, in_three(text)))


def load_alice(cleaning: Cleaning = "lower") -> Split:
    """*Alice's Adventures in Wonderland*, cleaned and split 80/10/10."""
    return split_text(clean(read_text(DATA / "alice.txt"), cleaning))


def load_sentences() -> list[Sentence]:
    """The Mandarin sentences, without duplicates and in a fixed shuffled order."""
    return [Sentence(int(number), *texts) for number, *texts in read_table("mandarin.tsv")]


def load_pinyin() -> Split:
    """The Mandarin sentences in toneless pinyin, one per line, split 80/10/10 by sentence."""
    lines = [sentence.pinyin + "\n" for sentence in load_sentences()]
    return Split(*map("".join, in_three(lines)))


def in_three(items: Sequence[Item]) -> tuple[Sequence[Item], Sequence[Item], Sequence[Item]]:
    first_cut, second_cut = len(items) * 8 // 10, len(items) * 9 // 10
    return items[:first_cut], items[first_cut:second_cut], items[second_cut:]


def read_table(name: str) -> list[list[str]]:
    """The rows of a bundled tab-separated file, without its heading."""
    return [line.split("\t") for line in read_text(DATA / name).splitlines()[1:]]
