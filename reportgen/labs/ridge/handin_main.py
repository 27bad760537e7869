"""The lab from the cleaned table to the scores. Copied into the hand-in script."""

from typing import Any

import numpy as np
from sklearn.linear_model import Ridge

from reportgen.dataset.preparing import Recipe, prepare
from reportgen.labs.common.handin_table import printable, read_parts
from reportgen.labs.regression.leave_one_out import leave_one_out
from reportgen.labs.regression.selection import choose, cross_validate, score
from reportgen.labs.regression.sheets.descent import gradient_descent
from reportgen.labs.regression.solvers import augmented, closed_form
from reportgen.labs.regression.spectrum import least_squares


def show(name: str, y: np.ndarray, predicted: np.ndarray) -> None:
    mse, rmse, mae, r2 = score(y, predicted)
    shown_r2 = "undefined" if r2 is None else f"{r2:.6f}"
    print(f"  {name:<17} MSE {mse:<#14.8g} RMSE {rmse:<#14.8g} MAE {mae:<#14.8g} R2 {shown_r2}")


def main(protocol: dict[str, Any]) -> None:
    train, _, test = read_parts(protocol)
    recipe = Recipe(**protocol["recipe"])
    alpha = protocol["alpha"]
    if alpha is None:
        grid = np.array(protocol["grid"])
        _, validation = cross_validate(train, recipe, grid, protocol["folds"])
        alpha = grid[choose(grid, validation, protocol["rule"])]
    print(f"{len(train.y)} training rows, {len(test.y)} test rows, alpha = {alpha:.6g}")

    X, X_test, offset, scale, _ = prepare(train, test, recipe)
    library = Ridge(alpha).fit(X, train.y)
    fits = {
        "least squares": least_squares(X, train.y),
        "closed form": closed_form(X, train.y, alpha),
        "augmented": augmented(X, train.y, alpha),
        "gradient descent": gradient_descent(X, train.y, alpha, **protocol["descent"])[0],
        "scikit-learn": (library.coef_, library.intercept_),
    }
    for title, features, y in (("Training rows", X, train.y), ("Test rows", X_test, test.y)):
        if len(y):
            print(title)
            for name, (w, b) in fits.items():
                show(name, y, features @ w + b)
    if protocol["leave_one_out"]:
        print("Each row left out in turn")
        y, predictions = leave_one_out(train, test, recipe, alpha)
        for name, predicted in zip(("ridge", "least squares", "mean"), predictions, strict=True):
            show(name, y, predicted)

    w, b = fits["closed form"]
    print(f"Ridge coefficients in the data's units\n  {b - (w / scale) @ offset:>14.6g}  intercept")
    for name, coefficient in zip(protocol["features"], w / scale, strict=True):
        print(f"  {coefficient:>14.6g}  {printable(name)}")
