"""Gradient descent. Copied into the hand-in script."""

from collections.abc import Iterator
from itertools import islice, repeat

import numpy as np

from reportgen.labs.logistic.model import objective

DESCENT_TOLERANCE = 1e-8


def batches(rows: int, size: int | None, seed: int) -> Iterator[np.ndarray | slice]:
    """The rows of each step: all of them, or `size` at a time in a fresh order every epoch."""
    if not size:
        yield from repeat(slice(None))
    random = np.random.RandomState(seed)
    while size:
        order = random.permutation(rows)
        yield from (order[first : first + size] for first in range(0, rows, size))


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
    for rows in islice(batches(len(X), batch, seed), steps):
        _, gradient, _ = objective(X[rows], Y[rows], ahead, alpha / len(X))
        previous, theta = theta, ahead - rate * gradient
        # Nesterov's momentum, which starts afresh whenever it points uphill.
        streak = streak + 1 if momentum and np.vdot(gradient, theta - previous) < 0 else 0
        ahead = theta + streak / (streak + 3) * (theta - previous)
        yield theta
        size = np.linalg.norm(gradient)
        small_enough = small_enough or tolerance * size
        if size < small_enough or np.abs(theta).max() > 1e30:
            return
