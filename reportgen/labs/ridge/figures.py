"""Figures of what the penalty does: to the eigenvalues, the validation error and the coefficients."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.exhibits import Lettering
from reportgen.figures.style import (
    FAINT,
    INK,
    MUTED,
    WIDTH_CM,
    canvas,
    is_greyscale,
    key_above,
    label,
    powers_of_ten,
    room_for,
    short_labels,
)
from reportgen.labs.common.rules import SHOWN_FEATURES
from reportgen.labs.ridge.results import Alpha

LINE_STYLES = ["-", "--", "-.", ":"]


def eigenvalues(words: Lettering, nonzero: list[float], features: int, alpha: float) -> Figure:
    figure, (axes,) = canvas(3.6, width_cm=10.5)
    values = np.array(nonzero)
    shifted = np.pad(values, (0, features - len(values) if alpha else 0)) + alpha
    few = features <= 40
    (before,) = axes.plot(
        np.arange(len(values)) + 1, np.log10(values), "o--" if few else "--", color="C1", mfc="white"
    )
    (after,) = axes.plot(
        np.arange(len(shifted)) + 1, np.log10(shifted), ".-" if few else "-", color="C0", lw=1, ms=5
    )
    axes.xaxis.set_major_locator(MaxNLocator(12 if few else 8, integer=True, min_n_ticks=1))
    powers_of_ten(axes.yaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, [(before, words["before"]), (after, words["after"])])
    return figure


def mark_alpha(axes: Axes, words: Lettering, alpha: float) -> list[tuple[Artist, str]]:
    """Zero has no place on a logarithmic axis."""
    if not alpha:
        return []
    return [(axes.axvline(np.log10(alpha), color=INK, linestyle=":", linewidth=1.1), words["chosen"])]


def validation(words: Lettering, alpha: Alpha) -> Figure:
    figure, (axes,) = canvas(4.2)
    points = np.array(sorted(zip(alpha.grid, alpha.train_mse, alpha.cv_mse, alpha.cv_se, strict=True)))
    grid, train, mse, error = points[points[:, 0] > 0].T
    curves = np.array([train, mse, mse - error, mse + error])
    if floor := alpha.lowest_error_shown():
        curves = np.log10(np.maximum(curves, floor / 10))
        curves[2] = np.maximum(curves[2], curves[1] - 1)
    x, marker = np.log10(grid), "." if len(grid) < 25 else ""
    band = axes.fill_between(x, curves[2], curves[3], color="C0", alpha=0.18, linewidth=0)
    (held_out,) = axes.plot(x, curves[1], color="C0", marker=marker)
    (training,) = axes.plot(x, curves[0], "--", color="C1", marker=marker)
    entries = [(training, words["train"]), (held_out, words["validation"]), (band, words["band"])]
    entries += mark_alpha(axes, words, alpha.chosen)
    if alpha.gcv:
        (gcv,) = axes.plot(
            np.log10(alpha.gcv), curves[1][grid.searchsorted(alpha.gcv)], "D", color="C2", ms=4
        )
        entries.append((gcv, words["gcv"]))
    powers_of_ten(axes.xaxis)
    if floor:
        axes.set_ylim(bottom=max(axes.get_ylim()[0], np.log10(floor)))
        powers_of_ten(axes.yaxis)
    label(axes, words["x"], words["y"])
    key_above(figure, entries, 5)
    return figure


def trace(
    words: Lettering,
    alphas: list[float],
    curves: dict[str, list[float]],
    chosen: float,
    stable: tuple[float, float] | None,
) -> Figure:
    x = np.log10(alphas)
    # The legend lists the curves in the order in which they start.
    named = sorted(list(curves)[:SHOWN_FEATURES], key=lambda name: -curves[name][0])
    texts = short_labels(named, words.labels) + [words["others"]] * (len(curves) > len(named))
    figure, (axes,) = canvas(5.6, width_cm=WIDTH_CM - 1 - room_for(texts))
    axes.axhline(0, color=FAINT, linewidth=0.6)
    others = [
        axes.plot(x, curves[name], color=FAINT, linewidth=0.6)[0] for name in curves if name not in named
    ]
    lines = [
        axes.plot(
            x,
            curves[name],
            color=f"C{place % 7}",
            linestyle=LINE_STYLES[place % 4 if is_greyscale() else place // 7],
        )[0]
        for place, name in enumerate(named)
    ]
    entries = mark_alpha(axes, words, chosen)
    if stable:
        low, high = np.log10(stable)
        entries.append(
            (
                axes.axvspan(low, high, facecolor="#ededed", edgecolor=FAINT, linewidth=0.5, zorder=0),
                words["stable"],
            )
        )
    axes.legend(lines + others[:1], texts, loc="center left", bbox_to_anchor=(1.01, 0.5), labelspacing=0.3)
    axes.set_xlim(x[0], x[-1])
    powers_of_ten(axes.xaxis)
    label(axes, words["x"], words["y"])
    if entries:
        key_above(figure, entries)
    return figure


def stability(words: Lettering, resampled: dict[str, dict[str, list[float]]]) -> Figure:
    names = list(resampled["ols"])
    texts = short_labels(names, words.labels, 34)
    figure, (axes,) = canvas(0.9 + 0.45 * max(len(names), 3), width_cm=WIDTH_CM + 0.5 - room_for(texts))
    axes.axvline(0, color=MUTED, linewidth=0.6)
    entries = []
    for model, shift, colour, marker in (("ols", -0.18, "C1", "x"), ("ridge", 0.18, "C0", "o")):
        draws = np.array(list(resampled[model].values()))
        places = np.arange(len(names)) + shift
        axes.hlines(places, draws.min(axis=1), draws.max(axis=1), color=colour, linewidth=0.6)
        heights = places.repeat(draws.shape[1])
        (dots,) = axes.plot(draws.ravel(), heights, marker, color=colour, ms=2.6, mew=0.6, alpha=0.7)
        entries.append((dots, words[model]))
    axes.set_yticks(range(len(names)), texts)
    axes.set_ylim(len(names) - 0.4, -0.6)
    label(axes, words["x"], "")
    key_above(figure, entries)
    return figure
