"""Repeated rows in a test against chance. Copied into the hand-in script."""

import numpy as np


def count_values(X: np.ndarray) -> np.ndarray:
    return np.count_nonzero(np.diff(np.sort(X, axis=0), axis=0), axis=0) + 1


def without_repeats(X: np.ndarray) -> np.ndarray:
    """A row copied ten times is neither a cluster nor ten pieces of evidence.

    Repeats stay where they are few, or where the columns have so few values that rows must coincide.
    """
    firsts = np.sort(np.unique(X, axis=0, return_index=True)[1])
    by_chance = np.log(count_values(X)).sum() < 2 * np.log(len(firsts)) - 1e-9
    return X[firsts] if 10 <= len(firsts) < 0.9 * len(X) and not by_chance else X
