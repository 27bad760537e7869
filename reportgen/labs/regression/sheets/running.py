"""Runs what a sheet sets beside the fit. A lab's options have `scaling`, `degree`, `intercept` and `own`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from reportgen.labs.common.design import lay_out
from reportgen.labs.lab import Job
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.results import Model
from reportgen.labs.regression.sheets import curving, descending
from reportgen.labs.regression.sheets.comparing import Bench, Tried, best_place
from reportgen.labs.regression.sheets.forecasting import Margins, digits_for, forecast
from reportgen.labs.regression.sheets.own import check_own_code, gather_files
from reportgen.labs.regression.sheets.prescribing import is_prescribed, prescribe
from reportgen.labs.regression.sheets.results import (
    Comparisons,
    SheetPlots,
    SheetResults,
    Step,
    own_model,
)
from reportgen.labs.regression.spectrum import Fit

HANDIN_MODULES = ["regression/sheets/descent", "common/batching", "regression/sheets/iterating"]


class DegreeChoice(NamedTuple):
    degree: int
    errors: dict[int, float]  # the validation MSE of each degree listed, if there are several


class Asked(NamedTuple):
    """What a lab's settings add to the report."""

    degrees: DegreeChoice | None = None
    penalties: Sequence[float] = ()
    sizes: Sequence[int] = ()
    conjugate: bool = False


NOTHING_MORE = Asked()


def choose_degree(job: Job, alphas: list[float] | None, folds: int) -> DegreeChoice:
    """Each degree is validated at its best of `alphas`: [0] for least squares, or None for any penalty."""
    options = job.settings.lab
    degrees = sorted(set(options.degree))
    if len(degrees) == 1:
        return DegreeChoice(degrees[0], {})
    design = lay_out(job, options.scaling, degrees[-1], intercept=options.intercept)
    bench = Bench(job, design, folds)
    errors = [bench.best_validation_error(degree, alphas) for degree in degrees]
    return DegreeChoice(degrees[best_place(errors, design.y.var())], dict(zip(degrees, errors, strict=True)))


def run(
    job: Job,
    problem: Problem,
    fit: Fit,
    penalty: float | None,
    folds: int,
    asked: Asked = NOTHING_MORE,
    margins: Margins | None = None,
) -> tuple[dict[str, Model], dict[str, Any]]:
    """Further models, and the fields that `SheetResults` adds. `fit` is the lab's own solution."""
    predictions = forecast(job, problem, fit, margins)
    fits, fields, plots = iterate(job, problem, penalty or 0.0, asked.conjugate)
    sheets_run = fields["descent"].prescribed
    ended = fits["gradient_descent"] if sheets_run and sheets_run.run.outcome != "diverged" else None
    setting = f"{job.settings.report.lab}.own"
    checks = [check_own_code(own, setting, problem, penalty, ended) for own in job.settings.lab.own]
    fits |= {own_model(place): check.fit for place, check in enumerate(checks)}
    bench = Bench(job, problem, folds)
    compared, drawn = compare(bench, problem, penalty or 0.0, asked)
    if len(bench.line.y):
        drawn["curves"] = {"model": curving.fitted_curve(bench.line.numbers[:, 0], problem, fit)} | drawn[
            "curves"
        ]
    fields |= compared | {
        "penalty": penalty,
        "predictions": predictions,
        "prediction_digits": digits_for(predictions, problem),
        "own": checks[0].record if checks else None,
        "further_own": tuple(check.record for check in checks[1:]),
        "own_files": gather_files(checks),
        "sheet_plots": SheetPlots(**plots, **drawn, own_losses=[check.losses for check in checks]),
    }
    return {name: problem.model(each) for name, each in fits.items()}, fields


def iterate(
    job: Job, problem: Problem, alpha: float, conjugate: bool
) -> tuple[dict[str, Fit], dict[str, Any], dict[str, Any]]:
    """The iterative solvers' fits, their fields of the results, and those of the plots."""
    is_set = is_prescribed(job.settings.descent)
    first, last, descent, losses = descending.descend(problem, alpha, may_accelerate=not is_set)
    prescribed, plots = None, None
    if is_set:
        first, last, prescribed, plots = prescribe(
            problem, alpha, job.settings.descent, job.settings.split.seed
        )
    fits, record = {"gradient_descent": last}, None
    if conjugate:
        fits["conjugate_gradient"], record, losses["conjugate"] = descending.conjugate(
            problem, alpha, descent.tolerance
        )
    coefficients = first[0] / problem.prepared.scale
    step = Step(float(first[1] - coefficients @ problem.prepared.offset), problem.by_name(coefficients))
    descent = replace(descent, first_step=step, prescribed=prescribed, conjugate=record)
    return fits, {"descent": descent}, {"losses": losses, "prescribed": plots}


def compare(
    bench: Bench, problem: Problem, alpha: float, asked: Asked
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The comparisons' fields of the results, and those of the plots.

    Of several degrees the highest is the one that overfits, so penalties and sizes are tried on that.
    """
    errors = asked.degrees.errors if asked.degrees else {}
    top, train = max(errors, default=problem.recipe.degree), problem.train
    samples = map(bench.sample, sorted(set(asked.sizes)))
    tried: dict[str, list[Tried]] = {
        "sizes": [bench.trial(rows, top, 0.0 if errors else alpha) for rows in samples],
        "degrees": [bench.trial(train, degree, 0.0) for degree in errors],
        "penalties": [bench.trial(train, top, each, with_norm=True) for each in sorted(set(asked.penalties))],
    }
    trials = {name: [each.record for each in tried[name]] for name in tried}
    usual = curving.try_degrees(bench)
    degrees, curves = curving.summarise(usual, problem.y.var()) if usual else (None, {})
    fields = {
        "degrees": degrees,
        "degree_comparison": trials["degrees"] or [each.record for each in usual],
        "comparisons": Comparisons(
            folds=bench.folds,
            fresh_rows=len(bench.new.y) if bench.is_sine else 0,
            degree_errors=list(errors.values()),
            penalties=trials["penalties"],
            sizes=trials["sizes"],
        ),
    }
    plots = {
        "points": usual[0].panel.points if usual and usual[0].panel else None,
        "curves": curves,
        "truth": bench.truth(),
        "panels": {name: [each.panel for each in tried[name] if each.panel] for name in tried},
    }
    return fields, plots


def protocol(results: SheetResults) -> dict[str, Any]:
    """What the hand-in script needs to repeat the iterations."""
    descent, runs = results.descent, dict.fromkeys(("descent", "prescribed", "conjugate"))
    if not (sheets := descent.prescribed):
        last = descent.accelerated or descent.good
        settings = {"rate": last.rate, "steps": last.steps, "momentum": last.momentum}
        runs["descent"] = settings | {"tolerance": descent.tolerance}
    elif sheets.run.last_loss is not None:
        settings = {"rate": sheets.run.rate, "steps": sheets.run.steps, "batch": sheets.batch}
        runs["prescribed"] = settings | {"seed": results.split.seed}
    if descent.conjugate:
        runs["conjugate"] = {"steps": descent.conjugate.steps, "tolerance": descent.tolerance}
    return runs
