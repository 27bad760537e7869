"""The flowchart that some forms ask for: a lab's steps, with one loop from `more` back to `validate`."""

from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Polygon

from reportgen.exhibits import Lettering
from reportgen.figures.style import INK, WIDTH_CM, canvas, room_for, shorten

STEPS = ("start", "read", "split", "validate", "more", "choose", "fit", "score", "end")
# In centimetres, from the centre of a shape.
PITCH, HALF_HEIGHT, SLANT, LOOP_GAP = 1.15, 0.32, 0.25, 0.7
HALF_HEIGHTS = dict.fromkeys(STEPS, HALF_HEIGHT) | {"more": 0.48}
LONGEST_TEXT = 64
OUTLINE: dict[str, Any] = {"facecolor": "white", "edgecolor": INK, "linewidth": 0.8}


def flowchart(words: Lettering) -> Figure:
    height = PITCH * len(STEPS)
    figure, (axes,) = canvas(height)
    axes.set(xlim=(-WIDTH_CM / 2, WIDTH_CM / 2), ylim=(height - PITCH / 2, -PITCH / 2))
    axes.set_axis_off()
    texts = {step: shorten(words[step], LONGEST_TEXT) for step in STEPS}
    levels = {step: PITCH * place for place, step in enumerate(STEPS)}
    half = room_for(texts.values()) / 2 + 0.4
    for step, y in levels.items():
        axes.add_patch(_shape(step, half, y))
        axes.text(0, y, texts[step], ha="center", va="center_baseline")
    for step, later in pairwise(STEPS):
        _arrow(axes, (0, levels[step] + HALF_HEIGHTS[step]), (0, levels[later] - HALF_HEIGHTS[later]))
    asked, again, side = levels["more"], levels["validate"], half + LOOP_GAP
    axes.plot([half, side, side], [asked, asked, again], color=INK, linewidth=0.8)
    _arrow(axes, (side, again), (half, again))
    axes.text(half + LOOP_GAP / 2, asked + 0.08, words["yes"], ha="center", va="top")
    axes.text(0.25, asked + 0.65, words["no"], va="center_baseline")
    return figure


def _shape(step: str, half: float, y: float) -> FancyBboxPatch | Polygon:
    """By ISO 5807: round for the ends, slanted for input and output, a diamond for the decision."""
    top, bottom = y - HALF_HEIGHTS[step], y + HALF_HEIGHTS[step]
    if step in ("start", "end"):
        return FancyBboxPatch((-0.6, y), 1.2, 0, f"round,pad={HALF_HEIGHT}", **OUTLINE)
    if step == "more":
        return Polygon([(0, top), (half, y), (0, bottom), (-half, y)], **OUTLINE)
    slant = SLANT if step in ("read", "score") else 0
    return Polygon([(slant - half, top), (half, top), (half - slant, bottom), (-half, bottom)], **OUTLINE)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    look = {"arrowstyle": "-|>", "color": INK, "linewidth": 0.8, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=look)
