"""What does the ridge trace show, and what does shrinkage cost?"""

import numpy as np

from reportgen.labs.common.design import leading
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.rules import MATERIAL_WEIGHT
from reportgen.labs.regression.selection import score
from reportgen.labs.ridge import rules
from reportgen.labs.ridge.experiments.conditioning import ridge_inflation
from reportgen.labs.ridge.experiments.tuning import decades, log_grid
from reportgen.labs.ridge.results import ShrinkageRow, Trace

TRACED_FEATURES = 30


def trace(problem: Problem, alpha: float) -> tuple[Trace, list[float], dict[str, list[float]]]:
    """The reading of the trace, its alphas, and the leading features' standardised coefficients."""
    first, last = decades(problem)
    if alpha:
        first, last = min(first, int(np.floor(np.log10(alpha))) - 1), max(last, int(np.ceil(np.log10(alpha))))
    alphas = log_grid(first, last)
    path = problem.spectrum.path(alphas) * problem.deviations[:, None]
    ols = problem.least_squares()[0] * problem.deviations
    chosen = problem.spectrum.path(np.array([alpha]))[:, 0] * problem.deviations

    # Both rules are monotone in alpha. The chosen alpha is tested itself, so it never falls
    # outside merely for lying between two points of the grid.
    tested = np.union1d(alphas, [alpha or alphas[0]])
    steady = ridge_inflation(problem, tested).max(axis=0) <= rules.STABLE_VIF
    best = problem.training_r2(np.zeros(1))
    fitting = problem.training_r2(tested) >= best - (1 - rules.STABLE_R2) * abs(best)
    steady_from = float(tested[steady.argmax()] if steady.any() else tested[-1])
    fits_until = float(tested[fitting][-1] if fitting.any() else tested[0])

    most_moved = leading(ols - chosen, 1)[0]
    visible = np.minimum(abs(ols), abs(chosen)) > rules.VISIBLE_WEIGHT * np.abs(chosen).max()
    flipped = [j for j in leading(ols, len(ols)) if visible[j] and ols[j] * chosen[j] < 0]
    reading = Trace(
        stable=(steady_from, fits_until) if (steady & fitting).any() else None,
        steady_from=steady_from,
        fits_until=fits_until,
        lowest=float(alphas[0]),
        highest=float(alphas[-1]),
        starts_at_least_squares=bool(np.abs(path[:, 0] - ols).max() <= MATERIAL_WEIGHT * np.abs(ols).max()),
        most_moved=problem.names[most_moved],
        sign_changes=[problem.names[j] for j in flipped],
    )
    sizes = np.abs(path).max(axis=1)
    # What the text names, the figure must label.
    sizes[[most_moved, *flipped[:4], *leading(chosen, 3)]] += sizes.max()
    return (
        reading,
        alphas.tolist(),
        {problem.names[j]: path[j].tolist() for j in leading(sizes, TRACED_FEATURES)},
    )


def shrinkage(problem: Problem, alpha: float) -> list[ShrinkageRow]:
    """Least squares, the chosen alpha, and powers of ten across the range where the fit changes."""
    eigenvalues = problem.spectrum.eigenvalues
    low, high = np.floor(np.log10(eigenvalues[-1])), np.ceil(np.log10(eigenvalues[0])) + 2
    powers = np.arange(high, low - 1, -np.ceil((high - low) / 6))
    alphas = np.unique([0, alpha, *(a for a in 10**powers if not np.isclose(a, alpha, rtol=0.01, atol=0))])
    train_r2 = problem.training_r2(alphas)
    freedom = problem.spectrum.degrees_of_freedom(alphas)
    rows = []
    for place, weights in enumerate(problem.spectrum.path(alphas).T):
        predicted = problem.predict_test(problem.with_intercept(weights))
        test_r2 = score(problem.test.y, predicted)[3] if len(predicted) else None
        values = alphas[place], np.linalg.norm(weights), freedom[place], train_r2[place]
        tried, norm, degrees, r2 = map(float, values)
        rows.append(ShrinkageRow(tried, norm, degrees, r2, test_r2))
    return rows
