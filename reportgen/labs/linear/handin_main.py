"""The lab from the cleaned table to the scores and the tests. Copied into the hand-in script."""

from typing import Any

import numpy as np

from reportgen.dataset.preparing import Prepared, Recipe, prepare
from reportgen.labs.common.handin_table import printable, read_parts
from reportgen.labs.linear.estimating import Estimate, cooks_distance, mean_errors, standard_errors
from reportgen.labs.linear.reference import f_tail, fit_library, two_sided_p
from reportgen.labs.linear.selecting import independent_columns, stepwise
from reportgen.labs.linear.solvers import normal_equations
from reportgen.labs.regression.sheets.iterating import iterative_fits
from reportgen.labs.regression.spectrum import centre, compress, least_squares


def show_tests(estimate: Estimate, prepared: Prepared, values: np.ndarray, names: list[str]) -> None:
    zero = -prepared.offset / prepared.scale
    errors = np.r_[mean_errors(estimate, zero[None]), standard_errors(estimate) / prepared.scale]
    for name, value, error in list(zip(names, values, errors, strict=True))[not estimate.intercept :]:
        p = two_sided_p(value / error, estimate.freedom)
        print(f"  {value:>14.6g}  se {error:<12.6g} t {value / error:<10.4g} p {p:<10.3g} {name}")
    f = estimate.explained / estimate.rank / estimate.variance
    adjusted = 1 - estimate.variance * (estimate.rows - estimate.intercept) / (
        estimate.explained + estimate.rss
    )
    print(f"F = {f:.6g} on {estimate.rank} and {estimate.freedom} degrees of freedom", end=", ")
    print(f"p = {f_tail(f, estimate.rank, estimate.freedom):.3g}, adjusted R2 = {adjusted:.6f}")


def main(protocol: dict[str, Any]) -> None:
    train, _, test = read_parts(protocol)
    recipe = Recipe(**protocol["recipe"])
    prepared = prepare(train, test, recipe)
    X, y, intercept = prepared.X, train.y, recipe.intercept
    fits = {
        "least squares": least_squares(X, y, intercept),
        "normal equations": normal_equations(X, y, intercept),
        **iterative_fits(X, y, 0.0, protocol),
        "scikit-learn": fit_library(X, y, intercept)[:2],
    }
    for title, features, actual in (("training", X, y), ("test", prepared.X_held_out, test.y)):
        if len(actual):
            print(f"{len(actual)} {title} rows")
            for name, (w, b) in fits.items():
                mse = np.mean((features @ w + b - actual) ** 2)
                r2 = f"{1 - mse / actual.var():.6f}" if np.ptp(actual) else "undefined"
                print(f"  {name:<19} MSE {mse:<#14.8g} R2 {r2}")

    w, b = fits["least squares"]
    values = np.r_[b - (w / prepared.scale) @ prepared.offset, w / prepared.scale]
    names = ["intercept", *map(printable, protocol["features"])]
    print("Coefficients in the data's units")
    if not protocol["inference"]:
        print(*(f"  {value:>14.6g}  {name}" for name, value in zip(names, values, strict=True)), sep="\n")
        return
    means, y_mean = centre(X, y, intercept)
    R, r = compress(X - means, y - y_mean)
    estimate = Estimate(R, r, means, len(y), intercept)
    show_tests(estimate, prepared, values, names)
    _, distances = cooks_distance(estimate, y - X @ w - b, estimate.leverage(X))
    print(f"Largest Cook's distance {np.nanmax(distances):.6g}")
    if protocol["groups"]:
        offered = np.flatnonzero(independent_columns(R))
        kept, moves = stepwise(R[:, offered], r, np.array(protocol["groups"])[offered], len(y), intercept)
        chosen = ", ".join(names[place + 1] for place in offered[kept]) or "no feature"
        print(f"Stepwise selection takes the AIC from {moves[0][4]:.6g} to {moves[-1][4]:.6g}, with {chosen}")
