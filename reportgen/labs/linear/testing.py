"""The t tests, the F test and the intervals."""

from math import isfinite
from typing import Any

import numpy as np

from reportgen.labs.linear import rules
from reportgen.labs.linear.estimating import Estimate, mean_errors, standard_errors
from reportgen.labs.linear.results import Inference, Test
from reportgen.labs.regression.problem import Problem
from reportgen.worker import Worker

REFERENCE = "reportgen.labs.linear.reference"


def ask(worker: Worker, function: str, *arguments: Any) -> Any:
    """SciPy is loaded in the second process only."""
    return worker.wait(worker.submit(f"{REFERENCE}:{function}", *arguments))


def estimate_on(problem: Problem, columns: np.ndarray | slice = slice(None)) -> Estimate:
    return Estimate(
        problem.R[:, columns], problem.r, problem.means[columns], len(problem.y), problem.recipe.intercept
    )


def estimate_noise(problem: Problem) -> Estimate | None:
    """None where the fit is exact, whether the rows are too few or the target has no noise."""
    if len(problem.y) <= len(problem.standardised.eigenvalues) + problem.recipe.intercept:
        return None
    estimate = estimate_on(problem)
    rounding = 1e-20 * (estimate.explained + estimate.rss) + 1e-28 * (problem.y @ problem.y)
    return estimate if estimate.rss > rounding and estimate.freedom > 0 else None


def infer(
    problem: Problem, estimate: Estimate, worker: Worker, columns: np.ndarray | slice = slice(None)
) -> Inference:
    scale, names = problem.prepared.scale[columns], np.array(problem.names, dtype=object)[columns].tolist()
    zero = -problem.prepared.offset[columns] / scale
    values = np.r_[problem.y_mean + (zero - estimate.means) @ estimate.weights, estimate.weights / scale]
    errors = np.r_[mean_errors(estimate, zero[None]), standard_errors(estimate) / scale]
    with np.errstate(invalid="ignore"):  # with no intercept, both it and its error are zero
        t = values / errors
    p = ask(worker, "two_sided_p", t, estimate.freedom)
    critical = ask(worker, "critical_t", rules.LEVEL, estimate.freedom)
    rows = np.column_stack([values, errors, t, p, values - critical * errors, values + critical * errors])
    intercept, *tests = (Test(*row) if isfinite(row[2]) else Test(row[0]) for row in rows.tolist())
    f, total = estimate.explained / estimate.rank / estimate.variance, estimate.explained + estimate.rss
    return Inference(
        intercept=intercept if estimate.intercept else None,
        coefficients=dict(zip(names, tests, strict=True)),
        model_df=estimate.rank,
        residual_df=estimate.freedom,
        model_ss=estimate.explained,
        residual_ss=estimate.rss,
        f=f,
        p=ask(worker, "f_tail", f, estimate.rank, estimate.freedom),
        r2=estimate.explained / total,
        adjusted_r2=1 - estimate.variance * (estimate.rows - estimate.intercept) / total,
        residual_se=estimate.variance**0.5,
        critical_t=critical,
    )


def margins(estimate: Estimate, worker: Worker, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Half the width of the interval for the mean at each row, and of that for a new observation."""
    critical, errors = ask(worker, "critical_t", rules.LEVEL, estimate.freedom), mean_errors(estimate, X)
    return critical * errors, critical * np.hypot(errors, estimate.variance**0.5)
