"""Runs what a sheet sets beside the fit."""

from typing import Any

from reportgen.labs.lab import Job
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.results import Model
from reportgen.labs.regression.sheets import curving, descending
from reportgen.labs.regression.sheets.own import check_own_code, gather_files
from reportgen.labs.regression.sheets.results import SheetPlots, SheetResults, own_model
from reportgen.labs.regression.spectrum import Fit

HANDIN_MODULES = ["regression/sheets/descent"]


def run(
    job: Job, problem: Problem, fit: Fit, alpha: float, folds: int
) -> tuple[dict[str, Model], dict[str, Any]]:
    """Further models, and the fields that `SheetResults` adds. `fit` is the lab's own solution at `alpha`."""
    descended, descent, losses = descending.descend(problem, alpha)
    models = {"gradient_descent": problem.model(descended)}
    degrees, points, curves = curving.curves(problem, fit, folds)
    setting = f"{job.settings.report.lab}.own"
    checks = [check_own_code(own, setting, problem, alpha, None) for own in job.settings.lab.own]
    models |= {own_model(place): problem.model(check.fit) for place, check in enumerate(checks)}
    fields: dict[str, Any] = {
        "penalty": alpha,
        "descent": descent,
        "degrees": degrees,
        "own": checks[0].record if checks else None,
        "further_own": tuple(check.record for check in checks[1:]),
        "own_files": gather_files(checks),
        "sheet_plots": SheetPlots(losses, points, curves, [check.losses for check in checks]),
    }
    return models, fields


def protocol(results: SheetResults) -> dict[str, Any]:
    """What the hand-in script needs to repeat the descent."""
    last = results.descent.accelerated or results.descent.good
    settings = {"rate": last.rate, "steps": last.steps, "momentum": last.momentum}
    return {"descent": settings | {"tolerance": results.descent.tolerance}}
