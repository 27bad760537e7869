"""Gradient descent. Copied into the hand-in script."""

from collections.abc import Iterator

import numpy as np

from reportgen.labs.common.batching import batches
from reportgen.labs.logistic.model import linear, probabilities

DESCENT_TOLERANCE = 1e-7
HUGE = 1e30  # a diverging run ends here, before it overflows


def gradient_descent(
    X: np.ndarray,
    Y: np.ndarray,
    alpha: float,
    rate: float,
    steps: int,
    tolerance: float = 0.0,
    batch: int | None = None,
    seed: int = 0,
    momentum: bool = False,
) -> Iterator[np.ndarray]:
    """Descend from zero, and give theta after each step."""
    theta = ahead = np.zeros((X.shape[1], Y.shape[1]))
    small_enough, streak = None, 0
    for rows in batches(len(X), batch, steps, seed):
        errors = probabilities(linear(X[rows], ahead)) - Y[rows]
        gradient = X[rows].T @ errors / len(errors)
        gradient[1:] += alpha / len(X) * ahead[1:]
        previous, theta = theta, (ahead - rate * gradient).clip(-HUGE, HUGE)
        # Nesterov's momentum, which starts afresh whenever it points uphill.
        streak = streak + 1 if momentum and np.vdot(gradient, theta - previous) < 0 else 0
        ahead = theta + streak / (streak + 3) * (theta - previous)
        yield theta
        size = np.linalg.norm(gradient)
        small_enough = small_enough or tolerance * size
        if size < small_enough or np.abs(theta).max() == HUGE:
            return
