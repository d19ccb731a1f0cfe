"""The bundled sentences in which every word has a tag."""

import re
from typing import NamedTuple

import numpy as np

from rnnbook.paths import DATA
from rnnbook.text.corpora import in_three, load_sentences, read_table
from rnnbook.text.hanzi import HANZI
from rnnbook.text.reading import read_text

_SLOT_KINDS = {
    "ORIGIN": "town",
    "DESTINATION": "town",
    "DAY": "day",
    "LEAVE": "time",
    "ARRIVE": "time",
    "PEOPLE": "number",
}


class Tagged(NamedTuple):
    """A sentence, and one tag for each of its words."""

    words: list[str]
    tags: list[str]


def travel_values() -> dict[str, list[str]]:
    """The towns, days, times and numbers that fill the travel requests."""
    values: dict[str, list[str]] = {"number": list("12345678")}
    for kind, value in read_table("travel_values.tsv"):
        values.setdefault(kind, []).append(value)
    return values


def load_travel() -> dict[str, list[Tagged]]:
    """Semi-synthetic train requests: people's own wording, with slots refilled at random.

    ``"train"``, ``"validation"`` and ``"test"`` share no template. ``"new towns"`` is the test
    templates again, filled with towns that are in no other part.
    """
    values, rng = travel_values(), np.random.default_rng(0)
    # A town that is still in a template was never labelled, and might be one of the new towns.
    first_words = "|".join(town.split()[0] for town in values["town"])
    names_a_town = re.compile(rf"\b({first_words})\b").search
    lines = read_text(DATA / "travel_templates.txt").splitlines()
    train, validation, test = in_three([line for line in lines if not names_a_town(line)])
    new = {**values, "town": values["town"][::3]}
    known = {**values, "town": [town for town in values["town"] if town not in new["town"]]}
    parts = {"train": train, "validation": validation, "test": test, "new towns": test}
    return {
        name: [
            _fill(template, new if name == "new towns" else known, rng) for template in templates
        ]
        for name, templates in parts.items()
    }


def load_transit() -> dict[str, list[Tagged]]:
    """Real questions about Munich's public transport: their own ``"train"`` and ``"test"``."""
    parts: dict[str, list[Tagged]] = {"train": [], "test": []}
    for part, words, tags in read_table("transit.tsv"):
        parts[part].append(Tagged(words.split(), tags.split()))
    return parts


def load_pinyin_input() -> dict[str, list[Tagged]]:
    """The Mandarin sentences as syllables, each tagged with its hanzi and reading: ``想xiang``.

    The ``"train"``, ``"validation"`` and ``"test"`` parts are those of ``load_pinyin``.
    """
    parts: dict[str, list[Tagged]] = {"train": [], "validation": [], "test": []}
    for tagged, sentences in zip(parts.values(), in_three(load_sentences()), strict=True):
        for sentence in sentences:
            hanzi, syllables = re.findall(HANZI, sentence.hanzi), sentence.pinyin.split()
            if len(hanzi) == len(syllables):  # pypinyin cannot read a few very rare hanzi
                tagged.append(Tagged(syllables, list(map(str.__add__, hanzi, syllables))))
    return parts


def _fill(template: str, values: dict[str, list[str]], rng: np.random.Generator) -> Tagged:
    sentence = Tagged([], [])
    for word in template.split():
        if word in _SLOT_KINDS:
            choices = values[_SLOT_KINDS[word]]
            filling = choices[rng.integers(len(choices))].split()
            sentence.words.extend(filling)
            sentence.tags.extend(f"{'I' if i else 'B'}-{word.lower()}" for i in range(len(filling)))
        else:
            sentence.words.append(word)
            sentence.tags.append("O")
    return sentence
