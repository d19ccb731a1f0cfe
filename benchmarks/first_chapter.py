"""Chapter 1's recipe. TensorFlow is loaded only when it is called for."""

import time
from typing import Any

import numpy as np

from rnnbook.batches import one_hot, windows
from rnnbook.models.protocol import LanguageModel
from rnnbook.text import Ids

WINDOW = 10
_ROUNDS, _WINDOWS_PER_ROUND = 25, 114_000  # about one epoch of Alice


def build_first_chapter(size: int) -> Any:
    from rnnbook.models.tensorflow_setup import keras

    layers = [keras.layers.SimpleRNN(128, unroll=True), keras.layers.Dense(size, "softmax")]
    network = keras.Sequential([keras.Input((WINDOW, size)), *layers])
    network.compile("rmsprop", "categorical_crossentropy", steps_per_execution=32, jit_compile=True)
    return network


def train_first_chapter(ids: Ids, size: int, seed: int) -> tuple[LanguageModel, int, float]:
    """The model, its parameters and its seconds. A longer text gets no more steps than Alice."""
    from rnnbook.models.keras_adapters import WindowModel
    from rnnbook.models.tensorflow_setup import keras

    keras.utils.set_random_seed(seed)
    network, rng = build_first_chapter(size), np.random.default_rng(seed)
    inputs, labels = windows(ids, WINDOW)
    started = time.perf_counter()
    for _ in range(_ROUNDS):
        chosen = rng.permutation(len(labels))[:_WINDOWS_PER_ROUND]
        x, y = one_hot(inputs[chosen], size), one_hot(labels[chosen], size)
        network.fit(x, y, batch_size=128, shuffle=False, verbose=0)
    return WindowModel(network), network.count_params(), time.perf_counter() - started
