"""Is X'X ill-conditioned, and what does alpha do to it?"""

import numpy as np

from reportgen.labs.regression.problem import Problem
from reportgen.labs.ridge.results import Conditioning


def ridge_inflation(problem: Problem, alphas: np.ndarray) -> np.ndarray:
    """Marquardt's VIF of the ridge estimate: a row for each feature, a column for each alpha."""
    eigenvalues, V, _ = problem.spectrum
    variances = V**2 @ (eigenvalues[:, None] / (eigenvalues[:, None] + alphas) ** 2)
    return variances * (len(problem.y) * problem.deviations**2)[:, None]


def conditioning(problem: Problem, alpha: float) -> Conditioning:
    eigenvalues, standardised = problem.spectrum.eigenvalues, problem.standardised.eigenvalues
    singular = len(standardised) < len(problem.names)
    largest, smallest = float(eigenvalues[0]), 0.0 if singular else float(eigenvalues[-1])
    return Conditioning(
        rank=len(standardised),
        largest=largest,
        smallest=smallest,
        smallest_positive=float(eigenvalues[-1]),
        before=None if singular else largest / smallest,
        after=(largest + alpha) / (smallest + alpha) if smallest + alpha else None,
        standardised=None if singular else float(standardised[0] / standardised[-1]),
        ridge_vif=problem.by_name(ridge_inflation(problem, np.array([alpha]))[:, 0]),
    )
