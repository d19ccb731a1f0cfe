"""What each command does. PyTorch is slow to load, so it is imported after the quick checks."""

import json
import shutil
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from rnnbook import text as texts
from rnnbook.errors import InputError
from rnnbook.paths import NOTEBOOKS


def train(options: Namespace) -> None:
    """Train a model on a text, and score it beside an n-gram on the last 10%."""
    raw = texts.read_text(options.text, options.encoding)
    _check_out(options.out, options.text, options.force)

    from rnnbook import own_text
    from rnnbook.models.model_file import save_model
    from rnnbook.pictures import progress_bar

    text = own_text.hold_out(raw, options.clean)
    with progress_bar("training") as report:
        model, run = own_text.train_on_text(
            text,
            options.clean,
            options.cell,
            steps=options.steps,
            seconds=options.seconds,
            seed=options.seed,
            device=options.device,
            report=report,
        )
    save_model(model, options.out)
    if run.interrupted:
        print(f"Interrupted. The model so far is saved in {options.out}.", file=sys.stderr)
        raise KeyboardInterrupt
    print(f"Saved {options.out}. Scoring the held-out text…", file=sys.stderr)

    bits = own_text.score(model, text.test).bits_per_char
    ngram_bits, order = own_text.score_ngram(text)
    if options.json:
        result = {"held_out_bits_per_char": bits, "ngram_bits_per_char": ngram_bits}
        print(json.dumps({**result, "train_seconds": run.seconds}))
        return
    print(f"{model.parameter_count():,} parameters, {run.steps:,} steps, {run.seconds:.0f} s")
    print(f"Bits per character on the last {len(text.test):,} characters (lower is better):")
    print(f"  {bits:.3f}  {options.cell}\n  {ngram_bits:.3f}  n-gram (Kneser-Ney, order {order})")
    print(f"Sample:\n{own_text.write(model, seed=options.seed)}")


def generate(options: Namespace) -> None:
    """Continue a prompt with a trained model."""
    from rnnbook import own_text
    from rnnbook.models.model_file import load_model

    model = load_model(options.model)
    settings = {name: vars(options)[name] for name in ("temperature", "top_k", "top_p", "seed")}
    print(own_text.write(model, options.prompt, options.length, **settings))


def score(options: Namespace) -> None:
    """Measure a model's bits per character on a text."""
    raw = texts.read_text(options.text, options.encoding)

    from rnnbook import own_text
    from rnnbook.models.model_file import load_model

    model = load_model(options.model)
    result = own_text.score(model, texts.clean(raw, model.cleaning), options.context)
    if options.json:
        print(json.dumps(result._asdict()))
    else:
        counts = f"{result.characters:,} characters, {result.unknown:,} unknown"
        print(f"{result.bits_per_char:.3f} bits per character ({counts})")


def clean(options: Namespace) -> None:
    """Print a text as a model would see it."""
    cleaned = texts.clean(texts.read_text(options.text, options.encoding), options.clean)
    print(cleaned, end="" if options.clean == "none" else "\n")


def notebooks(options: Namespace) -> None:
    """Copy the book's chapters into a folder, overwriting nothing."""
    if options.folder.is_file():
        raise InputError(f"{options.folder} is a file, not a folder")
    options.folder.mkdir(parents=True, exist_ok=True)
    for chapter in sorted(NOTEBOOKS.glob("*.ipynb")):
        copy = options.folder / chapter.name
        if copy.exists() or copy.is_symlink():
            print(f"kept your {copy}")
        else:
            print(f"copied {shutil.copyfile(chapter, copy)}")


def _check_out(out: Path, text: Path, force: bool) -> None:
    if out.exists():
        if out.samefile(text):
            raise InputError(f"--out {out} is the training text, which is never replaced")
        if not out.is_file():
            raise InputError(f"--out {out} is a folder or a device; name a file")
        if not force:
            raise InputError(f"{out} already exists; add --force to replace it")
    try:
        tempfile.TemporaryFile(dir=out.resolve().parent).close()
    except OSError as error:
        raise InputError(f"cannot write {out}: {error.strerror}") from error
