"""Chinese characters: simplify them with OpenCC and read them aloud with pypinyin."""

import re
from collections.abc import Callable
from functools import cache

HANZI = "[〇\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U000323af]"

# Traditional text writes the particle 着 (zhe) as 著. These words are where it really is zhù.
_PARTICLE_ZHE = re.compile("(?<![显名原巨土卓昭编专论译])著(?!名|作|称|者|述|书立)")


def simplify(text: str) -> str:
    """Convert traditional characters to simplified ones."""
    return _PARTICLE_ZHE.sub("着", _opencc()(text)).replace("妳", "你")


def read_hanzi(hanzi: str) -> tuple[str, ...]:
    """One toneless syllable per character, chosen by the word that the character is in."""
    from pypinyin import lazy_pinyin  # loads large dictionaries, so only when needed

    return tuple(lazy_pinyin(simplify(hanzi), errors="ignore"))


@cache
def _opencc() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
