"""Figures of fitted curves, and of errors by degree and by sample size."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import INK, MUTED, Numbers, canvas, dots, key_above, label, powers_of_ten
from reportgen.labs.common.results import ColumnSummary, Curve
from reportgen.labs.regression.sheets.results import Degrees, Panel, Trial
from reportgen.labs.regression.sheets.rules import SHOWN_PANELS
from reportgen.numerals import number


def frame_the_points(axes: Axes, y: list[float]) -> None:
    margin = 0.2 * (np.ptp(y) or 1)  # an overfitted curve may run far off the data
    axes.set_ylim(min(y) - margin, max(y) + margin)


def plot_errors(
    axes: Axes,
    words: Lettering,
    x: Sequence[float],
    train: list[float],
    held_out: list[float],
    variance: float,
) -> list[tuple[Artist, str]]:
    """Errors of unlike sizes get a logarithmic axis, whose frame the line to an exact fit leaves."""
    floor, everything = 1e-12 * variance, [*train, *held_out]
    visible = [error for error in everything if error > floor]
    is_logarithmic = bool(visible) and max(visible) > 2 * min(everything)
    entries: list[tuple[Artist, str]] = []
    for key, errors, style, colour in (("train", train, "s--", "C1"), ("validation", held_out, "o-", INK)):
        y = np.log10(np.maximum(errors, floor)) if is_logarithmic else np.multiply(errors, bool(visible))
        entries.append((axes.plot(x, y, style, color=colour, ms=3, lw=1)[0], words[key]))
    if is_logarithmic:
        if min(everything) <= floor:
            axes.set_ylim(np.log10(min(visible)) - 0.7, np.log10(max(visible)) + 0.3)
        powers_of_ten(axes.yaxis)
    return entries


def degree(
    words: Lettering,
    points: Curve,
    curves: dict[str, Curve],
    truth: Curve | None,
    degrees: Degrees,
    target: ColumnSummary,
) -> Figure:
    figure, (left, right) = canvas(4.6, panels=2)
    left.plot(points.x, points.y, "o", color=MUTED, **dots(len(points.x)))
    entries: list[tuple[Artist, str]] = []
    styles = ("C0", "-"), ("C3", "--"), ("C2", "-."), ("C4", ":")
    for (name, curve), (colour, style) in zip(curves.items(), styles, strict=False):
        text = words["ridge"] if name == "model" else words["degree"].replace("{n}", name)
        entries.append((left.plot(curve.x, curve.y, style, color=colour)[0], text))
    if truth:
        entries.append((left.plot(truth.x, truth.y, color=INK, linewidth=0.6)[0], words["truth"]))
    frame_the_points(left, points.y)
    errors = degrees.train_mse, degrees.cv_mse
    entries += plot_errors(right, words, degrees.degrees, *errors, target.deviation**2)
    right.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
    label(left, words["feature"], words.labels[target.name])
    label(right, words["x"], words["y"])
    key_above(figure, entries, 4 if truth else 3)
    return figure


def learning(words: Lettering, trials: list[Trial], held_out: list[float], variance: float) -> Figure:
    figure, (axes,) = canvas(3.8, width_cm=10.5)
    sizes = [trial.rows for trial in trials]
    x = np.log10(sizes).tolist() if sizes[-1] > 20 * sizes[0] else sizes
    entries = plot_errors(axes, words, x, [trial.train_mse for trial in trials], held_out, variance)
    ticks = [0]
    for place in range(1, len(x)):  # each size is named, where there is room
        ticks += [place] if x[place] - x[ticks[-1]] > 0.02 * len(str(sizes[place])) * np.ptp(x) else []
    axes.set_xticks([x[place] for place in ticks], [str(sizes[place]) for place in ticks])
    label(axes, words["x"], words["y"])
    key_above(figure, entries)
    return figure


def side_by_side(words: Lettering, settings: list[float], panels: list[Panel], truth: Curve | None) -> Figure:
    """A panel for each setting, all on the same axes."""
    shown = np.linspace(0, len(panels) - 1, min(len(panels), SHOWN_PANELS)).round().astype(int)
    across = 2 if len(shown) == 4 else min(len(shown), 3)
    down = -(-len(shown) // across)
    figure, (whole,) = canvas(4.1 * down - 0.7, width_cm=13.5)
    left, bottom, right, top = whole.get_position().extents
    whole.remove()
    spacing = {"wspace": 0.08, "hspace": 0.22, "left": left, "bottom": bottom, "right": right, "top": top}
    grid = figure.add_gridspec(down, across, **spacing)
    for cell, place in enumerate(shown):
        axes, (points, curve) = figure.add_subplot(grid[cell]), (panels[place].points, panels[place].curve)
        (marks,) = axes.plot(points.x, points.y, "o", color=MUTED, **dots(len(points.x)))
        entries: list[tuple[Artist, str]] = [(marks, words["points"])]
        entries.append((axes.plot(curve.x, curve.y, color="C0")[0], words["fit"]))
        if truth:
            entries.append((axes.plot(truth.x, truth.y, "--", color="C1", linewidth=1)[0], words["truth"]))
        frame_the_points(axes, [y for panel in panels for y in panel.points.y])
        axes.set_title(words["panel"].replace("{n}", number(settings[place])), fontsize=8.5, pad=3)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(Numbers())
        is_first, is_lowest = cell % across == 0, cell + across >= len(shown)
        axes.tick_params(labelleft=is_first, labelbottom=is_lowest)
        label(axes, words["x"] if is_lowest else "", words["y"] if is_first else "", 22)
    handles, texts = zip(*entries, strict=True)
    above = top + 0.5 / 2.54 / figure.get_figheight()  # clear of the panels' titles
    figure.legend(handles, texts, loc="lower center", bbox_to_anchor=(0.5, above), ncols=3)
    return figure
