"""Things about the columns that a reader of the model should know."""

import numpy as np

from reportgen.labs.common.design import Design
from reportgen.labs.common.rules import FEW_LEVEL_ROWS, SAMPLE_ROWS
from reportgen.labs.insight import rules
from reportgen.labs.insight.results import Pile, Total

FEWEST_VALUES = 20  # a target with fewer is a rating, whose ends are often common
FEWEST_PILED = 5
MOST_SUMMED = 300


def find_pile(y: np.ndarray) -> Pile | None:
    """A continuous target that piles up at its least or greatest value; the larger pile if both."""
    piles = []
    for pile in (Pile("floor", float(y.min()), 0), Pile("ceiling", float(y.max()), 0)):
        rows = int((y == pile.value).sum())
        if rows >= max(FEWEST_PILED, rules.PILE_SHARE * len(y)):
            counts = np.unique(y, return_counts=True)[1][:: 1 if pile.side == "floor" else -1]
            if len(counts) >= FEWEST_VALUES and rows >= rules.PILE_TIMES * counts[1:11].max():
                piles.append(Pile(pile.side, pile.value, rows))
    return max(piles, key=lambda pile: pile.rows, default=None)


def find_total(numbers: np.ndarray, names: list[str]) -> Total | None:
    """Such as shares that add up to 100, give or take their rounding."""
    sample = numbers[:SAMPLE_ROWS]
    places = np.flatnonzero(sample.std(axis=0) > 0)  # a column with gaps has none
    if not 2 <= len(places) <= min(MOST_SUMMED, len(sample) - 3):
        return None
    sample = sample[:, places]
    deviations = sample.std(axis=0)
    inverse = np.linalg.inv(np.corrcoef(sample.T) + 1e-9 * np.eye(len(places)))
    for first in np.argsort(-inverse.diagonal())[:5]:
        weights = inverse[first] / deviations  # of the combination that varies least
        parts = np.flatnonzero(weights > 0.5 * weights[first])
        sums = sample[:, parts].sum(axis=1)
        if len(parts) > 1 and sums.std() < 0.02 * deviations[parts].min():
            return Total([names[place] for place in places[parts]], float(np.median(sums)))
    return None


def thin_levels(design: Design) -> dict[str, int]:
    """On a small table every coefficient rests on few rows, and no level is singled out."""
    few, prepared = min(FEW_LEVEL_ROWS, len(design.y) / 10), design.prepared
    thin: dict[str, int] = {}
    for place, term in enumerate(design.terms):
        if term.kind != "number":
            rows = round(
                float(design.X[:, place].mean() * prepared.scale[place] + prepared.offset[place])
                * len(design.y)
            )
            thin |= {term.name: rows} if 0 < rows < few else {}
    return thin
