"""Descent as course sheets set it, and conjugate gradient. Copied into the hand-in script."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy import ndarray

from reportgen.labs.common.batching import batches
from reportgen.labs.regression.sheets.descent import gradient_descent
from reportgen.labs.regression.spectrum import Fit, centre


def batch_descent(
    A: ndarray, y: ndarray, penalty: ndarray, rate: float, steps: int, batch: int, seed: int
) -> Iterator[ndarray]:
    """Theta after each step from zero, on half the mean squared error."""
    theta = np.zeros(A.shape[1])
    for rows in batches(len(y), batch, steps, seed):
        errors = A[rows] @ theta - y[rows]
        gradient = errors @ A[rows] / len(errors) + penalty * theta
        theta = theta - rate * gradient
        yield theta


def with_ones(X: ndarray, intercept: bool) -> ndarray:
    """The matrix that theta multiplies. With no intercept its first column is zero, and so is theta[0]."""
    return np.column_stack([np.full(len(X), float(intercept)), X])


def mean_penalty(X: ndarray, alpha: float) -> ndarray:
    """Beside a mean loss alpha is divided by the row count. The intercept has none."""
    return np.r_[0.0, np.full(X.shape[1], alpha / len(X))]


# Few lines, as the report prints it.
# fmt: off
def conjugate_gradient(
    X: ndarray, y: ndarray, alpha: float, steps: int, tolerance: float,
    intercept: bool = True,
) -> tuple[Fit, list[float], str]:
    """From w = 0. Gives the fit, the losses and the outcome."""
    means, y_mean = centre(X, y, intercept)
    Z, centred = X - means, y - y_mean
    gram = Z.T @ Z if X.shape[1] <= len(X) else None
    residual = direction = Z.T @ centred
    w, losses = np.zeros(X.shape[1]), [centred @ centred]
    small_enough = tolerance**2 * (residual @ residual)
    while (size := residual @ residual) > small_enough:
        bent = Z.T @ (Z @ direction) if gram is None else gram @ direction
        bent += alpha * direction
        if len(losses) > steps or direction @ bent <= 0:
            return (w, y_mean - means @ w), losses, "unfinished"
        length = size / (direction @ bent)  # the best along this line
        w, residual = w + length * direction, residual - length * bent
        direction = residual + residual @ residual / size * direction
        losses.append(losses[-1] - length * size)
    return (w, y_mean - means @ w), losses, "converged"


def iterative_fits(X: ndarray, y: ndarray, alpha: float, protocol: dict[str, Any]) -> dict[str, Fit]:
    """The report's runs, by their titles. One that overflowed has no fit to give."""
    fits, intercept = {}, protocol["recipe"]["intercept"]
    if settings := protocol["descent"]:
        fits["gradient descent"] = gradient_descent(X, y, alpha, **settings, intercept=intercept)[0]
    if settings := protocol["prescribed"]:
        thetas = batch_descent(with_ones(X, intercept), y, mean_penalty(X, alpha), **settings)
        (theta,) = deque(thetas, maxlen=1)
        fits["gradient descent"] = theta[1:], theta[0]
    if settings := protocol["conjugate"]:
        fits["conjugate gradient"] = conjugate_gradient(X, y, alpha, **settings, intercept=intercept)[0]
    return fits
