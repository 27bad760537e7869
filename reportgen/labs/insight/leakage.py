"""Features that hand the model its answer, and rows that stand on both sides of the split."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from reportgen.dataset.preparing import Rows

FORMS: tuple[Callable[[np.ndarray], np.ndarray], ...] = (
    np.positive,
    np.log,
    np.log1p,
    np.sqrt,
    np.reciprocal,
    np.square,
)
SAMPLE = 2000
FEWEST_ROWS = 12  # on fewer, a close fit may be chance
MOST_PAIRED = 300
MOST_GRADES = 20
Found = tuple[Literal["copy", "grades", "formula"], list[int]]


def find_leak(rows: Rows, are_classes: bool) -> Found | None:
    """The kind, and the places of the columns: the numeric ones first, then the categorical."""
    numbers, codes, y = (values[:: max(1, len(rows.y) // SAMPLE)] for values in rows)
    if numbers.shape[1] + codes.shape[1] < 2 or len(y) < FEWEST_ROWS:
        return None
    with np.errstate(all="ignore"):
        copies = [] if are_classes else copies_of(numbers, y)
        columns = [*numbers.T, *np.where(codes < 0, np.nan, codes).T]
        # A few rows rule out nearly every numeric column, which spares a wide table a sort of each.
        start = np.sort(numbers[: 2 * MOST_GRADES], axis=0)
        is_few = np.r_[(np.diff(start, axis=0) > 0).sum(axis=0) < MOST_GRADES, np.ones(codes.shape[1], bool)]
        grades = [
            int(place) for place in np.flatnonzero(is_few) if is_grading(columns[place], y, are_classes)
        ]
        if copies or grades:
            return "copy" if copies else "grades", sorted({*copies, *grades})
        pair = [] if are_classes else formula_of(numbers, y)
    return ("formula", pair) if pair else None


def resolution(values: np.ndarray) -> float:
    """The step to which the values are rounded; 0 if they are not."""
    for decimals in range(9):
        scaled = values * 10.0**decimals
        if np.abs(scaled).max() < 1e13 and np.abs(scaled - scaled.round()).max() < 1e-3:
            return float(np.gcd.reduce(scaled.round().astype(np.int64))) / 10.0**decimals
    return 0.0


def unit_columns(matrix: np.ndarray) -> np.ndarray:
    """Centred, of length 1, and zero in the gaps."""
    gaps = ~np.isfinite(matrix)
    filled = np.where(gaps, 0, matrix)
    centred = np.where(gaps, 0, filled - filled.sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1))
    return centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-300)


def copies_of(numbers: np.ndarray, y: np.ndarray) -> list[int]:
    """A straight line in some form of the target gives these columns to within their rounding."""
    units, found, step = unit_columns(numbers), set(), resolution(y) / 2
    for form in FORMS:
        if not np.isfinite(goal := form(y)).all():
            continue
        blur = np.nan_to_num(np.abs(form(y + step) - goal), posinf=0) * 2
        for place in np.flatnonzero(np.abs(unit_columns(goal[:, None])[:, 0] @ units) > 0.7):
            known = ~np.isnan(numbers[:, place])
            x, target = numbers[known, place], goal[known] - goal[known].mean()
            slope = target @ x / (target @ target)
            missed = np.var(x - slope * target)
            # Rounding to a step leaves a twelfth of its square.
            allowed = (resolution(x) ** 2 + slope**2 * np.mean(blur**2)) / 9 + 1e-10 * x.var()
            if known.sum() >= FEWEST_ROWS and missed <= min(allowed, 0.05 * x.var()):
                found.add(int(place))
    return sorted(found)


def is_grading(column: np.ndarray, y: np.ndarray, are_classes: bool) -> bool:
    """Each level is one class, or one band of the target, with the bands meeting as cut ones do."""
    known = ~np.isnan(column)
    levels, codes = np.unique(column[known], return_inverse=True)
    if not 2 <= len(levels) <= min(MOST_GRADES, known.sum() / 8) or known.mean() < 0.5:
        return False
    lows, highs = np.full(len(levels), np.inf), np.full(len(levels), -np.inf)
    np.minimum.at(lows, codes, y[known])
    np.maximum.at(highs, codes, y[known])
    if are_classes:
        return bool((lows == highs).all())
    order = np.argsort(lows)
    gaps, meeting = lows[order][1:] - highs[order][:-1], max(0.05 * np.ptp(y), resolution(y))
    return bool(
        np.bincount(codes).max() <= len(codes) - 10 and (gaps > 0).all() and np.median(gaps) <= meeting
    )


def formula_of(numbers: np.ndarray, y: np.ndarray) -> list[int]:
    """Two columns that give the target as a weighted sum, or as a product or ratio."""
    complete = np.flatnonzero(~np.isnan(numbers).any(axis=0))[:MOST_PAIRED]
    positive = complete[(numbers[:, complete] > 0).all(axis=0)] if y.min() > 0 else complete[:0]
    # With no other feature an exact sum is the table's own law, as in a made-up exercise.
    summed = complete if numbers.shape[1] > 2 else complete[:0]
    for form, places, limit in ((np.positive, summed, 1e-5), (np.log, positive, 1e-3)):
        if len(places) < 2:
            continue
        units = unit_columns(form(np.column_stack([numbers[:, places], y])))
        between, with_goal = units[:, :-1].T @ units[:, :-1], units[:, :-1].T @ units[:, -1]
        alone = 1 - with_goal**2
        added = (with_goal - with_goal[:, None] * between) ** 2 / np.maximum(1 - between**2, 1e-9)
        left = alone[:, None] - added
        # Each alone must fall far short, or columns that merely grow together would pass.
        left[(np.minimum.outer(alone, alone) < 100 * limit) | (between**2 > 1 - 1e-9)] = 1
        if left.min() < limit:
            return sorted(int(places[place]) for place in divmod(left.argmin(), len(places)))
    return []


def twin_groups(rows: Rows, duplicates: int) -> np.ndarray | None:
    """A code for each distinct row; None if no more rows repeat than columns of few values would give."""
    count, chance = len(rows.y), 1.0
    columns = [*rows.numbers.T, *rows.codes.T, rows.y]
    for column in columns:
        sample = column[:: max(1, count // SAMPLE)]
        sizes = np.unique(sample, return_counts=True)[1]
        chance *= max(float(sizes @ (sizes - 1)) / (len(sample) * (len(sample) - 1)), 1 / count)
        if chance * count**2 < 1:
            break
    if duplicates < 3 * min(chance * count**2 / 2, count / 3):
        return None
    import pandas as pd

    return pd.util.hash_pandas_object(
        pd.DataFrame(dict(enumerate(columns)), copy=False), index=False
    ).to_numpy()
