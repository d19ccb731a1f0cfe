"""Chapter 1: split a text, then cut each part into windows and labels."""

from rnnbook.exercises.checker import Exercise

Pairs = list[tuple[str, str]]


def _pairs(text: str, length: int, ahead: int = 0, short: int = 0) -> Pairs:
    ends = range(length, len(text) - max(ahead, short))
    return [(text[end - length : end], text[end + ahead]) for end in ends]


def _solution(text: str, length: int, cut: int) -> tuple[Pairs, Pairs]:
    return _pairs(text[:cut], length), _pairs(text[cut:], length)


def _unshifted(text: str, length: int, cut: int) -> tuple[Pairs, Pairs]:
    """Labels not shifted. Each label is the window's own last character, so a model would
    learn to copy. The label is the character after the window."""
    return _pairs(text[:cut], length, ahead=-1), _pairs(text[cut:], length, ahead=-1)


def _skipping(text: str, length: int, cut: int) -> tuple[Pairs, Pairs]:
    """Labels shifted too far. A slice stops before its end, so the character after
    text[start:end] is text[end]."""
    return _pairs(text[:cut], length, ahead=1), _pairs(text[cut:], length, ahead=1)


def _one_short(text: str, length: int, cut: int) -> tuple[Pairs, Pairs]:
    """Last window missing. A text of n characters has n - length windows with a label."""
    return _pairs(text[:cut], length, short=1), _pairs(text[cut:], length, short=1)


def _cut_by_start(text: str, length: int, cut: int) -> tuple[Pairs, Pairs]:
    """Windows cut before the split. Some windows cross the cut, so the two parts share
    characters. Split the text first."""
    pairs = _pairs(text, length)
    return pairs[:cut], pairs[cut:]


def _cut_by_label(text: str, length: int, cut: int) -> tuple[Pairs, Pairs]:
    """Windows cut before the split. The first held-out windows hold training characters.
    Split the text first."""
    return _cut_by_start(text, length, cut - length)


check = Exercise(
    _solution,
    [("abcdefgh", 2, 4), ("down the rabbit-hole", 3, 14), ("curiouser", 1, 5)],
    [_unshifted, _skipping, _one_short, _cut_by_start, _cut_by_label],
)
