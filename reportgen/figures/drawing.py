"""Draws a figure, to the same PNG bytes in any process."""

import io
import warnings

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from reportgen.exhibits import Lettering, Sketch
from reportgen.figures import DPI
from reportgen.figures.fonts import families_for
from reportgen.figures.style import COLOURS, GREYS, RULES
from reportgen.worker import call

BORDER = 14  # pixels


def draw(sketch: Sketch, words: Lettering, greyscale: bool) -> bytes:
    # A notebook's own style must not leak in. A glyph that no font has is no reason to alarm the user.
    with matplotlib.rc_context(), warnings.catch_warnings(action="ignore"):
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(RULES | {"axes.prop_cycle": cycler(color=GREYS if greyscale else COLOURS)})
        matplotlib.rcParams["font.family"] = families_for("".join([*words.values(), *words.labels.values()]))
        figure = call(sketch.painter, (words, *sketch.content))
        renderer = FigureCanvasAgg(figure).get_renderer()
        pixels = np.asarray(renderer.buffer_rgba())
        pixels.fill(255)
        figure.draw(renderer)
    image, buffer = Image.fromarray(crop(pixels)), io.BytesIO()
    image.convert("L" if greyscale else "RGB").save(buffer, "PNG", dpi=(DPI, DPI), compress_level=2)
    return buffer.getvalue()


def crop(pixels: np.ndarray) -> np.ndarray:
    ink = pixels.view(np.uint32)[..., 0] != 0xFFFFFFFF
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    top, left = max(rows[0] - BORDER, 0), max(columns[0] - BORDER, 0)
    return pixels[top : rows[-1] + BORDER, left : columns[-1] + BORDER]
