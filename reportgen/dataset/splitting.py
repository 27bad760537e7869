"""Which rows train, which test, and which validate. Copied into the hand-in script."""

from collections.abc import Callable, Iterator
from math import ceil

import numpy as np

TEST, VALIDATION = 1, 2  # a training row's mark is 0
Divide = Callable[[int, float, int, np.ndarray | None], tuple[np.ndarray, np.ndarray]]  # as split_rows


def split_rows(
    rows: int, test_size: float, seed: int, is_test: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Training and test row numbers: those of scikit-learn's train_test_split, in its order."""
    random = np.random.RandomState(seed)
    if is_test is not None:
        return random.permutation(np.flatnonzero(~is_test)), np.flatnonzero(is_test)
    order = random.permutation(rows)
    held_out = ceil(test_size * rows)
    return order[held_out:], order[:held_out]


def three_parts(
    rows: int,
    test_size: float,
    validation_size: float,
    seed: int,
    marks: np.ndarray | None,
    divide: Divide = split_rows,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Training, validation and test row numbers. `marks` tells each row's part where the course gave them."""
    train, test = divide(rows, test_size, seed, None if marks is None else marks == TEST)
    if marks is not None and (marks == VALIDATION).any():
        return train[marks[train] != VALIDATION], np.flatnonzero(marks == VALIDATION), test
    held_out = ceil(validation_size * rows)
    return train[held_out:], train[:held_out], test


def k_folds(rows: int, folds: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Fitting and validation row numbers of each fold, as scikit-learn's KFold gives them."""
    everything = np.arange(rows)
    for validation in np.array_split(everything, folds):
        yield np.delete(everything, validation), validation
