"""With one feature: which degree underfits, and which overfits?"""

import numpy as np

from reportgen.labs.common.results import Curve
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.sheets.comparing import Bench, Tried, best_place
from reportgen.labs.regression.sheets.results import Degrees
from reportgen.labs.regression.spectrum import Fit

HIGHEST_DEGREE = 9


def try_degrees(bench: Bench) -> list[Tried]:
    """Every degree that the rows can determine, up to the highest."""
    if not len(bench.line.y):
        return []
    design, rows = bench.design, bench.design.sample_rows()
    sample = design.train.take(np.arange(rows))
    fitting_rows = rows if len(design.validation.y) else rows - -(-rows // bench.folds)
    distinct = len(np.unique(bench.filled(sample)))
    highest = min(max(HIGHEST_DEGREE, design.recipe.degree), fitting_rows - 1, distinct - 1)
    return [bench.trial(sample, degree, 0.0) for degree in range(1, max(highest, 1) + 1)]


def summarise(tried: list[Tried], variance: float) -> tuple[Degrees, dict[str, Curve]]:
    """Errors by degree, and the curves of the lowest, the best and the highest."""
    trials = [each.record for each in tried]
    errors = [trial.cv_mse for trial in trials]
    best, degrees = trials[best_place(errors, variance)].degree, [trial.degree for trial in trials]
    drawn = {
        str(trial.degree): panel.curve
        for trial, panel in tried
        if panel and trial.degree in (1, best, degrees[-1])
    }
    return Degrees(degrees, [trial.train_mse for trial in trials], errors, best, trials[0].rows), drawn


def line_features(x: np.ndarray, problem: Problem) -> np.ndarray:
    """Values of the only feature, as the solvers would see them."""
    powers = x[:, None] ** np.arange(1, problem.recipe.degree + 1)
    return (powers - problem.prepared.offset) / problem.prepared.scale


def fitted_curve(x: np.ndarray, problem: Problem, fit: Fit) -> Curve:
    return Curve(x.tolist(), (line_features(x, problem) @ fit[0] + fit[1]).tolist())
