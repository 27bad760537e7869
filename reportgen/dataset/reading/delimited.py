"""Reading a text table. Its two ends are studied here, and pandas parses all that lies between."""

import io
import re
from dataclasses import replace

from reportgen.dataset.reading.body import Body
from reportgen.dataset.reading.grid import Grid, check_size
from reportgen.dataset.reading.headings import laid_out_grid, read_headings
from reportgen.dataset.reading.layout import Layout, count_notes
from reportgen.dataset.reading.lines import (
    NAMES,
    SAMPLE_BYTES,
    SPACES,
    WIDE_GAPS,
    best_split,
    decoded,
    first_lines,
    offset_of_line,
    sample_rows,
)
from reportgen.dataset.reading.lone import is_lone_column, read_lone_column
from reportgen.dataset.reading.pieces import count_lines
from reportgen.dataset.reading.ragged import with_plain_commas
from reportgen.dataset.reading.shapes import NOTE, Row, filled, spread
from reportgen.dataset.reading.spelling import COMMON_GAPS, Quantity, decimal_mark, parse_quantity, tidy
from reportgen.dataset.record import Decision
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings

QUOTED_LINE = re.compile(r'"(?:[^"]++|"")*+"\s*')


def read_delimited(content: bytes, data: DataSettings, source: str, may_be_lone: bool = False) -> Grid:
    """`content` is UTF-8 with plain newlines."""
    if may_be_lone and is_lone_column(content, data, source):
        return read_lone_column(content, data, source)
    lines = first_lines(content, data.header or 0, source)
    if all(map(QUOTED_LINE.fullmatch, lines)):  # Excel opened it as one column, and saved it so
        content = re.sub(rb'(?m)^"|"$', b"", content).replace(b'""', b'"')
        lines = first_lines(content, data.header or 0, source)
    split = best_split(lines, data.separator, data.header)
    if split is None:
        raise UserError(
            f"{source} is not a table: no two columns were found. If it is one, set data.separator; "
            "if the target has its own file, set data.target_path.",
            f"{source} 不是表格：找不到两列以上的数据。若确是表格，请设置 data.separator；"
            "若目标值在另一个文件中，请设置 data.target_path。",
        )
    separator, layout = split
    if separator == "," and (mended := with_plain_commas(content, layout.width)) != content:
        return read_delimited(mended, data, source)
    rows = sample_rows(lines, separator)
    layout, width = fit_header(layout, rows, lines, separator, source)
    check_size(count_lines(content), width, source)
    start = offset_of_line(content, layout.first_line)
    end, notes = find_end(content, start, layout, separator, data.footer, source)
    decimal = data.decimal or find_decimal(
        [row for row in rows if row.line >= layout.first_line][:60], separator
    )
    body = Body(content[:end], start, layout.first_line, separator, width, source)
    gaps = [gap for gap in COMMON_GAPS if gap.lower() not in map(str.lower, data.not_missing)]
    cells, short_rows = body.parse(decimal, gaps)
    grid = laid_out_grid(layout, read_headings(layout, len(cells)), cells, notes)
    grid.decimal = decimal
    if separator != ",":
        grid.decisions.insert(0, Decision("separator", detail=NAMES.get(separator, separator)))
    if short_rows:
        grid.decisions.append(Decision("short_rows", count=short_rows))
    if decimal == "," and any(re.search(r"\d,\d", cell) for row in rows for cell in row.cells[:500]):
        grid.decisions.append(Decision("decimal_comma"))
    return grid


def fit_header(
    layout: Layout, rows: list[Row], lines: list[str], separator: str, source: str
) -> tuple[Layout, int]:
    """Lines the names up with the data, and gives the width of the table."""
    body = [row.cells for row in rows if row.line >= layout.first_line]
    if layout.header is None:
        return layout, layout.width
    names = list(layout.header.cells)
    if len(names) > layout.width and (names[0] in ("#", "%") or names[0].endswith(":")):
        del names[0]  # "# x y" from NumPy, "Data: y x" from NIST
    names[0] = names[0].removeprefix("# ")
    as_title = replace(layout, header=None, above=None, titles=layout.titles + 1), layout.width
    if separator == SPACES and len(names) > layout.width:
        phrases = sample_rows([lines[layout.header.line - 1]], WIDE_GAPS)[0].cells
        if len(phrases) < 2 or layout.width - len(phrases) not in (0, 1):
            return as_title
        names = phrases
    while len(names) > layout.width and not names[-1].strip():
        names.pop()
    if len(names) > layout.width == len(filled(names)):  # lined up with extra tabs
        names = filled(names)
    if 2 * sum(any(map(str.strip, cells[len(names) :])) for cells in body) > len(body):
        if len(names) != layout.width - 1 or not are_row_names([cells[0].strip() for cells in body]):
            if separator == SPACES:
                return as_title
            raise UserError(
                f"{source}, line {layout.header.line}: {len(names)} names over {layout.width} columns. "
                "Name every column and quote numbers that hold the separator; if that line is no header, "
                "set data.header = 0.",
                f"{source} 第 {layout.header.line} 行有 {len(names)} 个列名，而数据行有 {layout.width} 个值。"
                "请补全列名，并给含分隔符的数字加引号；若该行不是表头，请设置 data.header = 0。",
            )
        names.insert(0, "")  # R and pandas write no name over the row names
    return replace(layout, header=Row(layout.header.line, names)), max(len(names), layout.width)


def are_row_names(cells: list[str]) -> bool:
    """Each differs, and none is a measurement."""
    return len(set(cells)) == len(cells) and not any(re.fullmatch(r"-?\d*[.,]\d\d+", cell) for cell in cells)


def find_end(
    content: bytes, start: int, layout: Layout, separator: str, footer: int | None, source: str
) -> tuple[int, int]:
    """Where the data ends, and how many rows of notes follow it."""
    reach = max(SAMPLE_BYTES // 10, 30 * layout.width, 1000 * (footer or 0))
    tail_start = max(start, content.rfind(b"\n", 0, max(0, len(content) - reach)) + 1)
    tail = content[tail_start:]
    rows = sample_rows(list(decoded(io.BytesIO(tail), source)), separator)
    if len(rows) > 1 and footer is None and not content.endswith(b"\n"):
        last = rows[-1]
        is_short = len(last.cells) < min(len(row.cells) for row in rows[:-1])
        if is_short and layout.shapes.votes(last)[0] and not NOTE.match(last.cells[0]):
            line = content.count(b"\n") + 1
            raise UserError(
                f"{source} is cut short in line {line}. Download or save it again, or delete that line.",
                f"{source} 在第 {line} 行中断，文件不完整。请重新下载或保存，或删除该行。",
            )
    notes = count_notes(rows, layout, footer)
    return (tail_start + offset_of_line(tail, rows[-notes].line) if notes else len(content)), notes


def find_decimal(rows: list[Row], separator: str) -> str:
    columns: dict[int, list[Quantity]] = {}
    for row in rows:
        for position in spread(len(row.cells)):
            if quantity := parse_quantity(tidy(row.cells[position])):
                columns.setdefault(position, []).append(quantity)
    otherwise = "."
    # Between semicolons either mark may be meant. Beside 950, 1.234 is a thousand; else a decimal.
    for column in columns.values() if separator == ";" else ():
        if unsure := next((q.digits for q in column if q.with_point != q.with_comma), None):
            is_grouped = any(q.digits.isdigit() for q in column)
            otherwise = "," if ("," in unsure) != is_grouped else "."
            if is_grouped:
                break
    return decimal_mark((quantity for column in columns.values() for quantity in column), otherwise)
