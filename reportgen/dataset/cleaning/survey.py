"""All that can be said of a table before its target is known: each column's type and kind."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.codes import blank_codes
from reportgen.dataset.cleaning.columns import CellReader, Column
from reportgen.dataset.cleaning.dates import as_days
from reportgen.dataset.cleaning.durations import as_duration
from reportgen.dataset.cleaning.partition import (
    append_test_file,
    check_one_split,
    marked_test_rows,
    rows_of_part,
)
from reportgen.dataset.cleaning.roles import plain_target, reason_by_kind
from reportgen.dataset.cleaning.totals import summary_rows
from reportgen.dataset.reading.grid import TEST_PART, VALIDATION_PART, Grid
from reportgen.dataset.reading.headings import find_column, key, matches
from reportgen.dataset.reading.source import name_of, read_grid
from reportgen.dataset.reading.spelling import is_date, is_gap, text_of
from reportgen.dataset.record import Decision, TargetKind
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings, SplitSettings


@dataclass
class Survey:
    source: str  # for messages
    checksum: str
    grid: Grid
    columns: list[Column]
    suspected: dict[int, str]  # position: why it would not be a feature
    ruled_out: dict[int, str]  # the same, by the user's own word
    kept: set[int]
    is_test: np.ndarray | None
    test_file: str
    absent_from_test: set[int]
    is_validation: np.ndarray | None
    groups: int | None  # the positions that the settings name
    time: int | None


def survey_table(
    source: Path | pd.DataFrame, data: DataSettings, split: SplitSettings, kind: TargetKind
) -> Survey:
    name = name_of(source)
    grid, checksum = read_grid(source, data, split.seed, may_be_lone=kind == "none")
    check_one_split(grid, split, name)
    if grid.height == 0:
        raise UserError(
            f"{name} has no rows of data. Check that the whole table was saved.",
            f"{name} 中没有数据行，请检查表格是否保存完整。",
        )
    absent = append_test_file(grid, split, data, name) if split.test_path else set()

    def position_of(wanted: str | None, setting: str) -> int | None:
        return find_column(wanted, grid, setting, name) if wanted else None

    dropped, kept, categorical = (
        {find_column(wanted, grid, setting, name) for wanted in names}
        for setting, names in (
            ("--drop", data.drop),
            ("--keep", data.keep),
            ("data.categorical", data.categorical),
        )
    )
    columns, suspected = typed_columns(grid, data, categorical, kind, name)
    if split.test_path:
        count = grid.height - own_rows(grid)
        grid.decisions.append(Decision("test_file", count=count, detail=Path(split.test_path).name))
    for position in sorted(kept - categorical):
        if suspected.get(position) == "date":
            columns[position] = as_days(columns[position])
    groups, time = position_of(split.groups, "split.groups"), position_of(split.time, "split.time")
    if groups is not None:
        suspected.setdefault(groups, "groups")
    ruled_out = dict.fromkeys(dropped, "dropped")
    is_test, is_validation = rows_of_part(grid, TEST_PART), rows_of_part(grid, VALIDATION_PART)
    if (flag := position_of(split.column, "split.column")) is not None:
        is_test, decision = marked_test_rows(columns[flag], name)
        grid.decisions.append(decision)
        ruled_out[flag] = "split"
    return Survey(
        name,
        checksum,
        grid,
        columns,
        suspected,
        ruled_out,
        kept | categorical,
        is_test,
        Path(split.test_path or "").name,
        absent,
        is_validation,
        groups,
        time,
    )


def typed_columns(
    grid: Grid, data: DataSettings, categorical: set[int], kind: TargetKind, source: str
) -> tuple[list[Column], dict[int, str]]:
    """The columns, and why some would not be features."""
    reader = CellReader(data, grid.decimal)
    columns = without_totals(grid, reader, categorical, data)
    if grid.remove_hidden_rows():  # a total may be of all rows, or of those shown
        columns = without_totals(grid, reader, categorical, data)
    check_single_table(grid, columns, source)
    blank_codes(columns, data)
    rows = own_rows(grid)
    suspected = {
        position: reason
        for position, column in enumerate(columns)
        if (reason := reason_by_kind(column, rows, position == 0, grid.has_header))
    }
    suspected |= {
        i: "hidden" for i, heading in enumerate(grid.headings) if heading.is_hidden and i not in suspected
    }
    target = matches(data.target, grid.headings) if data.target else [plain_target(columns, kind)]
    for position, heading in enumerate(grid.headings):
        if position in target and kind != "number":
            columns[position] = reader.labels(columns[position], grid.cells[position])
        elif heading.is_category and position not in target:
            columns[position] = columns[position].as_categories()
    for position in sorted(categorical):
        columns[position] = columns[position].as_categories()
        columns[position].note("categorical")
    return columns, suspected


def own_rows(grid: Grid) -> int:
    """How many come before those of a test file or array."""
    return grid.height if grid.parts is None else int((grid.parts != TEST_PART).sum())


def without_totals(grid: Grid, reader: CellReader, categorical: set[int], data: DataSettings) -> list[Column]:
    """Totals show only in typed columns, and their labels must not affect the types."""
    columns = read_columns(grid, reader, categorical)
    if data.footer is not None:
        return columns
    end = own_rows(grid)
    rows = summary_rows(columns, slice(end)) + [end + row for row in summary_rows(columns, slice(end, None))]
    if not rows:
        return columns
    grid.remove_rows(rows)
    grid.decisions.append(Decision("totals", count=len(rows)))
    return read_columns(grid, reader, categorical)


def read_columns(grid: Grid, reader: CellReader, categorical: set[int]) -> list[Column]:
    columns = [
        reader.column(heading, cells, as_text=position in categorical)
        for position, (heading, cells) in enumerate(zip(grid.headings, grid.cells, strict=True))
    ]
    has_dates = any(is_date(level) and ":" not in level for c in columns for level in (c.levels or [])[:1])
    return [c if position in categorical else as_duration(c, has_dates) for position, c in enumerate(columns)]


def check_single_table(grid: Grid, columns: list[Column], source: str) -> None:
    """A row of new names across the numeric columns heads another table, whose rows must not be mixed in."""
    numeric = [i for i, column in enumerate(columns) if column.levels is None and column.heading.named]
    if len(numeric) < 2 or any(grid.cells[i].dtype == float for i in numeric):
        return
    names = [key(columns[i].name) for i in numeric]
    for row in np.flatnonzero(np.all([columns[i].gaps[:-1] for i in numeric], axis=0)):
        words = [text_of(grid.cells[i][row]) for i in numeric]
        if len(set(words)) == len(words) and not any(map(is_gap, words)) and list(map(key, words)) != names:
            found, below = ", ".join(words[:3]), grid.height - row
            raise UserError(
                f'{source} seems to hold a second table, from the row with "{found}". Delete it, or skip '
                f"it with data.footer, which counts the rows from there to the end (at least {below}).",
                f"{source} 中似乎还有第二张表，从含“{found}”的一行开始。请删除它，"
                f"或把 data.footer 设为该行到末尾的行数（至少 {below}）。",
            )
