"""Runs what any regression asks of its data and its predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reportgen.labs.insight.running import examine
from reportgen.labs.lab import Job
from reportgen.labs.regression import exploring, inflation, predicting
from reportgen.labs.regression.learner import LeastSquares
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.results import DataPlots
from reportgen.labs.regression.selection import score
from reportgen.labs.regression.spectrum import Fit

HANDIN_MODULES = ["regression/spectrum", "regression/solvers", "regression/selection"]


def run(
    job: Job, problem: Problem, fit: Fit, alpha: float, grid: Sequence[float] = (), rule: str = "min"
) -> dict[str, Any]:
    """The fields that `RegressionResults` adds, but for the models. `alpha` was chosen from `grid`."""
    exploration = exploring.explore(job.table, problem.centred)
    leave_one_out, residuals, predictions = predicting.predict(problem, fit, alpha)
    bins = exploring.histogram(job.table.target, exploration.distinct_targets)
    learner, predicted = (
        LeastSquares(problem.recipe, np.array(grid or [alpha]), rule, alpha),
        problem.predict_test(fit),
    )
    examined = examine(job, problem, learner, lambda rows: score(problem.test.y[rows], predicted[rows])[3])
    factors = inflation.inflation_factors(problem)
    return {
        "exploration": exploration,
        "vif": factors,
        "column_vif": inflation.column_inflation(problem, factors),
        "influence": inflation.influence(problem, fit[0]),
        "baseline": problem.model((np.zeros(len(problem.names)), problem.y.mean())),
        "validation": examined.validation,
        "insight": examined.insight,
        "structure_plots": examined.plots,
        "residuals": residuals,
        "leave_one_out": leave_one_out,
        "data_plots": DataPlots(*bins, exploring.correlate(problem.centred, exploration), predictions),
    }
