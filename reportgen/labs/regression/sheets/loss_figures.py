"""Figures of losses by step, and of the loss surface."""

from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import FAINT, INK, MUTED, canvas, key_above, label, powers_of_ten, shorten
from reportgen.labs.common.results import Curve
from reportgen.labs.regression.sheets.results import Bowl
from reportgen.numerals import number

DASHES = ("-", "--", "-.", ":")
WIDE = 20  # the greatest loss over the least, from which the axis is logarithmic
SMALLEST_SHARE = 1e-12  # below it a difference of losses is rounding error


def plot_steps(
    axes: Axes, curves: list[Curve], is_logarithmic: bool, colours: str = "01234560"
) -> list[Artist]:
    lines: list[Artist] = []
    for curve, dash, colour in zip(curves, cycle(DASHES), cycle(colours)):
        x = np.log10(np.array(curve.x) + 1) if is_logarithmic else curve.x
        lines += axes.plot(x, curve.y, dash, color=f"C{colour}")
    if is_logarithmic:
        longest = max(curve.x[-1] for curve in curves)
        steps = [0, *(10**power for power in range(8) if 10**power <= longest)]
        axes.set_xticks(np.log10(np.array(steps) + 1), map(str, steps))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    return lines


def falls_at_once(curves: list[Curve]) -> bool:
    """On a plain axis such a curve would be a corner."""
    longest = max(curve.x[-1] for curve in curves)
    for curve in curves:
        x, y = np.array(curve.x), np.array(curve.y)
        if y.min() < y[0] and x[np.argmax(y <= y[0] - 0.9 * (y[0] - y.min()))] <= longest / 50:
            return True
    return False


def logged_if_wide(curves: list[Curve], least: float) -> tuple[list[Curve], bool]:
    """Losses that span orders of magnitude, as their logarithms."""
    values = [value for curve in curves for value in curve.y]
    if min(values) < 0 or max(values) <= WIDE * min(*values, least):
        return curves, False
    floor = SMALLEST_SHARE * (max(curve.y[0] for curve in curves) or max(values))
    return [Curve(curve.x, np.log10(np.maximum(curve.y, floor)).tolist()) for curve in curves], True


def frame_the_fall(axes: Axes, start: float, least: float) -> None:
    fall = max(start - least, 1e-9 * abs(start))
    axes.set_ylim(least - 0.08 * fall, start + 0.5 * fall)


def descent(words: Lettering, losses: dict[str, Curve]) -> Figure:
    figure, (axes,) = canvas(3.8)
    lines = plot_steps(axes, list(losses.values()), True, "021")
    frame_the_fall(axes, losses["good"].y[0], min(losses["good"].y))
    label(axes, words["x"], words["y"])
    key_above(figure, zip(lines, (words[run] for run in losses), strict=True))
    return figure


def losses(words: Lettering, training: Curve, held_out: Curve | None, least: float) -> Figure:
    figure, (axes,) = canvas(4)
    curves = [training, held_out] if held_out else [training]
    drawn, is_logged = logged_if_wide(curves, min(training.y))
    lines = plot_steps(axes, drawn, falls_at_once(curves))
    entries = list(zip(lines, (words["train"], words["held_out"]), strict=False))
    if least > max(min(training.y) / 1000, SMALLEST_SHARE * training.y[0]):
        level = np.log10(least) if is_logged else least
        entries.append((axes.axhline(level, color=MUTED, linestyle=":", linewidth=0.9), words["least"]))
    if is_logged:
        powers_of_ten(axes.yaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, entries)
    return figure


def rates(words: Lettering, values: list[float], curves: list[Curve]) -> Figure:
    """The frame is that of the runs that fall, if any does."""
    figure, (axes,) = canvas(4.4)
    start, lowest = curves[0].y[0], min(min(curve.y) for curve in curves)
    drawn, is_logged = curves, False
    if not lowest < start <= WIDE * lowest:
        drawn, is_logged = logged_if_wide(curves, lowest)
    lines = plot_steps(axes, drawn, falls_at_once(curves))
    if lowest < start:
        frame_the_fall(axes, drawn[0].y[0], min(min(curve.y) for curve in drawn))
    if is_logged:
        powers_of_ten(axes.yaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, zip(lines, (f"η = {number(rate)}" for rate in values), strict=True))
    return figure


def conjugate(words: Lettering, *shares: Curve) -> Figure:
    figure, (axes,) = canvas(3.8)
    logged = [Curve(each.x, np.log10(np.maximum(each.y, SMALLEST_SHARE)).tolist()) for each in shares]
    lines = plot_steps(axes, logged, max(each.x[-1] for each in shares) > 30)
    axes.set_ylim(min(min(each.y) for each in logged) - 0.3, 1)
    powers_of_ten(axes.yaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, zip(lines, (words["conjugate"], words["descent"]), strict=True))
    return figure


def own(words: Lettering, histories: list[tuple[str, Curve]]) -> Figure:
    figure, (axes,) = canvas(3.8)
    curves = [curve for _, curve in histories]
    drawn, is_logged = logged_if_wide(curves, np.inf)
    lines = plot_steps(axes, drawn, falls_at_once(curves))
    if is_logged:
        powers_of_ten(axes.yaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, zip(lines, (shorten(name, 30) for name, _ in histories), strict=True), 3)
    return figure


def contour(words: Lettering, bowl: Bowl) -> Figure:
    """The frame holds the start and the minimum. A diverging path leaves it."""
    figure, (axes,) = canvas(6.5, width_cm=10.5)
    minimum, H, path = np.array(bowl.minimum), np.array(bowl.hessian), np.array([bowl.path.x, bowl.path.y])
    heights = np.einsum("in,ij,jn->n", path - minimum[:, None], H, path - minimum[:, None]) / 2
    seen = np.column_stack([minimum, path[:, heights <= 4 * heights[0]]])
    # However flat the path, the frame is wide enough to show the shape of the bowl.
    reach = np.maximum(np.ptp(seen, axis=1), 0.5 * np.sqrt(heights[0] / np.diag(H)))
    reach = np.where(reach > 0, reach, 1)
    lows, highs = seen.min(axis=1) - 0.35 * reach, seen.max(axis=1) + 0.35 * reach
    grid = np.array(np.meshgrid(*np.linspace(lows, highs, 300).T))
    offsets = grid - minimum[:, None, None]
    above = np.einsum("iab,ij,jab->ab", offsets, H, offsets) / 2
    rises = above.max() * np.geomspace(3e-4, 0.6, 8)
    levels = np.unique([round(bowl.least_loss + rise, 1 - int(np.floor(np.log10(rise)))) for rise in rises])
    lines = axes.contour(*grid, above + bowl.least_loss, levels, colors=FAINT, linewidths=0.8)
    axes.clabel(lines, levels[3:], fmt=lambda level: number(float(level), 3), fontsize=6.5, colors=MUTED)
    entries: list[tuple[Artist, str]] = [
        (axes.plot(*path, "o-", color="C0", markersize=1.6, linewidth=0.5)[0], words["path"]),
        (axes.plot(0, 0, "s", color=INK, markersize=4)[0], words["start"]),
        (axes.plot(*minimum, "*", color="C1", markersize=9, markeredgewidth=0)[0], words["minimum"]),
    ]
    axes.set(xlim=(lows[0], highs[0]), ylim=(lows[1], highs[1]))
    label(axes, words["x"], words["y"], 40)
    key_above(figure, entries)
    return figure
