"""Runs a student's own solvers, and compares each with the right answer and with the classic slips."""

from typing import Literal, NamedTuple

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.own import students_code
from reportgen.labs.common.results import Curve
from reportgen.labs.regression.problem import Problem, penalise_intercept
from reportgen.labs.regression.sheets import rules
from reportgen.labs.regression.sheets.calling import ask
from reportgen.labs.regression.sheets.measuring import distance, exact_fit, excess_loss, thinned
from reportgen.labs.regression.sheets.results import OwnCode
from reportgen.labs.regression.spectrum import Fit


class Checked(NamedTuple):
    fit: Fit
    record: OwnCode
    files: dict[str, str]
    losses: Curve | None


def check_own_code(
    own: str, setting: str, problem: Problem, penalty: float | None, prescribed: Fit | None
) -> Checked:
    """`prescribed` is where the sheet's own descent ended, which may be short of the minimum."""
    with students_code(own, setting) as code:
        fit, losses, took_alpha = ask(code.solver, problem.X, problem.y, penalty, problem.recipe.intercept)
        alpha = penalty if penalty and took_alpha else 0.0
        probe_alpha, probed = alpha, fit
        # A small alpha hides every slip, so ask again where the answers lie well apart.
        right, *slips = candidates(problem, alpha)
        if slips and min(distance(problem, slip, right[1]) for _, slip in slips) < 10 * rules.OWN_AGREEMENT:
            probe_alpha = float(f"{max(np.median(problem.spectrum.eigenvalues) / 10, alpha):.1g}")
            probed = ask(code.solver, problem.X, problem.y, probe_alpha, problem.recipe.intercept).fit
    gaps: dict[str, float] = {}
    for kind, candidate in candidates(problem, probe_alpha):
        gaps[kind] = min(gaps.get(kind, np.inf), distance(problem, probed, candidate, probe_alpha))
    record = OwnCode(
        code.file,
        code.name,
        code.source,
        gaps,
        probe_alpha,
        gap=distance(problem, fit, right[1], alpha),
        alpha=alpha,
        library=code.library,
        intercept=intercept_slip(problem, fit, right[1]),
        as_prescribed=prescribed is not None and distance(problem, fit, prescribed) <= rules.OWN_AGREEMENT,
        excess=excess_loss(problem, fit, alpha),
        losses=len(losses),
        first_loss=float(losses[0]) if len(losses) else None,
        last_loss=float(losses[-1]) if len(losses) else None,
    )
    return Checked(fit, record, code.files, thinned(losses) if len(losses) else None)


def candidates(problem: Problem, alpha: float) -> list[tuple[str, Fit]]:
    """The right answer, then the slips that a penalty allows."""
    right = "agrees", exact_fit(problem, alpha)
    if not alpha:
        return [right]
    rows = len(problem.y)
    # With the mean loss the penalty is n times too strong; the halves in some texts make that 2n or n/2.
    factors: dict[str, list[float]] = {
        "alpha_scaled_by_n": [rows, 2 * rows, rows / 2, 1 / rows],
        "factor_of_two": [2, 0.5],
        "no_penalty": [0],
    }
    scaled = [(kind, exact_fit(problem, alpha * factor)) for kind in factors for factor in factors[kind]]
    if problem.recipe.intercept:
        scaled.append(("intercept_penalised", penalise_intercept(problem, alpha)))
    return [right, *scaled]


def intercept_slip(problem: Problem, fit: Fit, right: Fit) -> Literal["", "missing", "unwanted"]:
    if not problem.recipe.intercept:
        return "unwanted" if distance(problem, (right[0], fit[1]), right) > rules.OWN_AGREEMENT else ""
    if not fit[1] and distance(problem, (right[0], 0.0), right) > rules.OWN_AGREEMENT:
        return "missing"
    return ""


def gather_files(checks: list[Checked]) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, source in (entry for check in checks for entry in check.files.items()):
        if files.setdefault(name, source) != source:
            raise UserError(
                f"Two of your files are called {name}, and code/ can hold only one. Rename the other.",
                f"有两个文件都叫 {name}，code/ 中只能放一个。请给其中一个改名。",
            )
    return files
