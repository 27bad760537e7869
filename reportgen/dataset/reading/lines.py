"""Cutting the lines of a text table into cells, and telling which separator does it best."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from reportgen.dataset.reading.layout import SAMPLE_ROWS, Layout, find_layout
from reportgen.dataset.reading.shapes import Row, filled
from reportgen.errors import UserError

SPACES, WIDE_GAPS = " ", "  "  # any white space; a tab or several spaces, so that a cell may hold one
SEPARATORS = ("\t", ";", "|", ",", "，", "；", SPACES, WIDE_GAPS)  # the first wins a tie
NAMES = {"\t": "tab", SPACES: "space", WIDE_GAPS: "space"}
SAMPLE_BYTES = 200_000
MAX_LINE = 2_000_000
GAP = re.compile(r"\s*\t\s*|\s{2,}")


def decoded(lines: Iterable[bytes], source: str) -> Iterator[str]:
    for line in lines:
        if len(line) > MAX_LINE:
            raise UserError(
                f"{source} is not a table: a line is over {MAX_LINE // 10**6} MB long.",
                f"{source} 不是表格：有一行超过 {MAX_LINE // 10**6} MB。",
            )
        yield line.decode()


def first_lines(content: bytes, skip: int, source: str) -> list[str]:
    """Enough lines to judge the layout by, and few where they are long."""
    stream = io.BytesIO(content)
    lines = takewhile(
        lambda item: item[0] < skip + 24 or stream.tell() < SAMPLE_BYTES,
        enumerate(islice(decoded(stream, source), skip + SAMPLE_ROWS)),
    )
    return [line for _, line in lines]


def offset_of_line(content: bytes, line: int) -> int:
    return sum(map(len, islice(io.BytesIO(content), line - 1)))


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """The rows that are not blank."""
    if separator == SPACES:
        lines = (" ".join(line.split()) for line in lines)
    elif separator == WIDE_GAPS:
        lines, separator = (GAP.sub("\t", line.strip()) for line in lines), "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if any(map(str.strip, cells)):
            yield Row(line, cells)
        line = reader.line_num + 1


def sample_rows(lines: list[str], separator: str) -> list[Row]:
    """As many as can be read: a quote left open is reported when the whole table is parsed."""
    rows: list[Row] = []
    try:
        rows.extend(split_rows(lines, separator))
    except csv.Error:
        return rows
    return rows


def separator_named(name: str) -> str:
    separator = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}.get(name, name)
    if len(separator) != 1 or separator in '"\r\n':
        raise UserError(
            f'data.separator is "{name}". Give one character, "tab" or "space".',
            f"data.separator 不能是“{name}”，应为单个字符、tab 或 space。",
        )
    return separator


def best_split(lines: list[str], given: str | None, header_line: int | None) -> tuple[str, Layout] | None:
    """The separator that gives the most regular and most numeric table; None if none gives two columns."""
    text = "".join(lines)
    if given:
        candidates = [separator_named(given)]
    else:
        spaced = any(space in text for space in " \t\xa0\u3000")
        candidates = [s for s in SEPARATORS if s in text or (spaced and s == SPACES)]
    best: tuple[str, Layout] | None = None
    for separator in candidates:
        rows = sample_rows(lines, separator)
        if any(len(filled(row.cells)) > 1 for row in rows):
            layout = find_layout(rows, header_line)
            # White space also cuts dates and phrases, so it must do plainly better than a real separator.
            margin = 1.5 if best and separator == SPACES else 1.0
            if layout.width > 1 and (best is None or layout.score > margin * best[1].score):
                best = separator, layout
    return best
