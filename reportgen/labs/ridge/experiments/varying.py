"""Does scaling matter here? Does penalising the intercept?"""

import numpy as np

from reportgen.labs.regression.problem import Problem, penalise_intercept
from reportgen.labs.regression.spectrum import Fit, decompose
from reportgen.labs.ridge.results import Variants


def vary(problem: Problem, ridge: Fit, alpha: float) -> Variants:
    unscaled = problem.recipe.scaling == "none"
    factors = 1 / problem.deviations if unscaled else problem.prepared.scale
    other = problem.standardised if unscaled else decompose(problem.R * factors, problem.r)
    rescaled = problem.with_intercept(other.path(np.array([alpha]))[:, 0] * factors)
    penalised = penalise_intercept(problem, alpha) if problem.recipe.intercept else ridge
    spreads = problem.by_name(problem.deviations * problem.prepared.scale)
    varying = [
        pair for pair, column in zip(spreads.items(), problem.centred.R.T, strict=True) if column.any()
    ]
    return Variants(
        other_scaling="standard" if unscaled else "none",
        rescaled=problem.model(rescaled),
        penalised=problem.model(penalised),
        intercept=float(ridge[1]),
        penalised_intercept=float(penalised[1]),
        narrowest=min(varying, key=lambda pair: pair[1]),
        widest=max(varying, key=lambda pair: pair[1]),
    )
