"""Draws a figure, to the same pixels in any process."""

import threading
import warnings
from functools import lru_cache

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.backends.backend_agg import RendererAgg

from reportgen.exhibits import Lettering, Sketch
from reportgen.figures import DPI
from reportgen.figures.fonts import families_for
from reportgen.figures.raster import Raster
from reportgen.figures.style import COLOURS, GREYS, RULES
from reportgen.worker import call

BORDER = 14  # pixels
SHEET = 2600, 1200  # pixels. Figures share a sheet, and with it the measures of their texts
ONE_AT_A_TIME = threading.Lock()


def draw(sketch: Sketch, words: Lettering, greyscale: bool) -> Raster:
    # A notebook's own style must not leak in. A glyph that no font has is no reason to alarm the user.
    with ONE_AT_A_TIME, matplotlib.rc_context(), warnings.catch_warnings(action="ignore"):
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(RULES | {"axes.prop_cycle": cycler(color=GREYS if greyscale else COLOURS)})
        matplotlib.rcParams["font.family"] = families_for("".join([*words.values(), *words.labels.values()]))
        figure = call(sketch.painter, (words, *sketch.content))
        width, height = map(int, figure.bbox.size)
        renderer = sheet(max(width, SHEET[0]), max(height, SHEET[1]))
        pixels = np.asarray(renderer.buffer_rgba())[-height:, :width]
        pixels.fill(255)
        figure.draw(renderer)
        pixels = crop(pixels)
        return Raster(pixels.shape[1], pixels.shape[0], pixels.tobytes(), greyscale)


@lru_cache(maxsize=2)
def sheet(width: int, height: int) -> RendererAgg:
    return RendererAgg(width, height, DPI)


def crop(pixels: np.ndarray) -> np.ndarray:
    ink = pixels.view(np.uint32)[..., 0] != 0xFFFFFFFF
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    top, left = max(rows[0] - BORDER, 0), max(columns[0] - BORDER, 0)
    return pixels[top : rows[-1] + BORDER, left : columns[-1] + BORDER]
