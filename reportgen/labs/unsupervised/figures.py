"""Pieces of the figures of k-means and PCA."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import FAINT, MUTED, dots, key_above, shorten
from reportgen.labs.unsupervised.results import Scatter

MARKERS = "o^sDvP<X>*"  # so that groups differ without colour too


def draw_groups(axes: Axes, points: Scatter, others: str = "") -> list[tuple[Artist, str]]:
    """The points of each group, and the entries of their key."""
    x, y, groups = map(np.array, (points.x, points.y, points.groups))
    look: dict[str, Any] = dots(len(x) // 3) | {"alpha": 0.75}  # so that colours and shapes differ
    entries: list[tuple[Artist, str]] = []
    for group, name in [*enumerate(points.names), *([(-1, others)] if groups.min() < 0 else [])]:
        marker, colour = (MARKERS[group], f"C{group}") if group >= 0 else ("o", FAINT)
        layer = 2 if group >= 0 else 1
        axes.plot(x[groups == group], y[groups == group], marker, color=colour, zorder=layer, **look)
        key = Line2D([], [], marker=marker, color=colour, linestyle="", markersize=4.5, markeredgewidth=0)
        entries.append((key, shorten(name, 22)))
    return entries


def counted_line(axes: Axes, values: Sequence[float], counts: Sequence[int] | int) -> None:
    """Values against whole numbers, which are given or else run on from the first."""
    x = range(counts, counts + len(values)) if isinstance(counts, int) else counts
    axes.plot(x, values, "o-" if len(x) <= 40 else "-", color="C0", markersize=3, clip_on=False)
    if max(x) <= (10 if len(axes.figure.axes) > 1 else 15):
        axes.set_xticks(x)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))


def mark_choice(figure: Figure, count: int, text: str) -> None:
    lines = [axes.axvline(count, color="C1", linestyle="--", linewidth=1) for axes in figure.axes]
    key_above(figure, [(lines[0], text)])


def draw_chance(
    figure: Figure, words: Lettering, x: Sequence[int], mean: list[float], limit: list[float]
) -> None:
    """Beside the data's line in the first panel: what tables without structure give."""
    axes = figure.axes[0]
    axes.plot(x, mean, "s-", color=MUTED, markersize=2.5, linewidth=0.9)
    axes.plot(x, limit, "_--", color="C1", linewidth=0.9)
    key_above(figure, zip(axes.lines, (words["data"], words["mean"], words["limit"]), strict=True))
