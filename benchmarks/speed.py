"""How fast text is generated, and how time and memory grow with the training text."""

import tempfile
from pathlib import Path
from timeit import repeat
from typing import Any

import numpy as np

from benchmarks.first_chapter import WINDOW, build_first_chapter
from benchmarks.own_texts import run_train
from rnnbook.batches import one_hot
from rnnbook.decoding import generate
from rnnbook.own_text import hold_out, score_ngram
from rnnbook.text import Vocabulary, load_alice, read_text


def measure_generation() -> dict[str, float]:
    """Seconds for 100 greedy characters from chapter 1's network; the best of three."""
    from rnnbook.models.keras_adapters import WindowModel

    vocabulary = Vocabulary.of_characters(load_alice().train)
    network = build_first_chapter(len(vocabulary))
    model = WindowModel(network)

    def with_predict() -> None:
        ids = list(vocabulary.encode("alice was "))
        for _ in range(100):
            x = one_hot(np.array([ids[-WINDOW:]]), len(vocabulary))
            ids.append(network.predict(x, verbose=0).argmax())

    def with_generate() -> None:
        generate(model, vocabulary, "alice was ", 100, temperature=0)

    ways = {"predict": with_predict, "generate": with_generate}
    return {name: min(repeat(way, number=1, repeat=3)) for name, way in ways.items()}


def measure_scale() -> dict[str, Any]:
    """On Alice's words in random order, since a text that repeats itself is a special case."""
    rng = np.random.default_rng(0)
    words = rng.choice(load_alice("text").train.split(), (230_000, 10))
    english = "\n".join(map(" ".join, words.tolist()))
    frequencies = 1 / np.arange(10, 5010)
    codes = 0x4E00 + rng.choice(5000, 1_000_000, p=frequencies / frequencies.sum())
    texts = {
        "1.2 MB": english[:1_200_000],
        "12 MB": english[:12_000_000],
        "3 MB of hanzi": "".join(map(chr, codes)),
    }
    results: dict[str, Any] = {name: {} for name in texts}
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder) / f"{name}.txt" for name in texts}
        for name, text in texts.items():
            paths[name].write_text(text, encoding="utf-8")
        for name in ("12 MB", "3 MB of hanzi"):
            run = run_train(paths[name], "--seconds", "20")
            results[name]["peak_gigabytes"] = run["peak_gigabytes"]
        for name in ("1.2 MB", "12 MB"):
            results[name] |= _time_loading_and_ngram(paths[name])
    return results


def _time_loading_and_ngram(path: Path) -> dict[str, float]:
    text = hold_out(read_text(path))
    return {
        "loading": min(repeat(lambda: hold_out(read_text(path)), number=1, repeat=3)),
        "ngram": min(repeat(lambda: score_ngram(text), number=1, repeat=2)),
    }
