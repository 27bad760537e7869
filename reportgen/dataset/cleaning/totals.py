"""Rows that sum or average other rows, told by their arithmetic whatever their label.

A number may fit by chance, so a fit is weighed by how likely that is: its rounding over its column's spread.
"""

import warnings
from functools import partial
from typing import Any

import numpy as np

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.shapes import spread

MAX_CHANCE = 1e-3
ODD_GAP = 0.03  # the chance that a row of data has a gap in a column which seldom does
MIN_BODY = 5
MAX_CLOSING = 8
SAMPLE_ROWS = 1000
GROUP_SIZES = (64, 512, 8192)  # how far to look for the next subtotal
# Rows of these may stand beside a sum or a mean, but prove nothing.
OTHER_STATISTICS: tuple[Any, ...] = (
    *(np.min, np.max, np.median, len, np.std, np.var),
    *(partial(np.std, ddof=1), partial(np.var, ddof=1)),
)


def summary_rows(columns: list[Column], rows: slice) -> list[int]:
    """Their positions within `rows`."""
    numeric = [column.values[rows] for column in columns if column.levels is None]
    if not numeric or (height := len(numeric[0])) <= MIN_BODY:
        return []
    # In a wide table, a lone sum may stand under any column.
    filled = [position for position, values in enumerate(numeric) if not np.isnan(values[-1])]
    numeric = [numeric[position] for position in sorted({*spread(len(numeric)), *filled[-4:]})]
    labels = [column.values[rows] for column in columns if column.levels is not None][:4]

    def sheet(part: range) -> Sheet:
        cut = slice(part.start, part.stop if part.stop >= 0 else None, part.step)
        return Sheet([values[cut] for values in numeric], [codes[cut] for codes in labels])

    body = range(height)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about empty columns and overflows, where nothing fits
        for _ in ("below", "above"):
            body = body[: len(body) - sheet(body).closing_rows()][::-1]
        # A pivot table puts each subtotal above its group.
        within = [body[row] for row in sheet(body).subtotals()]
        within = within or [body[-1 - row] for row in sheet(body[::-1]).subtotals()]
    return sorted([*range(body[0]), *within, *range(body[-1] + 1, height)])


def last_place(values: np.ndarray) -> np.ndarray:
    """The unit of each number's last decimal."""
    units = np.zeros(values.shape)
    for decimals in range(6, -1, -1):
        units[np.round(values, decimals) == values] = 10.0**-decimals
    return np.maximum(units, 1e-9 * np.abs(values))


class Sheet:
    def __init__(self, numeric: list[np.ndarray], labels: list[np.ndarray]) -> None:
        self.numeric, self.labels, self.height = numeric, labels, len(numeric[0])
        step = max(1, self.height // SAMPLE_ROWS)
        self.sample = self.cells(slice(0, None, step))
        ordered, known = np.sort(self.sample, axis=0), np.isfinite(self.sample).sum(axis=0)
        low, self.centre, high = (ordered[known * n // 4, range(len(numeric))] for n in (1, 2, 3))
        self.spread = high - low
        self.unit = np.fmin.reduce(last_place(self.sample[: MIN_BODY * 4]))
        self.is_full = known >= 0.9 * len(self.sample) - 1
        self.full_labels = [codes for codes in labels if (codes[::step] < 0).mean() <= 0.2]

    def cells(self, rows: slice) -> np.ndarray:
        return np.array([values[rows] for values in self.numeric]).T

    def fits(self, cells: np.ndarray, sums: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which cells are the sum, and which the mean. Parts that were rounded add up only nearly."""
        rounding = last_place(cells) * 0.501
        slack = np.minimum(self.unit * np.sqrt(counts) / 2, 1e-3 * np.abs(cells))
        return np.abs(cells - sums) <= rounding + slack, np.abs(cells - sums / counts) <= rounding

    def chance(self, row: int, is_sum: np.ndarray, is_mean: np.ndarray) -> float:
        """That a row of data would fit so well. A row of sums may also hold a ratio or a serial number."""
        cells = self.cells(slice(row, row + 1))[0]
        given, fitting = ~np.isnan(cells) & (cells != 0), is_sum | is_mean
        if not (given.any() and fitting[given].all()) and 2 * is_sum[given].sum() <= given.sum():
            return 1.0
        # A value that the column has anyway, such as the centre of a design, proves nothing.
        telling = given & fitting & ((self.sample == cells).sum(axis=0) <= 1)
        chances = last_place(cells) / np.maximum(self.spread, np.abs(cells - self.centre))
        if not (telling & (chances < 1)).any():
            return 1.0
        return float(np.prod(np.minimum(1, chances[telling]))) * ODD_GAP ** min(3, self.odd_gaps(row))

    def odd_gaps(self, row: int) -> int:
        gaps = np.isnan(self.cells(slice(row, row + 1))[0]) & self.is_full
        return int(gaps.sum()) + sum(codes[row] < 0 for codes in self.full_labels)

    def closing_rows(self) -> int:
        """How many of the last rows summarise all above them."""
        start = max(MIN_BODY, self.height - MAX_CLOSING)
        tail = self.cells(slice(start, None))
        sums, counts = np.array([known_sum(values[:start]) for values in self.numeric]).T
        for first in range(len(tail)):
            cells = tail[first:]
            is_sum, is_mean = self.fits(cells, sums, counts)
            is_sum |= self.fits(cells, sums / 2, counts)[0]  # subtotals count every row twice
            rows = range(start + first, self.height)
            chances = [self.chance(*fit) for fit in zip(rows, is_sum, is_mean, strict=True)]
            if min(chances) < MAX_CHANCE and all(
                chance < 1 or self.is_statistic(row, rows[0])
                for row, chance in zip(rows, chances, strict=True)
            ):
                return len(rows)
            sums, counts = sums + np.nan_to_num(cells[0]), counts + ~np.isnan(cells[0])
        return int(self.is_stale_sum(self.height - 1))

    def is_stale_sum(self, row: int) -> bool:
        """One great number alone in its row, such as a sum typed before the table last changed."""
        cells = self.cells(slice(row, row + 1))[0]
        given = np.flatnonzero(~np.isnan(cells))
        if len(given) != 1 or self.odd_gaps(row) < 2:
            return False
        return bool(abs(cells[given[0]]) > 3 * np.fmax.reduce(np.abs(self.numeric[given[0]][:row])))

    def is_statistic(self, row: int, above: int) -> bool:
        cells = self.cells(slice(row, row + 1))[0]
        given = np.flatnonzero(~np.isnan(cells))
        known = [values[~np.isnan(values)] for values in (self.numeric[column][:above] for column in given)]
        return all(map(len, known)) and any(
            (np.abs(cells[given] - list(map(statistic, known))) <= 0.501 * last_place(cells[given])).all()
            for statistic in (np.sum, np.mean, *OTHER_STATISTICS)
        )

    def subtotals(self) -> list[int]:
        """Each closes the group that began after the last. One alone, or a weak chain, is chance."""
        found: list[int] = []
        chances, reached = [], np.zeros((1, 2, len(self.numeric)))  # sums and counts, where each group began
        while (start := found[-1] + 1 if found else 0) < self.height:
            if len(found) > 1 and self.closes_groups(start, reached):
                found.append(start)
                continue
            row, chance = self.next_subtotal(start)
            if row is None:
                break
            group = self.cells(slice(start, row))
            added = reached[-1] + [np.nansum(group, axis=0), (~np.isnan(group)).sum(axis=0)]
            reached = np.concatenate([reached[:1], reached[1:][-100:], [added]])
            found.append(row)
            chances.append(chance)
        is_proven = sum(chance < 1 for chance in chances) > 1 and np.prod(chances) < MAX_CHANCE**2
        return found if is_proven else []

    def closes_groups(self, row: int, reached: np.ndarray) -> bool:
        """A total of several groups follows the last one's subtotal."""
        spans = reached[-1] - reached[:-1]
        is_sum, is_mean = self.fits(self.cells(slice(row, row + 1)), spans[:, 0], spans[:, 1])
        return any(self.chance(row, is_sum[i], is_mean[i]) < 0.01 for i in np.flatnonzero(is_sum.any(axis=1)))

    def next_subtotal(self, start: int) -> tuple[int | None, float]:
        for size in GROUP_SIZES:
            cells = self.cells(slice(start, start + size))
            known = ~np.isnan(cells)
            sums, counts = np.where(known, cells, 0).cumsum(axis=0)[:-1], known.cumsum(axis=0)[:-1]
            is_sum, is_mean = self.fits(cells[1:], sums, counts)
            fitting, given = (is_sum | is_mean).sum(axis=1), known[1:].sum(axis=1)
            for last in np.flatnonzero(2 * fitting > given)[:100].tolist():
                row = start + last + 1
                # In 1, 2, 3 the third is the sum, so a small group needs a row that looks different.
                is_marked = self.odd_gaps(row) or any(codes[row] != codes[row - 1] for codes in self.labels)
                if last and (is_marked or (last > 1 and fitting[last] == given[last])):
                    chance = self.chance(row, is_sum[last], is_mean[last])
                    if chance < (0.05 if is_marked else MAX_CHANCE):
                        return row, chance
                elif not last and is_marked and fitting[last] == given[last]:  # a group of one
                    return row, 1.0
            if len(cells) < size:
                break
        return None, 1.0


def known_sum(values: np.ndarray) -> tuple[float, int]:
    gaps = np.isnan(values)
    return float(np.add.reduce(values, where=~gaps)), len(values) - int(np.count_nonzero(gaps))
