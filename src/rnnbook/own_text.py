"""From any text to a trained model and a fair score. The command line is a thin layer on this."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import torch

from rnnbook.baselines import best_ngram
from rnnbook.decoding import generate
from rnnbook.errors import InputError
from rnnbook.models.architecture import Cell
from rnnbook.models.ngram import fit_ngram
from rnnbook.models.recipes import tuned
from rnnbook.models.text_model import TextModel
from rnnbook.models.training import Run, train
from rnnbook.scoring import bits_per_token
from rnnbook.text import UNKNOWN_ID, Cleaning, Split, Vocabulary, clean, clean_prompt

MIN_CHARACTERS = 500
MAX_VOCABULARY = 20_000
DEFAULT_SECONDS = 110
_MOST_VALIDATION = 10_000
_MOST_EPOCHS = 150  # by then a short text has nothing more to teach


class Score(NamedTuple):
    """How well a model predicted a text."""

    bits_per_char: float
    characters: int
    #: How many of the characters the model had never seen.
    unknown: int


def hold_out(text: str, cleaning: Cleaning = "text") -> Split:
    """Clean a text and hold out its last 10%. A little of the first 90% becomes validation text."""
    text = clean(text, cleaning)
    if len(text) < MIN_CHARACTERS:
        raise InputError(
            f"training needs at least {MIN_CHARACTERS} characters, "
            f"and this text has {len(text)} after cleaning"
        )
    if (distinct := len(set(text))) > MAX_VOCABULARY:
        raise InputError(
            f"the text has {distinct:,} different characters; the limit is {MAX_VOCABULARY:,}"
        )
    end = len(text) * 9 // 10
    # From the middle, because the end of the first 90% is the most like what comes after it.
    start, stop = end // 2, end // 2 + min(_MOST_VALIDATION, end // 30)
    return Split(text[:start] + text[stop:end], text[start:stop], text[end:])


def train_on_text(
    text: Split,
    cleaning: Cleaning = "text",
    cell: Cell = "lstm",
    *,
    steps: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    device: str = "auto",
    report: Callable[[float, str], None] = lambda share, note: None,
) -> tuple[TextModel, Run]:
    """Train a model with settings that suit the text's length. It never sees ``text.test``.

    Only a run of so many ``steps`` is repeatable: one of ``seconds`` depends on the machine.
    """
    vocabulary = Vocabulary.of_characters(text.train + text.validation)
    ids, validation_ids = (
        vocabulary.encode(text.train),
        vocabulary.encode(text.validation[:_MOST_VALIDATION]),
    )
    by_default = steps is None and seconds is None
    seconds = DEFAULT_SECONDS if by_default else seconds
    architecture, recipe = tuned(cell, len(ids), len(vocabulary), steps, seconds)
    if by_default:
        per_step = recipe.batch_size * recipe.length
        recipe = replace(recipe, steps=_MOST_EPOCHS * len(ids) // per_step)

    torch.manual_seed(seed)
    model = TextModel(architecture, vocabulary, cleaning)
    model.network.to(_choose_device(device))
    run = train(
        model, ids, recipe, seed, lambda: bits_per_token(model, validation_ids, 500), report
    )
    model.network.cpu()
    return model, run


def score_ngram(text: Split) -> tuple[float, int]:
    """The best n-gram's bits per character on ``text.test``, and its order.

    The order is chosen on the validation text, which is then counted too.
    """
    vocabulary = Vocabulary.of_characters(text.train + text.validation)
    size, cut = len(vocabulary), len(text.train)
    ids = vocabulary.encode(text.train + text.validation)
    order = best_ngram(ids[:cut], ids[cut:], size).order
    return bits_per_token(fit_ngram(ids, size, order), vocabulary.encode(text.test)), order


def score(model: TextModel, cleaned_text: str, context: int | None = None) -> Score:
    """Score a text that has had the model's cleaning."""
    _require_characters(model)
    ids = model.vocabulary.encode(cleaned_text)
    return Score(bits_per_token(model, ids, context), len(ids), int((ids == UNKNOWN_ID).sum()))


def write(
    model: TextModel,
    prompt: str = "",
    length: int = 300,
    *,
    temperature: float = 0.8,
    top_k: int | None = None,
    top_p: float | None = None,
    seed: int | None = None,
) -> str:
    """The prompt, cleaned as the model's training text was, and ``length`` more characters."""
    _require_characters(model)
    prompt = clean_prompt(prompt, model.cleaning)
    return prompt + generate(
        model,
        model.vocabulary,
        prompt,
        length,
        temperature=temperature,
        top_k=top_k,
        top_p=top_p,
        seed=seed,
    )


def _require_characters(model: TextModel) -> None:
    if model.labels is not None or model.vocabulary.separator:
        raise InputError("this is a tagger or a word model; a character language model is needed")


def _choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        torch.zeros(1, device=name).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise InputError(f"the device {name!r} is not available here; try cpu") from error
    return torch.device(name)
