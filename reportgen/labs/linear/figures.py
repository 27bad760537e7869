"""The fitted line with its intervals, the residual plots, and Cook's distances."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import INK, MUTED, canvas, dots, key_above, label
from reportgen.labs.common.results import Curve
from reportgen.labs.linear import rules
from reportgen.labs.linear.results import Bands
from reportgen.labs.regression.sheets.figures import frame_the_points

NAMED_ROWS = 3


def line(words: Lettering, points: Curve, fit: Curve, bands: Bands | None, truth: Curve | None) -> Figure:
    figure, (axes,) = canvas(5.2, width_cm=11)
    y = np.array(fit.y)
    entries: list[tuple[Artist, str]] = [
        (axes.plot(points.x, points.y, "o", color=MUTED, **dots(len(points.x)))[0], words["points"]),
        (axes.plot(fit.x, y, color="C0")[0], words["fit"]),
    ]
    if bands:
        shaded = axes.fill_between(fit.x, y - bands.mean, y + bands.mean, color="C0", alpha=0.2, linewidth=0)
        edges = axes.plot(fit.x, np.transpose([y - bands.single, y + bands.single]), "--", color="C0", lw=0.7)
        entries += [(shaded, words["mean"]), (edges[0], words["single"])]
    if truth:
        entries.append((axes.plot(truth.x, truth.y, "-.", color="C1", linewidth=1)[0], words["truth"]))
    frame_the_points(axes, points.y)
    label(axes, words["x"], words["y"])
    key_above(figure, entries, 3 if truth else 4)
    return figure


def residuals(words: Lettering, by_fit: Curve, quantiles: Curve) -> Figure:
    figure, (left, right) = canvas(4.8, panels=2)
    left.axhline(0, color=INK, linestyle="--", linewidth=0.8)
    left.plot(by_fit.x, by_fit.y, "o", color="C0", **dots(len(by_fit.x)))
    ends = [quantiles.x[0], quantiles.x[-1]]
    right.plot(ends, ends, "--", color=INK, linewidth=0.8)
    right.plot(quantiles.x, quantiles.y, "o", color="C0", **dots(len(quantiles.x)))
    label(left, words["fitted"], words["residual"])
    label(right, words["normal"], words["residual"])
    return figure


def cook(words: Lettering, distances: Curve, notable: float) -> Figure:
    """The distances come largest first."""
    figure, (axes,) = canvas(3.4)
    largest, width = distances.y[0], np.ptp(distances.x)
    axes.vlines(distances.x, 0, distances.y, color="C0", linewidth=1.6 if len(distances.x) < 60 else 0.7)
    entries = [(axes.axhline(notable, color=MUTED, linestyle=":", linewidth=0.9), words["notable"])]
    if largest > rules.INFLUENTIAL / 2:
        limit = axes.axhline(rules.INFLUENTIAL, color="C1", linestyle="--", linewidth=0.9)
        entries.append((limit, words["influential"]))
    named: list[tuple[float, float]] = []
    for row, distance in zip(distances.x[:NAMED_ROWS], distances.y, strict=False):
        is_clear = all(abs(row - x) > 0.08 * width or abs(distance - y) > 0.12 * largest for x, y in named)
        if is_clear and (distance > notable or not named):
            axes.annotate(
                f"{row:.0f}", (row, distance), (0, 2), textcoords="offset points", ha="center", size=7.5
            )
            named.append((row, distance))
    axes.set_ylim(0, 1.1 * axes.get_ylim()[1])
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    label(axes, words["x"], words["y"])
    key_above(figure, entries)
    return figure
