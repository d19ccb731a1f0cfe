"""A Sphinx extension that puts the live demonstrations, and their models, on the site.

Each model file becomes a script, because a page opened from file:// may not fetch anything else.
"""

import base64
import json
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from rnnbook.paths import DATA
from rnnbook.text import agreement, legal_syllables
from rnnbook.text.pinyin import LONE_SYLLABLES

HERE = Path(__file__).parent
# start.js goes last, since it calls all the others.
SCRIPTS = sorted((path.name for path in HERE.glob("*.js")), key=lambda n: (n == "start.js", n))


def add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if 'class="rnnbook-demo"' in context.get("body", ""):
        app.add_css_file("demos/demos.css")
        for name in ["words.js", *SCRIPTS]:
            app.add_js_file(f"demos/{name}", loading_method="defer")


def write_files(app: Sphinx) -> None:
    folder = Path(app.outdir) / "_static" / "demos"
    (folder / "models").mkdir(parents=True, exist_ok=True)
    for name in [*SCRIPTS, "demos.css"]:
        shutil.copyfile(HERE / name, folder / name)
    words = {
        "syllables": sorted(legal_syllables()),
        "loneSyllables": sorted(LONE_SYLLABLES),
        "nouns": agreement.NOUNS,
        "adjectives": agreement.ADJECTIVES,
        "prepositions": agreement.PREPOSITIONS,
    }
    (folder / "words.js").write_text(f"const WORDS = {json.dumps(words)};\n")
    for path in (DATA / "models").glob("*.safetensors"):
        script = (
            f'arrivedModels.set("{path.stem}", "{base64.b64encode(path.read_bytes()).decode()}");'
        )
        (folder / "models" / f"{path.stem}.js").write_text(script)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_files)
    app.connect("html-page-context", add_scripts)
    return {"parallel_read_safe": True}
