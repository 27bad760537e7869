"""A text table of one column: the x or the y of a pair of files, or new inputs."""

import io

import numpy as np

from reportgen.dataset.reading.grid import Grid, Heading, check_size
from reportgen.dataset.reading.headings import make_grid
from reportgen.dataset.reading.layout import is_unit_row
from reportgen.dataset.reading.lines import SPACES, WIDE_GAPS, best_split, decoded, first_lines, sample_rows
from reportgen.dataset.reading.shapes import NUMBER, Row, filled, shape
from reportgen.dataset.reading.spelling import text_of
from reportgen.dataset.record import Decision
from reportgen.settings.data import DataSettings


def is_lone_column(content: bytes, data: DataSettings, source: str) -> bool:
    """A space within a name or a label separates nothing, nor does a decimal comma."""
    lines = first_lines(content, data.header or 0, source)
    split = best_split(lines, data.separator, data.header)
    if split is None or split[0] == data.decimal:
        return True
    separator, layout = split
    rows = sample_rows(lines, separator)[-20:]
    if 2 * sum(len(row.cells) == 1 for row in rows) >= len(rows):
        return len(rows[-1].cells) == 1 or len(rows[0].cells) == 1
    return separator in (SPACES, WIDE_GAPS) and not layout.shapes.usual and len(filled(rows[-1].cells)) < 4


def read_lone_column(content: bytes, data: DataSettings, source: str) -> Grid:
    check_size(content.count(b"\n"), 1, source)
    lines = [line.strip() for line in decoded(io.BytesIO(content), source)][max(0, (data.header or 0) - 1) :]
    cells = [unquoted(line.rstrip(",;")) for line in lines if line and not line.startswith("```")]
    cells = cells[: len(cells) - (data.footer or 0)]
    start = min(1, data.header, len(cells)) if data.header is not None else lines_above(cells)
    above = cells[:start]
    unit = above.pop() if start > 1 and is_unit_row(Row(start, above[-1:])) else ""
    heading = Heading(text_of(above[-1]).removeprefix("# ") if above else "", unit=unit.strip("()[]（）"))
    grid = make_grid([heading], [np.array(cells[start:], object)], has_header=bool(start))
    grid.decimal = data.decimal or "."
    if not start:
        grid.decisions.append(Decision("no_header"))
    if len(above) > 1:
        grid.decisions.append(Decision("titles", count=len(above) - 1))
    return grid


def unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line


def lines_above(cells: list[str]) -> int:
    """Words above numbers are titles and the name. Above words, the name is one that does not recur."""
    shapes = [shape(cell) for cell in cells[:100]]
    numbers = [found for found in shapes if found.startswith(NUMBER)]
    if numbers and 2 * len(numbers) >= len(list(filter(None, shapes))) - 2:
        first = shapes.index(NUMBER if NUMBER in numbers else numbers[0])
        return max(
            (index + 1 for index in range(first) if shapes[index] not in ("", *numbers[-5:])), default=0
        )
    return int(len(cells) > 1 and cells.count(cells[0]) == 1)
