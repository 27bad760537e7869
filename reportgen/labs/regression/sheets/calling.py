"""Calls a student's function or class in whichever of the usual ways it was written."""

import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.arguments import train_class, wants_alpha
from reportgen.labs.regression.spectrum import Fit

HISTORY_NAMES = re.compile("(?i)loss|cost|history")
LARGEST = 1e100


class Answer(NamedTuple):
    fit: Fit
    losses: np.ndarray  # empty unless it kept them
    took_alpha: bool


def ask(
    solver: Callable[..., Any], X: np.ndarray, y: np.ndarray, alpha: float | None, has_intercept: bool
) -> Answer:
    """With no `alpha`, the lab has no penalty: code that plainly takes one is given zero."""
    given = solver, X.copy(), y.copy(), alpha
    answer = ask_class(*given) if inspect.isclass(solver) else ask_function(*given, has_intercept)
    if not (np.abs(np.r_[answer.fit]) < LARGEST).all():
        english, chinese = (f" for alpha = {alpha:g}", f"alpha = {alpha:g} 时") if alpha else ("", "")
        raise UserError(
            f"the weights are not finite{english}. If it is gradient descent, lower its step.",
            f"{chinese}得到的系数不是有限数。若使用梯度下降，请减小学习率。",
        )
    return answer


def ask_function(
    solver: Callable[..., Any], X: np.ndarray, y: np.ndarray, alpha: float | None, has_intercept: bool
) -> Answer:
    takes_alpha = wants_alpha(list(inspect.signature(solver).parameters.values()), alpha)
    answer = solver(X, y, alpha or 0.0) if takes_alpha else solver(X, y)
    if isinstance(answer, np.ndarray) and answer.size == X.shape[1] and not has_intercept:
        answer = answer, 0.0
    try:
        weights, intercept, *rest = answer if isinstance(answer, tuple | list) else ()
        fit = np.asarray(weights, dtype=float).reshape(X.shape[1]), np.asarray(intercept, dtype=float).item()
    except (TypeError, ValueError):
        parts = answer if isinstance(answer, tuple) else [answer]
        given = ", ".join(f"{type(part).__name__}{getattr(part, 'shape', '') or ''}" for part in parts)
        raise UserError(
            f"the function must return (weights, intercept): {X.shape[1]} weights and a number, not {given}.",
            f"函数须返回 (weights, intercept)：{X.shape[1]} 个系数和一个截距，实际返回的是 {given}。",
        ) from None
    return Answer(fit, history(rest), takes_alpha)


def ask_class(model_class: Any, X: np.ndarray, y: np.ndarray, alpha: float | None) -> Answer:
    """Train it, then read the weights off its predictions, whatever it calls them inside."""
    model, returned, took_alpha = train_class(model_class, X, y, alpha, "predict")
    at_origin, *at_axes = np.asarray(
        model.predict(np.eye(X.shape[1] + 1, X.shape[1], -1)), dtype=float
    ).ravel()
    kept = [value for name, value in getattr(model, "__dict__", {}).items() if HISTORY_NAMES.search(name)]
    losses = history([*kept, returned] if isinstance(returned, list) else kept)
    return Answer((np.array(at_axes) - at_origin, at_origin), losses, took_alpha)


def history(candidates: list[Any]) -> np.ndarray:
    """The first that is a run of numbers, up to where it overflowed."""
    for candidate in candidates:
        try:
            losses = np.asarray(candidate, dtype=float).squeeze()
        except (TypeError, ValueError):
            continue
        if losses.ndim == 1:
            losses = losses[np.logical_and.accumulate(np.abs(losses) < LARGEST)]
            return losses if len(losses) > 1 else np.empty(0)
    return np.empty(0)
