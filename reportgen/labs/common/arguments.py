"""Hands the penalty to a student's function or class, whatever it is called there."""

import inspect
import re
from typing import Any

import numpy as np

from reportgen.errors import UserError

# Most telling first: beside one of the others, `alpha` is usually the learning rate.
PENALTY_NAMES = "(?i)^(la?mb?d?a?_?|l2.*)$|lambda|penal|^reg", "^alpha$", "^k$"
DESCENT_NAMES = re.compile("(?i)^(lr|eta)$|rate|step|iter|epoch|^tol|batch")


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


def train_class(
    model_class: Any, X: np.ndarray, y: np.ndarray, alpha: float | None, needed: str
) -> tuple[Any, Any, bool]:
    """The model, what its training returned, and whether it took the penalty. It must have `needed`."""
    method = next((name for name in ("fit", "train") if hasattr(model_class, name)), None)
    if method is None or not hasattr(model_class, needed):
        raise UserError(
            f"the class needs fit (or train) and {needed}.", f"该类须有 fit（或 train）和 {needed} 方法。"
        )
    built_with = list(inspect.signature(model_class).parameters.values())
    trained_with = list(inspect.signature(getattr(model_class, method)).parameters.values())[3:]
    penalty = penalty_argument(built_with + trained_with, alpha)
    in_constructor = penalty.keys() <= {parameter.name for parameter in built_with}
    model = model_class(**(penalty if in_constructor else {}))
    returned = getattr(model, method)(X, y, **({} if in_constructor else penalty))
    return model, returned, bool(penalty)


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
