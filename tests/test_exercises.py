"""The solutions are read from the chapters. The other answers are written here, as learners might."""

import importlib
import math
import re
from functools import reduce
from itertools import accumulate
from pathlib import Path

import numpy as np
import pytest
import torch

from rnnbook.exercises import checker

CHAPTERS = sorted((Path(__file__).resolve().parents[1] / "book" / "chapters").glob("*.md"))
EXERCISE = re.compile(
    r"from rnnbook\.exercises\.(\w+) import check\n+(def (\w+).*?)\n\n\ncheck.*?```python\n(.*?)```",
    re.DOTALL,
)
IN_THE_BOOK = {
    module: (name, stub, solution)
    for chapter in CHAPTERS
    for module, stub, name, solution in EXERCISE.findall(chapter.read_text(encoding="utf-8"))
}


def check_for(module):
    return importlib.import_module(f"rnnbook.exercises.{module}").check


def define(source, name):
    exec(source, names := {"np": np})
    return names[name]


def softmax(x, axis=-1):
    return torch.tensor(x).softmax(axis).numpy()


def reread_everything(step, prompt, length):
    tokens = list(prompt)
    for _ in range(length):
        probabilities, _ = reduce(lambda last, token: step(token, last[1]), tokens, (None, None))
        tokens.append(probabilities.argmax())
    return np.array(tokens[len(prompt) :])


def detach_first(network, batches):
    state = None
    for batch in batches:
        output, state = network(batch, state if state is None else state.data)
        yield output


def clip_in_place(gradients, limit):
    norm = np.linalg.norm(np.concatenate(gradients, axis=None))
    for gradient in gradients:
        gradient /= max(1, norm / limit)
    return gradients


def gru_by_slices(x, s, h):
    n = len(h)
    r, z = (torch.tensor(x + s).sigmoid().numpy()[i * n : i * n + n] for i in (0, 1))
    g = np.tanh(x[-n:] + r * s[-n:])
    return g + z * (h - g)


OTHER_RIGHT_ANSWERS = {
    "split_windows": lambda text, n, cut: [
        [(part[i - n : i], label) for i, label in enumerate(part) if i >= n]
        for part in (text[:cut], text[cut:])
    ],
    "cross_entropy": lambda logits, label: -torch.tensor(logits).log_softmax(0)[label],
    "carry_state": reread_everything,
    "clip": clip_in_place,
    "detach_state": detach_first,
    "gru_step": gru_by_slices,
    "back_through_time": lambda dh, hs, W: reduce(
        np.dot, [np.diag(1 - h * h) @ W for h in hs[::-1]], dh
    ),
    "surviving_share": lambda forget, at: [*accumulate([1, *forget[at + 1 :]], lambda a, b: a * b)][
        -1
    ],
    "span_tags": lambda n, spans: tuple(
        next((f"{'IB'[i == a]}-{slot}" for slot, a, b in spans if a <= i < b), "O")
        for i in range(n)
    ),
    "temperature": lambda logits, T: list(softmax(logits / T)),
    "causal_weights": lambda s: [
        [*softmax(row[: i + 1]), *0 * row[i + 1 :]] for i, row in enumerate(s)
    ],
    "held_out_bits": lambda rows, ids: np.mean(
        [-math.log2(math.exp(row[i])) for row, i in zip(rows, ids[1:], strict=False)]
    ),
}

# Each mistake is made by editing the chapter's own solution: (exercise, old, new, diagnosis).
SLIPS = [
    ("split_windows", "part[i + length])", "part[i + length - 1])", "Labels not shifted"),
    ("split_windows", "length]) for i in range(len(part) - length)", "length + 1]) for i in range(len(part) - length - 1)", "Labels shifted too far"),
    ("split_windows", "len(part) - length", "len(part) - length - 1", "Last window missing"),
    ("split_windows", "pairs(text[:cut]), pairs(text[cut:])", "pairs(text)[:cut], pairs(text)[cut:]", "Windows cut before the split"),
    ("split_windows", "text[cut:]", "text[cut - length :]", "Windows cut before the split"),
    ("cross_entropy", "logits.max()", "logits.max(); shifted = np.exp(shifted) / np.exp(shifted).sum()", "Softmax applied twice"),
    ("cross_entropy", "return np.log(np.exp(shifted).sum()) -", "return -np.log(np.exp(shifted).sum()) +", "Minus sign missing"),
    ("cross_entropy", "np.log(np.exp(shifted).sum()) - shifted[label]", "-np.log2(np.exp(shifted[label]) / np.exp(shifted).sum())", "Loss in bits"),
    ("cross_entropy", " - logits.max()", "", "Overflow on large logits"),
    ("carry_state", ", state)", ", None)", "State dropped"),
    ("carry_state", "written[-1], state", "written[-1], None", "State dropped"),
    ("carry_state", "in prompt", "in prompt[-1:]", "Only the prompt's last token is read"),
    ("carry_state", "in prompt", "in prompt + prompt[-1:]", "The prompt's last token is read twice"),
    ("carry_state", "return written", "return prompt + written", "The prompt is in the result"),
    ("clip", "limit / norm", "limit / np.linalg.norm(gradient)", "Each tensor is clipped, not the global norm"),
    ("clip", "gradient * min(1, limit / norm)", "np.clip(gradient, -limit, limit)", "Each number is clipped, not the global norm"),
    ("clip", "min(1, limit / norm)", "limit / norm", "Small gradients are scaled up"),
    ("clip", "limit / norm", "limit / sum(map(np.linalg.norm, gradients))", "The norms are added up"),
    ("detach_state", "state = state.detach()", "state = None", "State dropped"),
    ("detach_state", "state = state.detach()", "state.detach()", "State not detached"),
    ("detach_state", "append(output)", "append(output.detach())", "Output detached"),
    ("gru_step", "r, z = ", "z, r = ", "Gates in the wrong order"),
    ("gru_step", "z * h + (1 - z)", "(1 - z) * h + z", "Update gate backwards"),
    ("gru_step", "* np.tanh(x_g + r * h_g)", "/ (1 + np.exp(-x_g - r * h_g))", "Candidate treated as a gate"),
    ("gru_step", "r * h_g", "h_g", "Reset gate unused"),
    ("back_through_time", "W.T", "W", "W not transposed"),
    ("back_through_time", "(1 - h**2) * ", "", "Slope of tanh left out"),
    ("back_through_time", "h**2", "np.tanh(h) ** 2", "Tanh applied twice"),
    ("back_through_time", "reversed(hs)", "hs", "Steps taken forwards"),
    ("back_through_time", "W.T @ ((1 - h**2) * dh)", "W.T @ dh * (1 - h**2)", "Slope applied after W"),
    ("surviving_share", " + 1", "", "Gate of the writing step counted"),
    ("surviving_share", "[written + 1 :]", "", "Earlier gates counted"),
    ("surviving_share", "prod(", "prod(1 - ", "Forget gate backwards"),
    ("span_tags", "I-", "B-", "Every word begins a span"),
    ("span_tags", "B-", "I-", "No word begins a span"),
    ("span_tags", "        tags[start", "        end += 1; tags[start", "Span one word too long"),
    ("temperature", "    weights =", "    logits = np.exp(logits) / np.exp(logits).sum(); weights =", "Temperature applied to probabilities"),
    ("temperature", "np.exp((logits - logits.max()) / T)", "np.exp(logits) / T", "Temperature has no effect"),
    ("temperature", " / T)\n    return weights", ")\n    return weights / T", "Temperature applied to probabilities"),
    ("temperature", "/ T", "* T", "Temperature upside down"),
    ("temperature", " - logits.max()", "", "Overflow at a low temperature"),
    ("causal_weights", "-np.inf", "scores", "A look at the future"),
    ("causal_weights", "np.tri(len(scores))", "np.tri(len(scores)).T", "A look at the future"),
    ("causal_weights", "-np.inf", "0", "A look at the future"),
    ("causal_weights", "weights / weights.sum(axis=1, keepdims=True)", "np.tril(np.exp(scores) / np.exp(scores).sum(1)[:, None])", "Masked after the softmax"),
    ("causal_weights", "axis=1", "axis=0", "Softmax along the wrong axis"),
    ("held_out_bits", "len(ids) - 1), ids[1:]", "len(ids)), ids", "Labels not shifted"),
    ("held_out_bits", "len(ids) - 1", "1, len(ids)", "Labels not shifted"),
    ("held_out_bits", " / np.log(2)", "", "Score in nats"),
    ("held_out_bits", "chosen.mean()", "np.log(np.exp(chosen).mean())", "Probabilities averaged"),
    ("held_out_bits", "mean()", "sum()", "Total, not mean"),
]  # fmt: skip


def verdict_on_slip(module, old, new):
    name, _, solution = IN_THE_BOOK[module]
    assert old in solution
    return check_for(module)(define(solution.replace(old, new), name))


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_ends_with_three_kinds_of_exercise_each_with_folded_help(chapter):
    _, exercises = chapter.read_text(encoding="utf-8").split("\n## Exercises\n")
    kinds = re.findall(r"\*\*\d\. (\w+)\.\*\*", exercises)
    assert set(kinds) == {"Predict", "Write", "Explore"}
    assert re.findall("<details><summary>(.*)</summary>", exercises) == ["Hint", "Solution"] * len(
        kinds
    )
    assert len(EXERCISE.findall(exercises)) == kinds.count("Write")


@pytest.mark.parametrize("module", IN_THE_BOOK)
def test_the_stub_is_not_attempted_and_right_answers_pass(module):
    name, stub, solution = IN_THE_BOOK[module]
    answers = define(stub, name), define(solution, name), OTHER_RIGHT_ANSWERS[module]
    outcomes = [check_for(module)(answer).outcome for answer in answers]
    assert outcomes == ["not attempted", "correct", "correct"]


@pytest.mark.parametrize(("module", "old", "new", "diagnosis"), SLIPS)
def test_a_mistake_is_named_with_an_example(module, old, new, diagnosis):
    verdict = verdict_on_slip(module, old, new)
    assert (verdict.outcome, verdict.mistake) == ("wrong", diagnosis)
    assert "expected: " in verdict.message and "yours gave: " in verdict.message


def test_every_known_mistake_is_tried_and_gets_advice_of_its_own():
    advice = {(slip[0], verdict_on_slip(*slip[:3]).message.splitlines()[0]) for slip in SLIPS}
    assert len(advice) == sum(len(check_for(module).mistakes) for module in IN_THE_BOOK) >= 25


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda logits, label: None, "Is a return missing?"),
        (lambda logits, label: logits[99], "IndexError"),
        (lambda logits, label: "seven", "'seven'"),
        (0.5, "the function itself"),
    ],
)
def test_an_unknown_mistake_still_gets_help(answer, message):
    verdict = check_for("cross_entropy")(answer)
    assert verdict.outcome == "wrong" and verdict.mistake is None and message in verdict.message


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr(checker, "_SECONDS_ALLOWED", 0.05)
    endless = define("def f(*_):\n    while True: pass", "f")
    assert "never end" in check_for("clip")(endless).message
