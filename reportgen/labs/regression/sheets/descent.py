"""Gradient descent. Copied into the hand-in script."""

import numpy as np
from numpy import ndarray

from reportgen.labs.regression.spectrum import Fit, centre


# Few lines, as the report prints it.
# fmt: off
def gradient_descent(
    X: ndarray, y: ndarray, alpha: float, rate: float, steps: int,
    tolerance: float, momentum: float = 0.0, intercept: bool = True,
) -> tuple[Fit, list[float], str]:
    """Descend from w = 0. Gives the fit, the losses and the outcome."""
    means, y_mean = centre(X, y, intercept)
    Z, centred = X - means, y - y_mean
    gram = Z.T @ Z if X.shape[1] <= len(X) else None
    target, start = Z.T @ centred, centred @ centred
    w, move = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    losses, outcome = [], "unfinished"
    for step in range(steps + 1):
        fitted = Z.T @ (Z @ w) if gram is None else gram @ w
        slope = fitted + alpha * w - target  # half of the gradient
        losses.append(start + w @ (slope - target))
        if slope @ slope <= tolerance**2 * (target @ target):
            outcome = "converged"
        elif losses[-1] > 1000 * start:
            outcome = "diverged"
        if outcome != "unfinished" or step == steps:
            break
        move = momentum * move - 2 * rate * slope
        w = w + move
    return (w, y_mean - means @ w), losses, outcome
