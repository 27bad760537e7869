"""Do the assumptions behind the p-values hold, and does any one row steer the fit?"""

from statistics import NormalDist
from typing import Literal

import numpy as np

from reportgen.labs.common.results import Curve
from reportgen.labs.lab import Job
from reportgen.labs.linear import rules
from reportgen.labs.linear.estimating import PINNED, Estimate, cooks_distance, standard_errors
from reportgen.labs.linear.results import Check, DiagnosticPlots, Diagnostics, InfluentialRow
from reportgen.labs.linear.testing import ask
from reportgen.labs.regression.predicting import sample_points
from reportgen.labs.regression.problem import Problem
from reportgen.worker import Worker

SHOWN_ROWS = 1000
Order = Literal["file", "time", "group"]


def diagnose(job: Job, problem: Problem, estimate: Estimate) -> tuple[Diagnostics, DiagnosticPlots]:
    X, worker, rows = problem.X, job.worker, problem.places[0] + 1
    fitted = X @ estimate.weights + (problem.y_mean - problem.means @ estimate.weights)
    residuals, leverage = problem.y - fitted, estimate.leverage(X)
    studentised, distances = cooks_distance(estimate, residuals, leverage)
    free = np.flatnonzero(leverage < PINNED)
    ranked = free[np.argsort(-distances[free], kind="stable")]
    order, kind = neighbours(job, problem)
    checks = {}
    if estimate.freedom >= rules.FEWEST_TESTED:
        checks = {
            "linearity": reset(estimate, X, fitted, residuals, worker),
            "variance": breusch_pagan(problem, estimate, residuals, worker),
            "independence": breusch_godfrey(estimate, X, residuals, order, worker),
            "normality": normality(residuals[free], worker),
        }
    z = (residuals - residuals.mean()) / (residuals.std() or 1)
    record = Diagnostics(
        checks={name: check for name, check in checks.items() if check},
        order=kind,
        durbin_watson=float(np.sum(np.diff(residuals[order]) ** 2) / (residuals @ residuals)),
        skewness=float((z * z) @ z / len(z)),
        kurtosis=float((z * z) @ (z * z) / len(z) - 3),
        robust_p=robust_p(problem, estimate, residuals, leverage, worker),
        largest=describe_row(problem, estimate, ranked[0], residuals, leverage),
        influential=rows[ranked[distances[ranked] > rules.INFLUENTIAL]].tolist(),
        notable=int((distances[free] > rules.NOTABLE / len(rows)).sum()),
        outlying=int((np.abs(studentised[free]) > rules.OUTLYING).sum()),
        pinned=len(rows) - len(free),
    )
    worst_first = np.roll(free, -int(np.abs(studentised[free]).argmax()))  # so that a sample shows it
    plots = DiagnosticPlots(
        quantiles(studentised[free]),
        sample_points(fitted[worst_first], studentised[worst_first]),
        Curve(rows[ranked[:SHOWN_ROWS]].astype(float).tolist(), distances[ranked[:SHOWN_ROWS]].tolist()),
    )
    return record, plots


def neighbours(job: Job, problem: Problem) -> tuple[np.ndarray, Order]:
    """The training rows in the order in which their errors are likeliest to be alike."""
    table, places = job.table, problem.places[0]
    keys = [values[places] for values in (table.times, table.groups) if values is not None]
    kind: Order = "group" if table.groups is not None else "time" if keys else "file"
    return np.lexsort([places, *keys]), kind


def unexplained(estimate: Estimate, X: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The columns' cross-products, once the features have been regressed out of them."""
    columns = columns - columns.mean(axis=0) * estimate.intercept
    explained = sum(basis.T @ columns[block] for block, basis in estimate.bases(X))
    return columns.T @ columns - np.transpose(explained) @ explained


def added_share(
    estimate: Estimate, X: np.ndarray, extra: np.ndarray, residuals: np.ndarray
) -> tuple[float, int]:
    """The share of the RSS that further columns would remove, and how many of them are new."""
    extra = extra / np.maximum(np.linalg.norm(extra, axis=0), 1e-300)
    values, vectors = np.linalg.eigh(unexplained(estimate, X, extra))
    is_new = values > 1e-9
    removed = ((residuals @ extra @ vectors[:, is_new]) ** 2 / values[is_new]).sum()
    return min(float(removed / (residuals @ residuals)), 1 - 1e-15), int(is_new.sum())


def reset(
    estimate: Estimate, X: np.ndarray, fitted: np.ndarray, residuals: np.ndarray, worker: Worker
) -> Check | None:
    """Ramsey's test: do the square and the cube of the fitted value improve the fit?"""
    z = fitted - fitted.mean() * estimate.intercept
    z /= np.abs(z).max() or 1
    share, added = added_share(estimate, X, np.column_stack([z * z, z * z * z]), residuals)
    if not added:  # as with a single category, whose means no curve can improve on
        return None
    f = share / added / ((1 - share) / (estimate.freedom - added))
    return Check(f, ask(worker, "f_tail", f, added, estimate.freedom - added), share)


def breusch_pagan(
    problem: Problem, estimate: Estimate, residuals: np.ndarray, worker: Worker
) -> Check | None:
    """Koenker's form, which needs no normal errors: do the features predict the squared residuals?"""
    squares = residuals**2 / estimate.variance
    if squares.std() <= 1e-9:
        return None
    if not estimate.intercept:
        centred = problem.centred
        estimate = Estimate(centred.R, centred.r, centred.means, estimate.rows, intercept=True)
    share = 1 - unexplained(estimate, problem.X, squares[:, None]).item() / (squares.var() * len(squares))
    statistic = max(float(share), 0.0) * len(squares)
    return Check(statistic, ask(worker, "chi_squared_tail", statistic, estimate.rank), max(float(share), 0.0))


def breusch_godfrey(
    estimate: Estimate, X: np.ndarray, residuals: np.ndarray, order: np.ndarray, worker: Worker
) -> Check | None:
    """Does a row's residual follow from that of the row before?"""
    previous = np.zeros(len(residuals))
    previous[order[1:]] = residuals[order[:-1]]
    share, added = added_share(estimate, X, previous[:, None], residuals)
    # The F form, since n R² rejects far too often when features are many for the rows.
    f = share / ((1 - share) / (estimate.freedom - 1))
    return Check(f, ask(worker, "f_tail", f, 1, estimate.freedom - 1), share) if added else None


def normality(residuals: np.ndarray, worker: Worker) -> Check:
    sample = residuals[: rules.SHAPIRO_ROWS]  # the rows are shuffled
    statistic, p = ask(worker, "shapiro_wilk", sample / (np.abs(sample).max() or 1))
    return Check(statistic, p, 1 - statistic)


def robust_p(
    problem: Problem, estimate: Estimate, residuals: np.ndarray, leverage: np.ndarray, worker: Worker
) -> dict[str, float]:
    """From HC3 standard errors, which let each row have its own variance."""
    sizes = np.where(leverage < PINNED, residuals / np.maximum(1 - leverage, 1 - PINNED), 0)
    variances = np.zeros(len(problem.names))
    for block, basis in estimate.bases(problem.X):
        pulls = (basis * sizes[block, None]) @ estimate.root.T
        variances += np.einsum("ij,ij->j", pulls, pulls)
    # A row of leverage 1 shows nothing of its own variance, so what rests on it cannot be judged.
    pinned = (problem.X[leverage >= PINNED] - estimate.means) @ estimate.root @ estimate.root.T
    is_free = (pinned**2).sum(axis=0) <= 1e-6 * (estimate.root**2).sum(axis=1)
    known = np.flatnonzero(np.isfinite(standard_errors(estimate)) & is_free & (variances > 0))
    p = ask(worker, "two_sided_p", estimate.weights[known] / np.sqrt(variances[known]), estimate.freedom)
    return dict(zip((problem.names[place] for place in known), p.tolist(), strict=True))


def describe_row(
    problem: Problem, estimate: Estimate, place: int, residuals: np.ndarray, leverage: np.ndarray
) -> InfluentialRow:
    (studentised,), (distance,) = cooks_distance(estimate, residuals[[place]], leverage[[place]])
    basis = (problem.X[place] - problem.means) @ estimate.root
    pull = estimate.root @ basis * residuals[place] / (1 - leverage[place])
    shifts, name, without = np.abs(pull) / standard_errors(estimate), None, None
    if np.isfinite(shifts).any():
        most = int(np.nanargmax(shifts))
        name, without = problem.names[most], float(((estimate.weights - pull) / problem.prepared.scale)[most])
    row = int(problem.places[0][place]) + 1
    return InfluentialRow(row, float(distance), float(leverage[place]), float(studentised), name, without)


def quantiles(values: np.ndarray) -> Curve:
    """Of many, all in the tails and an even sample between. The positions are Blom's."""
    count, ends = len(values), np.geomspace(1, len(values) / 2 + 1, 200).astype(int) - 1
    shown = np.unique(np.r_[ends, count - 1 - ends, np.linspace(0, count - 1, min(count, 600)).round()])
    expected = [NormalDist().inv_cdf((place + 0.625) / (count + 0.25)) for place in shown.tolist()]
    return Curve(expected, np.sort(values)[shown.astype(int)].tolist())
