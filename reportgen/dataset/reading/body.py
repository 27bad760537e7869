"""Parsing the data lines of a text table: at full speed where they are regular, else row by row."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reportgen.dataset.reading.grid import cells_of
from reportgen.dataset.reading.lines import SPACES, WIDE_GAPS, decoded, split_rows
from reportgen.dataset.reading.pieces import PIECE_BYTES, parse_in_pieces
from reportgen.dataset.reading.ragged import aligned_cells, count_short_rows
from reportgen.dataset.reading.shapes import is_comment
from reportgen.errors import UserError

# Before 3.1, pandas reads 17 digits of a number, and counts leading zeros among them.
COUNTS_ZEROS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)


@dataclass(frozen=True)
class Body:
    content: bytes
    start: int  # where the data begins; a slice would copy the whole file
    line: int  # the same as a line number
    separator: str
    width: int
    source: str

    def lines(self) -> Iterator[str]:
        stream = io.BytesIO(self.content)
        stream.seek(self.start)
        return decoded(stream, self.source)

    def parse(self, decimal: str, gaps: list[str]) -> tuple[list[np.ndarray], int]:
        """The columns, and how many rows ended early."""
        cells = None
        is_plain = self.separator.isascii() and self.separator != WIDE_GAPS
        if is_plain and (self.separator != SPACES or self.content.isascii()):
            cells = self.by_pandas(self.content, self.start, self.separator, decimal, gaps)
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
        cells = self.by_pandas(regular.getvalue().encode(), 0, "\t", decimal, gaps)
        return cells or [np.empty(0)] * self.width, short_rows

    def lacks_separators(self, rows: int) -> bool:
        if self.separator == SPACES:
            return True
        return self.content.count(self.separator.encode(), self.start) != rows * (self.width - 1)

    def by_pandas(
        self, content: bytes, start: int, separator: str, decimal: str, gaps: list[str]
    ) -> list[np.ndarray] | None:
        """None where the rows differ in length."""

        def parse(lines: bytes, start: int = 0) -> list[np.ndarray] | None:
            stream = io.BytesIO(lines)
            stream.seek(start)
            exactly = {"float_precision": "round_trip"} if COUNTS_ZEROS and b"00000" in lines else {}
            try:
                frame = pd.read_csv(
                    stream,
                    sep=r"\s+" if separator == SPACES else separator,
                    header=None,
                    decimal=decimal,
                    na_values=gaps,
                    keep_default_na=False,
                    skipinitialspace=True,
                    low_memory=len(lines) > 4 * PIECE_BYTES,
                    **exactly,
                )
            except (pd.errors.ParserError, pd.errors.EmptyDataError):
                return None
            return cells_of(frame) if frame.shape[1] == self.width else None

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about columns of mixed types, which are sorted out later
            return parse_in_pieces(content, start, self.width, parse) or parse(content, start)
