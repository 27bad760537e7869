"""Figures of loss curves, and of curves by degree."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import INK, MUTED, canvas, dots, key_above, label, powers_of_ten
from reportgen.labs.common.results import ColumnSummary, Curve
from reportgen.labs.regression.sheets.results import Degrees


def descent(words: Lettering, losses: dict[str, Curve]) -> Figure:
    figure, (axes,) = canvas(3.8)
    entries = []
    for run, style, colour in (("good", "-", "C0"), ("small", "--", "C2"), ("large", "-.", "C1")):
        (line,) = axes.plot(np.log10(np.array(losses[run].x) + 1), losses[run].y, style, color=colour)
        entries.append((line, words[run]))
    longest = max(curve.x[-1] for curve in losses.values())
    steps = [0, *(10**power for power in range(6) if 10**power <= longest)]
    axes.set_xticks(np.log10(np.array(steps) + 1), map(str, steps))
    start, least = losses["good"].y[0], min(losses["good"].y)
    fall = max(start - least, 1e-9 * start)
    axes.set_ylim(least - 0.08 * fall, start + 0.5 * fall)
    label(axes, words["x"], words["y"])
    key_above(figure, entries)
    return figure


def degree(
    words: Lettering, points: Curve, curves: dict[str, Curve], degrees: Degrees, target: ColumnSummary
) -> Figure:
    figure, (left, right) = canvas(4.6, panels=2)
    left.plot(points.x, points.y, "o", color=MUTED, **dots(len(points.x)))
    entries: list[tuple[Artist, str]] = []
    styles = ("C0", "-"), ("C3", "--"), ("C2", "-."), ("C4", ":")
    for (name, curve), (colour, style) in zip(curves.items(), styles, strict=False):
        text = words["ridge"] if name == "ridge" else words["degree"].replace("{n}", name)
        entries.append((left.plot(curve.x, curve.y, style, color=colour)[0], text))
    margin = 0.2 * (np.ptp(points.y) or 1)  # an overfitted curve may run far off the data
    left.set_ylim(min(points.y) - margin, max(points.y) + margin)
    floor = 1e-12 * target.deviation**2
    for key, errors, style, colour in (
        ("train", degrees.train_mse, "s--", "C1"),
        ("validation", degrees.cv_mse, "o-", INK),
    ):
        (line,) = right.plot(
            degrees.degrees, np.log10(np.maximum(errors, floor)), style, color=colour, ms=3, lw=1
        )
        entries.append((line, words[key]))
    right.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
    powers_of_ten(right.yaxis)
    label(left, words["feature"], words.labels[target.name])
    label(right, words["x"], words["y"])
    key_above(figure, entries, 3)
    return figure
