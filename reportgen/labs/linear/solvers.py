"""Least squares from the normal equations. Copied into the hand-in script."""

import numpy as np
from numpy import ndarray

from reportgen.labs.regression.spectrum import Fit, centre


def normal_equations(X: ndarray, y: ndarray, intercept: bool = True) -> Fit:
    """Centre, then solve Z'Z w = Z't. Of many solutions, the shortest."""
    means, y_mean = centre(X, y, intercept)
    Z, t = X - means, y - y_mean
    if X.shape[1] <= len(X):
        w = np.linalg.lstsq(Z.T @ Z, Z.T @ t, rcond=None)[0]
    else:  # the same w from a smaller system
        w = Z.T @ np.linalg.lstsq(Z @ Z.T, t, rcond=None)[0]
    return w, y_mean - means @ w
