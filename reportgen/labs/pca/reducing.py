"""Keeping components, rebuilding rows, and the comparison with chance. Copied into the hand-in script."""

import numpy as np

ROW_BLOCK = 5000


def count_for(variances: np.ndarray, share: float) -> int:
    """The fewest components that hold this share of the variance."""
    return int((variances.cumsum() < (share - 1e-12) * variances.sum()).sum()) + 1


def reconstruct(X: np.ndarray, loadings: np.ndarray) -> np.ndarray:
    """Project the rows on the components, and map them back."""
    scores = X @ loadings.T
    return scores @ loadings


def reconstruction_errors(X: np.ndarray, loadings: np.ndarray) -> np.ndarray:
    """Each feature's mean squared error."""
    blocks = (X[first : first + ROW_BLOCK] for first in range(0, len(X), ROW_BLOCK))
    errors = [((block - reconstruct(block, loadings)) ** 2).sum(axis=0) for block in blocks]
    return np.sum(errors, axis=0) / len(X)


def parallel_analysis(X: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues of the correlation matrix, and the same after each shuffle of every column."""
    columns = np.ascontiguousarray((X - X.mean(axis=0)).T)
    columns /= np.where(np.ptp(X, axis=0) > 0, np.linalg.norm(columns, axis=1), np.inf)[:, None]

    def eigenvalues(Z: np.ndarray) -> np.ndarray:
        smaller = Z @ Z.T if len(Z) < len(X) else Z.T @ Z
        return np.linalg.eigvalsh(smaller)[::-1][: len(X) - 1].clip(0)

    random, shuffles = np.random.default_rng(seed), 100 if X.size <= 20_000 else 20
    return eigenvalues(columns), np.array(
        [eigenvalues(random.permuted(columns, axis=1)) for _ in range(shuffles)]
    )
