"""Things about the columns that a reader of the model should know."""

import numpy as np

from reportgen.labs.common.design import Design
from reportgen.labs.common.rules import FEW_LEVEL_ROWS, SAMPLE_ROWS
from reportgen.labs.insight import rules
from reportgen.labs.insight.results import Dominant, Pile, Total

FEWEST_VALUES = 20  # a target with fewer is a rating, whose ends are often common
FEWEST_PILED = 5
MOST_SUMMED = 300
MOST_DOMINANT = 3
MOST_CODES = 12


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
        if len(parts) > 1 and sums.std() < (0.02 if len(parts) == 2 else 0.25) * deviations[parts].min():
            return Total(
                [names[place] for place in places[parts]],
                *map(float, extremes(numbers[:, places[parts]].sum(axis=1))),
            )
    return None


def extremes(values: np.ndarray) -> tuple[float, float]:
    return np.nanmin(values), np.nanmax(values)


def dominant_rows(residuals: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Their places, the worst first."""
    squares = residuals**2
    limit = max(rules.DOMINANT_SHARE * squares.sum(), rules.DOMINANT_TIMES * squares.mean(), 1e-12 * y.var())
    places = np.flatnonzero(squares > limit)
    return places[np.argsort(-squares[places])][:MOST_DOMINANT]


def describe_dominant(residuals: np.ndarray, worst: np.ndarray, places: np.ndarray) -> Dominant | None:
    share = float(residuals[worst] @ residuals[worst] / max(residuals @ residuals, 1e-300))
    return Dominant(sorted((places[worst] + 1).tolist()), share) if len(worst) else None


def find_trend(y: np.ndarray) -> float | None:
    """With no date to go by, this is the one sign that the rows may be a series in time."""
    sample = y[:: max(1, len(y) // SAMPLE_ROWS)]
    if len(np.unique(sample)) < len(sample) / 2:
        return None
    correlation = float(np.corrcoef(np.argsort(np.argsort(sample)), np.arange(len(sample)))[0, 1])
    return correlation if abs(correlation) >= rules.TREND else None


def coded_columns(numbers: np.ndarray, names: list[str]) -> list[str]:
    """Those that run through a few whole numbers from 0, 1 or 2, as a month or a region's code does."""
    sample = np.nan_to_num(numbers[:SAMPLE_ROWS], nan=1)
    small = (
        (sample == sample.round()).all(axis=0)
        & (sample.min(axis=0) >= 0)
        & (sample.max(axis=0) <= MOST_CODES)
    )
    levels = {names[place]: np.unique(sample[:, place]) for place in np.flatnonzero(small)}
    return [
        name
        for name, each in levels.items()
        if 2 < len(each) == np.ptp(each) + 1 <= len(sample) / 10 and each[0] <= 2
    ]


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
