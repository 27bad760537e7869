"""Scores of a partition. Copied into the hand-in script."""

import numpy as np

DISTANCE_BLOCK = 250  # rows at a time, so that the distances never fill the memory


def silhouettes(X: np.ndarray, partitions: list[np.ndarray]) -> np.ndarray:
    """Each row's silhouette under each partition. A row alone in its cluster scores 0."""
    labels = [np.unique(each, return_inverse=True)[1] for each in partitions]
    members = [np.eye(each.max() + 1)[each] for each in labels]
    stacked, norms = np.hstack(members), np.einsum("ij,ij->i", X, X)
    sums = np.empty(stacked.shape)
    for first in range(0, len(X), DISTANCE_BLOCK):
        block = slice(first, first + DISTANCE_BLOCK)
        lengths = norms[block, None] + norms
        squared = lengths - 2 * X[block] @ X.T
        squared[squared < 1e-13 * lengths] = 0  # equal rows, but for rounding
        sums[block] = np.sqrt(squared, out=squared) @ stacked
    scores, rows = np.zeros((len(labels), len(X))), np.arange(len(X))
    parts = np.split(sums, np.cumsum([each.shape[1] for each in members])[:-1], axis=1)
    for score, own, part in zip(scores, labels, parts, strict=True):
        sizes = np.bincount(own)
        within, means = part[rows, own] / np.maximum(sizes[own] - 1, 1), part / sizes
        means[rows, own] = np.inf
        between = means.min(axis=1)
        larger = np.maximum(within, between)
        np.divide(
            between - within, larger, out=score, where=(sizes[own] > 1) & (larger > 0) & sizes[1:].any()
        )
    return scores


def cross_table(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How many rows have each pair of labels."""
    width = second.max() + 1
    return np.bincount(first * width + second, minlength=(first.max() + 1) * width).reshape(-1, width)


def adjusted_rand(first: np.ndarray, second: np.ndarray) -> float:
    """1 for the same partition under any names, and about 0 for unrelated ones."""
    counts = cross_table(first, second).astype(float)
    both, in_first, in_second, pairs = (
        (each * (each - 1)).sum() for each in (counts, counts.sum(axis=1), counts.sum(axis=0), counts.sum())
    )
    chance, most = in_first * in_second / pairs, (in_first + in_second) / 2
    return float((both - chance) / (most - chance)) if both < most else 1.0
