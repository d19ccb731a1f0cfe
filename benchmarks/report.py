"""Hold the results against their targets, in the table that book/benchmarks.md includes."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

TABLE = Path(__file__).resolve().parents[1] / "book" / "benchmark_table.md"
#: What was measured, its target, the result, and whether that meets the target.
Row = tuple[str, str, str, bool]


def long_runs(results: dict[str, Any]) -> Iterator[Row]:
    for corpus, name, limit in (("alice", "Alice", 180), ("pinyin", "Pinyin", 300)):
        lstm, ngram = results[corpus]["lstm"], results[corpus]["ngram"]
        gain = 1 - lstm["bits"] / ngram["bits"]
        bits = f"{lstm['bits']:.3f} against {ngram['bits']:.3f}"
        yield (
            f"{name}: bits per character, against the best n-gram",
            f"5% fewer, in {limit} s",
            f"{gain:.1%} fewer ({bits}), in {lstm['seconds']:.0f} s",
            gain >= 0.05 and lstm["seconds"] <= limit,
        )


def own_texts(results: dict[str, Any]) -> Iterator[Row]:
    for name, run in results["texts"].items():
        bits, ngram = run["held_out_bits_per_char"], run["ngram_bits_per_char"]
        measure = f"`rnnbook train` with no options, on `{name}` ({run['file_megabytes']:.2f} MB)"
        result = f"{bits:.3f} bits against {ngram:.3f}, in {run['train_seconds']:.0f} s"
        yield measure, "Beat the n-gram", result, bits < ngram


def shakespeare(results: dict[str, Any]) -> Iterator[Row]:
    baseline = results["baseline"]
    for share, run in results["lstm"].items():
        nats = baseline["nats"] if share == "1/30" else 1.47
        seconds = baseline["seconds"] * Fraction(share)
        yield (
            f"Tiny Shakespeare, in {share} × the baseline's time",
            f"{nats:.3f} nats in {seconds:.1f} s",
            f"{run['nats']:.3f} nats in {run['seconds']:.1f} s",
            run["nats"] <= nats and run["seconds"] <= seconds,
        )


def generation(results: dict[str, Any]) -> Iterator[Row]:
    ratio = results["predict"] / results["generate"]
    result = f"{ratio:.0f} times ({results['generate']:.3f} s against {results['predict']:.1f} s)"
    yield (
        "Writing 100 characters, against Keras's `predict`",
        "100 times faster",
        result,
        ratio >= 100,
    )


def scale(results: dict[str, Any]) -> Iterator[Row]:
    for key, name in (("loading", "Loading"), ("ngram", "The n-gram")):
        small, large = results["1.2 MB"][key], results["12 MB"][key]
        result = f"{large / small:.1f} times ({large:.2f} s against {small:.2f} s)"
        yield (
            f"{name}: 12 MB against 1.2 MB",
            "At most 12 times longer",
            result,
            large <= 12 * small,
        )
    for text in ("12 MB", "3 MB of hanzi"):
        peak = results[text]["peak_gigabytes"]
        yield f"Memory to train on {text}", "Under 2 GB", f"{peak:.2f} GB", peak < 2


def browser(results: dict[str, Any]) -> Iterator[Row]:
    for name, time in results["keystroke_milliseconds"].items():
        yield f"Keystroke to repaint: {name}", "Under 50 ms", f"{time:.0f} ms", time < 50
    for name, rate in results["characters_per_second"].items():
        yield f"The {name} writer", "500 characters a second", f"{rate:,.0f}", rate >= 500


def write(results: dict[str, Any]) -> None:
    lines = ["| Measure | Target | Result | |", "|---|---|---|---|"]
    for part in (long_runs, own_texts, shakespeare, generation, scale, browser):
        for *cells, met in part(results[part.__name__]) if part.__name__ in results else []:
            lines.append(f"| {' | '.join(cells)} | {'met' if met else '**missed**'} |")
    machines = {
        f"{m['cores']} cores ({m['cpu']}, {'with' if m['bfloat16'] else 'without'} bfloat16)"
        for m in (part["machine"] for part in results.values())
    }
    table = "\n".join([*lines, "", f"Measured on {'; '.join(sorted(machines))}.", ""])
    TABLE.write_text(table, encoding="utf-8")
    print(table)
