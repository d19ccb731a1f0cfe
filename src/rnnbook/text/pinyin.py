"""Toneless pinyin, from hanzi or from pinyin however it is typed."""

import re
import unicodedata
from functools import cache, lru_cache

from rnnbook.errors import InputError
from rnnbook.paths import DATA
from rnnbook.text.hanzi import HANZI, read_hanzi

_TONE_MARKS = "\u0304\u0301\u030c\u0300\u0306"  # the four tones, and the breve often typed for ˇ
_LONGEST_SYLLABLE = len("zhuang")
_LONGEST_WORD = 200
# Readings that the list of legal syllables lacks, mostly interjections. They only stand alone.
LONE_SYLLABLES = frozenset(
    {"n", "ng", "m", "hm", "hng", "biang", "bong", "cei", "din", "fiao", "rua", "wong"}
)
_HANZI_OR_WORD = re.compile(f"({HANZI}+)|((?:[a-z][\u0300-\u036f]*)+)")


@cache
def legal_syllables() -> frozenset[str]:
    """The 417 syllables of standard Mandarin, without tones and with ``v`` for ``ü``."""
    return frozenset((DATA / "syllables.txt").read_text(encoding="utf-8").split())


def legal_share(syllables: list[str]) -> float:
    """The share of ``syllables`` that exist in Mandarin."""
    return sum(syllable in legal_syllables() for syllable in syllables) / len(syllables)


def to_pinyin(text: str) -> str:
    """Return toneless syllables with a space between them, keeping the line breaks.

    Reads simplified and traditional hanzi, and pinyin with tone marks, tone numbers or
    neither. ``ü`` becomes ``v`` after ``l`` and ``n``. The suffix *r* (erhua) becomes the
    syllable ``er``, as 儿 does: ``diǎnr`` → ``dian er``. Punctuation, digits and words that
    are not pinyin are dropped.
    """
    lines = (
        " ".join(syllable for _, syllables in _read_line(line) for syllable in syllables)
        for line in text.splitlines()
    )
    return "\n".join(line for line in lines if line)


def prompt_to_pinyin(prompt: str) -> str:
    """Like :func:`to_pinyin`, but the last syllable may be unfinished and no word is dropped."""
    lines = [line for line in map(_read_line, prompt.splitlines()) if line]
    words = [word for line in lines for word in line]
    unfinished = ""
    if words and not words[-1][1] and any(s.startswith(words[-1][0]) for s in legal_syllables()):
        unfinished = (" " if len(lines[-1]) > 1 else "\n") + words.pop()[0]
    foreign = [word for word, syllables in words if not syllables]
    foreign += [run for run in re.findall(r"[^\W\d_]+", prompt) if not _read_line(run)]
    if foreign:
        raise InputError(f"the prompt has words that are not pinyin: {', '.join(foreign[:10])}")
    return (to_pinyin(prompt) + unfinished).strip()


def _read_line(line: str) -> list[tuple[str, tuple[str, ...]]]:
    """Pair each word with its syllables; a word that is not pinyin has none."""
    line = unicodedata.normalize("NFKD", line).lower().replace("ɑ", "a").replace("ɡ", "g")
    line = re.sub(f"u([{_TONE_MARKS}]?)\u0308", r"v\1", line)
    # "u:" is a way to type ü, in the syllables that can have one.
    line = re.sub("(?<=[ln])u:|(?<=[jqxy])u:(?=[aen])", "v", line)
    return [
        (hanzi, read_hanzi(hanzi)) if hanzi else (word, _split_word(word))
        for hanzi, word in _HANZI_OR_WORD.findall(line)
    ]


@lru_cache(maxsize=100_000)
def _split_word(word: str) -> tuple[str, ...]:
    """Cut a word into syllables as pinyin's spelling rules intend, or return none."""
    letters = re.findall("[a-z][^a-z]*", word)  # each with its accents
    plain = "".join(letter[0] for letter in letters)
    toned = [any(mark in letter for mark in _TONE_MARKS) for letter in letters]
    if plain in LONE_SYLLABLES:
        return (plain,)
    if len(plain) > _LONGEST_WORD:
        return ()

    # best[i] is the cheapest reading of plain[:i].
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}
    for end in range(1, len(plain) + 1):
        readings = []
        for start in range(max(0, end - _LONGEST_SYLLABLE), end):
            syllable = _standard_spelling(plain[start:end])
            if start in best and syllable in legal_syllables() and sum(toned[start:end]) <= 1:
                cost, before = best[start]
                readings.append((cost + _cost(plain[start:end]), (*before, syllable)))
        if readings:
            best[end] = min(readings)
    return best[len(plain)][1] if len(plain) in best else ()


def _cost(spelling: str) -> float:
    if spelling == "r":  # erhua is the last resort: "nver" is "nv er", not "nve" with an r
        return 1.75
    # Inside a word, a vowel starts a syllable only after an apostrophe: "fangan" is "fan gan".
    return 1.5 if spelling[0] in "aoe" else 1


def _standard_spelling(syllable: str) -> str:
    if syllable[0] in "jqxy":
        return syllable.replace("v", "u")
    return {"lue": "lve", "nue": "nve", "r": "er"}.get(syllable, syllable)
