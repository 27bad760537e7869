"""Calls a student's function or class in whichever of the usual ways it was written."""

import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.regression.spectrum import Fit

# Most telling first: beside one of the others, `alpha` is usually the learning rate.
PENALTY_NAMES = "(?i)^(la?mb?d?a?_?|l2.*)$|lambda|penal|^reg", "^alpha$", "^k$"
DESCENT_NAMES = re.compile("(?i)^(lr|eta)$|rate|step|iter|epoch|^tol|batch")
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


def wants_alpha(parameters: list[inspect.Parameter], alpha: float | None) -> bool:
    """Whether a third argument is the penalty, and not a rate or a count of steps with its own default."""
    if len(parameters) < 3:
        return alpha is not None and any(each.kind is each.VAR_POSITIONAL for each in parameters)
    third = parameters[2]
    if third.kind is third.VAR_KEYWORD:
        return False
    if third.default is third.empty or re.search(PENALTY_NAMES[0], third.name):
        return True
    return alpha is not None and not DESCENT_NAMES.search(third.name)


def ask_class(model_class: Any, X: np.ndarray, y: np.ndarray, alpha: float | None) -> Answer:
    """Train it, then read the weights off its predictions, whatever it calls them inside."""
    method = next((name for name in ("fit", "train") if hasattr(model_class, name)), None)
    if method is None or not hasattr(model_class, "predict"):
        raise UserError(
            "the class needs fit (or train) and predict.", "该类须有 fit（或 train）和 predict 方法。"
        )
    built_with = list(inspect.signature(model_class).parameters.values())
    trained_with = list(inspect.signature(getattr(model_class, method)).parameters.values())[3:]
    penalty = penalty_argument(built_with + trained_with, alpha)
    in_constructor = penalty.keys() <= {parameter.name for parameter in built_with}
    model = model_class(**(penalty if in_constructor else {}))
    returned = getattr(model, method)(X, y, **({} if in_constructor else penalty))
    at_origin, *at_axes = np.asarray(
        model.predict(np.eye(X.shape[1] + 1, X.shape[1], -1)), dtype=float
    ).ravel()
    kept = [value for name, value in getattr(model, "__dict__", {}).items() if HISTORY_NAMES.search(name)]
    losses = history([*kept, returned] if isinstance(returned, list) else kept)
    return Answer((np.array(at_axes) - at_origin, at_origin), losses, bool(penalty))


def penalty_argument(parameters: list[inspect.Parameter], alpha: float | None) -> dict[str, float]:
    names = [parameter.name for parameter in parameters]
    known = [name for pattern in PENALTY_NAMES for name in names if re.search(pattern, name)]
    if alpha is None:
        required = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
        plain = [name for name in known if name in required or re.search(PENALTY_NAMES[0], name)]
        return dict.fromkeys(plain[:1], 0.0)
    if not known and len(names) > 1 and alpha:
        raise UserError(
            "name the penalty `alpha`, in the class's __init__ or its fit.",
            "请在类的 __init__ 或 fit 中把正则化系数命名为 alpha。",
        )
    return dict.fromkeys((known or (names if alpha else []))[:1], alpha)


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
