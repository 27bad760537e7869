"""One look for every figure, and the pieces that they share."""

import re
from collections.abc import Iterable
from math import floor, log10
from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, Formatter, FuncFormatter, MaxNLocator

from reportgen.figures import DPI
from reportgen.numerals import RAISED, fixed, number
from reportgen.widths import half_widths

WIDTH_CM = 13  # of the plotting area; with its labels a figure fits the page
SIDE_CM, BELOW_CM, ABOVE_CM, GAP_CM = 7, 4, 2, 2.1
INK, MUTED, FAINT = "#222222", "#707070", "#c8c8c8"
# Okabe and Ito's colours, which stay apart for colour-blind readers. C0 is the lab's model, C1 its rival.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", INK]
GREYS = ["#000000", "#777777", "#333333", "#999999", "#555555", "#aaaaaa", INK]
RULES: dict[Any, Any] = {
    "font.size": 8.5,
    "text.parse_math": False,  # a column may be called cost_$/rev_$
    "text.color": INK,
    "text.hinting": "no_hinting",  # slow, and of no use at print resolution
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1.0,  # fixed, or matplotlib measures every tick label again to place an empty title
    "lines.linewidth": 1.3,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "legend.columnspacing": 1.3,
    "legend.handletextpad": 0.5,
    "legend.borderaxespad": 0.2,
    **{f"{axis}tick.{key}": value for axis in "xy" for key, value in (("labelsize", 8), ("color", MUTED))},
    **{
        f"{axis}tick.{key}": value
        for axis in "xy"
        for key, value in (("labelcolor", INK), ("major.size", 2.5))
    },
}


class Numbers(Formatter):
    """Tick labels in the report's own notation, with no offset hidden in a corner."""

    def __call__(self, value: float, pos: int | None = None) -> str:
        return number(value)

    def format_ticks(self, values: list[float]) -> list[str]:
        largest = max(map(abs, values), default=0)
        values = [value if abs(value) > 1e-9 * largest else 0.0 for value in values]
        if not 1e-3 <= largest < 1e7:
            return [number(float(f"{value:.10g}"), 10) for value in values]
        exact = (
            d for d in range(12) if all(abs(round(value, d) - value) <= 1e-12 * largest for value in values)
        )
        decimals = next(exact, 12)
        return [fixed(value, decimals) for value in values]


def canvas(height_cm: float, panels: int = 1, width_cm: float = WIDTH_CM) -> tuple[Figure, list[Axes]]:
    """Panels of a fixed size on a roomy sheet. Cropping it is twice as fast as matplotlib's own layouts."""
    across, up = width_cm + 2 * SIDE_CM, height_cm + BELOW_CM + ABOVE_CM
    figure = Figure((across / 2.54, up / 2.54), DPI, frameon=False)
    step = (width_cm + GAP_CM) / panels
    for place in range(panels):
        left, width = SIDE_CM + place * step, step - GAP_CM
        panel = figure.add_axes((left / across, BELOW_CM / up, width / across, height_cm / up))
        for axis, ticks in ((panel.xaxis, 6 if panels == 1 else 4), (panel.yaxis, 5)):
            axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
            axis.set_major_formatter(Numbers())
    return figure, figure.axes


def room_for(texts: Iterable[str]) -> float:
    """Roughly the width of the longest, in centimetres."""
    return 0.15 * max(map(half_widths, texts))


def powers_of_ten(axis: Axis, most: int = 0) -> None:
    """For an axis that plots log10 of its values, which is far quicker than a logarithmic scale."""
    low, high = axis.get_view_interval()
    if high - low < 2:
        round_values = MaxNLocator(3 if most else 5, steps=[1, 2, 5, 10]).tick_values(10**low, 10**high)
        if high - low > 0.9:
            round_values = [
                m * 10.0**p
                for p in range(floor(low), floor(high) + 1)
                for m in ((1, 3) if most else (1, 2, 5))
            ]
        axis.set_major_locator(FixedLocator([log10(value) for value in round_values if value > 0]))
        axis.set_major_formatter(FuncFormatter(lambda power, _: number(float(10**power), 3)))
    else:
        axis.set_major_locator(MaxNLocator(most or (10 if axis.axis_name == "x" else 6), integer=True))  # type: ignore[attr-defined]
        axis.set_major_formatter(FuncFormatter(lambda power, _: f"10{str(round(power)).translate(RAISED)}"))


def label(axes: Axes, x: str, y: str, room: int = 30) -> None:
    axes.set_xlabel(shorten(x, round(axes.bbox.width / DPI * 2.54 / 0.16)))
    axes.set_ylabel(shorten(y, room))


def key_above(figure: Figure, entries: Iterable[tuple[Artist, str]], columns: int = 4) -> None:
    """The legend goes outside the axes, where it can cover nothing."""
    handles, texts = zip(*entries, strict=True)
    top = figure.axes[0].get_position().y1
    figure.legend(handles, texts, loc="lower center", bbox_to_anchor=(0.5, top), ncols=columns)


def is_greyscale() -> bool:
    return rcParams["axes.prop_cycle"].by_key()["color"] == GREYS


def dots(count: int) -> dict[str, Any]:
    return {
        "markersize": 3.5 if count < 300 else 2.2,
        "alpha": 0.7 if count < 300 else 0.4,
        "markeredgewidth": 0,
    }


def shorten(text: str, room: int, keep_end: bool = False) -> str:
    """Cut at the end, after a whole word if that costs little. `keep_end` cuts the middle instead."""
    text = " ".join(text.split()).replace("’", "'")  # the font's curly one is as wide as a Chinese character
    while (
        half_widths(text) > room
        and not keep_end
        and (bare := re.sub(r"(?<=\S) ?[(（][^(（]*[)）]$", "", text)) != text
    ):
        text = bare  # a unit or remark in brackets goes whole
    kept, short = min(len(text), room), text
    while half_widths(short) > room:
        kept -= 1
        tail = kept // 3 if keep_end else 0
        start, words = text[: kept - tail], text[: kept - tail + 1].rpartition(" ")[0]
        short = f"{words if len(words) > 0.6 * len(start) else start.rstrip()}…{text[len(text) - tail :]}"
    return short


def short_labels(names: Iterable[str], labels: dict[str, str], room: int = 30) -> list[str]:
    """Whole if they fit. Long names that start alike keep their ends, so that no two become the same."""
    full = [labels[name] for name in names]
    for wider, keep_end in ((room, False), *((wider, True) for wider in range(room, room + 16, 4))):
        if len(set(short := [shorten(text, wider, keep_end) for text in full])) == len(set(full)):
            break
    return short
