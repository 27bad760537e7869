"""Stepwise selection by AIC. Copied into the hand-in script."""

import numpy as np
from numpy import ndarray

# The action (full, drop or add), the group moved, and then the number of weights, the RSS and the AIC.
Move = tuple[str, int, int, float, float]


def independent_columns(R: ndarray) -> ndarray:
    """In their order, whether each adds anything to those before it."""
    basis, is_new = np.empty((len(R), 0)), np.zeros(R.shape[1], dtype=bool)
    for place, column in enumerate(R.T):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)  # once more, for what rounding left
        if (length := np.linalg.norm(rest)) > 1e-10 * np.linalg.norm(column):
            basis, is_new[place] = np.column_stack([basis, rest / length]), True
    return is_new


def quadratic_forms(M: ndarray, v: ndarray, groups: ndarray) -> ndarray:
    """For each column, v' (M'M)^-1 v over the columns of its group."""
    forms = v**2 / np.einsum("ij,ij->j", M, M)
    names, sizes = np.unique(groups, return_counts=True)
    for members in (groups == name for name in names[sizes > 1]):
        half = np.linalg.solve(np.linalg.qr(M[:, members])[1].T, v[members])
        forms[members] = half @ half
    return forms


def stepwise(
    R: ndarray, r: ndarray, groups: ndarray, rows: int, intercept: bool
) -> tuple[ndarray, list[Move]]:
    """From all columns, drop or add a group at a time while the AIC falls."""

    def aic(rss: ndarray, weights: ndarray) -> ndarray:
        return rows * np.log(rss / rows) + 2 * (weights + intercept)

    sizes = (groups[:, None] == groups).sum(axis=1)
    kept, moves, action, group = np.ones(len(groups), dtype=bool), [], "full", -1
    while True:
        Q, T = np.linalg.qr(R[:, kept])
        residual, inverse = r - Q @ (Q.T @ r), np.linalg.inv(T)
        rss, count = residual @ residual, kept.sum()
        moves.append((action, group, int(count), float(rss), float(aic(rss, count))))
        # What dropping each group would add to the RSS, or adding it take away.
        others, change = R[:, ~kept] - Q @ (Q.T @ R[:, ~kept]), np.empty(len(groups))
        change[kept] = quadratic_forms(inverse.T, inverse @ (Q.T @ r), groups[kept])
        change[~kept] = -quadratic_forms(others, others.T @ residual, groups[~kept])
        offers = aic(np.maximum(rss + change, moves[0][3]), count + np.where(kept, -sizes, sizes))
        best = offers.argmin()
        if not offers[best] < moves[-1][4] - 1e-7 or len(moves) > 10 * len(groups):
            return kept, moves
        action, group = "drop" if kept[best] else "add", int(groups[best])
        kept = kept ^ (groups == group)
