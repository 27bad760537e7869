"""The lab from the cleaned table to the scores. Copied into the hand-in script."""

from collections import deque
from typing import Any

import numpy as np

from reportgen.dataset.preparing import Recipe, prepare
from reportgen.dataset.splitting import three_parts
from reportgen.labs.common.handin_table import printable, read_table
from reportgen.labs.logistic.descent import gradient_descent
from reportgen.labs.logistic.model import class_shares, indicators, log_probabilities, with_ones
from reportgen.labs.logistic.newton import fit_newton
from reportgen.labs.logistic.reference import fit_library
from reportgen.labs.logistic.scoring import confusion, score
from reportgen.labs.logistic.selection import choose_alpha, first_of_each_class
from reportgen.labs.logistic.stratifying import split_classes


def show(name: str, y: np.ndarray, logs: np.ndarray) -> None:
    scores = score(y, logs)
    keys = [key for key in ("accuracy", "precision", "recall", "f1", "auc") if scores[key] is not None]
    print(
        f"  {name:<17}", *(f"{key} {scores[key]:.4f} " for key in keys), f"log loss {scores['log_loss']:.6f}"
    )


def main(protocol: dict[str, Any]) -> None:
    rows, marks = read_table(protocol)
    split = protocol["test_size"], protocol["validation_size"], protocol["seed"], marks
    places = three_parts(len(rows.y), *split, lambda _, *given: split_classes(rows.y, *given))
    if protocol["first_is_positive"]:
        rows = rows._replace(y=1 - rows.y)
    train, _, test = map(rows.take, places)
    recipe, alpha, labels = Recipe(**protocol["recipe"]), protocol["alpha"], protocol["classes"]
    if alpha is None:
        sample = train.take(first_of_each_class(train.y, protocol["sample"]))
        alpha = choose_alpha(
            sample,
            recipe,
        )
    print(f"{len(train.y)} training rows, {len(test.y)} test rows, alpha = {alpha:.6g}")
    print(printable(f"Classes: {', '.join(labels)}"))

    features, test_features, offset, scale, _ = prepare(train, test, recipe)
    X, Y = with_ones(features), indicators(train.y, len(labels))
    theta = fit_newton(X, Y, alpha).theta
    fits = {
        "Newton's method": theta,
        "gradient descent": deque(gradient_descent(X, Y, alpha, **protocol["descent"]), maxlen=1)[0],
        "scikit-learn": fit_library(features, train.y, alpha)[0],
        "commonest class": class_shares(Y, X.shape[1]),
    }
    for title, part, y in (("Training rows", X, train.y), ("Test rows", with_ones(test_features), test.y)):
        if len(y):
            print(title)
            for name, fit in fits.items():
                show(name, y, log_probabilities(part, fit))
            print("  Confusion matrix, with a row for each true class")
            print(confusion(y, log_probabilities(part, theta).argmax(axis=1), len(labels)))

    print("Coefficients in the data's units")
    weights = theta[1:] / scale[:, None]
    for name, row in zip(
        ["intercept", *protocol["features"]], [theta[0] - offset @ weights, *weights], strict=True
    ):
        print(*(f"{value:>14.6g}" for value in row), f" {printable(name)}")
