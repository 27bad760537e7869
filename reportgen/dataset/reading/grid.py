"""A table as it was read: named columns of cells that are not yet understood."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reportgen.dataset.record import Decision
from reportgen.errors import UserError

MAX_CELLS = 50_000_000
MAX_COLUMNS = 20_000
MIN_ROWS = 8
TRAINING_PART, VALIDATION_PART, TEST_PART = range(3)


@dataclass(frozen=True)
class Heading:
    name: str
    named: bool = True  # False where the name was made up
    unit: str = ""
    is_category: bool = False  # by a DataFrame's own dtype
    is_duration: bool = False  # by its cells' own type
    is_hidden: bool = False
    is_target: bool = False  # by the format, or by having its own file
    aliases: tuple[str, ...] = ()  # what the other header rows, or the file before renaming, call it


@dataclass
class Grid:
    headings: list[Heading]
    cells: list[np.ndarray]  # per column: float64 where all are numbers, else objects
    decimal: str = "."  # how to take a number such as 1,234 or 1.234
    decisions: list[Decision] = field(default_factory=list)
    has_header: bool = True
    other_sheets: list[str] = field(default_factory=list)
    parts: np.ndarray | None = None  # each row's part, where the format gives a split
    hidden: np.ndarray | None = None  # the rows to leave out once the totals over them are found
    omits_zeros: bool = False  # a column that the file never mentions is then all zeros

    @property
    def height(self) -> int:
        return len(self.cells[0]) if self.cells else 0

    def cells_named(self, headings: list[Heading]) -> list[np.ndarray]:
        """For a format that omits zeros."""
        own = {heading.name: cells for heading, cells in zip(self.headings, self.cells, strict=True)}
        return [own.get(heading.name, np.zeros(self.height)) for heading in headings]

    def remove_rows(self, rows: Iterable[int]) -> None:
        wanted = np.ones(self.height, bool)
        wanted[list(rows)] = False
        self.cells = [column[wanted] for column in self.cells]
        self.parts = None if self.parts is None else self.parts[wanted]
        self.hidden = None if self.hidden is None else self.hidden[wanted]

    def remove_hidden_rows(self) -> bool:
        rows = [] if self.hidden is None else np.flatnonzero(self.hidden).tolist()
        if rows:
            self.remove_rows(rows)
        return bool(rows)


def cells_of(frame: pd.DataFrame) -> list[np.ndarray]:
    """The numeric columns are converted together, since pandas is slow to hand over thousands singly."""
    numeric = [position for position, dtype in enumerate(frame.dtypes) if dtype.kind in "fiu"]
    numbers = frame if len(numeric) == frame.shape[1] else frame.iloc[:, numeric]
    converted = dict(
        zip(numeric, np.ascontiguousarray(numbers.to_numpy(float, na_value=np.nan).T), strict=True)
    )
    return [
        converted[position] if position in converted else frame.iloc[:, position].to_numpy(object)
        for position in range(frame.shape[1])
    ]


def check_size(rows: int, columns: int, source: str, most_cells: int | None = None) -> None:
    if columns > MAX_COLUMNS:
        raise UserError(
            f"{source} has {columns:,} columns; the limit is {MAX_COLUMNS:,}. Keep only those you need.",
            f"{source} 有 {columns:,} 列，超过 {MAX_COLUMNS:,} 列的上限，请只保留需要的列。",
        )
    most_cells = min(MAX_CELLS, most_cells or MAX_CELLS)
    if rows * columns > most_cells:
        raise UserError(
            f"{source} spans {rows:,} rows by {columns:,} columns; the limit is {most_cells:,} cells. "
            "Use a sample, or delete stray cells far from the table.",
            f"{source} 有 {rows:,} 行、{columns:,} 列，超过 {most_cells:,} 个单元格的上限。"
            "请抽样，或删除远离表格的多余单元格。",
        )
