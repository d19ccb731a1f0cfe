"""The tuned LSTM against nanoGPT's CPU recipe, timed in the same run."""

import math
from fractions import Fraction
from pathlib import Path
from typing import Any

import torch

from rnnbook.models.architecture import Architecture
from rnnbook.models.hardware import cpu_has_bfloat16
from rnnbook.models.optimising import Recipe
from rnnbook.models.text_model import TextModel
from rnnbook.models.training import train
from rnnbook.own_text import hold_out, score, train_on_text
from rnnbook.text import Vocabulary, read_text

BASELINE = Architecture("transformer", width=128, layers=4, context=64)
BASELINE_RECIPE = Recipe(
    steps=2000,
    batch_size=12,
    length=64,
    carry_state=False,
    learning_rate=0.001,
    weight_decay=0.1,
    schedule="cosine",
    warmup_steps=100,
)
_SPARE_SECONDS = 0.15  # a run ends with the step that takes it over its time


def measure(path: Path) -> dict[str, Any]:
    whole = read_text(path)
    text = hold_out(whole, "none")

    def nats(model: TextModel, context: int = 256) -> float:
        return score(model, text.test, context).bits_per_char * math.log(2)

    torch.manual_seed(0)
    seen = whole[: -len(text.test)]
    baseline = TextModel(BASELINE, Vocabulary.of_characters(seen), "none")
    seconds = train(baseline, baseline.vocabulary.encode(seen), BASELINE_RECIPE).seconds
    results: dict[str, Any] = {
        "baseline": {"seconds": seconds, "nats": nats(baseline), "nats_at_64": nats(baseline, 64)},
        "lstm": {},
    }
    for share in ("1/30", "1/2", "1") if cpu_has_bfloat16() else ("1/30", "1", "2"):
        allowed = seconds * Fraction(share) - _SPARE_SECONDS
        model, run = train_on_text(text, "none", seconds=allowed, device="cpu")
        results["lstm"][share] = {"seconds": run.seconds, "nats": nats(model)}
    print(" ", results, flush=True)
    return results
