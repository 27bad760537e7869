"""Counting gaps, outliers and repeated rows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column

ROUNDING = 1e-13  # relative: what a spreadsheet's 15 digits lose in a few operations


class Tally(NamedTuple):
    gaps: int
    is_constant: bool
    outliers: int = 0
    magnitude: float = 0.0
    odd_zeros: int = 0


def tally(column: Column) -> Tally:
    if column.levels is not None:
        gaps = int(column.gaps.sum())
        return Tally(gaps, len(column.levels) + (gaps > 0) < 2)  # a gap is a level of its own
    ordered = np.sort(column.values)  # one sort answers every question; NaN goes last
    count = int(ordered.searchsorted(np.nan))
    gaps, known = len(ordered) - count, ordered[:count]
    if count == 0:
        return Tally(gaps, True)
    low, high = quantile(known, 0.25), quantile(known, 0.75)
    reach = 1.5 * (high - low)
    within = known.searchsorted(high + reach, "right") - known.searchsorted(low - reach, "left")
    least, most = float(known[0]), float(known[-1])
    is_two_valued = known.searchsorted(least, "right") >= known.searchsorted(most)
    magnitude = max(-least, most)
    # Whole numbers are exact, however large.
    is_exact = least.is_integer() and most.is_integer() and magnitude < 2**53
    is_constant = most - least <= (0 if is_exact else ROUNDING * magnitude)
    return Tally(gaps, is_constant, 0 if is_two_valued else count - int(within), magnitude, odd_zeros(known))


def odd_zeros(ordered: np.ndarray) -> int:
    """How many zeros lie far below a positive, continuous range, as no blood pressure does."""
    zeros = int(ordered.searchsorted(0, "right")) if ordered[0] == 0 else 0
    positive = ordered[zeros:]
    if zeros < 2 or zeros > len(positive) or np.count_nonzero(np.diff(positive)) < 15:
        return 0
    # An amount that can be nothing, such as rain or a balance, also comes close to nothing.
    low, high = quantile(positive, 0.25), quantile(positive, 0.75)
    return zeros if low > 2 * (high - low) and positive[0] > (high - low) / 2 else 0


def quantile(ordered: np.ndarray, share: float) -> float:
    """As `np.quantile` gives it, without sorting again."""
    index, fraction = divmod(share * (len(ordered) - 1), 1)
    below, above = float(ordered[int(index)]), float(ordered[min(int(index) + 1, len(ordered) - 1)])
    return below + (above - below) * fraction


def rows_alike(columns: list[np.ndarray]) -> np.ndarray:
    """A quick first sieve: those whose weighted sum over a few columns recurs."""
    marks = np.zeros(len(columns[0]))
    with np.errstate(all="ignore"):
        for number, values in enumerate(columns[:3]):
            marks += np.fmax(values, -1e9) * np.sqrt(number + 2)  # a gap becomes a number
    ordered = np.sort(marks)
    return np.flatnonzero(pd.Series(marks).isin(ordered[1:][ordered[1:] == ordered[:-1]]) | np.isnan(marks))


def repeated_rows(columns: list[np.ndarray]) -> np.ndarray:
    """The rows that equal an earlier one. A row leaves the search once it differs from all others."""
    rows = rows_alike(columns)
    groups = np.zeros(len(rows), np.int64)
    for number, values in enumerate(columns):
        codes, distinct = pd.factorize(values[rows])
        groups = pd.factorize(groups * (len(distinct) + 1) + codes + 1)[0] if number else codes + 1
        shared = np.bincount(groups)[groups] > 1
        rows, groups = rows[shared], groups[shared]
        if not len(rows):
            return rows
    return rows[pd.Index(groups).duplicated()]
