"""The k-means lab's figures."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import FAINT, INK, canvas, key_above, label
from reportgen.labs.kmeans.results import Chance, Search
from reportgen.labs.unsupervised.figures import counted_line, draw_chance, draw_groups, mark_choice
from reportgen.labs.unsupervised.results import Scatter


def choice(words: Lettering, search: Search, k: int) -> Figure:
    figure, (left, right) = canvas(4, panels=2)
    counted_line(left, [search.total, *search.inertia], [1, *search.ks])
    counted_line(right, search.silhouette, search.ks)
    left.set_ylim(bottom=0)
    label(left, words["x"], words["loss"])
    label(right, words["x"], words["silhouette"])
    mark_choice(figure, k, words["used"])
    return figure


def chance(
    words: Lettering, found: Chance, limits: list[float], counts: list[int], edges: list[float]
) -> Figure:
    figure, (left, right) = canvas(4, panels=2)
    counted_line(left, found.silhouette, found.ks)
    draw_chance(figure, words, found.ks, found.mean, limits)
    label(left, words["x"], words["silhouette"])
    right.stairs(counts, edges, fill=True, color="C0", alpha=0.6)
    right.set_xticks([0, 1], [words["first"], words["second"]])
    right.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    label(right, words["line"], words["rows"])
    return figure


def loss(words: Lettering, losses: list[float], search: Search) -> Figure:
    figure, (left, right) = canvas(4, panels=2)
    counted_line(left, losses, 0)
    label(left, words["x"], words["loss"])
    ranks = list(range(1, len(search.random) + 1))
    right.plot(ranks, sorted(search.plus_plus), "o", color="C0", markersize=3)
    right.plot(
        ranks, sorted(search.random), "s", color="C1", markersize=5.5, fillstyle="none", markeredgewidth=0.8
    )
    right.set_xticks(ranks)
    label(right, words["starts"], words["last"])
    for axes in (left, right):
        keep_flat(axes)
    key_above(figure, zip(right.lines, (words["plus_plus"], words["random"]), strict=True))
    return figure


def keep_flat(axes: Axes) -> None:
    """Differences in the last digits must not fill the frame."""
    low, high = axes.get_ylim()
    margin = 0.005 * abs(low + high) / 2
    if high - low < 2 * margin:
        axes.set_ylim(low - margin, high + margin)


def clusters(words: Lettering, points: Scatter, centres: Scatter, is_line: bool) -> Figure:
    figure, (axes,) = canvas(3.6 if is_line else 6.6, width_cm=11)
    if is_line:
        x, groups = np.array(points.x), np.array(points.groups)
        shown = np.unique(groups)
        colours = [f"C{group}" if group >= 0 else FAINT for group in shown]
        axes.hist([x[groups == group] for group in shown], 40, stacked=True, color=colours, alpha=0.7)
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    else:
        names = [words["cluster"].format(n=name) for name in points.names]
        entries = draw_groups(axes, Scatter(points.x, points.y, points.groups, names), words["others"])
        key_above(figure, entries, 6)
    ring = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": INK, "linewidth": 0.7}
    heights = [0.08 * axes.get_ylim()[1]] * len(centres.x) if is_line else centres.y
    for place, spot in enumerate(zip(centres.x, heights, strict=True)):
        axes.text(*spot, str(place + 1), ha="center", va="center_baseline", size=7, bbox=ring)
    axes.update_datalim(np.c_[centres.x, heights])
    axes.autoscale_view()
    label(axes, words["x"], words["y"], 36)
    return figure


def likelihood(words: Lettering, likelihoods: list[float]) -> Figure:
    figure, (axes,) = canvas(3.2, width_cm=9.5)
    counted_line(axes, likelihoods, 0)
    keep_flat(axes)
    label(axes, words["x"], words["y"])
    return figure
