"""Of the several forms in which Jupyter stores one output, the one that suits paper."""

import base64
import re
from typing import Any

from reportgen.errors import say
from reportgen.exhibits import Exhibit, Prose
from reportgen.labs.own.cells import Cell, Output
from reportgen.labs.own.html_tables import tables_in

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
# What a plotting call or an object leaves behind when it ends a cell.
LEFTOVER = re.compile(
    r"[\[(\s]*(?:array\()?[\[(\s]*"
    r"(?:<(?:Figure|Axes\w*|matplotlib|mpl_|seaborn|IPython)|Text\(|<[^\n]* at 0x\w+>)"
)
PLOTTING = re.compile(r"(?:plt|sns|ax\w*)[.\[]")
BETTER_AS_TEXT = re.compile(r"sk-top-container|simpletable|xr-wrap")  # scikit-learn, statsmodels, xarray
LIVE = re.compile(r"<(?:script|iframe|video|audio|canvas|svg)\b")


class NotPrintableError(Exception):
    pass


def displayed(data: dict[str, Any], metadata: dict[str, Any], cell: Cell, most_rows: int) -> list[Output]:
    forms = {kind: each for kind, each in data.items() if isinstance(each, str)}
    forms |= {kind: "".join(map(str, each)) for kind, each in data.items() if isinstance(each, list)}
    if picture := picture_in(forms, metadata):
        return [picture]
    html, plain = forms.get("text/html", ""), forms.get("text/plain", "")
    if not BETTER_AS_TEXT.search(html):
        if "<table" in html and (tables := tables_in(html, most_rows)):
            return list(tables)
        if written := forms.get("text/markdown") or as_displayed(forms.get("text/latex", "")):
            return [Prose(written, cell.origin, {})]
    if any("widget" in kind for kind in data):  # most often a progress bar
        return []
    if plain and not LEFTOVER.match(plain):
        is_plots = PLOTTING.match(cell.code.rstrip().rpartition("\n")[2]) and plain[0] in "(["
        return [] if is_plots else [f"{plain}\n"]
    if any("plotly" in kind or "vega" in kind for kind in data) or (LIVE.search(html) and "<div" in html):
        raise NotPrintableError(
            say(
                "An interactive output cannot be printed, and is left out. Show it as a PNG instead.",
                "交互式输出无法打印，已略去。请改为以 PNG 图片显示。",
            )
        )
    is_text = html and not LIVE.search(html) and "<style" not in html
    return [Prose(html, cell.origin, {})] if is_text else []


def as_displayed(latex: str) -> str:
    """SymPy asks for display style within a line."""
    return re.sub(r"(?s)^\$\\displaystyle (.*)\$$", r"$$\1$$", latex.strip())


def picture_in(forms: dict[str, str], metadata: dict[str, Any]) -> Exhibit | None:
    if kind := next(filter(forms.get, PICTURES), None):
        size = metadata.get(kind)
        width = size.get("width") if isinstance(size, dict) else None
        try:
            image = base64.b64decode(forms[kind])
        except ValueError:
            image = b""  # told as a damaged picture, like any other
        return Exhibit(
            image, width_cm=width / 96 * 2.54 if isinstance(width, int | float) and width > 0 else 0
        )
    return (
        Exhibit(forms["image/svg+xml"].strip().encode(errors="replace")) if "image/svg+xml" in forms else None
    )
