import math

import numpy as np
import pytest
import torch

from rnnbook.errors import InputError
from rnnbook.models.architecture import CELLS
from rnnbook.models.optimising import Recipe
from rnnbook.models.training import train
from rnnbook.scoring import bits_per_token

ABC = np.tile([1, 2, 3], 200)
SMALL = {"batch_size": 4, "length": 8, "learning_rate": 0.03}


@pytest.mark.parametrize("rotated_rate", [None, 0.02])
@pytest.mark.parametrize("cell", CELLS)
def test_every_cell_learns_abc(small_model, cell, rotated_rate):
    model = small_model(cell, "abc", layers=1)
    recipe = Recipe(80, carry_state=cell != "transformer", rotated_rate=rotated_rate, **SMALL)
    assert train(model, ABC, recipe).steps == 80
    assert bits_per_token(model, ABC) * math.log(2) < 0.05


def test_the_same_seed_gives_the_same_model(small_model):
    def trained(seed):
        model = small_model(dropout=0.3)
        train(model, ABC, Recipe(5, **SMALL), seed)
        return model.weights()["output.weight"].tolist()

    assert trained(1) == trained(1) != trained(2)


def test_nan_stops_training_and_names_the_step(small_model):
    model = small_model()

    def poison(share, note):
        if note.startswith("step 3,"):
            model.network.output.bias.data[0] = torch.nan

    with pytest.raises(InputError, match="step 4"):
        train(model, ABC, Recipe(9, **SMALL), report=poison)


def test_the_best_validated_weights_are_kept(small_model):
    model, seen = small_model(), []

    def best_the_second_time():
        seen.append(model.network.output.bias.tolist())
        return abs(len(seen) - 2)

    train(model, ABC[:40], Recipe(20, **SMALL), validate=best_the_second_time)
    assert model.network.output.bias.tolist() == seen[1] != seen[-1]


@pytest.mark.parametrize("budget", [{}, {"steps": 0}, {"seconds": math.nan}])
def test_a_run_needs_a_budget(budget):
    with pytest.raises(InputError):
        Recipe(**budget)
