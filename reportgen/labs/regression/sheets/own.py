"""Runs a student's own ridge and compares it with the right answer and with the classic slips."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.own import students_code
from reportgen.labs.regression.problem import Problem, penalise_intercept
from reportgen.labs.regression.sheets import rules
from reportgen.labs.regression.sheets.results import OwnCode
from reportgen.labs.regression.spectrum import Fit

# Most telling first: beside one of the others, `alpha` is usually the learning rate.
PENALTY_NAMES = "(?i)^(la?mb?d?a?_?|l2.*)$|lambda|penal|^reg", "^alpha$", "^k$"


def check_own_code(
    own: str, setting: str, problem: Problem, alpha: float, reference: Fit
) -> tuple[Fit, OwnCode, dict[str, str]]:
    with students_code(own, setting) as code:
        solver = code.solver
        fit = run(solver, problem, alpha)
        probe_alpha, probed = alpha, fit
        # A small alpha hides every slip, so ask again where the answers lie well apart.
        right, *slips = candidates(problem, alpha)
        if min(distance(problem, slip, right[1]) for _, slip in slips) < 10 * rules.OWN_AGREEMENT:
            probe_alpha = float(f"{max(np.median(problem.spectrum.eigenvalues) / 10, alpha):.1g}")
            probed = run(solver, problem, probe_alpha)
    gaps: dict[str, float] = {}
    for kind, candidate in candidates(problem, probe_alpha):
        gaps[kind] = min(gaps.get(kind, np.inf), distance(problem, probed, candidate))
    own_code = OwnCode(
        code.file, code.name, code.source, gaps, probe_alpha, distance(problem, fit, reference)
    )
    return fit, own_code, code.files


def candidates(problem: Problem, alpha: float) -> list[tuple[str, Fit]]:
    rows = len(problem.y)
    # With the mean loss the penalty is n times too strong; the halves in some texts make that 2n or n/2.
    factors = {
        "agrees": [1],
        "alpha_scaled_by_n": [rows, 2 * rows, rows / 2, 1 / rows],
        "factor_of_two": [2, 0.5],
        "no_penalty": [0],
    }
    scaled = [
        (kind, problem.with_intercept(weights))
        for kind in factors
        for weights in problem.spectrum.path(alpha * np.array(factors[kind])).T
    ]
    return [*scaled, ("intercept_penalised", penalise_intercept(problem, alpha))]


def distance(problem: Problem, fit: Fit, other: Fit) -> float:
    """The largest gap in a standardised coefficient or the mean prediction, over the largest coefficient."""
    gap = fit[0] - other[0]
    largest = max(np.abs(gap * problem.deviations).max(), abs(problem.means @ gap + fit[1] - other[1]))
    return float(largest / max(np.abs(other[0] * problem.deviations).max(), 1e-9 * problem.y.std()))


def run(solver: Callable[..., Any], problem: Problem, alpha: float) -> Fit:
    X, y = problem.X.copy(), problem.y.copy()
    answer = run_class(solver, X, y, alpha) if inspect.isclass(solver) else solver(X, y, alpha)
    try:
        weights, intercept, *_ = answer if isinstance(answer, tuple | list) else ()
        fit = np.asarray(weights, dtype=float).reshape(X.shape[1]), np.asarray(intercept, dtype=float).item()
    except (TypeError, ValueError):
        parts = answer if isinstance(answer, tuple) else [answer]
        given = ", ".join(f"{type(part).__name__}{getattr(part, 'shape', '') or ''}" for part in parts)
        raise UserError(
            f"the function must return (weights, intercept): {X.shape[1]} weights and a number, not {given}.",
            f"函数须返回 (weights, intercept)：{X.shape[1]} 个系数和一个截距，实际返回的是 {given}。",
        ) from None
    if not (np.abs(np.r_[fit]) < 1e100).all():
        raise UserError(
            f"the weights are not finite for alpha = {alpha:g}. If it is gradient descent, lower its step.",
            f"alpha = {alpha:g} 时得到的系数不是有限数。若使用梯度下降，请减小学习率。",
        )
    return fit


def run_class(model_class: type, X: np.ndarray, y: np.ndarray, alpha: float) -> tuple[np.ndarray, float]:
    """Train it, then read the weights off its predictions, whatever it calls them inside."""
    method = next((name for name in ("fit", "train") if hasattr(model_class, name)), None)
    if method is None or not hasattr(model_class, "predict"):
        raise UserError(
            "the class needs fit (or train) and predict.", "该类须有 fit（或 train）和 predict 方法。"
        )
    built_with = list(inspect.signature(model_class).parameters)
    trained_with = list(inspect.signature(getattr(model_class, method)).parameters)[3:]
    known = [
        name for pattern in PENALTY_NAMES for name in built_with + trained_with if re.search(pattern, name)
    ]
    if not known and len(built_with + trained_with) != 1:
        raise UserError(
            "name the penalty `alpha`, in the class's __init__ or its fit.",
            "请在类的 __init__ 或 fit 中把正则化系数命名为 alpha。",
        )
    penalty = {(known or built_with + trained_with)[0]: alpha}
    in_constructor = penalty.keys() <= set(built_with)
    model = model_class(**(penalty if in_constructor else {}))
    getattr(model, method)(X, y, **({} if in_constructor else penalty))
    at_origin, *at_axes = np.asarray(
        model.predict(np.eye(X.shape[1] + 1, X.shape[1], -1)), dtype=float
    ).ravel()
    return np.array(at_axes) - at_origin, at_origin
