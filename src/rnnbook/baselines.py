"""The strongest n-gram for a text: the score that every network has to beat."""

import math
from itertools import islice

from rnnbook.models.ngram import NgramModel, ngram_models
from rnnbook.scoring import bits_per_token
from rnnbook.text import Ids

_HIGHEST_ORDER = 20
_SMALLEST_GAIN = 1e-4  # bits per token
_MOST_VALIDATION = 30_000  # tokens; every order is scored on the same ones, so this is plenty


def best_ngram(train_ids: Ids, validation_ids: Ids, size: int) -> NgramModel:
    """Raise the Kneser–Ney order for as long as the validation score improves."""
    models = islice(ngram_models(train_ids, size), _HIGHEST_ORDER + 1)
    best, best_bits = next(models), math.inf
    for model in models:
        bits = bits_per_token(model, validation_ids[:_MOST_VALIDATION])
        if bits < best_bits - _SMALLEST_GAIN:
            best, best_bits = model, bits
        elif model.order > best.order + 2:  # the score can stall for an order or two, then improve
            break
    return best
