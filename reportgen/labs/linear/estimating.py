"""Standard errors, leverage and Cook's distance. Copied into the hand-in script."""

from collections.abc import Iterator

import numpy as np
from numpy import ndarray

from reportgen.labs.regression.spectrum import decompose

PINNED = 1 - 1e-8  # a row of this leverage is fitted exactly, whatever its target


class Estimate:
    """Least squares on R and r, which stand for the features less `means` and the target less its mean."""

    def __init__(self, R: ndarray, r: ndarray, means: ndarray, rows: int, intercept: bool) -> None:
        self.means, self.rows, self.intercept = means, rows, intercept
        lengths = np.linalg.norm(R, axis=0)
        self.lengths = np.where(lengths > 0, lengths, 1)
        spectrum = decompose(R / self.lengths, r)
        self.V, self.rank = spectrum.V, len(spectrum.eigenvalues)
        self.weights = spectrum.path(np.zeros(1))[:, 0] / self.lengths
        # The inverse of Z'Z is root @ root.T, and the columns of Z @ root are orthonormal.
        self.root = self.V / np.sqrt(spectrum.eigenvalues) / self.lengths[:, None]
        fitted = R @ self.weights
        self.explained, self.rss = float(fitted @ fitted), float((r - fitted) @ (r - fitted))
        self.freedom = rows - self.rank - intercept
        self.variance = self.rss / max(self.freedom, 1)

    def bases(self, X: ndarray) -> Iterator[tuple[slice, ndarray]]:
        """The rows in those orthonormal coordinates, a block at a time to bound the memory."""
        for start in range(0, len(X), 8192):
            block = slice(start, start + 8192)
            yield block, (X[block] - self.means) @ self.root

    def leverage(self, X: ndarray) -> ndarray:
        """The variance of the prediction for each row, over that of the errors."""
        squares = [np.einsum("ij,ij->i", basis, basis) for _, basis in self.bases(X)]
        return self.intercept / self.rows + np.concatenate(squares)

    def is_determined(self, X: ndarray) -> ndarray:
        """Whether all least-squares solutions predict the same for each row."""
        Z = (X - self.means) / self.lengths
        return np.linalg.norm(Z - Z @ self.V @ self.V.T, axis=1) <= 1e-6 * np.linalg.norm(Z, axis=1)


def standard_errors(estimate: Estimate) -> ndarray:
    """Of the weights: the roots of the diagonal of s^2 (Z'Z)^-1."""
    errors = np.sqrt(estimate.variance * (estimate.root**2).sum(axis=1))
    is_determined = (estimate.V**2).sum(axis=1) > 1 - 1e-9
    return np.where(is_determined, errors, np.nan)


def mean_errors(estimate: Estimate, X: ndarray) -> ndarray:
    """The standard error of the mean at each row. That of the intercept is at the features' zero."""
    return np.where(estimate.is_determined(X), np.sqrt(estimate.variance * estimate.leverage(X)), np.nan)


def cooks_distance(estimate: Estimate, residuals: ndarray, leverage: ndarray) -> tuple[ndarray, ndarray]:
    """The studentised residuals, and each row's distance."""
    free = np.where(leverage < PINNED, 1 - leverage, np.nan)
    studentised = residuals / np.sqrt(estimate.variance * free)
    parameters = estimate.rank + estimate.intercept
    return studentised, studentised**2 * leverage / free / parameters
