"""`rnnbook train` as a reader runs it, in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def measure(paths: list[Path]) -> dict[str, Any]:
    return {"texts": {path.name: run_train(path) for path in paths}}


def run_train(text: Path, *options: str) -> dict[str, float]:
    """What the command reports, with the file's size and the process's peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["rnnbook", "train", str(text), "--out", f"{folder}/model", "--json", *options]
        process = subprocess.Popen([sys.executable, "-m", *command], stdout=subprocess.PIPE)
        assert process.stdout
        reported = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {**reported, "file_megabytes": text.stat().st_size / 1e6, "peak_gigabytes": peak / 1e9}
