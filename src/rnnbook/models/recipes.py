"""Settings that suit a text's length and the time there is to train on it.

They were chosen on validation text, never on a test text.
"""

import math

from rnnbook.models.architecture import Architecture, Cell
from rnnbook.models.optimising import Recipe

_LENGTH = 32
_TOKENS_PER_SECOND = 80_000  # roughly what 2 cores manage with an LSTM of 256 units
# Each width, with the characters of text and the tokens of training that it takes to pay off.
_WIDTHS = (
    (128, 0, 0),
    (192, 30_000, 400_000),
    (256, 80_000, 1_200_000),
    (384, 500_000, 12_000_000),
    (512, 1_000_000, 60_000_000),
)
_RATES = {"rnn": 0.003, "gru": 0.007, "lstm": 0.012, "mingru": 0.008, "transformer": 0.006}


def tuned(
    cell: Cell, characters: int, steps: int | None = None, seconds: float | None = None
) -> tuple[Architecture, Recipe]:
    """The network and the recipe for a text of so many ``characters``."""
    short = (steps or math.inf) < 200 or (seconds or math.inf) < 5
    length = _LENGTH // 2 if short and cell != "transformer" else _LENGTH
    batch_size = max(1, min(32 if short else 64, characters // (8 * length)))
    tokens = min(
        (steps or math.inf) * batch_size * length, (seconds or math.inf) * _TOKENS_PER_SECOND
    )
    width = max(units for units, text, work in _WIDTHS if characters >= text and tokens >= work)
    # The more often the text is read, the more must be done to stop it being learned by heart.
    rereading = min(1, max(0, math.log(tokens / characters / 3, 20)))

    if cell in ("mingru", "transformer"):
        layers = 3 if cell == "mingru" else 2
        shape = Architecture(cell, width * 3 // 8, layers, context=length, dropout=0.1 * rereading)
    else:
        shape = Architecture(
            cell,
            width,
            embedding=width // 4,
            dropout=0.25 * rereading,
            input_dropout=0.1 * rereading,
            weight_dropout=(0.1 if cell == "rnn" else 0.4) * rereading,
        )
    rate = _RATES[cell] * math.sqrt(256 / width)
    return shape, Recipe(
        steps,
        seconds,
        batch_size,
        length,
        carry_state=cell != "transformer",
        learning_rate=1.25 * rate,
        rotated_rate=rate,
        weight_decay=0.1 + 0.2 * rereading,
        bfloat16=True,
    )
