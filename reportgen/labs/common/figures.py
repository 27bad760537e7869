"""Figures that any lab draws."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from reportgen.exhibits import Lettering
from reportgen.figures.style import (
    INK,
    WIDTH_CM,
    canvas,
    is_greyscale,
    room_for,
    short_labels,
)
from reportgen.labs.common.results import HeatMap
from reportgen.numerals import fixed


def correlation(words: Lettering, heat_map: HeatMap) -> Figure:
    names = short_labels(heat_map.names, words.labels, 26)
    size = len(names) - 1
    width = min(WIDTH_CM - 0.2 - room_for(names), (1.0 if size > 6 else 1.4) * size)
    slanted = room_for(names[:-1]) > 0.85 * width / size
    figure, (axes,) = canvas(max(0.54 * size, 2.2), width_cm=width)
    # The lower triangle says it all.
    cells = np.ma.masked_array(np.array(heat_map.correlations)[1:, :-1], ~np.tri(size, dtype=bool))
    shades: dict[str, Any] = (
        {"cmap": "Greys", "vmin": 0} if is_greyscale() else {"cmap": "RdBu_r", "vmin": -1}
    )
    mesh = axes.pcolormesh(
        abs(cells) if is_greyscale() else cells, vmax=1, edgecolors="white", lw=0.6, **shades
    )
    for row, column in zip(*np.tril_indices(size), strict=True):
        value = cells[row, column]
        colour = "white" if abs(value) > 0.6 else INK
        text = fixed(value, 2)
        axes.text(column + 0.5, row + 0.52, text, ha="center", va="center", size=7.5, color=colour)
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    axes.set_xticks(np.arange(size) + 0.5, names[:-1], **slant)
    axes.set_yticks(np.arange(size) + 0.5, names[1:])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if not is_greyscale():
        bar = figure.colorbar(mesh, cax=axes.inset_axes((1.03, 0, 0.25 / max(size, 3), 1)), ticks=[-1, 0, 1])
        bar.set_label(words["scale"])
        bar.ax.spines[:].set_visible(False)
    return figure
