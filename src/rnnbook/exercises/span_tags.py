"""Chapter 8: write spans as B-, I- and O tags."""

from rnnbook.exercises.checker import Exercise

Spans = list[tuple[str, int, int]]


def _solution(length: int, spans: Spans) -> list[str]:
    tags = ["O"] * length
    for slot, start, end in spans:
        for position in range(start, min(end, length)):
            tags[position] = f"{'B' if position == start else 'I'}-{slot}"
    return tags


def _all_begin(length: int, spans: Spans) -> list[str]:
    """Every word begins a span. Then "kings lynn" is two towns. Only the first word gets B-."""
    return [tag.replace("I-", "B-") for tag in _solution(length, spans)]


def _none_begin(length: int, spans: Spans) -> list[str]:
    """No word begins a span. Then two slots that touch become one. The first word gets B-."""
    return [tag.replace("B-", "I-") for tag in _solution(length, spans)]


def _end_included(length: int, spans: Spans) -> list[str]:
    """Span one word too long. As in a slice, the end is the position after the last word."""
    return _solution(length, [(slot, start, end + 1) for slot, start, end in spans])


check = Exercise(
    _solution,
    [
        (4, [("origin", 1, 3)]),
        (6, [("day", 0, 1), ("day", 1, 2), ("destination", 3, 5)]),
        (2, []),
    ],
    [_all_begin, _none_begin, _end_included],
)
