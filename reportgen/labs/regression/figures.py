"""Figures of the target, and of predictions with their residuals."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import INK, canvas, dots, key_above, label
from reportgen.labs.common.results import ColumnSummary, Curve


def target(words: Lettering, summary: ColumnSummary, bin_edges: list[float], counts: list[int]) -> Figure:
    figure, (axes,) = canvas(3.4, width_cm=10.5)
    edges = np.array(bin_edges)
    axes.stairs(counts, edges, fill=True, color="C0", alpha=0.6)
    axes.vlines(edges, 0, max(counts), color="white", linewidth=0.7)
    mean = axes.axvline(summary.mean, color="C1")
    median = axes.axvline(summary.median, color=INK, linestyle="--", linewidth=1)
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    if len(counts) <= 12 and (edges % 1 == 0.5).all() and (np.diff(edges) == 1).all():  # a bar for each score
        axes.set_xticks(edges[:-1] + 0.5)
    label(axes, words.labels[summary.name], words["y"])
    key_above(figure, [(mean, words["mean"]), (median, words["median"])])
    return figure


def prediction(words: Lettering, points: Curve) -> Figure:
    figure, (left, right) = canvas(4.8, panels=2)
    actual, predicted = np.array(points.x), np.array(points.y)
    ends = [min(actual.min(), predicted.min()), max(actual.max(), predicted.max())]
    left.plot(ends, ends, "--", color=INK, linewidth=0.8)
    left.plot(actual, predicted, "o", color="C0", **dots(len(actual)))
    right.axhline(0, color=INK, linestyle="--", linewidth=0.8)
    right.plot(predicted, actual - predicted, "o", color="C0", **dots(len(actual)))
    label(left, words["actual"], words["predicted"])
    label(right, words["predicted"], words["residual"])
    return figure
