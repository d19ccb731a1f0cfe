"""A training recipe, and the optimiser step that follows it."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import torch
from torch import Tensor, nn

from rnnbook.errors import InputError
from rnnbook.models.hardware import cpu_has_bfloat16, reuse_freed_memory
from rnnbook.models.rotated_adam import RotatedAdam

_COOLDOWN = 0.7  # the share of a "linear" run over which the learning rate falls to zero


@dataclass(frozen=True)
class Recipe:
    """How to train. The run ends after ``steps`` or ``seconds``, whichever comes first."""

    steps: int | None = None
    seconds: float | None = None
    batch_size: int = 32
    #: Tokens per row of a batch: how far back the gradient can reach.
    length: int = 32
    #: Sequential partitioning with the state carried, or else random sampling.
    carry_state: bool = True
    #: The share of rows whose carried state is zeroed at each step, to practise a fresh start.
    restart_share: float = 0.05
    learning_rate: float = 0.01
    #: If set, the hidden layers' matrices are trained by ``RotatedAdam`` at this rate.
    rotated_rate: float | None = None
    weight_decay: float = 0.0
    schedule: Literal["constant", "linear", "cosine"] = "linear"
    warmup_steps: int = 10
    #: Multiply matrices in bfloat16, on a CPU that has instructions for it.
    bfloat16: bool = False

    def __post_init__(self) -> None:
        if self.steps is None and self.seconds is None:
            raise InputError("a recipe needs a number of steps or of seconds")
        if self.steps is not None and self.steps < 1:
            raise InputError(f"the number of steps must be at least 1, not {self.steps}")
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise InputError(f"the number of seconds must be above 0, not {self.seconds}")

    def share_done(self, steps: int, seconds: float) -> float:
        """How much of the run is over, from 0 to 1."""
        return min(1, max(steps / (self.steps or math.inf), seconds / (self.seconds or math.inf)))


class Descent:
    """Takes the steps of a recipe: gradient, clipping, learning-rate schedule and optimisers."""

    def __init__(self, network: nn.Module, recipe: Recipe) -> None:
        self._network, self._recipe = network, recipe
        self._optimisers = _optimisers(network, recipe)
        self._bfloat16 = recipe.bfloat16 and cpu_has_bfloat16()
        self.steps = 0
        reuse_freed_memory()

    def precision(self) -> torch.autocast:
        """A context in which matrices are multiplied as the recipe asks."""
        return torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16)

    def step(self, loss: Tensor, done: float) -> None:
        """Step downhill on ``loss``, with the share ``done`` of the run already behind us."""
        self.steps += 1
        self._network.zero_grad()
        loss.backward()
        norm = nn.utils.clip_grad_norm_(self._network.parameters(), max_norm=1)
        if not (loss + norm).isfinite():
            raise InputError(f"training stopped at step {self.steps:,}: the loss became NaN")
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = optimiser.defaults["lr"] * _rate_factor(
                    self._recipe, self.steps, done
                )
            with self.precision():
                optimiser.step()


def _optimisers(network: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    vectors, tables, hidden = [], [], []
    for name, weight in network.named_parameters():
        if weight.ndim == 1:
            vectors.append(weight)
        elif recipe.rotated_rate and name.startswith(("recurrent", "blocks")):
            hidden.append(weight)
        elif weight.requires_grad:
            tables.append(weight)
    groups: list[dict[str, Any]] = [{"params": tables}, {"params": vectors, "weight_decay": 0}]
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(
            groups, recipe.learning_rate, (0.9, 0.99), weight_decay=recipe.weight_decay, fused=True
        )
    ]
    if recipe.rotated_rate:
        optimisers.append(RotatedAdam(hidden, recipe.rotated_rate, recipe.weight_decay))
    return optimisers


def _rate_factor(recipe: Recipe, step: int, done: float) -> float:
    decay = {
        "constant": 1,
        "linear": min(1, (1 - done) / _COOLDOWN),
        "cosine": 0.1 + 0.45 * (1 + math.cos(math.pi * done)),
    }
    return min(1, step / max(1, recipe.warmup_steps)) * decay[recipe.schedule]
