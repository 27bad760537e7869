"""How far a fit is from the exact one."""

import numpy as np

from reportgen.labs.common.results import Curve
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.spectrum import Fit

CURVE_POINTS = 200


def exact_fit(problem: Problem, alpha: float) -> Fit:
    if not alpha:
        return problem.least_squares()
    return problem.with_intercept(problem.spectrum.path(np.array([alpha]))[:, 0])


def distance(problem: Problem, fit: Fit, other: Fit, alpha: float | None = None) -> float:
    """The largest gap in a standardised coefficient or the mean prediction, over the largest coefficient.

    At alpha 0 a singular problem has many right answers, so only a gap that changes the fit counts.
    """
    gap = fit[0] - other[0]
    standardised, V = gap * problem.deviations, problem.standardised.V
    if alpha == 0:
        standardised = V @ (V.T @ standardised)
    largest = max(np.abs(standardised).max(), abs(problem.means @ gap + fit[1] - other[1]))
    return float(largest / max(np.abs(other[0] * problem.deviations).max(), 1e-9 * problem.y.std()))


def total_loss(problem: Problem, fit: Fit, alpha: float) -> float:
    errors = problem.X @ fit[0] + fit[1] - problem.y
    return float(errors @ errors + alpha * fit[0] @ fit[0])


def excess_loss(problem: Problem, fit: Fit, alpha: float) -> float | None:
    """By what share the loss exceeds the least possible. None where that is zero, or the loss overflows."""
    least = total_loss(problem, exact_fit(problem, alpha), alpha)
    if least <= 1e-18 * (problem.y @ problem.y):
        return None
    with np.errstate(over="ignore"):
        excess = total_loss(problem, fit, alpha) / least - 1
    return max(excess, 0.0) if np.isfinite(excess) else None


def checkpoints(steps: int) -> list[int]:
    """From 0 to `steps`: each early one, where a path zigzags, then enough for a plain or a log axis."""
    spaced = np.r_[np.linspace(0, steps, CURVE_POINTS), np.geomspace(1, max(steps, 1), CURVE_POINTS // 2)]
    return np.unique(np.r_[:CURVE_POINTS, spaced].round().clip(0, steps).astype(int)).tolist()


def thinned(losses: np.ndarray) -> Curve:
    shown = checkpoints(len(losses) - 1)
    return Curve([float(step) for step in shown], losses[shown].tolist())
