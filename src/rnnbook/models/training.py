"""The training loop of chapter 4, with the improvements that chapter 10 measures."""

import math
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from rnnbook.batches import Batch, random_batches, sequential_batches
from rnnbook.models.optimising import Descent, Recipe
from rnnbook.models.protocol import State
from rnnbook.models.text_model import TextModel
from rnnbook.text import Ids

_VALIDATION_POINTS = (0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9)
_SAFE_EPOCHS = 5  # too few to overfit in, so there is no need to stop and validate


class Run(NamedTuple):
    """How a training run went."""

    steps: int
    seconds: float
    interrupted: bool


def train(
    model: TextModel,
    ids: Ids,
    recipe: Recipe,
    seed: int = 0,
    validate: Callable[[], float] | None = None,
    report: Callable[[float, str], None] = lambda share, note: None,
) -> Run:
    """Train a language model in place, and note the recipe in ``model.training``.

    ``validate`` scores the model as it stands. It is called now and then, and the weights with
    the lowest score are kept. Ctrl-C ends the run early and keeps the model so far.
    """
    torch.manual_seed(seed)
    network, descent = model.network, Descent(model.network, recipe)
    batches = _endless_batches(ids, recipe, np.random.default_rng(seed))
    started, done, state, interrupted = time.perf_counter(), 0.0, None, False
    checks = list(_VALIDATION_POINTS)
    best_score, best_weights = math.inf, None
    try:
        while done < 1:
            batch, continues = next(batches)
            state = _carry(state, recipe.restart_share) if continues else None
            with descent.precision():
                loss, state = _loss(network, batch, state)
            descent.step(loss, done)
            done = recipe.share_done(descent.steps, time.perf_counter() - started)
            report(done, f"step {descent.steps:,}, {loss.item() / math.log(2):.2f} bits")
            reread = descent.steps * recipe.batch_size * recipe.length > _SAFE_EPOCHS * len(ids)
            if validate and reread and checks and checks[0] <= done < 1:
                checks = [point for point in checks if point > done]
                if (score := validate()) < best_score:
                    best_score, best_weights = score, deepcopy(network.state_dict())
    except KeyboardInterrupt:
        interrupted = True
    if validate and best_weights and best_score < validate():
        network.load_state_dict(best_weights)
    network.eval()
    model.training = {"recipe": asdict(recipe), "seed": seed, "steps": descent.steps}
    return Run(descent.steps, time.perf_counter() - started, interrupted)


def _loss(network: nn.Module, batch: Batch, state: State) -> tuple[torch.Tensor, State]:
    device = next(network.parameters()).device
    inputs, labels = (torch.from_numpy(part).to(device) for part in batch)
    logits, state = network.train()(inputs, state)
    return nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten()), state


def _carry(state: State, restart_share: float) -> State:
    """Detach a state, shaped (layers, batch, units), and zero some of its rows."""
    parts = state if isinstance(state, tuple) else (state,)
    keep = torch.rand_like(parts[0][:1, :, :1]) >= restart_share
    carried = tuple(part.detach().float() * keep for part in parts)
    return carried if isinstance(state, tuple) else carried[0]


def _endless_batches(
    ids: Ids, recipe: Recipe, rng: np.random.Generator
) -> Iterator[tuple[Batch, bool]]:
    """Each batch, and whether it continues the one before."""
    sampler = sequential_batches if recipe.carry_state else random_batches
    while True:
        for index, batch in enumerate(sampler(ids, recipe.batch_size, recipe.length, rng)):
            yield batch, recipe.carry_state and index > 0
