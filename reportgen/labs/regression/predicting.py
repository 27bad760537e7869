"""How well does it predict, and what do the residuals show?"""

import numpy as np

from reportgen.labs.common.results import Curve
from reportgen.labs.insight.rules import SMALL_TABLE
from reportgen.labs.regression import rules
from reportgen.labs.regression.leave_one_out import leave_one_out
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.results import Basis, ExtremeRow, LeaveOneOut, Residuals, Scores
from reportgen.labs.regression.selection import score
from reportgen.labs.regression.spectrum import Fit

MOST_POINTS = 2000


def predict(problem: Problem, fit: Fit, alpha: float) -> tuple[LeaveOneOut | None, Residuals, Curve]:
    """Judged on the best rows to hand: each left out in turn for a small table, else test, else training."""
    basis: Basis
    scores, (trained, tested, _) = None, problem.places
    if len(problem.y) + len(problem.test.y) < SMALL_TABLE:
        actual, predictions = leave_one_out(problem.train, problem.test, problem.recipe, alpha)
        scores = LeaveOneOut(*(Scores(*score(actual, predicted)) for predicted in predictions))
        basis, predicted, places = "loo", predictions[0], np.r_[trained, tested]
    elif len(problem.test.y):
        basis, actual, predicted, places = "test", problem.test.y, problem.predict_test(fit), tested
    else:
        basis, actual, predicted, places = "train", problem.y, problem.X @ fit[0] + fit[1], trained
    # The worst row goes first, so that a sample of the points always shows it.
    worst = int(np.abs(actual - predicted).argmax())
    actual, predicted = np.roll(actual, -worst), np.roll(predicted, -worst)
    negative = int((predicted < -1e-9 * actual.std()).sum()) if problem.rows.y.min() >= 0 else 0
    return (
        scores,
        read_residuals(basis, actual, predicted, int(places[worst]) + 1, negative),
        sample_points(actual, predicted),
    )


def sample_points(x: np.ndarray, y: np.ndarray) -> Curve:
    shown = np.linspace(0, len(x) - 1, min(len(x), MOST_POINTS)).round().astype(int)
    return Curve(x[shown].tolist(), y[shown].tolist())


def read_residuals(
    basis: Basis, actual: np.ndarray, predicted: np.ndarray, first_row: int, negative: int
) -> Residuals:
    """The first row has the largest error. If it dominates, it would pass for a pattern and is set aside."""
    rows, extreme, squares = len(actual), None, (actual - predicted) ** 2
    limit = max(
        rules.EXTREME_SHARE * squares.sum(), rules.EXTREME_TIMES * squares.mean(), 1e-12 * actual.var()
    )
    if squares[0] > limit:
        first, actual, predicted = (float(actual[0]), float(predicted[0])), actual[1:], predicted[1:]
        extreme = ExtremeRow(
            *first, float(squares[0] / squares.sum()), score(actual, predicted)[3], first_row
        )
    residuals, centred = actual - predicted, predicted - predicted.mean()
    exact = residuals.std() <= 1e-9 * actual.std()  # what is left is rounding error, with no pattern to read
    thirds = np.searchsorted(np.quantile(centred, [1 / 3, 2 / 3]), centred)
    scatter, spreads = np.zeros(len(residuals)), []
    # About a line within each third, or a bend would pass for a change of spread.
    for third in (thirds == place for place in range(3)):
        if third.sum() > 2:
            scatter[third] = without(residuals[third], centred[third] - centred[third].mean())
            spreads.append(float(scatter[third].std()))
    worst = rows // 100
    return Residuals(
        basis=basis,
        rows=rows,
        mean=float(residuals.mean()),
        deviation=float(residuals.std()),
        curvature=0.0 if exact else correlation(without(residuals, centred), without(centred**2, centred)),
        fanning=0.0 if exact else correlation(np.abs(scatter), centred),
        spreads=spreads,
        slope=float(centred @ (actual - actual.mean()) / len(actual) / actual.var())
        if np.ptp(actual)
        else None,
        extreme=extreme,
        worst_rows=worst,
        worst_share=0.0
        if exact or not worst
        else float(np.partition(squares, -worst)[-worst:].sum() / squares.sum()),
        negative=negative,
    )


def without(values: np.ndarray, centred: np.ndarray) -> np.ndarray:
    """`values` less its mean and its straight-line trend in `centred`."""
    length = centred @ centred
    rest = values - values.mean() - (centred * (centred @ values) / length if length else 0)
    return rest if rest.std() > 1e-9 * values.std() else np.zeros_like(rest)


def correlation(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if a.std() and b.std() else 0.0
