"""Minimise ||y - Xw - b||^2 + alpha ||w||^2. Copied into the hand-in script."""

import numpy as np
from numpy import ndarray

from reportgen.labs.regression.spectrum import Fit, centre


def closed_form(X: ndarray, y: ndarray, alpha: float, intercept: bool = True) -> Fit:
    """Centre, then w = (Z'Z + alpha I)^-1 Z'y."""
    n, p = X.shape
    means, y_mean = centre(X, y, intercept)
    Z, centred = X - means, y - y_mean
    if p <= n:
        w = solve(Z.T @ Z, np.full(p, alpha), Z.T @ centred)
    else:  # the same w from an n-by-n system
        w = Z.T @ solve(Z @ Z.T, np.full(n, alpha), centred)
    return w, y_mean - means @ w


def augmented(X: ndarray, y: ndarray, alpha: float, intercept: bool = True) -> Fit:
    """Add a column of ones, and give it no penalty."""
    if not intercept:
        return solve(X.T @ X, np.full(X.shape[1], alpha), X.T @ y), 0.0
    if X.shape[1] > len(X):
        return augmented_dual(X, y, alpha)
    A = np.column_stack([np.ones(len(X)), X])
    theta = solve(A.T @ A, np.r_[0.0, np.full(X.shape[1], alpha)], A.T @ y)
    return theta[1:], theta[0]


def augmented_dual(X: ndarray, y: ndarray, alpha: float) -> Fit:
    """The same with one unknown for each row, and w = X'a."""
    ones = np.ones((len(X), 1))
    a = solve(np.block([[0, ones.T], [ones, X @ X.T]]), np.r_[0.0, np.full(len(X), alpha)], np.r_[0, y])
    return X.T @ a[1:], a[0]


def solve(gram: ndarray, penalty: ndarray, b: ndarray) -> ndarray:
    """Solve (gram + diag(penalty)) x = b. With no penalty it may be singular."""
    gram[np.diag_indices_from(gram)] += penalty
    return np.linalg.solve(gram, b) if penalty.any() else np.linalg.lstsq(gram, b, None)[0]
