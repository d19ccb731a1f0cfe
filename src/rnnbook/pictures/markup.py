"""Tables and coloured text as HTML, which shows every script without a special font."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex
from numpy.typing import ArrayLike

from rnnbook.pictures.style import colour_map

# These stop the site and JupyterLab from reading dollar signs in a text as equations.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"
_WRAPPED = "font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere"


@dataclass(frozen=True, repr=False)
class Markup:
    """Shown as HTML in a notebook, and as plain text anywhere else."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return f'<div class="rnnbook-output {_NO_MATHS}">{self.html}</div>'

    def __repr__(self) -> str:
        return self.text


def table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> Markup:
    """A table. Floats get two decimals and whole numbers get commas."""
    body = [[_format(value) for value in row] for row in rows]
    head = _row("th", headings)
    html = f"<table><thead>{head}</thead><tbody>{''.join(_row('td', r) for r in body)}</tbody>"
    return Markup(html + "</table>", "\n".join(" | ".join(row) for row in [headings, *body]))


def samples(texts: Mapping[str, str | tuple[str, str]]) -> Markup:
    """Labelled texts that wrap to the page. In a (prompt, continuation), the prompt is bold."""
    pairs = {label: ("", text) if isinstance(text, str) else text for label, text in texts.items()}
    html = "".join(
        f'<div style="margin:0.5em 0"><small>{escape(label)}</small>'
        f'<div style="{_WRAPPED}"><b><u>{escape(prompt)}</u></b>{escape(rest)}</div></div>'
        for label, (prompt, rest) in pairs.items()
    )
    return Markup(html, "\n".join(f"{label}: {''.join(pair)}" for label, pair in pairs.items()))


def coloured_text(
    tokens: Sequence[str], values: ArrayLike, label: str, low: float = 0, high: float = 1
) -> Markup:
    """Each token on a background that shows its value, above a legend from ``low`` to ``high``."""
    shares = np.clip((np.asarray(values, float) - low) / (high - low), 0, 1)
    gap = "" if isinstance(tokens, str) else " "
    text = gap.join(
        _swatch(token.replace("\n", "↵\n"), share, low)
        for token, share in zip(tokens, shares, strict=True)
    )
    legend = "".join(
        _swatch(f" {low + share * (high - low):g} ", share, low) for share in np.linspace(0, 1, 5)
    )
    return Markup(
        f'<div style="{_WRAPPED};line-height:1.7">{text}</div><div style="margin-top:0.5em">'
        f'<small>{escape(label)}: <span style="white-space:pre">{legend}</span></small></div>',
        gap.join(tokens),
    )


def _swatch(text: str, share: float, low: float) -> str:
    # Only the lighter part of the colour map, so that black text can be read on all of it.
    position = 0.2 + 0.6 * round(share, 2) if low < 0 else 0.6 * round(share, 2)
    colour = to_hex(colormaps[colour_map(low)](position))
    return f'<span style="background:{colour};color:#000">{escape(text)}</span>'


def _row(tag: str, cells: Iterable[str]) -> str:
    style = "text-align:left;white-space:pre-wrap"
    return "<tr>" + "".join(f'<{tag} style="{style}">{escape(c)}</{tag}>' for c in cells) + "</tr>"


def _format(value: object) -> str:
    if isinstance(value, float | np.floating):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int | np.integer) else str(value)
