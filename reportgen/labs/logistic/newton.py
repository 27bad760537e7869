"""Newton's method. Copied into the hand-in script."""

from typing import NamedTuple

import numpy as np

from reportgen.labs.logistic.model import linear, objective, with_ones

NEWTON_TOLERANCE = 1e-10
MOST_NEWTON_STEPS = 100
MOST_DIRECT = 700  # unknowns; beyond them the Hessian is not formed


class Solution(NamedTuple):
    theta: np.ndarray
    losses: list[float]  # before each step, and after the last
    step: np.ndarray  # the last one


def newton(
    X: np.ndarray,
    Y: np.ndarray,
    alpha: float,
    start: np.ndarray | None = None,
    tolerance: float = NEWTON_TOLERANCE,
    most_direct: int = MOST_DIRECT,
) -> Solution:
    """Step by the inverse Hessian times the gradient until the loss stops falling."""
    theta = np.zeros((X.shape[1], Y.shape[1])) if start is None else start
    solve = direct_step if theta.size <= most_direct else iterative_step
    strength = alpha / len(X)
    loss, gradient, P = objective(X, Y, theta, strength)
    losses = [loss]
    for _ in range(MOST_NEWTON_STEPS):
        step = solve(X, P, gradient, strength)
        promised = np.vdot(gradient, step)  # twice the fall that the step should bring
        for length in 0.5 ** np.arange(40):  # halve a step that overshoots
            loss, gradient, P = objective(X, Y, theta - length * step, strength)
            if loss <= losses[-1] + 1e-13:
                break
        theta = theta - length * step
        losses.append(loss)
        if promised <= tolerance:
            break
    return Solution(theta, losses, step)


def hessian(X: np.ndarray, P: np.ndarray, strength: float) -> np.ndarray:
    """Of the penalised mean log loss, with the unknowns in the order of theta.T.ravel()."""
    columns, classes = X.shape[1], P.shape[1]
    factors = np.sqrt(P * (1 - P)) if classes == 1 else P
    H = np.zeros((classes * columns, classes * columns))
    for first in range(0, len(X), 2048):  # a block of rows at a time, to save memory
        rows = slice(first, first + 2048)
        weighted = (factors[rows].T[:, None] * X[rows].T).reshape(len(H), -1)
        H += weighted @ weighted.T
    if classes > 1:  # off the diagonal a block has weights -p_k p_l, and each row of blocks sums to zero
        blocks, each = H.reshape(classes, columns, classes, columns), np.arange(classes)
        blocks[each, :, each] = 0
        blocks[each, :, each] = -blocks.sum(axis=2)
        H = -H
    H.flat[:: len(H) + 1] += len(X) * strength * (np.arange(len(H)) % columns > 0)
    return H / len(X)


def direct_step(X: np.ndarray, P: np.ndarray, gradient: np.ndarray, strength: float) -> np.ndarray:
    H, classes = hessian(X, P, strength), P.shape[1]
    if classes > 1:  # adding one vector to every class changes nothing, so hold their sum at zero
        H += np.tile(np.diag(H.diagonal().reshape(classes, -1).mean(axis=0) / classes), (classes, classes))
    # A unit diagonal undoes unlike scales, and a hair more keeps dependent columns solvable.
    scale = np.sqrt(H.diagonal()) + (H.diagonal() == 0)
    H /= scale * scale[:, None]
    H.flat[:: len(H) + 1] = 1 + 1e-13
    return (np.linalg.solve(H, gradient.T.ravel() / scale) / scale).reshape(classes, -1).T


def iterative_step(X: np.ndarray, P: np.ndarray, gradient: np.ndarray, strength: float) -> np.ndarray:
    """By conjugate gradients, which need only products with the Hessian."""
    is_softmax, penalty = P.shape[1] > 1, strength * (np.arange(X.shape[1]) > 0)[:, None]
    diagonal = (X * X).T @ (P * (1 - P)) / len(X) + penalty
    diagonal[diagonal == 0] = 1
    step, residual, direction = np.zeros_like(gradient), gradient.copy(), np.zeros_like(gradient)
    sizes = [np.inf]
    for _ in range(200):
        if is_softmax:
            residual -= residual.mean(axis=1, keepdims=True)
        scaled = residual / diagonal
        sizes.append(float(np.vdot(residual, scaled)))
        if sizes[-1] <= 1e-3 * sizes[1]:
            break
        if is_softmax:
            scaled -= scaled.mean(axis=1, keepdims=True)
        direction = scaled + sizes[-1] / sizes[-2] * direction
        change = P * linear(X, direction)
        change -= P * change.sum(axis=1, keepdims=True)
        product = X.T @ change / len(X) + penalty * direction
        if (curvature := np.vdot(direction, product)) <= 0:
            break
        step += sizes[-1] / curvature * direction
        residual -= sizes[-1] / curvature * product
    return step


def principal_axes(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """X on its principal axes, and the matrix that takes a theta back.

    A rotation changes neither the loss nor the penalty. It leaves no more columns than rows, and
    uncorrelated ones, which suit conjugate gradients.
    """
    features = X[:, 1:]
    is_wide = features.shape[1] > len(X)
    _, sizes, axes = np.linalg.svd(features if is_wide else features.T @ features, full_matrices=False)
    axes = axes[sizes > 1e-14 * sizes[0]].T
    back = np.zeros((X.shape[1], axes.shape[1] + 1))
    back[0, 0], back[1:, 1:] = 1, axes
    rotated = with_ones(features @ axes)
    rotated[:, 0] = X[:, 0]
    return rotated, back


def fit_newton(X: np.ndarray, Y: np.ndarray, alpha: float) -> Solution:
    if X.shape[1] <= len(X) and X.shape[1] * Y.shape[1] <= MOST_DIRECT:
        return newton(X, Y, alpha)
    rotated, back = principal_axes(X)
    theta, losses, step = newton(rotated, Y, alpha)
    return Solution(back @ theta, losses, back @ step)
