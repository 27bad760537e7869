"""Parsing the data lines of a text table: at full speed where they are regular, else row by row."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.dataset.reading.grid import cells_of
from reportgen.dataset.reading.lines import SPACES, WIDE_GAPS, decoded, split_rows
from reportgen.dataset.reading.ragged import aligned_cells, count_short_rows
from reportgen.dataset.reading.shapes import is_comment
from reportgen.errors import UserError

PARALLEL_BYTES = 64_000_000  # below this, parsing on every core costs more in memory than it saves
COUNTS_ZEROS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)


@dataclass(frozen=True)
class Body:
    content: bytes
    start: int  # where the data begins; a slice would copy the whole file
    line: int  # the same as a line number
    separator: str
    width: int
    source: str
    path: Path | None = None  # a file that holds exactly `content`

    def stream(self) -> io.BytesIO:
        stream = io.BytesIO(self.content)
        stream.seek(self.start)
        return stream

    def lines(self) -> Iterator[str]:
        return decoded(self.stream(), self.source)

    def parse(self, decimal: str, gaps: list[str]) -> tuple[list[np.ndarray], int]:
        """The columns, and how many rows ended early."""
        cells = None
        is_plain = self.separator.isascii() and self.separator != WIDE_GAPS
        if is_plain and (self.separator != SPACES or self.content.isascii()):
            path = self.path if self.line <= 2 and len(self.content) > PARALLEL_BYTES else None
            cells = self.by_pandas(path or self.stream(), self.separator, decimal, gaps)
            # A short row shows as a gap in the last column, so without one there is nothing to look for.
            if cells is not None and not (pd.isna(cells[-1]).any() and self.lacks_separators(len(cells[0]))):
                return cells, 0
        is_spaced = self.separator in (SPACES, WIDE_GAPS)
        try:
            short_rows = count_short_rows(self.lines(), self.separator, self.width, self.line, self.source)
        except UserError:
            if is_spaced and (cells := aligned_cells(self.lines(), self.width, gaps)):
                return cells, 0
            raise
        if cells is not None and not is_spaced and not re.search(rb"(?m)^[#@]", self.content):
            return cells, short_rows  # with no comment among the rows, pandas read them rightly
        regular = io.StringIO()
        padding = [""] * self.width
        csv.writer(regular, delimiter="\t", lineterminator="\n").writerows(
            (row.cells + padding)[: self.width]
            for row in split_rows(self.lines(), self.separator)
            if not is_comment(row)
        )
        cells = self.by_pandas(io.BytesIO(regular.getvalue().encode()), "\t", decimal, gaps)
        return cells or [np.empty(0)] * self.width, short_rows

    def lacks_separators(self, rows: int) -> bool:
        if self.separator == SPACES:
            return True
        return self.content.count(self.separator.encode(), self.start) != rows * (self.width - 1)

    def precision(self) -> dict[str, str]:
        """Before 3.1, pandas reads 17 digits and counts leading zeros among them."""
        is_at_risk = COUNTS_ZEROS and b"00000" in self.content
        return {"float_precision": "round_trip"} if is_at_risk else {}

    def by_pandas(
        self, lines: io.BytesIO | Path, separator: str, decimal: str, gaps: list[str]
    ) -> list[np.ndarray] | None:
        """None where the rows differ in length. Given a path, a recent pandas parses on every core."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # about columns of mixed types, which are sorted out later
                frame = pd.read_csv(
                    lines,
                    skiprows=self.line - 1 if isinstance(lines, Path) else 0,
                    compression=None,
                    sep=r"\s+" if separator == SPACES else separator,
                    header=None,
                    decimal=decimal,
                    na_values=gaps,
                    keep_default_na=False,
                    skipinitialspace=True,
                    **self.precision(),
                )
        except (pd.errors.ParserError, pd.errors.EmptyDataError):
            return None
        return cells_of(frame) if frame.shape[1] == self.width else None
