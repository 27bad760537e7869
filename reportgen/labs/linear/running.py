"""Runs the linear lab: the NumPy part here, scikit-learn's and SciPy's in the second process."""

from functools import partial
from typing import Any

import numpy as np
from msgspec import structs

from reportgen.labs.common import handin
from reportgen.labs.common.design import describe, lay_out
from reportgen.labs.lab import Job
from reportgen.labs.linear import rules, testing
from reportgen.labs.linear.diagnosing import diagnose
from reportgen.labs.linear.estimating import Estimate
from reportgen.labs.linear.results import Bands, Move, Results, Stepwise
from reportgen.labs.linear.selecting import independent_columns, stepwise
from reportgen.labs.linear.settings import Options
from reportgen.labs.linear.solvers import normal_equations
from reportgen.labs.regression import running as regression
from reportgen.labs.regression.problem import Problem, pose
from reportgen.labs.regression.sheets import running as sheets
from reportgen.labs.regression.sheets.curving import line_features
from reportgen.labs.regression.sheets.results import SheetPlots
from reportgen.labs.regression.spectrum import Fit
from reportgen.worker import Worker

OWN_MODULES = ["solvers", "estimating", "selecting", "reference", "handin_main"]


def run(job: Job) -> Results:
    options: Options = job.settings.lab
    choice, worker = sheets.choose_degree(job, [0.0], rules.FOLDS), job.worker
    problem = pose(lay_out(job, options.scaling, choice.degree, intercept=options.intercept))
    library = worker.submit(f"{testing.REFERENCE}:fit_library", problem.X, problem.y, options.intercept)

    ols, estimate = problem.least_squares(), testing.estimate_noise(problem)
    fits = {"ols": ols, "closed_form": normal_equations(problem.X, problem.y, options.intercept)}
    fields = regression.run(job, problem, ols, 0.0)
    asked = sheets.Asked(choice, sizes=options.sizes, conjugate=True)
    margins = partial(testing.margins, estimate, worker) if estimate else None
    further, sheet_fields = sheets.run(job, problem, ols, None, rules.FOLDS, asked, margins)

    inferred: dict[str, Any] = dict.fromkeys(
        ("inference", "diagnostics", "diagnostic_plots", "band_plots", "stepwise")
    )
    if estimate:
        if len(problem.names) <= rules.MOST_STEPWISE_FEATURES:
            fits["stepwise"], inferred["stepwise"] = select(problem, worker)
        inferred["diagnostics"], inferred["diagnostic_plots"] = diagnose(job, problem, estimate)
        inferred["inference"] = testing.infer(problem, estimate, worker)
        inferred["band_plots"] = bands(problem, estimate, worker, sheet_fields["sheet_plots"])
    weights, intercept, sklearn_version = worker.wait(library)
    fits["sklearn"] = weights, intercept
    results = Results(
        **describe(job, problem, sklearn_version),
        **fields | sheet_fields | inferred,
        models={name: problem.model(fit) for name, fit in fits.items()} | further,
        rank=len(problem.standardised.eigenvalues),
    )
    return structs.replace(results, script=script(job, problem, results))


def group_terms(problem: Problem) -> tuple[np.ndarray, list[str]]:
    """A category's levels come and go together. Gives each feature's group, and each group's name."""
    keys = [
        (term.name, True) if term.kind == "number" else (term.columns[0], False) for term in problem.terms
    ]
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    return np.array([places[key] for key in keys]), [name for name, _ in places]


def select(problem: Problem, worker: Worker) -> tuple[Fit, Stepwise]:
    groups, names = group_terms(problem)
    R = problem.R / problem.deviations
    offered = np.flatnonzero(is_new := independent_columns(R))
    kept, moves = stepwise(
        R[:, offered], problem.r, groups[offered], len(problem.y), problem.recipe.intercept
    )
    columns, weights, inference = offered[kept], np.zeros(len(groups)), None
    if len(columns):
        estimate = testing.estimate_on(problem, columns)
        weights[columns], inference = estimate.weights, testing.infer(problem, estimate, worker, columns)
    return problem.with_intercept(weights), Stepwise(
        features=[problem.names[place] for place in columns],
        kept=[names[group] for group in np.unique(groups[columns])],
        dropped=[names[group] for group in np.unique(groups[offered[~kept]])],
        redundant=[problem.names[place] for place in np.flatnonzero(~is_new)],
        moves=[Move(move[0], names[move[1]] if move[1] >= 0 else "", *move[2:]) for move in moves],
        inference=inference,
    )


def bands(problem: Problem, estimate: Estimate, worker: Worker, plots: SheetPlots) -> Bands | None:
    if "model" not in plots.curves:
        return None
    mean, single = testing.margins(
        estimate, worker, line_features(np.array(plots.curves["model"].x), problem)
    )
    return Bands(mean.tolist(), single.tolist()) if np.isfinite(single).all() else None


def script(job: Job, problem: Problem, results: Results) -> str:
    modules = ["regression/spectrum", *sheets.HANDIN_MODULES, *(f"linear/{name}" for name in OWN_MODULES)]
    protocol = sheets.protocol(results) | {
        "inference": results.inference is not None,
        "groups": group_terms(problem)[0].tolist() if results.stepwise else None,
    }
    return handin.script(job, results, "The linear regression lab.", modules, protocol)
