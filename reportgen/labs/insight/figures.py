"""The plain model's residuals, where they show what it misses."""

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from reportgen.exhibits import Lettering
from reportgen.figures.style import MUTED, canvas, dots, key_above, label, shorten
from reportgen.labs.insight.results import StructurePlots
from reportgen.numerals import number


def structure(words: Lettering, plots: StructurePlots) -> Figure:
    figure, (axes,) = canvas(3.8, width_cm=10.5)
    axes.axhline(0, color=MUTED, linewidth=0.6)
    count, entries = sum(len(points.x) for points in plots.points), list[tuple[Artist, str]]()
    texts = [words["means"]]
    if plots.points[1:]:
        by = shorten(words["by"], 30)
        sides = [f"{by} {sign} {number(plots.threshold)}" for sign in "≤>"]
        texts = [words["others"], by] if plots.threshold is None else sides
    for points, means, text, colour, marker in zip(
        plots.points, plots.means, texts, ("C0", "C1"), "o^", strict=False
    ):
        look = dots(count)
        axes.plot(points.x, points.y, marker, color=colour, **look | {"alpha": 0.6 * look["alpha"]})
        entries.append((axes.plot(means.x, means.y, f"{marker}-", color=colour, ms=3.5, lw=1.6)[0], text))
    label(axes, words["x"], words["y"])
    key_above(figure, entries)
    return figure
