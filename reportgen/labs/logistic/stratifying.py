"""Splits that keep each class's share. Copied into the hand-in script."""

from math import ceil

import numpy as np

from reportgen.dataset.splitting import split_rows


def split_classes(
    y: np.ndarray, test_size: float, seed: int, is_test: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Training and test row numbers: those of train_test_split(stratify=y), in its order."""
    if is_test is not None or not test_size:
        return split_rows(len(y), test_size, seed, is_test)
    random, counts = np.random.RandomState(seed), np.bincount(y.astype(int))
    kept = apportion(counts, len(y) - ceil(test_size * len(y)), random)
    apportion(counts - kept, len(y) - kept.sum(), random)  # scikit-learn may draw random numbers here too
    members = [random.permutation(np.flatnonzero(y == code)) for code in range(len(counts))]
    train, test = zip(*(np.split(rows, [n]) for rows, n in zip(members, kept, strict=True)), strict=True)
    return random.permutation(np.concatenate(train)), random.permutation(np.concatenate(test))


def apportion(counts: np.ndarray, total: int, random: np.random.RandomState) -> np.ndarray:
    """Each class's share of `total` by largest remainders, with ties drawn by lot."""
    exact = counts / counts.sum() * total
    shares, remainders = exact.astype(int), exact % 1
    for remainder in np.unique(remainders)[::-1]:
        if lacking := total - shares.sum():
            tied = np.flatnonzero(remainders == remainder)
            shares[random.choice(tied, min(len(tied), lacking), replace=False)] += 1
    return shares


def stratified_folds(y: np.ndarray, folds: int) -> np.ndarray:
    """Each row's fold, as in StratifiedKFold. A class's only row has -1: no fit could do without it."""
    fold_of, dealt = np.empty(len(y), dtype=int), 0
    for first in np.sort(np.unique(y, return_index=True)[1]):
        rows = np.flatnonzero(y == y[first])
        fold_of[rows] = np.sort(np.arange(dealt, dealt + len(rows)) % folds) if len(rows) > 1 else -1
        dealt += len(rows)
    return fold_of
