import json
import math
import os
import signal
import subprocess
import sys

import pytest
import torch

from rnnbook import own_text
from rnnbook.cli import main
from rnnbook.models.architecture import CELLS
from rnnbook.models.model_file import load_model, save_model
from rnnbook.scoring import UNKNOWN_BITS
from rnnbook.text import load_alice

TEXT = load_alice("text").train[:3000].strip()
COMMAND = [sys.executable, "-m", "rnnbook"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, small_model):
    """Runs a command in a folder that holds a text and a model; returns status, stdout, stderr."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(TEXT, encoding="utf-8")
    save_model(small_model(characters=TEXT.lower(), cleaning="lower"), "model")

    def run(line, *more):
        try:
            status = main([*line.split(), *more])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("cell", CELLS)
def test_train_reports_what_score_measures(run, tmp_path, cell):
    status, out, _ = run(f"train text.txt --out new --cell {cell} --steps 25 --clean none --json")
    trained = json.loads(out)
    assert status == 0
    assert set(trained) == {"held_out_bits_per_char", "ngram_bits_per_char", "train_seconds"}
    assert trained["held_out_bits_per_char"] < math.log2(len(set(TEXT))) - 0.3

    (tmp_path / "end.txt").write_text(TEXT[len(TEXT) * 9 // 10 :], encoding="utf-8")
    scored = json.loads(run("score new end.txt --json")[1])
    assert scored["bits_per_char"] == pytest.approx(trained["held_out_bits_per_char"])


def test_the_held_out_text_has_no_effect_on_the_model(run, tmp_path):
    cut = len(TEXT) * 9 // 10
    (tmp_path / "other.txt").write_text(TEXT[:cut].ljust(len(TEXT), "§"), encoding="utf-8")
    for name in ("text", "other"):
        _, out, _ = run(f"train {name}.txt --out {name} --steps 12 --clean none --device cpu")
        assert "n-gram" in out and "Sample" in out
    assert (tmp_path / "text").read_bytes() == (tmp_path / "other").read_bytes()


def test_generate_cleans_the_prompt_and_repeats_with_a_seed(run):
    first, again, other = (
        run(f"generate model --length 40 --seed {seed} --prompt", "‘Alice ")[1]
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert first.startswith("'alice ") and len(first) == len("'alice ") + 40 + 1


def test_score_counts_and_charges_unseen_characters(run, tmp_path):
    (tmp_path / "new.txt").write_text("你好吗", encoding="utf-8")
    expected = {"bits_per_char": pytest.approx(UNKNOWN_BITS), "characters": 3, "unknown": 3}
    assert json.loads(run("score model new.txt --json")[1]) == expected
    assert run("score model text.txt --context 1")[1] != run("score model text.txt")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train tiny.txt --out new", "at least 500 characters"),
        ("train empty.txt --out new", "at least 500 characters"),
        ("train many.txt --out new", "the limit is 20,000"),
        ("train gbk.txt --out new", "gbk.txt is not utf-8 text: name its encoding with --encoding"),
        ("train missing.txt --out new", "cannot read missing.txt"),
        ("train text.txt --out model", "--force"),
        ("train text.txt --out ./text.txt --force", "never replaced"),
        ("train text.txt --out . --force", "is a folder"),
        ("train text.txt --out missing/new", "cannot write"),
        ("train text.txt --out new --device abacus", "'abacus' is not available"),
        ("train text.txt --out new --steps 0", "from 1 to"),
        ("train text.txt --out new --steps 1 --seconds 1", "not allowed with"),
        ("generate text.txt", "not a model file"),
        ("generate missing", "no model file"),
        ("generate model --prompt 你", "'你'"),
        ("generate model --temperature -1", "temperature"),
        ("generate model --temperature nan", "temperature"),
        ("generate model --length 1000001", "1,000,000"),
        ("generate model --seed -1", "--seed"),
        ("score model empty.txt", "no text to score"),
        ("score model text.txt --context 0", "context"),
        ("clean text.txt --encoding klingon", "klingon"),
        ("notebooks text.txt", "not a folder"),
    ],
)
def test_an_error_is_one_line_and_changes_no_file(run, tmp_path, line, cause):
    (tmp_path / "tiny.txt").write_text("ni hao")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "gbk.txt").write_bytes("你好世界".encode("gbk"))
    (tmp_path / "many.txt").write_bytes("".join(map(chr, range(0x4E00, 0x4E00 + 20_001))).encode())
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = run(line)
    assert status != 0 and out == ""
    assert cause in err and err.count("\n") == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_force_replaces_a_model_unless_the_loss_becomes_nan(run, tmp_path, monkeypatch):
    assert run("train text.txt --out model --force --steps 1 --cell gru")[0] == 0
    assert load_model("model").architecture.cell == "gru"

    before = (tmp_path / "model").read_bytes()
    monkeypatch.setattr(torch.nn.functional, "cross_entropy", lambda x, _: x.sum() * torch.nan)
    status, _, err = run("train text.txt --out model --force --steps 5")
    assert status == 1 and "step 1" in err
    assert (tmp_path / "model").read_bytes() == before


def test_the_shortest_text_trains_with_every_cell():
    text = own_text.hold_out(TEXT[: own_text.MIN_CHARACTERS], "none")
    assert all(own_text.train_on_text(text, cell=cell, steps=2)[1].steps == 2 for cell in CELLS)


def test_notebooks_overwrites_nothing(run, tmp_path, root):
    run("notebooks my/book")
    first, *rest = sorted((tmp_path / "my/book").iterdir())
    assert len(rest) + 1 == len(list((root / "notebooks").glob("*.ipynb")))
    first.write_text("my work")
    rest[0].unlink()
    assert run("notebooks my/book")[0] == 0
    assert first.read_text() == "my work" and rest[0].exists()


def test_utf8_under_an_ascii_locale(tmp_path):
    (tmp_path / "a.txt").write_bytes("你好 café".encode())
    locale = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    out = subprocess.check_output([*COMMAND, "clean", tmp_path / "a.txt"], env=locale)
    assert out.decode().strip() == "你好 café"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a Ctrl-C")
def test_ctrl_c_saves_the_model_so_far(run):
    with subprocess.Popen(
        [*COMMAND, "train", "text.txt", "--out", "new", "--seconds", "120"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "training [" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "saved in new" in process.stderr.read()
    assert process.returncode == 130
    assert load_model("new").training["steps"] > 1
