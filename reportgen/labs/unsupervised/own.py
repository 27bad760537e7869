"""Calls a student's k-means or PCA, and gathers whatever arrays it gives."""

import contextlib
import inspect
import random
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from reportgen.errors import UserError

COUNT_NAME = re.compile(r"(?i)^k$|clusters?$|components?$|dims?$")
METHODS = ("fit", "fit_transform", "fit_predict", "train")


def arrays_from(solver: Callable[..., Any], X: np.ndarray, k: int, seed: int) -> list[np.ndarray]:
    """Those that `solver(X, k)` returns. A class is fitted, and its attributes count too."""
    with seeded(seed):
        answer = fit_class(solver, X.copy(), k) if inspect.isclass(solver) else solver(X.copy(), k)
    return list(arrays_in(answer))


@contextlib.contextmanager
def seeded(seed: int) -> Iterator[None]:
    """So that the report repeats, while a caller's own random numbers go on undisturbed."""
    states = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def fit_class(model_class: type, X: np.ndarray, k: int) -> tuple[Any, Any]:
    method = next((name for name in METHODS if hasattr(model_class, name)), None)
    if method is None:
        raise UserError("the class needs a method fit(X).", "该类须有 fit(X) 方法。")
    parameters = list(inspect.signature(model_class).parameters)
    if not parameters:
        model = model_class()
        return getattr(model, method)(X, k), model
    model = model_class(**{next(filter(COUNT_NAME.search, parameters), parameters[0]): k})
    return getattr(model, method)(X), model


def arrays_in(answer: Any, depth: int = 0) -> Iterator[np.ndarray]:
    if isinstance(answer, dict):
        answer = list(answer.values())
    try:
        array = np.asarray(answer, dtype=complex).real  # np.linalg.eig may give complex numbers
    except (TypeError, ValueError):
        array = None
    if array is not None and array.ndim in (1, 2):
        yield array
    elif depth < 3:
        for part in answer if isinstance(answer, tuple | list) else getattr(answer, "__dict__", {}).values():
            yield from arrays_in(part, depth + 1)


def shaped(arrays: list[np.ndarray], rows: int, columns: int) -> list[np.ndarray]:
    """Those of this shape, turned if need be. With one row or one column, a flat array will do."""
    grids = [np.atleast_2d(array) for array in arrays]
    turned = [grid if len(grid) == rows else grid.T for grid in grids]
    return [grid for grid in turned if grid.shape == (rows, columns)]


def wrong_shape(arrays: list[np.ndarray], english: str, chinese: str) -> UserError:
    given = ", ".join(str(array.shape) for array in arrays[:6])
    return UserError(
        f"it must give {english}, but gave {f'the shapes {given}' if given else 'no array'}.",
        f"须给出{chinese}，实际{f'得到的数组形状为 {given}' if given else '没有给出数组'}。",
    )
