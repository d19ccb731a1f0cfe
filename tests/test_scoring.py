import math

import numpy as np
import pytest

from rnnbook import scoring
from rnnbook.errors import InputError
from rnnbook.models.ngram import fit_ngram
from rnnbook.scoring import UNKNOWN_BITS, bits_per_token, copied_share, repeated_share, token_bits

IDS = np.random.default_rng(0).integers(1, 5, 203)
MODEL = fit_ngram(IDS, 5, order=4)


def test_a_uniform_guess_costs_log2_of_the_vocabulary():
    assert bits_per_token(fit_ngram(IDS, 8, order=0), IDS) == pytest.approx(3)


@pytest.mark.parametrize("context", [None, 1, 7, 202, 10**12])
def test_each_token_is_scored_once_from_its_own_context(context, monkeypatch):
    monkeypatch.setattr(scoring, "_NUMBERS_PER_CALL", 50)  # many blocks
    expected = [math.log2(5)]
    for t in range(1, len(IDS)):
        start = 0 if context is None else (t - 1) // context * context
        expected.append(-MODEL.predict(IDS[None, start:t])[0][0, -1, IDS[t]] / math.log(2))
    assert token_bits(MODEL, IDS, context) == pytest.approx(expected)


def test_an_unknown_token_costs_every_model_the_same(small_model):
    ids = np.array([0, 1, 0, 2])
    for model in (MODEL, small_model()):
        assert token_bits(model, ids)[[0, 2]].tolist() == [UNKNOWN_BITS] * 2


def test_very_short_texts():
    assert bits_per_token(MODEL, IDS[:1]) == pytest.approx(math.log2(5))
    with pytest.raises(InputError, match="no text"):
        bits_per_token(MODEL, IDS[:0])
    with pytest.raises(InputError, match="context"):
        bits_per_token(MODEL, IDS, 0)


def test_copying_and_repeating():
    assert copied_share("abcxy", "zabcz", length=2) == 0.5
    assert repeated_share("ababa", length=2) == 0.5
    assert repeated_share("abcde", length=2) == 0
