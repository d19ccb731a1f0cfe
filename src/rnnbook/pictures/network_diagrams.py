"""Diagrams of whole networks, and of the batches that they read."""

from collections.abc import Sequence
from itertools import pairwise

from rnnbook.batches import Batch
from rnnbook.pictures.drawing import Pen, sheet
from rnnbook.pictures.style import BLUE, COLOURS, GREEN, GREY, ORANGE, RED

_ROW = 1.15  # the distance between layers


def draw_unrolled(words: Sequence[str], outputs: Sequence[str]) -> None:
    """An RNN as a loop, and the same RNN unrolled over five ``words``."""
    with sheet(11.6, 4.1) as pen:
        _column(pen, 0.9, "$x_t$", "$h_t$", "$p_t$")
        pen.wire((1.35, 2.1), (1.85, 2.1), (1.85, 1.7), (1.35, 1.7), colour=RED)
        pen.text((1.8, 2.4), "$W$", 11, RED)
        pen.text((2.4, 1.9), "=", 16)
        pen.text((3, 1.9), "0")
        for step, (word, output) in enumerate(zip(words, outputs, strict=True), 1):
            x = 2.5 + 1.68 * step
            _column(pen, x, word, f"$h_{step}$", output)
            pen.wire((x - (0.95 if step == 1 else 1.23), 1.9), (x - 0.45, 1.9), colour=RED)
            pen.text((x - 0.8, 2.2), "$W$", 11, RED)


def draw_layers(
    words: Sequence[str], outputs: Sequence[str], layers: Sequence[str], bidirectional: bool = False
) -> None:
    """A stack of recurrent ``layers``, lowest first. An empty output is not drawn.

    With ``bidirectional``, the two layers read in opposite directions and feed the output together.
    """
    top = 0.4 + _ROW * (len(layers) + 1)
    with sheet(10, top + 0.4) as pen:
        columns = [1.9 + (step + 0.5) * 8 / len(words) for step in range(len(words))]
        for x, word, output in zip(columns, words, outputs, strict=True):
            pen.text((x, 0.4), word)
            pen.text((x, top), output, colour=BLUE)
        for level, name in enumerate(layers):
            y, backwards = 0.4 + _ROW * (level + 1), bidirectional and level == 1
            shift = (0.3 if backwards else -0.3) if bidirectional else 0
            pen.text((0.1, y), name, 11, align="left")
            for x, output in zip(columns, outputs, strict=True):
                centre = x + shift
                pen.box((centre, y), "", ORANGE if backwards else GREEN, (0.7, 0.55))
                pen.wire(
                    (centre, 0.7 if bidirectional or not level else y - 0.87), (centre, y - 0.28)
                )
                if output and (bidirectional or level == len(layers) - 1):
                    pen.wire((centre, y + 0.28), (centre, top - 0.28))
            for left, right in pairwise(columns):
                ends = [(left + shift + 0.35, y), (right + shift - 0.35, y)]
                pen.wire(*(reversed(ends) if backwards else ends), colour=RED)


def draw_batches(epochs: dict[str, Sequence[Batch]], length: int) -> None:
    """Where each batch's rows lie in a text whose ids are 0, 1, … ``length`` - 1."""
    scale = 10 / length
    with sheet(10.4, 1.55 * len(epochs)) as pen:
        for index, (title, batches) in enumerate(epochs.items()):
            y = 1.55 * (len(epochs) - index) - 0.85
            pen.text((0.2, y + 0.6), title, 11, align="left")
            pen.wire((0.2, y), (10.2, y), colour=GREY, head=False)
            for position in range(0, length, 5):
                pen.text((0.2 + (position + 0.5) * scale, y - 0.5), str(position), 9, GREY)
            for number, (inputs, _) in enumerate(batches):
                for row, ids in enumerate(inputs, 1):
                    centre = (0.2 + (ids.mean() + 0.5) * scale, y)
                    label, size = f"batch {number + 1}, row {row}", (len(ids) * scale - 0.05, 0.55)
                    pen.box(centre, label, COLOURS[number % len(COLOURS)], size, 10)


def _column(pen: Pen, x: float, below: str, state: str, above: str) -> None:
    pen.text((x, 0.3), below)
    pen.wire((x, 0.6), (x, 1.55))
    pen.text((x + 0.25, 1), "$U$", 11)
    pen.box((x, 1.9), state, GREEN, (0.9, 0.7))
    pen.wire((x, 2.25), (x, 3.3))
    pen.text((x + 0.25, 2.8), "$V$", 11)
    pen.text((x, 3.65), above, colour=BLUE)
