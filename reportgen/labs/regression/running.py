"""Runs what any regression asks of its data and its predictions."""

from typing import Any

import numpy as np

from reportgen.labs.lab import Job
from reportgen.labs.regression import exploring, predicting
from reportgen.labs.regression.problem import Problem, inflation_factors
from reportgen.labs.regression.results import DataPlots
from reportgen.labs.regression.spectrum import Fit

HANDIN_MODULES = ["regression/spectrum", "regression/solvers", "regression/selection"]


def run(job: Job, problem: Problem, fit: Fit, alpha: float) -> dict[str, Any]:
    """The fields that `RegressionResults` adds, but for the models."""
    exploration = exploring.explore(job.table, problem.centred)
    leave_one_out, residuals, predictions = predicting.predict(problem, fit, alpha)
    bins = exploring.histogram(job.table.target, exploration.distinct_targets)
    return {
        "exploration": exploration,
        "vif": inflation_factors(problem),
        "baseline": problem.model((np.zeros(len(problem.names)), problem.y.mean())),
        "residuals": residuals,
        "leave_one_out": leave_one_out,
        "data_plots": DataPlots(*bins, exploring.correlate(problem.centred, exploration), predictions),
    }
