"""Where the table lies among titles, unit rows and notes, judged from the first and last rows.

Each column has a usual shape (a number, a number of 万, a date, one of a few words). Rows that fit
these shapes are data, and the header is the row that last breaks them before the data begins.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from reportgen.dataset.reading.grid import MIN_ROWS
from reportgen.dataset.reading.shapes import RULE, Row, Shapes, filled, is_comment, spread
from reportgen.dataset.reading.spelling import is_gap, narrow, parse_quantity

SAMPLE_ROWS = 300
UNIT = re.compile(
    r"[(（\[].*[)）\]]|.*[%‰°℃℉$¥€£²³^].*|[^/]{0,6}/[^/]{1,6}|units?|单位.*"
    r"|[kcmµμunMG]?(m[23]?|g|s|[lL]|Pa|Wh?|J|N|V|A|Hz|mol)|[hKCFt]|min|sec|ppm|ppb|rpm|mph|mpg|hp|lbs?|ft|in|ha"
    r"|deg|rad|psi|bar|knots|k?cal|dB|mmHg|[kM]?(ohm|Ω)"
    r"|USD|EUR|RMB|dollars|years?|days?|hours?|count|percent"
    r"|[十百千万亿]*(美?元|人次?|吨|[平立]方?米|[千厘毫]?[米克升]|公[里斤顷]|小时|分钟|千瓦时|[个岁年天秒度件台辆次亩户分])"
)


@dataclass(frozen=True)
class Layout:
    width: int
    header: Row | None
    above: Row | None  # a row of group names over the header
    units: Row | None
    first_line: int  # of the data
    titles: int  # rows skipped above the table
    shapes: Shapes
    score: float  # how much like a table it is, to compare separators


def is_unit_row(row: Row) -> bool:
    cells = [cell for cell in filled(row.cells) if not is_gap(cell) and not RULE.fullmatch(cell)]
    return bool(cells) and 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def numbers_the_columns(row: Row) -> bool:
    """Statistical tables have (1), (2), (3) or 甲, 1, 2 under the names."""
    cells = [narrow(cell) for cell in filled(row.cells)]
    numbers = [cell.strip("()") for cell in cells if cell.strip("()") not in ("甲", "乙")]
    is_marked = numbers != cells and len(numbers) > 2
    return is_marked and numbers == [str(number) for number in range(1, len(numbers) + 1)]


def is_words(row: Row, shapes: Shapes) -> bool:
    """Whether it could be a row of a header, unlike "Rows, 397" or "Source:, UCI"."""
    cells = filled(row.cells)
    return len(cells) > 1 and shapes.votes(row)[0] == 0 and not any(":" in c or "：" in c for c in cells)


def has_numbers_for_names(row: Row, below: Row, shapes: Shapes) -> bool:
    """Years, wavelengths or pandas' 0, 1, 2, where the row below shows no such order."""

    def is_ordered(row: Row) -> bool:
        numbers = [q.value(".") for cell in row.cells[:200] if (q := parse_quantity(cell.strip()))]
        steps = {round(b - a, 6) for a, b in pairwise(numbers)}
        if len(numbers) > 1 and all(number.is_integer() and 1900 <= number <= 2100 for number in numbers):
            return True
        if steps and not (min(steps) > 0 or max(steps) < 0):
            return False
        has_word = any(not re.search(r" \d", row.cells[i]) for i in shapes.misfits(row))
        return has_word or (len(steps) == 1 and (len(numbers) >= 5 or numbers[:3] == [0, 1, 2]))

    return is_ordered(row) and not is_ordered(below)


def first_data_row(rows: list[Row], shapes: Shapes) -> int:
    """The start of the first good run of data; the few numbers of a preamble make only short runs."""
    runs: list[list[int]] = [[]]
    breaks: list[list[str]] = []
    for index, row in enumerate(rows):
        fitting, unfitting = shapes.votes(row)
        if shapes.is_data(row) and len(filled(row.cells)) <= shapes.width + len(runs[-1]):
            # Alone, "Rows, 397" is a detail of the export rather than the first row.
            if runs[-1] or 2 * len(row.cells) > shapes.width:
                runs[-1].append(index)
        elif unfitting > fitting and len(filled(row.cells)) > 1 and not is_comment(row):
            if row.cells not in breaks:  # a header may be repeated on each page
                runs.append([])
            breaks.append(row.cells)
    enough = min(MIN_ROWS, max(map(len, runs)))
    if enough == 0:  # only words, or only a header
        return 1 + next(i for i, row in enumerate(rows) if len(row.cells) == shapes.width)
    return next(run[0] for run in runs if len(run) >= enough)


def header_row(rows: list[Row], start: int, shapes: Shapes) -> int | None:
    found = worded_header(rows, start, shapes)
    is_complete = found is not None and len(filled(rows[found].cells)) >= shapes.used - 1
    if (
        not is_complete
        and start + 1 < len(rows)
        and has_numbers_for_names(rows[start], rows[start + 1], shapes)
    ):
        return start
    return found


def worded_header(rows: list[Row], start: int, shapes: Shapes) -> int | None:
    def may_be_header(row: Row) -> bool:
        fitting, unfitting = shapes.votes(row)
        is_title = len(filled(row.cells)) == 1 and (shapes.used > 2 or len(row.cells) == 1)
        return not is_title and not row.cells[0].startswith("@") and (unfitting > fitting or not shapes.usual)

    candidates = [index for index in range(max(0, start - 6), start) if may_be_header(rows[index])]
    if len(candidates) > 1:
        upper, lower = (rows[index] for index in candidates[-2:])
        lacking = len(filled(lower.cells)) - len(filled(upper.cells))
        # Under a full row of names, a row with a value in it is data, however many words it has.
        is_data = lacking <= 0 and shapes.votes(lower)[0] > 0
        if is_words(upper, shapes) and (is_data or (lacking <= 1 and is_unit_row(lower))):
            candidates.pop()
    for index in reversed(candidates):
        # Merged cells leave some names to the row above.
        both = rows[max(0, index - 1) : index + 1]
        if 2 * len({i for row in both for i, cell in enumerate(row.cells) if cell.strip()}) >= shapes.used:
            return index
    return None


def find_layout(rows: list[Row], header_line: int | None) -> Layout:
    """`rows` are the first that are not blank. `header_line` is the user's word on the header."""
    shapes = Shapes([row for row in rows if row.line > (header_line or 0)] or rows)
    if header_line:
        header = next((index for index, row in enumerate(rows) if row.line >= header_line), len(rows) - 1)
        start = header + 1
    else:
        start = first_data_row(rows, shapes)
        found = None if header_line == 0 else header_row(rows, start, shapes)
        header = -1 if found is None else found
        start = start if found is None else found + 1
    above = units = None
    if header > 0 and not header_line:
        row = rows[header - 1]
        if row.line + 1 == rows[header].line and is_words(row, shapes) and len(row.cells) >= shapes.width:
            above = row
    while header >= 0 and start < len(rows) and shapes.votes(rows[start])[0] == 0:
        if units is None and is_unit_row(rows[start]):
            units = rows[start]
        elif not all(map(RULE.fullmatch, rows[start].cells)):
            break
        start += 1
    if header >= 0 and start < len(rows) and numbers_the_columns(rows[start]):
        start += 1
    body = rows[start:] or rows
    regular = sum(len(row.cells) == shapes.width for row in body) / len(body)
    names = rows[header].cells if header >= 0 else []
    # A title cut at its spaces can pass for a header, but it seldom ends in a name.
    ends_in_number = bool(names) and parse_quantity(names[-1].strip()) is not None
    fits_header = len(names) >= shapes.width and not filled(names[shapes.width :]) and not ends_in_number
    return Layout(
        width=shapes.width,
        header=rows[header] if header >= 0 else None,
        above=above,
        units=units,
        first_line=rows[start].line if start < len(rows) else rows[-1].line + 1,
        titles=(header if header >= 0 else start) - (above is not None),
        shapes=shapes,
        score=(shapes.width > 1)
        * regular
        * (len(body) / len(rows))
        * (0.05 + len(shapes.usual) / len(spread(shapes.width)))
        * (1 + fits_header),
    )


def count_notes(rows: list[Row], layout: Layout, footer: int | None) -> int:
    """How many of these last rows lie below the table."""
    if footer is not None:
        return min(footer, len(rows))
    if not layout.shapes.usual:
        return 0
    return next((n for n, row in enumerate(reversed(rows)) if not layout.shapes.is_note(row)), len(rows))
