"""Are ridge's coefficients steadier than those of least squares, and are its errors smaller?"""

from itertools import pairwise

import numpy as np

from reportgen.labs.common.design import leading
from reportgen.labs.common.rules import SAMPLE_ROWS
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.rules import FEWEST_TEST_ROWS
from reportgen.labs.regression.spectrum import Fit
from reportgen.labs.ridge import rules
from reportgen.labs.ridge.results import Comparison, Spread, Stability

MOST_GROUPS = 1000
MOST_REFITTED = 300  # features
MULTIPLICATIONS = 2e10  # a large matrix gets fewer resamples
FEWEST_RESAMPLES = 10


def stability(
    problem: Problem, alpha: float, seed: int
) -> tuple[Stability, dict[str, dict[str, list[float]]]]:
    """Refit both models on bootstrap resamples. Also gives the least steady features' coefficients."""
    rows, rank = len(problem.y), len(problem.spectrum.eigenvalues)
    resample = first_order if rows >= 2 * rank and (rows > SAMPLE_ROWS or rank > MOST_REFITTED) else refit
    ols, ridge = (
        standardise(problem, draws) for draws in resample(problem, alpha, np.random.default_rng(seed))
    )

    def spread(draws: np.ndarray) -> Spread:
        zero = rules.VISIBLE_WEIGHT * np.abs(draws.mean(axis=0)).max()
        flips = (draws.min(axis=0) < -zero) & (draws.max(axis=0) > zero)
        return Spread(problem.by_name(draws.std(axis=0, ddof=1)), int(flips.sum()))

    shown = leading(ols.std(axis=0))
    draws = {
        model: {problem.names[j]: values[:, j].tolist() for j in shown}
        for model, values in (("ols", ols), ("ridge", ridge))
    }
    has_levels = any(places[1:] for places in problem.columns.values())
    return Stability(len(ols), rows, spread(ols), spread(ridge), resample is first_order, has_levels), draws


def refit(problem: Problem, alpha: float, random: np.random.Generator) -> np.ndarray:
    """The weights of least squares and of ridge, by resample."""
    eigenvalues, V, _ = problem.spectrum
    # In whitened principal coordinates each refit is small and well conditioned.
    to_weights, rows = V / np.sqrt(eigenvalues), len(problem.y)
    U, y = (problem.X - problem.means) @ to_weights, problem.y - problem.y_mean
    # A vanishing penalty picks the shortest solution where a resample leaves least squares many.
    least = 1e-9 * eigenvalues[-1] / eigenvalues + 1e-13
    penalties = np.diag(least), np.diag(np.maximum(alpha / eigenvalues, least))
    count = int(np.clip(MULTIPLICATIONS // (rows * len(eigenvalues) ** 2), FEWEST_RESAMPLES, rules.RESAMPLES))
    fits = np.empty((2, count, len(eigenvalues)))
    for resample in range(count):
        drawn = random.integers(rows, size=rows)
        Z = U[drawn]
        Z -= Z.mean(axis=0) * problem.recipe.intercept
        gram, moments = Z.T @ Z, Z.T @ y[drawn]
        fits[:, resample] = [np.linalg.solve(gram + penalty, moments) for penalty in penalties]
    return fits @ to_weights.T


def first_order(problem: Problem, alpha: float, random: np.random.Generator) -> np.ndarray:
    """As `refit`, by one Newton step from the fit to all rows. Rows are resampled in shuffled runs."""
    eigenvalues, V, _ = problem.spectrum
    runs = min(len(problem.y), MOST_GROUPS)
    starts = np.arange(runs) * len(problem.y) // runs
    extra = random.multinomial(runs, np.full(runs, 1 / runs), rules.RESAMPLES) - 1
    fits = []
    for penalty in (0, alpha):
        weights, intercept = problem.with_intercept(problem.spectrum.path(np.array([penalty]))[:, 0])
        residuals = problem.y - problem.X @ weights - intercept
        pulls = np.array([residuals[a:b] @ problem.X[a:b] for a, b in pairwise([*starts, len(residuals)])])
        pulls -= np.add.reduceat(residuals, starts)[:, None] * problem.means
        fits.append(weights + (extra @ pulls @ V / (eigenvalues + penalty)) @ V.T)
    return np.array(fits)


def standardise(problem: Problem, draws: np.ndarray) -> np.ndarray:
    """Levels are measured from their category's average: a rare reference level would shake them all."""
    scale, offset = problem.prepared.scale, problem.prepared.offset
    coefficients, shares = draws / scale, problem.centred.means * scale + offset
    for places in (places for places in problem.columns.values() if places[1:]):
        coefficients[:, places] -= (coefficients[:, places] @ shares[places])[:, None]
    return coefficients * scale * problem.deviations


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
