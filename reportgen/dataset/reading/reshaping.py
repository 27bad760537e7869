"""Leaving one observation a row: no blank rows, no totals, and a sideways table turned upright."""

import re

import numpy as np
import pandas as pd

from reportgen.dataset.reading.grid import Grid, Heading, check_size
from reportgen.dataset.reading.headings import key, make_grid, matches
from reportgen.dataset.reading.spelling import text_of
from reportgen.dataset.record import Decision

TOTAL = re.compile(r"((grand|sub)?totals?|sum|[合总小共]计|总和|求和|汇总|全国|[σ∑]):?")
SUMMARY = re.compile(
    rf"{TOTAL.pattern}|(mean|average|avg|median|std|sd|stdev|平均[值数]?|均值|中位数|标准差|方差):?"
)
EXTREME = re.compile(r"(max|min)(imum)?|count|最[大小]值")


def remove_blank_rows(grid: Grid) -> None:
    blank = np.arange(grid.height)
    for cells in sorted(grid.cells, key=lambda cells: cells.dtype != float):
        if not len(blank):
            return
        left = cells[blank]
        blank = blank[np.isnan(left) if cells.dtype == float else np.array([not text_of(c) for c in left])]
    if len(blank):
        # Spreadsheets leave bare separators below a table; only those within it are worth a mention.
        within = int((blank < grid.height - np.arange(len(blank), 0, -1)).sum())
        grid.remove_rows(blank)
        if within:
            grid.decisions.append(Decision("blank_rows", count=within))


def remove_totals(grid: Grid) -> None:
    rows = labelled_totals(grid)
    if rows:
        grid.remove_rows(rows)
        grid.decisions.append(Decision("totals", count=len(rows)))


def labelled_totals(grid: Grid) -> set[int]:
    """A total in the first row, and the totals and means that close the table."""
    rows: set[int] = set()
    for cells in (cells for cells in grid.cells if cells.dtype != float and len(cells) > 1):
        closing = {}
        for row in range(len(cells) - 1, max(0, len(cells) - 12), -1):
            label = key(text_of(cells[row]))
            if not (SUMMARY.fullmatch(label) or EXTREME.fullmatch(label)):
                break
            closing[row] = label
        found = [*closing] if any(map(SUMMARY.fullmatch, closing.values())) else []
        found += [0] * bool(TOTAL.fullmatch(key(text_of(cells[0]))))
        # A word that recurs, such as the grade "Average", is a category.
        rows.update(row for row in found if (cells == cells[row]).sum() == 1)
        if cells is grid.cells[0]:
            rows.update(np.flatnonzero(pd.Series(cells, dtype=object).isin(["小计", "Subtotal"])).tolist())
    return rows


def is_sideways(grid: Grid, target: str | None) -> bool:
    """Whether the target names a row and no column, as in yearbooks that give each year a column."""
    if (
        not target
        or not 1 < grid.height <= 1000
        or grid.cells[0].dtype == float
        or target.strip().isdecimal()
    ):
        return False
    row_names = [Heading(text_of(cell)) for cell in grid.cells[0]]
    return not matches(target, grid.headings) and len(matches(target, row_names)) == 1


def transposed(grid: Grid, source: str) -> Grid:
    check_size(len(grid.cells), grid.height, source)
    if len(grid.cells) < 2:
        return grid
    headings = [Heading(text_of(cell)) for cell in grid.cells[0]]
    cells = list(np.column_stack(grid.cells[1:]))
    if grid.has_header:
        headings.insert(0, grid.headings[0])
        cells.insert(0, np.array([heading.name for heading in grid.headings[1:]], object))
    upright = make_grid(headings, cells)
    kept = [decision for decision in grid.decisions if decision.kind not in ("no_header", "renamed")]
    upright.decisions[:0] = [*kept, Decision("transposed")]
    upright.decimal, upright.other_sheets = grid.decimal, grid.other_sheets
    return upright
