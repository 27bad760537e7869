"""Ridge by hand: minimise ||y - Xw - b||^2 + alpha ||w||^2. Copied into the hand-in script."""

import numpy as np
from numpy import ndarray

from reportgen.labs.regression.spectrum import Fit


def closed_form(X: ndarray, y: ndarray, alpha: float) -> Fit:
    """Centre, then w = (Z'Z + alpha I)^-1 Z'y."""
    n, p = X.shape
    means = X.mean(axis=0)
    Z, centred = X - means, y - y.mean()
    if p <= n:
        w = solve(Z.T @ Z, np.full(p, alpha), Z.T @ centred)
    else:  # the same w from an n-by-n system
        w = Z.T @ solve(Z @ Z.T, np.full(n, alpha), centred)
    return w, y.mean() - means @ w


def augmented(X: ndarray, y: ndarray, alpha: float) -> Fit:
    """Add a column of ones, and give it no penalty."""
    A = np.column_stack([np.ones(len(X)), X])
    penalty = np.r_[0.0, np.full(X.shape[1], alpha)]
    theta = solve(A.T @ A, penalty, A.T @ y)
    return theta[1:], theta[0]


def solve(gram: ndarray, penalty: ndarray, b: ndarray) -> ndarray:
    """Solve (gram + diag(penalty)) x = b."""
    gram[np.diag_indices_from(gram)] += penalty
    if penalty.any():
        return np.linalg.solve(gram, b)
    return np.linalg.lstsq(gram, b, rcond=None)[0]  # may be singular
