"""Settings that suit a text's length and the time there is to train on it.

They were chosen on validation text, never on a test text.
"""

import math

from rnnbook.models.architecture import Architecture, Cell
from rnnbook.models.hardware import cpu_has_bfloat16
from rnnbook.models.optimising import Recipe

# Each width, with the characters of text and the tokens of training that it takes to pay off.
_WIDTHS = (
    (128, 0, 0),
    (192, 30_000, 600_000),
    (256, 80_000, 3_000_000),
    (320, 400_000, 3_500_000),
    (384, 400_000, 7_000_000),
    (512, 1_000_000, 40_000_000),
)
_RATES = {"rnn": 0.003, "gru": 0.007, "lstm": 0.013, "mingru": 0.009, "transformer": 0.007}


def tuned(
    cell: Cell, characters: int, size: int, steps: int | None = None, seconds: float | None = None
) -> tuple[Architecture, Recipe]:
    """The network and recipe for a text of so many ``characters``, ``size`` of them different."""
    steps_allowed, seconds_allowed = steps or math.inf, seconds or math.inf
    # A very short run does best with many small, bold steps.
    hurried = seconds_allowed < 6 and cell != "transformer"
    length = 8 if hurried else 32
    batch_size = max(1, min(64 if hurried or characters > 400_000 else 32, characters // 256))

    def tokens(width: int) -> float:
        return min(steps_allowed * batch_size * length, seconds_allowed * _speed(width))

    width = max(w for w, text, work in _WIDTHS if characters >= text and tokens(w) >= work)
    # The more often the text is read, the more must be done to stop it being learned by heart.
    rereading = min(1, max(0, math.log(tokens(width) / characters / 3, 20)))

    if cell in ("mingru", "transformer"):
        layers = 3 if cell == "mingru" else 2
        shape = Architecture(cell, width * 3 // 8, layers, context=length, dropout=0.1 * rereading)
    else:
        shape = Architecture(
            cell,
            width,
            embedding=32 if size < 200 else width // 2,
            dropout=0.25 * rereading,
            input_dropout=0.03 * rereading,
            weight_dropout=(0.1 if cell == "rnn" else 0.38) * rereading,
        )
    rate = _RATES[cell] * math.sqrt(256 / width) * (1.6 if hurried else 1)
    return shape, Recipe(
        steps,
        seconds,
        batch_size,
        length,
        carry_state=cell != "transformer",
        learning_rate=1.25 * rate,
        rotated_rate=rate,
        weight_decay=0.07 + 0.03 * rereading,
        bfloat16=True,
    )


def _speed(width: int) -> float:
    """Roughly how many tokens a second 2 cores train an LSTM on."""
    return (75_000 if cpu_has_bfloat16() else 52_000) * math.pow(256 / width, 1.5)
