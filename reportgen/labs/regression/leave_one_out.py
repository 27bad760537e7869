"""Each row of a small table predicted from the others, with alpha held fixed."""

import numpy as np

from reportgen.dataset.preparing import Recipe, Rows, prepare
from reportgen.dataset.splitting import k_folds
from reportgen.labs.regression.solvers import closed_form
from reportgen.labs.regression.spectrum import least_squares


def leave_one_out(train: Rows, test: Rows, recipe: Recipe, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """Every row's target, and its prediction from all the others by ridge, least squares and the mean."""
    rows = Rows(*(np.concatenate(pair) for pair in zip(train, test, strict=True)))
    predictions = np.empty((3, len(rows.y)))
    for others, (row,) in k_folds(len(rows.y), len(rows.y)):
        X, (x,), *_ = prepare(rows.take(others), rows.take(np.array([row])), recipe)
        y = rows.y[others]
        fits = closed_form(X, y, alpha, recipe.intercept), least_squares(X, y, recipe.intercept)
        predictions[:, row] = [*(x @ w + b for w, b in fits), y.mean()]
    return rows.y, predictions
