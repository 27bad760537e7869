"""Principal components of a centred matrix, in two ways. Copied into the hand-in script."""

from typing import NamedTuple

import numpy as np

QR_BLOCK = 2000


class Axes(NamedTuple):
    variances: np.ndarray  # largest first
    loadings: np.ndarray  # a unit row for each component


def by_eigen(X: np.ndarray) -> Axes:
    """From the eigenvectors of the covariance matrix."""
    rows, features = X.shape
    if features < rows:
        values, vectors = np.linalg.eigh(X.T @ X / (rows - 1))
    else:  # X X' is smaller, and has the same nonzero eigenvalues
        values, vectors = np.linalg.eigh(X @ X.T / (rows - 1))
        vectors = X.T @ vectors
        vectors /= np.linalg.norm(vectors, axis=0).clip(1e-300)
    return orient(values[::-1].clip(0), vectors.T[::-1], rows)


def by_svd(X: np.ndarray) -> Axes:
    """From the right singular vectors, without squaring X."""
    rows, features = X.shape
    if rows > QR_BLOCK > 4 * features:  # R of X = QR has the same ones
        blocks = np.array_split(X, rows // QR_BLOCK)
        X = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    _, singular, vectors = np.linalg.svd(X, full_matrices=False)
    return orient(singular**2 / (rows - 1), vectors, rows)


def orient(variances: np.ndarray, loadings: np.ndarray, rows: int) -> Axes:
    """At most rows - 1 components, each with its largest loading positive."""
    loadings = loadings[: rows - 1]
    largest = np.abs(loadings).round(10).argmax(axis=1)[:, None]
    signs = np.sign(np.take_along_axis(loadings, largest, axis=1))
    return Axes(variances[: rows - 1], loadings * signs + 0.0)
