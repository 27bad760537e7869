"""Is X'X ill-conditioned, and what does alpha do to it?"""

import numpy as np

from reportgen.labs.regression.inflation import column_energies
from reportgen.labs.regression.problem import Problem
from reportgen.labs.ridge.results import Conditioning


def variances(problem: Problem, alphas: np.ndarray) -> np.ndarray:
    """Of the ridge estimate along each eigenvector, for noise of variance 1."""
    eigenvalues = problem.spectrum.eigenvalues[:, None]
    return eigenvalues / (eigenvalues + alphas) ** 2


def ridge_inflation(problem: Problem, alphas: np.ndarray) -> np.ndarray:
    """Marquardt's VIF of the ridge estimate: a row for each column of the table, a column for each alpha."""
    return column_energies(problem, problem.centred.R, problem.spectrum.V) @ variances(problem, alphas)


def conditioning(problem: Problem, alpha: float) -> Conditioning:
    eigenvalues, standardised = problem.spectrum.eigenvalues, problem.standardised.eigenvalues
    singular = len(standardised) < len(problem.names)
    largest, smallest = float(eigenvalues[0]), 0.0 if singular else float(eigenvalues[-1])
    chosen = np.array([alpha])
    by_feature = problem.spectrum.V**2 @ variances(problem, chosen)[:, 0]
    return Conditioning(
        rank=len(standardised),
        largest=largest,
        smallest=smallest,
        smallest_positive=float(eigenvalues[-1]),
        before=None if singular else largest / smallest,
        after=(largest + alpha) / (smallest + alpha) if smallest + alpha else None,
        standardised=None if singular else float(standardised[0] / standardised[-1]),
        ridge_vif=problem.by_name(by_feature * len(problem.y) * problem.deviations**2),
        column_vif=dict(zip(problem.columns, ridge_inflation(problem, chosen)[:, 0].tolist(), strict=True)),
    )
