"""Wiring diagrams of one step of the RNN, the LSTM and the GRU."""

from typing import Literal

from rnnbook.pictures.drawing import Pen, sheet
from rnnbook.pictures.style import BLUE, GREEN, GREY, ORANGE

LstmPart = Literal["cell line", "forget", "input", "candidate", "update", "output"]

_TOP, _MIDDLE, _LAYERS, _BUS = 4.3, 3.2, 2.1, 1.2  # the heights of the four rows
_SIGMOID = r"$\sigma$"


def draw_rnn() -> None:
    """The plain RNN: one tanh layer rewrites the whole state."""
    with sheet(10, 3.3) as pen:
        pen.panel((5, 1.95), (7.8, 2.4))
        _inputs(pen, until=5)
        _layer(pen, 5, "tanh", "", GREEN)
        pen.wire((5, _LAYERS + 0.3), (5, 2.8), (7.5, 2.8), (7.5, _BUS), (9.3, _BUS))
        pen.text((9.65, _BUS), "$h_t$")


def draw_lstm(part: LstmPart | None = None) -> None:
    """The LSTM. Given a ``part``, the rest is drawn faintly."""
    with sheet(10, 5.1) as sheet_pen:

        def pen_for(*parts: LstmPart) -> Pen:
            return sheet_pen.faint(part is not None and part not in parts)

        sheet_pen.panel((5, 2.85), (7.8, 4.2))
        _inputs(pen_for("forget", "input", "candidate", "output"), until=6.6)

        pen = pen_for("cell line", "update")
        pen.text((0.35, _TOP), "$c_{t-1}$")
        pen.wire((0.8, _TOP), (9.3, _TOP), colour=ORANGE, width=3.5)
        pen.text((9.65, _TOP), "$c_t$")
        pen.circle((2.4, _TOP), "×")
        pen.circle((5.2, _TOP), "+")

        _layer(pen_for("forget"), 2.4, _SIGMOID, "forget", BLUE)
        pen = pen_for("forget", "update")
        pen.wire((2.4, _LAYERS + 0.3), (2.4, _TOP - 0.25))
        pen.text((2.1, 2.75), "$f_t$")

        _layer(pen_for("input"), 3.8, _SIGMOID, "input", BLUE)
        pen = pen_for("input", "update")
        pen.wire((3.8, _LAYERS + 0.3), (3.8, _MIDDLE), (4.95, _MIDDLE))
        pen.text((3.5, 2.75), "$i_t$")

        _layer(pen_for("candidate"), 5.2, "tanh", "candidate", GREEN)
        pen = pen_for("candidate", "update")
        pen.wire((5.2, _LAYERS + 0.3), (5.2, _MIDDLE - 0.25))
        pen.text((4.85, 2.7), "$g_t$")

        pen = pen_for("update")
        pen.circle((5.2, _MIDDLE), "×")
        pen.wire((5.2, _MIDDLE + 0.25), (5.2, _TOP - 0.25))

        pen = pen_for("output")
        _layer(pen, 6.6, _SIGMOID, "output", BLUE)
        pen.wire((7.1, _LAYERS), (7.85, _LAYERS))
        pen.text((7.45, 2.4), "$o_t$")
        pen.wire((8.1, _TOP), (8.1, _MIDDLE + 0.25))
        pen.box((8.1, _MIDDLE), "tanh", GREY, (0.9, 0.5), 11)
        pen.wire((8.1, _MIDDLE - 0.25), (8.1, _LAYERS + 0.25))
        pen.circle((8.1, _LAYERS), "×")
        pen.wire((8.1, _LAYERS - 0.25), (8.1, _BUS), (9.3, _BUS))
        pen.text((9.65, _BUS), "$h_t$")


def draw_gru() -> None:
    """The GRU: the update gate blends the old state with a candidate."""
    with sheet(10, 5.1) as pen:
        pen.panel((5, 2.85), (7.8, 4.2))
        pen.text((0.35, _TOP), "$h_{t-1}$")
        pen.wire((0.8, _TOP), (9.3, _TOP), colour=ORANGE, width=3.5)
        pen.text((9.65, _TOP), "$h_t$")
        pen.wire((1.6, _TOP), (1.6, _BUS), (7.6, _BUS), head=False)
        pen.wire((1.6, 0.5), (1.6, _BUS))
        pen.text((1.6, 0.25), "$x_t$")

        _layer(pen, 3, _SIGMOID, "update", BLUE)
        pen.wire((3, _LAYERS + 0.3), (3, _TOP - 0.25))
        pen.text((2.7, 2.75), "$z_t$")
        pen.circle((3, _TOP), "×")
        pen.wire((3, _MIDDLE), (4.7, _MIDDLE))
        pen.box((5.3, _MIDDLE), "$1 - z_t$", GREY, (1.2, 0.5), 11)
        pen.wire((5.9, _MIDDLE), (7.35, _MIDDLE))

        _layer(pen, 5.3, _SIGMOID, "reset", BLUE)
        pen.wire((5.8, _LAYERS), (7.1, _LAYERS))
        pen.text((6.45, 2.4), "$r_t$")
        pen.text((6.45, 1.72), "scales\n$W_g h_{t-1}$", 9, GREY)
        _layer(pen, 7.6, "tanh", "candidate", GREEN)
        pen.wire((7.6, _LAYERS + 0.3), (7.6, _MIDDLE - 0.25))
        pen.text((8, 2.7), "$g_t$")
        pen.circle((7.6, _MIDDLE), "×")
        pen.wire((7.6, _MIDDLE + 0.25), (7.6, _TOP - 0.25))
        pen.circle((7.6, _TOP), "+")


def _inputs(pen: Pen, until: float) -> None:
    pen.text((0.35, _BUS), "$h_{t-1}$")
    pen.wire((0.8, _BUS), (until, _BUS), head=False)
    pen.wire((1.6, 0.5), (1.6, _BUS))
    pen.text((1.6, 0.25), "$x_t$")


def _layer(pen: Pen, x: float, squash: str, name: str, colour: str) -> None:
    pen.wire((x, _BUS), (x, _LAYERS - 0.3))
    pen.box((x, _LAYERS), squash, colour)
    pen.text((x, 0.97), name, 10)
