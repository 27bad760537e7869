"""Runs the ridge lab: the NumPy part here, scikit-learn's in the second process."""

from concurrent.futures import Future
from typing import Any

import numpy as np
from msgspec import structs

from reportgen.labs.common import handin
from reportgen.labs.common.design import describe, lay_out
from reportgen.labs.lab import Job
from reportgen.labs.regression import running as regression
from reportgen.labs.regression.problem import Problem, pose
from reportgen.labs.regression.results import Model, Scores
from reportgen.labs.regression.selection import score
from reportgen.labs.regression.sheets import running as sheets
from reportgen.labs.regression.solvers import augmented, closed_form
from reportgen.labs.ridge.experiments import conditioning, resampling, shrinking, tuning, varying
from reportgen.labs.ridge.results import Forest, Plots, Results, Sparse
from reportgen.labs.ridge.settings import Options
from reportgen.worker import Worker, alongside

REFERENCE = "reportgen.labs.ridge.reference"


def run(job: Job) -> Results:
    options: Options = job.settings.lab
    worker, seed = job.worker, job.settings.split.seed
    alphas = options.alphas if options.alpha is None else [options.alpha]
    choice = sheets.choose_degree(job, alphas, options.folds[0])
    problem = pose(lay_out(job, options.scaling, choice.degree, intercept=options.intercept))
    sparse = order_sparse(problem, min(options.folds[0], len(problem.y)), worker)
    tuned = tuning.tune(problem, options)
    alpha = tuned.chosen
    library = worker.submit(
        f"{REFERENCE}:fit_ridge", problem.X, problem.y, alpha, options.intercept, not worker.process
    )
    forest = order_forest(problem, seed, worker) if options.forest else None

    ols, ridge = problem.least_squares(), closed_form(problem.X, problem.y, alpha, options.intercept)
    grid = [] if tuned.source == "fixed" else tuned.grid
    general = alongside(regression.run, job, problem, ridge, alpha, grid, tuned.rule)
    fits = {
        "ols": ols,
        "closed_form": ridge,
        "augmented": augmented(problem.X, problem.y, alpha, options.intercept),
    }
    asked = sheets.Asked(choice, options.penalties, options.sizes, options.conjugate)
    further, fields = sheets.run(job, problem, ridge, alpha, tuned.folds, asked)
    models = {name: problem.model(fit) for name, fit in fits.items()} | further
    trace, trace_alphas, trace_curves = shrinking.trace(problem, alpha)
    stability, resampled = resampling.stability(problem, alpha, seed)
    fields |= {
        "conditioning": conditioning.conditioning(problem, alpha),
        "alpha": tuned,
        "trace": trace,
        "shrinkage": shrinking.shrinkage(problem, alpha),
        "stability": stability,
        "comparison": resampling.compare(problem, ridge, ols, seed),
        "variants": varying.vary(problem, ridge, alpha),
        "plots": Plots(problem.spectrum.eigenvalues.tolist(), trace_alphas, trace_curves, resampled),
    }

    weights, intercept, sklearn_version = worker.wait(library)
    sparse_weights, converged = worker.wait(sparse)
    results = Results(
        **describe(job, problem, sklearn_version),
        **fields | general.result(),
        models=models
        | {"sklearn": problem.model((weights, intercept))}
        | sparse_models(problem, sparse_weights),
        sparse=Sparse(problem.sample_rows(), converged),
        forest=describe_forest(problem, *worker.wait(forest)) if forest else None,
    )
    return structs.replace(results, script=script(job, results))


def script(job: Job, results: Results) -> str:
    alpha, is_fixed = results.alpha, results.alpha.source == "fixed"
    modules = [*regression.HANDIN_MODULES, *sheets.HANDIN_MODULES]
    protocol = sheets.protocol(results) | {
        "alpha": alpha.chosen if is_fixed else None,
        "folds": alpha.folds,
        "rule": alpha.rule,
        "grid": [] if is_fixed else alpha.grid,
    }
    return handin.script(job, results, "The ridge regression lab.", [*modules, "ridge/handin_main"], protocol)


def order_sparse(problem: Problem, folds: int, worker: Worker) -> Future[Any]:
    """The elastic net's two penalties balance only on a target of unit variance."""
    rows, unit = problem.sample_rows(), problem.y.std()
    sample = problem.X[:rows] / problem.deviations, problem.y[:rows] / unit
    compressed = problem.R / problem.deviations, problem.r / unit
    return worker.submit(
        f"{REFERENCE}:fit_sparse",
        *sample,
        *compressed,
        len(problem.y),
        min(folds, 10),
        problem.recipe.intercept,
    )


def sparse_models(problem: Problem, weights: dict[str, np.ndarray]) -> dict[str, Model]:
    units = problem.y.std() / problem.deviations
    # Adding zero turns the negative zeros into plain ones.
    return {name: problem.model(problem.with_intercept(w * units + 0.0)) for name, w in weights.items()}


def order_forest(problem: Problem, seed: int, worker: Worker) -> Future[Any]:
    rows = problem.sample_rows()
    sample = problem.X[:rows], problem.y[:rows]
    return worker.submit(f"{REFERENCE}:fit_forest", *sample, problem.prepared.X_held_out, seed)


def describe_forest(problem: Problem, importances: np.ndarray, predicted: np.ndarray, trees: int) -> Forest:
    scores = Scores(*score(problem.test.y, predicted)) if len(predicted) else None
    return Forest(trees, problem.sample_rows(), problem.by_name(importances), scores)
