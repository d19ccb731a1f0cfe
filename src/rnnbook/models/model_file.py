"""One safetensors file holds a whole model. The format is described in ``book/model_file.md``."""

import json
import os
import uuid
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from safetensors import SafetensorError, safe_open

from rnnbook.errors import InputError
from rnnbook.models.architecture import Architecture
from rnnbook.models.text_model import TextModel
from rnnbook.paths import DATA
from rnnbook.text import CLEANINGS, Vocabulary

FORMAT_VERSION = 1
MAX_MODEL_BYTES = 500_000_000
_KEY = "rnnbook"


def save_model(model: TextModel, path: str | Path) -> None:
    """Write the model. A file already at ``path`` is replaced in one step, or not at all."""
    description = {
        "format_version": FORMAT_VERSION,
        "architecture": asdict(model.architecture),
        "vocabulary": _describe(model.vocabulary),
        "labels": model.labels and _describe(model.labels),
        "cleaning": model.cleaning,
        "training": model.training,
    }
    weights = {name: np.ascontiguousarray(a, np.float32) for name, a in model.weights().items()}
    if not all(np.isfinite(array).all() for array in weights.values()):
        raise InputError(f"{path} was not written: some of the model's weights are not finite")
    data = safetensors.numpy.save(weights, {_KEY: json.dumps(description)})

    target = Path(path).resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def load_model(path: str | Path) -> TextModel:
    """Read a model that :func:`save_model` wrote. Nothing in the file is run or unpickled."""
    path = Path(path)
    if not path.is_file():
        raise InputError(f"there is no model file at {path}")
    if path.stat().st_size > MAX_MODEL_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_MODEL_BYTES // 10**6} MB")
    try:
        with safe_open(path, "pt") as file:
            metadata, names = file.metadata() or {}, file.keys()
            weights = {name: file.get_tensor(name).clone() for name in names}
    except (SafetensorError, OSError) as error:
        raise InputError(f"{path} is damaged or is not a model file ({error})") from error
    if _KEY not in metadata:
        raise InputError(f"{path} is a safetensors file, but not an rnnbook model")
    try:
        return _rebuild(json.loads(metadata[_KEY]), weights)
    except InputError as error:
        raise InputError(f"cannot load {path}: {error}") from error
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"cannot load {path}: its settings are damaged ({error!r})") from error


def load_shipped(name: str) -> TextModel:
    """Load one of the book's own trained models from ``data/models``, such as ``"gates_lstm"``."""
    return load_model(DATA / "models" / f"{name}.safetensors")


def _rebuild(description: dict[str, Any], weights: dict[str, torch.Tensor]) -> TextModel:
    if description["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"it has format version {description['format_version']!r}, and this rnnbook reads "
            f"version {FORMAT_VERSION}: upgrade rnnbook"
        )
    if description["cleaning"] not in CLEANINGS:
        raise InputError(f"its cleaning, {description['cleaning']!r}, is unknown")
    with torch.device("meta"):  # shapes only, so damaged settings cannot ask for gigabytes
        model = TextModel(
            Architecture(**description["architecture"]),
            _vocabulary(description["vocabulary"]),
            description["cleaning"],
            description["labels"] and _vocabulary(description["labels"]),
            description["training"],
        )
    expected = {name: (t.shape, t.dtype) for name, t in model.network.state_dict().items()}
    if {name: (t.shape, t.dtype) for name, t in weights.items()} != expected:
        raise InputError("its weights do not match its settings")
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise InputError("some of its weights are not finite")
    model.network.load_state_dict(weights, assign=True)
    model.network.eval()
    return model


def _describe(vocabulary: Vocabulary) -> dict[str, Any]:
    return {"tokens": vocabulary.tokens[1:], "separator": vocabulary.separator}


def _vocabulary(description: dict[str, Any]) -> Vocabulary:
    tokens, separator = description["tokens"], description["separator"]
    if not tokens or not all(isinstance(text, str) for text in [*tokens, separator]):
        raise InputError("its vocabulary is damaged")
    return Vocabulary(tokens, separator)
