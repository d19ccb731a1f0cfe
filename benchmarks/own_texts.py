"""`rnnbook train` as a reader runs it, in a process of its own."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

# A child's peak memory starts from its parent's, so a small process has to stand between.
_WATCH = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def measure(paths: list[Path]) -> dict[str, Any]:
    return {"texts": {path.name: run_train(path) for path in paths}}


def run_train(text: Path, *options: str) -> dict[str, float]:
    """What the command reports, with the file's size and the process's peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["rnnbook", "train", str(text), "--out", f"{folder}/model", "--json", *options]
        watched = [sys.executable, "-c", _WATCH, sys.executable, "-m", *command]
        reported, peak = map(json.loads, subprocess.check_output(watched).splitlines())
    peak *= 1 if sys.platform == "darwin" else 1024
    return {**reported, "file_megabytes": text.stat().st_size / 1e6, "peak_gigabytes": peak / 1e9}
