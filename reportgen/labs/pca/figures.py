"""The PCA lab's figures."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from msgspec.structs import replace

from reportgen.exhibits import Lettering
from reportgen.figures.style import (
    INK,
    MUTED,
    WIDTH_CM,
    Numbers,
    canvas,
    dots,
    is_greyscale,
    key_above,
    label,
    room_for,
    short_labels,
    shorten,
)
from reportgen.labs.pca.results import Chance
from reportgen.labs.unsupervised.figures import counted_line, draw_chance, draw_groups, mark_choice
from reportgen.labs.unsupervised.results import Scatter
from reportgen.numerals import number


def scree(words: Lettering, variances: list[float], cumulative: list[float], kept: int) -> Figure:
    figure, (left, right) = canvas(4, panels=2)
    counted_line(left, variances, 1)
    counted_line(right, [100 * share for share in cumulative], 1)
    left.set_ylim(bottom=0)
    right.set_ylim(0, 104)
    label(left, words["x"], words["variance"])
    label(right, words["count"], words["cumulative"])
    mark_choice(figure, kept, words["kept"])
    return figure


def chance(words: Lettering, found: Chance, count: int) -> Figure:
    figure, (axes,) = canvas(3.8, width_cm=10)
    counted_line(axes, found.observed[:count], 1)
    draw_chance(figure, words, range(1, count + 1), found.mean[:count], found.limit[:count])
    axes.set_ylim(bottom=0)
    label(axes, words["x"], words["y"])
    return figure


def loadings(words: Lettering, features: list[str], rows: list[list[float]]) -> Figure:
    """A strip of bars for each component, all on one scale."""
    names, half = short_labels(features, words.labels), 1.15 * np.abs(rows).max()
    width = min(WIDTH_CM + 1 - room_for(names), 3.8 * len(rows))
    figure, (axes,) = canvas(max(0.42 * len(names), 1.6), width_cm=width)
    step = next(tick for tick in (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005) if tick < 0.8 * half)
    for place, row in enumerate(rows):
        middle = 2 * half * place
        axes.barh(range(len(row)), row, 0.65, middle, color=["C0" if value > 0 else "C1" for value in row])
        axes.axvline(middle, color=INK, linewidth=0.6)
        axes.text(middle, -0.75, words["component"].format(n=place + 1), ha="center", va="bottom")
    ticks = [
        (2 * half * place + tick, number(tick)) for place in range(len(rows)) for tick in (-step, 0, step)
    ]
    axes.set_xticks(*zip(*ticks, strict=True))
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(-half, half * (2 * len(rows) - 1)), ylim=(len(names) - 0.4, -0.6), xlabel=words["x"])
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return figure


def projection(words: Lettering, points: Scatter, arrows: dict[str, tuple[float, float]]) -> Figure:
    figure, (axes,) = canvas(6.6, width_cm=11)
    look = dots(len(points.x))
    if points.groups:
        if all(name.isdecimal() for name in points.names):
            points = replace(points, names=[f"{shorten(words['target'], 14)} = {n}" for n in points.names])
        key_above(
            figure, draw_groups(axes, points, words["others"]), 6 if room_for(points.names) < 1.3 else 3
        )
    elif points.values:
        shades = "gray" if is_greyscale() else "viridis"
        rim: dict[str, Any] = {"edgecolors": MUTED, "linewidths": 0.2 if is_greyscale() else 0}
        drawn = axes.scatter(
            points.x, points.y, (look["markersize"] + 0.5) ** 2, points.values, cmap=shades, **rim
        )
        bar = figure.colorbar(drawn, cax=axes.inset_axes((1.03, 0, 0.025, 1)), format=Numbers())
        bar.set_label(shorten(words["target"], 36))
        bar.ax.spines[:].set_visible(False)
    else:
        axes.plot(points.x, points.y, "o", color="C0", **look)
    if arrows:
        draw_arrows(axes, points, short_labels(arrows, words.labels, 18), np.array([*arrows.values()]))
    label(axes, words["x"], words["y"], 36)
    return figure


def draw_arrows(axes: Axes, points: Scatter, names: list[str], loadings: np.ndarray) -> None:
    """The loadings, all stretched alike. Names on one side are moved apart, so that none covers another."""
    reach = np.abs([points.x, points.y]).max(axis=1)
    tips = loadings * 0.8 / (np.abs(loadings) / reach).max()
    axes.update_datalim(tips * [1.55, 1.2])
    axes.autoscale_view()
    gap, floors = 0.065 * np.ptp(axes.get_ylim()), {True: -np.inf, False: -np.inf}
    backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.6}
    arrow = {"arrowstyle": "->", "color": INK, "linewidth": 0.7, "shrinkA": 0, "shrinkB": 0}
    for place in tips[:, 1].argsort():
        x, y = map(float, tips[place])
        floors[x > 0] = height = max(y, floors[x > 0] + gap)
        axes.annotate("", (x, y), (0, 0), arrowprops=arrow)
        start = x + np.sign(x) * reach[0] * (0.02 if height == y else 0.1)
        axes.text(start, height, names[place], ha="left" if x > 0 else "right", va="center", bbox=backing)
        if height != y:
            axes.plot([x, start], [y, height], ":", color=INK, linewidth=0.6, scalex=False, scaley=False)


def reconstruction(words: Lettering, errors: list[float], kept: int) -> Figure:
    figure, (axes,) = canvas(3.4, width_cm=10)
    counted_line(axes, errors, 0)
    axes.set_ylim(bottom=0)
    label(axes, words["x"], words["y"])
    mark_choice(figure, kept, words["kept"])
    return figure
