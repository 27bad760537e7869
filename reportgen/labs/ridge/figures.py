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
from reportgen.labs.common.rules import shown_count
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
    """The whole grid, and beside it the stretch round the least error, which that scale would flatten."""
    order = [place for place in np.argsort(alpha.grid) if alpha.grid[place] > 0]
    x, mse, error = (
        np.log10(np.take(alpha.grid, order)),
        np.take(alpha.cv_mse, order),
        np.take(alpha.cv_se, order),
    )
    curves = [(words["train"], alpha.train_mse, "C1", "--"), (words["validation"], alpha.cv_mse, "C0", "-")]
    for other, colour in zip(alpha.other_folds, ("C5", "C3", INK), strict=False):
        curves.append((words["folds"].replace("{n}", str(other.folds)), other.cv_mse, colour, "-."))
    curves += [(words["held_out"], alpha.validation_mse, "C3", "-")] if alpha.validation_mse else []
    curves += [(words["test"], alpha.test_mse, "C4", ":")] if alpha.shows_test else []
    figure, (whole, near) = canvas(4.2, panels=2)
    floor, marker = alpha.lowest_error_shown(), "." if len(x) < 25 else ""

    def height(errors: np.ndarray) -> np.ndarray:
        return np.log10(np.maximum(errors, floor / 10)) if floor else errors

    entries: list[tuple[Artist, str]] = [
        (whole.plot(x, height(np.take(errors, order)), color=colour, linestyle=style, marker=marker)[0], text)
        for text, errors, colour, style in curves
    ]
    low, high = height(np.maximum(mse - error, mse / 10 if floor else 0)), height(mse + error)
    entries.append((whole.fill_between(x, low, high, color="C0", alpha=0.18, linewidth=0), words["band"]))
    shown = round_the_least(mse)
    for _, errors, colour, style in curves[1 : 2 + len(alpha.other_folds)]:
        near.plot(x[shown], np.take(errors, order)[shown], color=colour, linestyle=style, marker=marker)
    (least,) = near.plot(x[mse.argmin()], mse.min(), "o", color="C0", mfc="white", ms=4.5)
    entries += [(least, words["least"]), *mark_alpha(whole, words, alpha.chosen)]
    if alpha.chosen and x[shown][0] <= np.log10(alpha.chosen) <= x[shown][-1]:
        mark_alpha(near, words, alpha.chosen)
    if alpha.gcv:
        at = x.searchsorted(np.log10(alpha.gcv) - 1e-9)
        entries.append((whole.plot(x[at], height(mse)[at], "D", color="C2", ms=3.5)[0], words["gcv"]))
    if floor:
        whole.set_ylim(bottom=max(whole.get_ylim()[0], np.log10(floor)))
        powers_of_ten(whole.yaxis)
    for axes in (whole, near):
        powers_of_ten(axes.xaxis, 5)
    label(whole, words["x"], words["y"])
    label(near, words["x"], "")
    key_above(figure, entries, 3 if len(entries) < 7 else 4)
    return figure


def round_the_least(errors: np.ndarray) -> slice:
    """Up to where the curve has risen twice as far as it fell, or by a visible amount if it hardly falls."""
    best = int(errors.argmin())
    fall = min(errors[: best + 1].max() - errors[best], 0.15 * errors[best])
    near = errors <= errors[best] + max(2 * fall, 2e-5 * errors[best])
    first = best - int(np.argmin([*near[best::-1], False])) + 1
    last = best + int(np.argmin([*near[best:], False]))
    return slice(max(min(max(first, best - 25), best - 1), 0), max(last, best + 2))


def trace(
    words: Lettering,
    alphas: list[float],
    curves: dict[str, list[float]],
    chosen: float,
    stable: tuple[float, float] | None,
) -> Figure:
    x = np.log10(alphas)
    # The legend lists the curves in the order in which they start.
    named = sorted(list(curves)[: shown_count(len(curves))], key=lambda name: -curves[name][0])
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
