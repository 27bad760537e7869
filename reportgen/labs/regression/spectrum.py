"""One decomposition that answers for every alpha at once. Copied into the hand-in script."""

from typing import NamedTuple

import numpy as np

Fit = tuple[np.ndarray, float]  # the weights w and the intercept b
RANK_CUTOFF = 1e-12  # singular values below this share of the largest are rounding error
BLOCK_ROWS = 2048  # a block that fits the processor's cache factorises several times faster


class Spectrum(NamedTuple):
    """Of centred Z and y: Z'Z = V diag(eigenvalues) V', largest first, and moments = V'Z'y."""

    eigenvalues: np.ndarray
    V: np.ndarray
    moments: np.ndarray

    def path(self, alphas: np.ndarray) -> np.ndarray:
        """The ridge weights, one column for each alpha. Alpha 0 is least squares."""
        return self.V @ (self.moments[:, None] / (self.eigenvalues[:, None] + alphas))

    def explained(self, alphas: np.ndarray) -> np.ndarray:
        """How much of y'y each fit removes from the training rows' squared error."""
        values = self.eigenvalues[:, None]
        return self.moments**2 @ ((values + 2 * alphas) / (values + alphas) ** 2)

    def degrees_of_freedom(self, alphas: np.ndarray) -> np.ndarray:
        return (self.eigenvalues[:, None] / (self.eigenvalues[:, None] + alphas)).sum(axis=0)


def compress(Z: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A short R and r with the same squared error as Z and y for every w, by QR in blocks."""
    if len(Z) <= Z.shape[1] + 1:
        return Z, y
    size = max(BLOCK_ROWS, 8 * Z.shape[1])
    triangles = [
        np.linalg.qr(np.column_stack([Z[start : start + size], y[start : start + size]]), mode="r")
        for start in range(0, len(Z), size)
    ]
    R = np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"))
    return R[:, :-1], R[:, -1]


def decompose(Z: np.ndarray, y: np.ndarray) -> Spectrum:
    """By SVD, which keeps twice the digits of the normal equations. The rank ignores the columns' units."""
    R, r = compress(Z, y)
    lengths = np.linalg.norm(R, axis=0)
    V, s, Ut = np.linalg.svd(R.T, full_matrices=False)
    unitless = s
    if np.ptp(lengths) > 1e-6 * lengths.max():
        unitless = np.linalg.svd(R / np.where(lengths > 0, lengths, 1), compute_uv=False)
    rank = np.count_nonzero((unitless > RANK_CUTOFF * unitless.max(initial=0)) & (s > 0))
    V[lengths == 0] = 0
    return Spectrum(s[:rank] ** 2, V[:, :rank], s[:rank] * (Ut[:rank] @ r))


def centre(X: np.ndarray, y: np.ndarray, intercept: bool = True) -> tuple[np.ndarray, float]:
    """The point that the fit passes through: the means, or with no intercept the origin."""
    return (X.mean(axis=0), y.mean()) if intercept else (np.zeros(X.shape[1]), 0.0)


def least_squares(X: np.ndarray, y: np.ndarray, intercept: bool = True) -> Fit:
    """By SVD of the standardised columns; the shortest solution where there are many."""
    (means, y_mean), deviations = centre(X, y, intercept), X.std(axis=0)
    deviations[deviations == 0] = 1
    w = decompose((X - means) / deviations, y - y_mean).path(np.zeros(1))[:, 0] / deviations
    return w, y_mean - means @ w
