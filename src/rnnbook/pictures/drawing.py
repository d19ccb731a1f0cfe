"""The boxes, circles and arrows that the diagrams are made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch

from rnnbook.pictures.style import GREY, INK, WIDTH, figure

Point = tuple[float, float]


@dataclass(frozen=True)
class Pen:
    """Draws in diagram units. A faint pen draws the parts that a picture is not about."""

    axes: Axes
    strength: float = 1.0

    def faint(self, really: bool = True) -> "Pen":
        return replace(self, strength=0.22) if really else self

    def text(
        self, at: Point, text: str, size: float = 12, colour: str = INK, align: str = "center"
    ) -> None:
        """Labels are our own text, so they may hold equations."""
        ink = self._tint(colour)
        self.axes.text(
            *at, text, size=size, color=ink, ha=align, va="center", parse_math=True, zorder=5
        )

    def box(
        self, at: Point, text: str, colour: str, size: Point = (1.0, 0.6), font: float = 12
    ) -> None:
        self._rounded(at, size, self._tint(colour, 0.25), self._tint(colour), layer=4)
        self.text(at, text, font)

    def panel(self, at: Point, size: Point) -> None:
        self._rounded(at, size, self._tint(GREY, 0.05), self._tint(GREY, 0.5), layer=0)

    def circle(self, at: Point, text: str) -> None:
        self.axes.add_patch(Circle(at, 0.25, fc="white", ec=self._tint(INK), lw=1.3, zorder=4))
        self.text(at, text, 13)

    def wire(
        self, *points: Point, colour: str = INK, head: bool = True, width: float = 1.4
    ) -> None:
        """A line through ``points``, with an arrowhead at the last."""
        legs = list(pairwise(points))
        for index, (start, end) in enumerate(legs, 1):
            style = "-|>" if head and index == len(legs) else "-"
            arrow = FancyArrowPatch(start, end, arrowstyle=style, shrinkA=0, shrinkB=0)
            arrow.set(
                mutation_scale=12, color=self._tint(colour), lw=width, zorder=1 + self.strength
            )
            self.axes.add_patch(arrow)

    def _rounded(self, at: Point, size: Point, fill: object, edge: object, layer: int) -> None:
        corner = (at[0] - size[0] / 2, at[1] - size[1] / 2)
        patch = FancyBboxPatch(corner, *size, boxstyle="round,pad=0,rounding_size=0.1")
        patch.set(facecolor=fill, edgecolor=edge, lw=1.3, zorder=layer)
        self.axes.add_patch(patch)

    def _tint(self, colour: str, strength: float = 1.0) -> tuple[float, float, float]:
        red, green, blue = (1 - (1 - part) * strength * self.strength for part in to_rgb(colour))
        return red, green, blue


@contextmanager
def sheet(width: float, height: float) -> Iterator[Pen]:
    """A blank figure that spans (0, 0) to (``width``, ``height``)."""
    with figure(WIDTH * height / width) as canvas:
        axes = canvas.subplots()
        axes.set(xlim=(0, width), ylim=(0, height), aspect="equal")
        axes.set_axis_off()
        yield Pen(axes)
