"""The logistic lab's figures."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import (
    FAINT,
    INK,
    MUTED,
    canvas,
    dots,
    is_greyscale,
    key_above,
    label,
    powers_of_ten,
    room_for,
    short_labels,
)
from reportgen.labs.common.results import Curve
from reportgen.labs.logistic.results import Plane, Tuning
from reportgen.labs.logistic.tables import with_minus
from reportgen.numerals import number

LINES = "-", "--", "-.", ":"
MARKERS = "o^sDv"
COLOURS = 6


def class_names(labels: list[str], room: int = 18) -> list[str]:
    return short_labels(labels, {each: with_minus(each) for each in labels}, room)


def classes(
    words: Lettering, counts: dict[str, int], quantiles: dict[str, list[float]], feature: str | None
) -> Figure:
    height = min(max(0.5 * len(counts), 1.8), 9)
    figure, panels = canvas(height, 2 if feature else 1, 12 if feature else 8)
    places = np.arange(len(counts))
    bars = panels[0].barh(places, list(counts.values()), 0.6, color="C0", alpha=0.6)
    panels[0].bar_label(bars, list(map(str, counts.values())), padding=2, size=7.5)
    panels[0].xaxis.set_major_locator(MaxNLocator(4, integer=True))
    panels[0].set_xlabel(words["x"])
    panels[-1].use_sticky_edges = not feature  # or a box at the least value hides in the axis
    for place, name in enumerate(counts):
        if feature and name in quantiles:
            least, lower, median, upper, greatest = quantiles[name]
            panels[1].plot([least, greatest], [place, place], color=MUTED, linewidth=0.8, zorder=0)
            panels[1].barh(place, upper - lower, 0.6, lower, color="C5", edgecolor=MUTED, linewidth=0.6)
            panels[1].plot([median] * 2, [place - 0.3, place + 0.3], color=INK, solid_capstyle="butt")
            label(panels[1], words.labels[feature], "")
    for axes in panels:
        axes.set_yticks(places, class_names(list(counts)) if axes is panels[0] else [""] * len(places))
        axes.set_ylim(len(places) - 0.4, -0.6)
    return figure


def validation(words: Lettering, tuned: Tuning) -> Figure:
    figure, (axes,) = canvas(3.8)
    x, losses, se = np.log10(tuned.grid), np.array(tuned.cv_log_loss), np.array(tuned.cv_se)
    (train,) = axes.plot(x, tuned.train_log_loss, "--", color="C1")
    (held_out,) = axes.plot(x, losses, "o-", color="C0", markersize=2.5)
    band = axes.fill_between(x, losses - se, losses + se, color="C0", alpha=0.15, linewidth=0)
    entries = [(train, words["train"]), (held_out, words["validation"]), (band, words["band"])]
    if tuned.chosen:
        entries.append((axes.axvline(np.log10(tuned.chosen), color=INK, ls=":", lw=1), words["chosen"]))
    powers_of_ten(axes.xaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, entries)
    return figure


def descent(
    words: Lettering,
    runs: list[tuple[float, Curve]],
    newton: Curve,
    held_out: Curve | None,
    limits: tuple[float, float],
) -> Figure:
    figure, (axes,) = canvas(4)
    curves = [(f"η = {number(rate, 3)}", curve) for rate, curve in runs]
    curves += [(words["validation"], held_out)] if held_out else []
    entries: list[tuple[Artist, str]] = []
    for place, ((text, curve), style) in enumerate(zip(curves, cycle(LINES))):
        look: dict[str, Any] = {"color": f"C{place % COLOURS}", "zorder": 2 if place else 3}
        entries.append((axes.plot(np.log10(np.array(curve.x) + 1), curve.y, style, **look)[0], text))
    (line,) = axes.plot(np.log10(np.array(newton.x) + 1), newton.y, "o-", color=INK, ms=2.5, lw=0.7)
    longest = max(curve.x[-1] for _, curve in [*curves, ("", newton)])
    steps = [0, *(10**power for power in range(8) if 10**power <= longest)]
    axes.set_xticks(np.log10(np.array(steps) + 1), map(str, steps))
    axes.set_ylim(limits)
    label(axes, words["x"], words["y"])
    key_above(figure, [*entries, (line, words["newton"])], 5)
    return figure


def confusion(words: Lettering, labels: list[str], counts: list[list[int]]) -> Figure:
    size, cells, names = len(labels), np.array(counts), class_names(labels)
    width = min(max(1.3 * size, 4.4), 12.5 - room_for(names) / 2)
    figure, (axes,) = canvas(min(max(0.8 * size, 2.4), 0.9 * width), width_cm=width)
    shares = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
    shades = "Greys" if is_greyscale() else "Blues"
    axes.pcolormesh(shares, cmap=shades, vmin=0, vmax=1.15, edgecolors="white", lw=0.6)
    for row, column in np.argwhere((cells > 0) | (size <= 10)):
        look: dict[str, Any] = {"color": "white" if shares[row, column] > 0.6 else INK}
        look |= {"size": min(9, 54 * width / size / max(len(str(cells.max())), 3) * 0.8)}
        axes.text(column + 0.5, row + 0.52, str(cells[row, column]), ha="center", va="center", **look)
    is_slanted = room_for(names) > 0.9 * width / size
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
    axes.set_xticks(np.arange(size) + 0.5, names, **slant)
    axes.set_yticks(np.arange(size) + 0.5, names)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    label(axes, words["x"], words["y"])
    return figure


def curves(words: Lettering, roc: dict[str, Curve], precision_recall: dict[str, Curve]) -> Figure:
    figure, (left, right) = canvas(4.6, panels=2)
    entries: list[tuple[Artist, str]] = []
    for place, (name, text, style) in enumerate(zip(roc, class_names(list(roc)), cycle(LINES))):
        entries.append((left.plot(roc[name].x, roc[name].y, style, color=f"C{place}")[0], text))
        curve = precision_recall[name]
        right.plot(curve.x, curve.y, style, color=f"C{place}", drawstyle="steps-pre")
        if len(roc) == 1:  # calling every row positive has the class's share as its precision
            right.axhline(curve.y[-1], color=FAINT, linewidth=1, zorder=0)
    entries.append((left.plot([0, 1], [0, 1], color=FAINT, linewidth=1, zorder=0)[0], words["chance"]))
    for axes in (left, right):
        axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    label(left, words["false_rate"], words["true_rate"])
    label(right, words["recall"], words["precision"])
    key_above(figure, entries)
    return figure


def scores_at(plane: Plane, *coordinates: np.ndarray) -> np.ndarray:
    """With the classes along the last axis."""
    terms = np.stack([np.prod([coordinates[place] for place in term], axis=0) for term in plane.products], -1)
    theta = np.array(plane.theta)
    scores = theta[0] + (terms - plane.offset) / plane.scale @ theta[1:]
    return np.concatenate([0 * scores, scores], axis=-1) if theta.shape[1] == 1 else scores


def boundary(words: Lettering, plane: Plane, columns: list[str]) -> Figure:
    is_line = len(columns) == 1
    figure, (axes,) = canvas(4.2 if is_line else 5.8, width_cm=10.5)
    everything = np.hstack([np.array(points).reshape(len(columns), -1) for points in plane.points.values()])
    margins = 0.04 * np.ptp(everything, axis=1)
    sides = np.linspace(everything.min(axis=1) - margins, everything.max(axis=1) + margins, 240).T
    (draw_probabilities if is_line else draw_regions)(axes, plane, sides)
    entries: list[tuple[Artist, str]] = []
    sizes = [len(points[0]) for points in plane.points.values()]
    for place, (text, points) in enumerate(
        zip(class_names(list(plane.points)), plane.points.values(), strict=True)
    ):
        level = place if len(sizes) == 2 else -0.06 * (place + 1)
        heights = [level] * sizes[place] if is_line else points[1]
        look: dict[str, Any] = dots(sum(sizes)) | {"color": f"C{place % COLOURS}", "alpha": 0.75}
        look["markersize"] *= 1.35 if MARKERS[place % len(MARKERS)] in "^v" else 1  # to look as large
        look |= {"zorder": 3 + 1 / (sizes[place] + 1)}  # a rare class is not buried
        entries.append((axes.plot(points[0], heights, MARKERS[place % len(MARKERS)], **look)[0], text))
    axes.set_xlim(sides[0][0], sides[0][-1])
    if is_line:
        axes.set_yticks([0, 0.5, 1])
    label(axes, words.labels[columns[0]], words["y"] if is_line else words.labels[columns[1]])
    key_above(figure, entries)
    return figure


def draw_probabilities(axes: Axes, plane: Plane, sides: np.ndarray) -> None:
    scores = scores_at(plane, sides[0])
    chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)).T
    for place in range(len(chances) == 2, len(chances)):
        axes.plot(
            sides[0], chances[place], LINES[place % 4 * (len(chances) > 2)], color=f"C{place % COLOURS}"
        )


def draw_regions(axes: Axes, plane: Plane, sides: np.ndarray) -> None:
    x, y = np.meshgrid(*sides)
    scores = scores_at(plane, x, y)
    count = scores.shape[-1]
    tints = np.array([0.87 + 0.13 * np.array(to_rgb(f"C{place % COLOURS}")) for place in range(count)])
    extent = x.min(), x.max(), y.min(), y.max()
    axes.imshow(tints[scores.argmax(axis=-1)], extent=extent, origin="lower", aspect="auto")
    for place in range(1, count):
        lead = scores[..., place] - np.delete(scores, place, axis=-1).max(axis=-1)
        if lead.min() < 0 < lead.max():
            axes.contour(x, y, lead, [0], colors=INK, linewidths=0.9)
