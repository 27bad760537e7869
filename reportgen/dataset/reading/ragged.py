"""Rows of the wrong length: mended where their meaning is plain, else refused by line."""

import csv
import io
from collections.abc import Iterable

import numpy as np
import pandas as pd

from reportgen.dataset.reading.grid import cells_of
from reportgen.dataset.reading.lines import SPACES, WIDE_GAPS, split_rows
from reportgen.dataset.reading.shapes import is_comment
from reportgen.errors import UserError


def with_plain_commas(content: bytes, width: int) -> bytes:
    """A Chinese keyboard types a full-width comma. It is a separator where the line needs exactly those."""
    wide = "，".encode()
    if content.isascii() or wide not in content:
        return content
    return b"".join(
        line.replace(wide, b",")
        if line.count(b",") + line.count(wide) == width - 1 and b'"' not in line
        else line
        for line in io.BytesIO(content)
    )


def count_short_rows(lines: Iterable[str], separator: str, width: int, first_line: int, source: str) -> int:
    """Some programs leave out empty cells at the end of a row. Any other misfit would shift values."""
    short_rows, line = 0, first_line
    is_spaced = separator in (SPACES, WIDE_GAPS)
    try:
        for row in split_rows(lines, separator):
            line, length = first_line + row.line - 1, len(row.cells)
            if is_comment(row):
                continue
            if row.cells[-1].endswith("\n") and row.cells[-1].count(separator) >= width:
                raise open_quote(line, source)
            if any(map(str.strip, row.cells[width:])) or (is_spaced and 1 < length < width):
                raise UserError(
                    f"{source}, line {line}: {length} values where the table has {width} columns. Mend that "
                    "line: quote text that holds the separator, and write NA for a missing value.",
                    f"{source} 第 {line} 行有 {length} 个值，而表格有 {width} 列。"
                    "请修改该行：含分隔符的文字加引号，缺失值写作 NA。",
                )
            short_rows += length < width
    except csv.Error:
        raise open_quote(line, source) from None
    return short_rows


def open_quote(line: int, source: str) -> UserError:
    return UserError(
        f"{source}, near line {line}: a quotation mark is never closed. Close or delete it.",
        f"{source} 第 {line} 行附近的引号没有闭合，请补全或删除。",
    )


def aligned_cells(lines: Iterable[str], width: int, gaps: list[str]) -> list[np.ndarray] | None:
    """Where spaces line the columns up, a blank cell shows by its place."""
    text = "".join(lines).expandtabs()
    frame = pd.read_fwf(
        io.StringIO(text), header=None, infer_nrows=5000, dtype=str, na_values=gaps, keep_default_na=False
    )
    if frame.shape[1] != width:
        return None
    cells = cells_of(frame)
    # Two numbers in one cell mean that the columns were not lined up after all.
    texts = (pd.Series(column, dtype=str) for column in cells)
    return None if any(text.str.contains(r"^[-\d.,]+\s+[-\d.,]+$").any() for text in texts) else cells
