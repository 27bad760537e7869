"""The lab from the cleaned table to the scores. Copied into the hand-in script."""

from typing import Any

import numpy as np
from sklearn.linear_model import Ridge

from reportgen.dataset.preparing import Recipe, prepare
from reportgen.labs.common.handin_table import printable, read_parts
from reportgen.labs.regression.selection import choose, cross_validate, errors_by_alpha, score
from reportgen.labs.regression.sheets.iterating import iterative_fits
from reportgen.labs.regression.solvers import augmented, closed_form
from reportgen.labs.regression.spectrum import centre, decompose, least_squares


def show(name: str, y: np.ndarray, predicted: np.ndarray) -> None:
    mse, rmse, mae, r2 = score(y, predicted)
    shown_r2 = "undefined" if r2 is None else f"{r2:.6f}"
    print(f"  {name:<18} MSE {mse:<#14.8g} RMSE {rmse:<#14.8g} MAE {mae:<#14.8g} R2 {shown_r2}")


def main(protocol: dict[str, Any]) -> None:
    train, validation, test = read_parts(protocol)
    recipe = Recipe(**protocol["recipe"])
    alpha = protocol["alpha"]
    grid, intercept = np.array(protocol["grid"]), recipe.intercept
    if alpha is None and len(validation.y):
        X, X_check, *_ = prepare(train, validation, recipe)
        means, y_mean = centre(X, train.y, intercept)
        spectrum = decompose(X - means, train.y - y_mean)
        alpha = grid[errors_by_alpha(spectrum, X_check - means, validation.y - y_mean, grid).argmin()]
    elif alpha is None:
        alpha = grid[
            choose(grid, cross_validate(train, recipe, grid, protocol["folds"])[1], protocol["rule"])
        ]
    print(f"{len(train.y)} training rows, {len(test.y)} test rows, alpha = {alpha:.6g}")

    X, X_test, offset, scale, _ = prepare(train, test, recipe)
    library = Ridge(alpha, fit_intercept=intercept).fit(X, train.y)
    fits = {
        "least squares": least_squares(X, train.y, intercept),
        "closed form": closed_form(X, train.y, alpha, intercept),
        "augmented": augmented(X, train.y, alpha, intercept),
        **iterative_fits(X, train.y, alpha, protocol),
        "scikit-learn": (library.coef_, library.intercept_),
    }
    for title, features, y in (("Training rows", X, train.y), ("Test rows", X_test, test.y)):
        if len(y):
            print(title)
            for name, (w, b) in fits.items():
                show(name, y, features @ w + b)

    w, b = fits["closed form"]
    print(f"Ridge coefficients in the data's units\n  {b - (w / scale) @ offset:>14.6g}  intercept")
    for name, coefficient in zip(protocol["features"], w / scale, strict=True):
        print(f"  {coefficient:>14.6g}  {printable(name)}")
