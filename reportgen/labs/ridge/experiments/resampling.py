"""Are ridge's coefficients steadier than those of least squares, and are its errors smaller?"""

import numpy as np

from reportgen.labs.common.design import leading
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.rules import FEWEST_TEST_ROWS
from reportgen.labs.regression.spectrum import Fit
from reportgen.labs.ridge import rules
from reportgen.labs.ridge.results import Comparison, Spread, Stability

MOST_GROUPS = 1000


def stability(
    problem: Problem, alpha: float, seed: int
) -> tuple[Stability, dict[str, dict[str, list[float]]]]:
    """Refit both models on bootstrap resamples. Also gives the least steady features' coefficients."""
    rows = problem.sample_rows()
    eigenvalues, V, _ = problem.spectrum
    # In whitened principal coordinates each refit is small and well conditioned.
    to_weights = V / np.sqrt(eigenvalues)
    U = (problem.X[:rows] - problem.means) @ to_weights
    y = problem.y[:rows] - problem.y.mean()
    share = rows / len(problem.y)
    # A vanishing penalty picks the shortest solution where a resample leaves least squares many.
    least = 1e-9 * eigenvalues[-1] / eigenvalues + 1e-13
    penalties = np.diag(share * least), np.diag(share * np.maximum(alpha / eigenvalues, least))
    random = np.random.default_rng(seed)
    fits = np.empty((2, rules.RESAMPLES, len(eigenvalues)))
    for resample in range(rules.RESAMPLES):
        drawn = random.integers(rows, size=rows)
        Z = U[drawn]
        Z -= Z.mean(axis=0)
        gram, moments = Z.T @ Z, Z.T @ y[drawn]
        fits[:, resample] = [np.linalg.solve(gram + penalty, moments) for penalty in penalties]
    ols, ridge = fits @ to_weights.T * problem.deviations

    def spread(draws: np.ndarray) -> Spread:
        # A feature absent from a resample gets zero there, give or take rounding: no sign.
        zero = 1e-6 * np.abs(draws).max(axis=0)
        flips = (draws.min(axis=0) < -zero) & (draws.max(axis=0) > zero)
        return Spread(problem.by_name(draws.std(axis=0, ddof=1)), int(flips.sum()))

    shown = leading(ols.std(axis=0))
    draws = {
        model: {problem.names[j]: values[:, j].tolist() for j in shown}
        for model, values in (("ols", ols), ("ridge", ridge))
    }
    return Stability(rules.RESAMPLES, rows, spread(ols), spread(ridge)), draws


def compare(problem: Problem, ridge: Fit, ols: Fit, seed: int) -> Comparison | None:
    """A paired bootstrap of the two models' squared test errors."""
    y = problem.test.y
    if len(y) < FEWEST_TEST_ROWS:
        return None
    gaps = (y - problem.predict_test(ridge)) ** 2 - (y - problem.predict_test(ols)) ** 2
    # Resampling random groups of rows gives the same interval at a cost that does not grow.
    groups = min(len(y), MOST_GROUPS)
    random = np.random.default_rng(seed)
    member = random.permutation(len(y)) % groups
    sums, sizes = np.bincount(member, gaps), np.bincount(member)
    drawn = random.integers(groups, size=(rules.BOOTSTRAPS, groups), dtype=np.int16)
    low, high = np.percentile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [2.5, 97.5])
    return Comparison(float(gaps.mean()), float(low), float(high), groups < len(y))
