"""Chapter 4: carry the state across sequential batches, without its gradient."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from rnnbook.exercises.checker import Answer, Exercise

Network = Callable[[Tensor, Tensor | None], tuple[Tensor, Tensor]]


def _running_sum(batch: Tensor, state: Tensor | None) -> tuple[Tensor, Tensor]:
    """a toy network whose output and state are the sum of all the batches so far"""
    total = batch if state is None else state + batch
    return total * 1, total * 1


def _solution(network: Network, batches: list[Tensor]) -> list[Tensor]:
    outputs, state = [], None
    for batch in batches:
        output, state = network(batch, state)
        outputs.append(output)
        state = state.detach()
    return outputs


def _stateless(network: Network, batches: list[Tensor]) -> list[Tensor]:
    """State dropped. Each batch starts from nothing, which wastes the sequential order."""
    return [network(batch, None)[0] for batch in batches]


def _attached(network: Network, batches: list[Tensor]) -> list[Tensor]:
    """State not detached. The gradient of one batch flows back into the batches before it.
    detach() returns a new tensor, so assign it: state = state.detach()."""
    outputs, state = [], None
    for batch in batches:
        output, state = network(batch, state)
        outputs.append(output)
    return outputs


def _output_detached(network: Network, batches: list[Tensor]) -> list[Tensor]:
    """Output detached. No gradient reaches the network, so it cannot learn. Detach only the
    state."""
    return [output.detach() for output in _solution(network, batches)]


def _observe(answer: Answer, network: Network, batches: list[Tensor]) -> list[Any]:
    outputs = list(answer(network, [batch.requires_grad_() for batch in batches]))
    if outputs[-1].requires_grad:
        outputs[-1].sum().backward()
    reached = [index for index, batch in enumerate(batches) if batch.grad is not None]
    return ["outputs", outputs, "batches that the last output's gradient reaches", reached]


check = Exercise(
    _solution,
    [
        (_running_sum, [torch.tensor(1.0), torch.tensor(2.0)]),
        (_running_sum, [torch.tensor([1.0, -1.0]) * scale for scale in (3, 5, 7)]),
    ],
    [_stateless, _attached, _output_detached],
    _observe,
)
