"""Runs a student's own logistic regression and compares it with the right answer and the classic slips."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.arguments import train_class, wants_alpha
from reportgen.labs.common.own import students_code
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.descending import Course
from reportgen.labs.logistic.model import objective
from reportgen.labs.logistic.newton import fit_newton
from reportgen.labs.logistic.problem import Problem
from reportgen.labs.logistic.results import OwnCode

LARGEST = 1e100
PROBE_STEP = 0.1  # standard deviations


def check_own_code(
    own: str, course: Course, free: np.ndarray | None
) -> tuple[np.ndarray, OwnCode, dict[str, str]]:
    """`free` is the unpenalised fit, if there is one."""
    problem, alpha = course.problem, course.alpha
    with students_code(own, "logistic.own") as code:
        theta, takes_alpha = ask(code.solver, problem, alpha)
        if not (np.abs(theta) < LARGEST).all():
            raise UserError(
                f"the weights are not finite for alpha = {alpha:g}. Lower the step, or guard exp and log.",
                f"alpha = {alpha:g} 时得到的系数不是有限数。请减小学习率，或防止 exp 和 log 溢出。",
            )
        # A weak penalty hides every slip, so ask again where the answers lie well apart.
        probe = float(f"{max(len(problem.X) * np.median(problem.deviations) ** 2 / 100, 3 * alpha, 3):.1g}")
        probed = ask(code.solver, problem, probe)[0] if takes_alpha else theta
    if np.array_equal(theta, probed) and not (takes_alpha and alpha):
        matches, at = match_unpenalised(problem, theta, free), 0.0
    elif np.array_equal(theta, probed):
        matches, at = "no_penalty", probe
    else:
        matches, at = diagnose(course, theta, probed, probe)
    return theta, OwnCode(code.file, code.name, code.library, matches, at, takes_alpha), code.files


def match_unpenalised(problem: Problem, theta: np.ndarray, free: np.ndarray | None) -> str:
    if free is None:
        return "no_minimum"
    is_unique = problem.has_independent_columns()
    gaps = {"agrees": theta, "classes_swapped": -theta}
    near = (
        kind for kind, fit in gaps.items() if problem.gap(fit, free, is_unique).judged <= rules.OWN_AGREEMENT
    )
    return next(near, "nothing")


def diagnose(course: Course, theta: np.ndarray, probed: np.ndarray, probe: float) -> tuple[str, float]:
    """What the code computes, and the alpha at which that shows."""
    problem = course.problem
    is_right = problem.gap(theta, course.newton.theta, course.is_unique).judged <= rules.OWN_AGREEMENT
    found = match(problem, probed, probe)
    if found == "agrees":
        if course.has_minimum:
            return "agrees" if is_right else "stopped_early", course.alpha if is_right else probe
        return found, probe
    if found == "nothing" and course.has_minimum:  # its step may be too long for the stronger penalty
        return "agrees" if is_right else match(problem, theta, course.alpha), course.alpha
    return found, probe


def match(problem: Problem, theta: np.ndarray, alpha: float) -> str:
    if not alpha or not (np.abs(theta) < LARGEST).all():
        return "nothing"
    closest, least = "nothing", rules.OWN_AGREEMENT
    for kind, fit in candidates(problem, alpha):
        if (gap := problem.gap(theta, fit).judged) < least * 0.99:
            closest, least = kind, gap
        if least < rules.AGREEMENT / 100:
            break
    return closest


def candidates(problem: Problem, alpha: float) -> Iterator[tuple[str, np.ndarray]]:
    X, Y, rows = problem.X, problem.Y, len(problem.X)
    right = fit_newton(X, Y, alpha).theta
    yield "agrees", right
    yield "classes_swapped", -right
    # Behind a column of zeros, the ones are a feature like any other.
    zeros = np.zeros((rows, 1))
    yield "intercept_penalised", fit_newton(np.hstack([zeros, X]), Y, alpha).theta[1:]
    yield "no_intercept", fit_newton(np.hstack([zeros, X[:, 1:]]), Y, alpha).theta
    strengths = {
        "alpha_scaled_by_n": [alpha * rows, 2 * alpha * rows, alpha / rows],
        "factor_of_two": [2 * alpha, alpha / 2],
        "alpha_as_c": [1 / alpha],
    }
    for kind, alphas in strengths.items():
        yield from ((kind, fit_newton(X, Y, other).theta) for other in alphas)
    if Y.shape[1] > 1:
        each = np.hstack([fit_newton(X, column[:, None], alpha).theta for column in Y.T])
        yield "one_vs_rest", centred(each)


def centred(theta: np.ndarray) -> np.ndarray:
    """Softmax is the same whatever is added to every class. Of two columns, only the difference counts."""
    if theta.shape[1] <= 2:
        return np.diff(theta) if theta.shape[1] == 2 else theta
    return theta - theta.mean(axis=1, keepdims=True)


def ask(solver: Callable[..., Any], problem: Problem, alpha: float) -> tuple[np.ndarray, bool]:
    """theta, and whether the code took the penalty."""
    X, y = np.array(problem.design.X, order="C"), problem.design.y.astype(int)
    if inspect.isclass(solver):
        model, _, takes_alpha = train_class(solver, X, y, alpha, "predict_proba")
        return centred(read_off(model, problem)), takes_alpha
    takes_alpha = wants_alpha(list(inspect.signature(solver).parameters.values()), alpha)
    answer = solver(X, y, alpha) if takes_alpha else solver(X, y)
    readings = [unpack(answer, X.shape[1], problem.Y.shape[1])]
    if X.shape[1] == readings[0].shape[1]:  # square weights may lie either way round
        readings.append(np.vstack([readings[0][0], readings[0][1:].T]))
    best = min(map(centred, readings), key=lambda theta: objective(problem.X, problem.Y, theta, 0)[0])
    return best, takes_alpha


def unpack(answer: Any, features: int, columns: int) -> np.ndarray:
    try:
        weights, intercept, *_ = answer if isinstance(answer, tuple | list) else ()
        weights, intercept = np.asarray(weights, dtype=float), np.asarray(intercept, dtype=float).ravel()
        if len(intercept) in (columns, max(columns, 2)):
            by_feature = weights if weights.shape == (features, len(intercept)) else weights.T
            return np.vstack([intercept, by_feature.reshape(features, len(intercept))])
    except (TypeError, ValueError):
        pass
    shape = f"({features},)" if columns == 1 else f"({features}, {columns})"
    raise UserError(
        f"the function must return (weights, intercept): weights of shape {shape}, and "
        f"{'a number' if columns == 1 else 'an intercept for each class'}.",
        f"函数须返回 (weights, intercept)：形状为 {shape} 的系数和 {columns} 个截距。",
    )


def read_off(model: Any, problem: Problem) -> np.ndarray:
    """The weights from the probabilities near the mean row, whatever the class calls them inside."""
    steps, means = PROBE_STEP * np.where(problem.deviations > 0, problem.deviations, 1), problem.means[1:]
    rows = means + np.vstack([0 * steps, np.diag(steps)])
    chances = np.asarray(model.predict_proba(rows), dtype=float).reshape(len(rows), -1)
    chances = np.hstack([1 - chances, chances]) if chances.shape[1] == 1 else chances
    if chances.shape[1] != len(problem.labels):
        raise UserError(
            f"predict_proba must give a column for each of the {len(problem.labels)} classes.",
            f"predict_proba 须为 {len(problem.labels)} 个类别各返回一列概率。",
        )
    logs = np.log(np.maximum(chances, 1e-300))
    weights = (logs[1:] - logs[0]) / steps[:, None]
    return np.vstack([logs[0] - means @ weights, weights])
