"""Runs the logistic lab: the NumPy part here, scikit-learn's in the second process."""

from functools import partial
from typing import Any

import numpy as np
from msgspec import structs

from reportgen.labs.common import handin
from reportgen.labs.common.design import describe
from reportgen.labs.common.results import Curve
from reportgen.labs.insight.running import examine
from reportgen.labs.lab import Job
from reportgen.labs.logistic import descending, exploring, penalising, predicting
from reportgen.labs.logistic.descending import Course
from reportgen.labs.logistic.learner import LogisticLearner
from reportgen.labs.logistic.model import class_shares, log_probabilities
from reportgen.labs.logistic.newton import MOST_DIRECT, MOST_NEWTON_STEPS, NEWTON_TOLERANCE
from reportgen.labs.logistic.problem import Problem, pose
from reportgen.labs.logistic.results import Newton, Plots, Results
from reportgen.labs.logistic.settings import Options

HANDIN_MODULES = "stratifying model newton descent selection scoring reference handin_main"


def run(job: Job) -> Results:
    options: Options = job.settings.lab
    problem = pose(job)
    design, sample = problem.design, penalising.tuning_rows(problem)
    tuned = penalising.tune(sample, design.recipe, options.alpha)
    alpha = tuned.chosen
    library = job.worker.submit("reportgen.labs.logistic.reference:fit_library", design.X, design.y, alpha)

    solutions = penalising.fit_penalties(problem, tuned)
    separation, theta = penalising.separation(problem, solutions[0]), solutions[alpha].theta
    has_minimum = bool(alpha) or separation.kind == "none"
    is_unique = has_minimum and (bool(alpha) or problem.has_independent_columns())
    course = Course(problem, alpha, solutions[alpha], has_minimum, is_unique)
    descent, final, drawn = descending.descend(course, job.settings.descent, design.split.seed)
    fits = {"newton": theta, "gradient_descent": final.thetas[-1]}
    own, own_files = None, dict[str, str]()
    if options.own:
        from reportgen.labs.logistic.own import check_own_code

        free = solutions[0].theta if separation.kind == "none" else None
        fits["own"], own, own_files = check_own_code(options.own[0], course, free)
    exploration, heat_map, quantiles = exploring.explore(job.table, problem)
    evaluation, roc, precision_recall = predicting.evaluate(problem, theta)
    boundary, plane = exploring.boundary(problem, job.table.record.numeric, theta, alpha)
    losses = course.newton.losses
    fields: dict[str, Any] = estimate(job, problem, theta, alpha) | {
        "models": {name: problem.model(fit) for name, fit in fits.items()},
        "baseline": problem.model(class_shares(problem.Y, len(theta))),
        "penalties": [penalising.penalised(problem, each, fit.theta) for each, fit in solutions.items()],
        "effects": predicting.effects(problem, theta, alpha) if is_unique else [],
        "degree_comparison": penalising.compare_degrees(sample, design.recipe, tuned),
        "predictions": predicting.predict_inputs(job, problem, theta),
        "plots": Plots(
            heat_map=heat_map,
            quantiles=quantiles,
            losses=[trace.losses for trace in drawn],
            held_out_loss=descending.held_out_loss(problem, drawn[0]),
            newton_loss=Curve(list(range(len(losses))), losses),
            roc=roc,
            precision_recall=precision_recall,
            plane=plane,
        ),
    }

    reference, sklearn_version = job.worker.wait(library)
    fields["models"]["sklearn"] = problem.model(reference)
    results = Results(
        **describe(job, design, sklearn_version),
        **fields,
        exploration=exploration,
        classes=problem.sizes(),
        positive=problem.labels[1] if len(problem.labels) == 2 else None,
        alpha=tuned,
        separation=separation,
        is_unique=is_unique,
        gaps={name: problem.gap(fit, reference, is_unique) for name, fit in fits.items()},
        newton=describe_newton(course),
        descent=descent,
        evaluation=evaluation,
        boundary=boundary,
        own=own,
        own_files=own_files,
    )
    return structs.replace(results, script=script(job, problem, results, final.call))


def estimate(job: Job, problem: Problem, theta: np.ndarray, alpha: float) -> dict[str, Any]:
    """The fair estimate, and the checks on the data."""

    def score_test(kept: np.ndarray) -> float | None:
        X, y = problem.parts["test"]
        codes = y[kept].astype(int)
        loss = -log_probabilities(X[kept], theta)[np.arange(len(codes)), codes].sum()
        reference = -np.log(np.bincount(codes)[codes] / len(codes)).sum()
        return float(1 - loss / reference) if reference else None

    learner = LogisticLearner(len(problem.labels), job.settings.lab.alpha, alpha)
    examined = examine(job, problem.design, learner, score_test)
    return {
        "validation": examined.validation,
        "validation_confusion": learner.confusions[0].tolist(),
        "insight": examined.insight,
        "structure_plots": examined.plots,
    }


def describe_newton(course: Course) -> Newton:
    theta, losses, _ = course.newton
    steps, is_direct = len(losses) - 1, min(len(theta), len(course.problem.X)) * theta.shape[1] <= MOST_DIRECT
    ended = partial(Newton, NEWTON_TOLERANCE / 2, steps, losses[-1], is_direct)
    if steps == MOST_NEWTON_STEPS:
        return ended("unfinished")
    return ended("converged" if course.has_minimum else "unbounded")


def script(job: Job, problem: Problem, results: Results, descent: dict[str, Any]) -> str:
    protocol = {
        "classes": problem.labels,
        "first_is_positive": problem.labels != results.data.classes,
        "alpha": job.settings.lab.alpha,
        "sample": problem.design.sample_rows(),
        "descent": descent,
    }
    modules = ["common/batching", *(f"logistic/{module}" for module in HANDIN_MODULES.split())]
    return handin.script(job, results, "The logistic regression lab.", modules, protocol)
