"""Where cells lie and how much room a place has. Lengths are in twentieths of a point."""

from itertools import chain

from reportgen.word.sheet.elements import (
    TBL,
    TC,
    TR,
    Element,
    W,
    ancestor,
    attribute,
    find,
    measure,
    put,
    remove,
)

CELL_MARGIN = 108
A4_WIDTH = 11906
SECTION = W + "sectPr"


def cells(row: Element) -> list[Element]:
    return row.findall(TC)


def next_row(row: Element) -> Element:
    return next(row.itersiblings(TR), None)


def next_cell(cell: Element) -> Element:
    return next(cell.itersiblings(TC), None)


def is_continuation(cell: Element) -> bool:
    """The hidden lower part of a vertically merged cell."""
    return find(cell, "tcPr/vMerge") is not None and attribute(cell, "tcPr/vMerge") != "restart"


def visible_cells(row: Element) -> list[Element]:
    return [] if row is None else [cell for cell in cells(row) if not is_continuation(cell)]


def columns(cell: Element) -> range:
    spans = [
        measure(earlier, "tcPr/gridSpan", default=1) for earlier in cell.itersiblings(TC, preceding=True)
    ]
    first = measure(cell.getparent(), "trPr/gridBefore") + sum(spans)
    return range(first, first + measure(cell, "tcPr/gridSpan", default=1))


def cell_below(cell: Element) -> Element:
    own = columns(cell)
    return next((other for other in visible_cells(next_row(cell.getparent())) if columns(other) == own), None)


def foot(cell: Element) -> Element:
    """The lowest part of a vertically merged cell."""
    own = columns(cell)
    for row in cell.getparent().itersiblings(TR):
        lower = next(
            (other for other in cells(row) if is_continuation(other) and columns(other) == own), None
        )
        if lower is None:
            break
        cell = lower
    return cell


def head(cell: Element) -> Element:
    """The top of a vertically merged cell, which holds its text."""
    own = columns(cell)
    above = (c for row in cell.getparent().itersiblings(TR, preceding=True) for c in visible_cells(row))
    return next((other for other in above if columns(other) == own), cell) if is_continuation(cell) else cell


def join_merged_cells(root: Element) -> None:
    """Older programs merge across by marking cells, where Word gives one cell a span."""
    for mark in list(root.iter(W + "hMerge")):
        cell = mark.getparent().getparent()
        first = next(cell.itersiblings(TC, preceding=True), None)
        remove(mark)
        if first is not None and mark.get(W + "val") != "restart":
            put(first, "tcPr", "gridSpan", val=len(columns(first)) + len(columns(cell)))
            if (width := find(first, "tcPr/tcW")) is not None:
                width.set(W + "w", str(measure(first, "tcPr/tcW", "w") + measure(cell, "tcPr/tcW", "w")))
            remove(cell)


def _text_width(section: Element) -> int:
    margins = sum(measure(section, "pgMar", side, default=1440) for side in ("left", "right"))
    width = measure(section, "pgSz", "w", default=A4_WIDTH) - margins - measure(section, "pgMar", "gutter")
    count = max(1, measure(section, "cols", "num", default=1))
    return max(1440, (width - (count - 1) * measure(section, "cols", "space", default=720)) // count)


def cell_width(cell: Element) -> int:
    table = ancestor(cell, TBL)
    grid = [measure(column, ".", "w") for column in table.findall(f"{W}tblGrid/{W}gridCol")]
    own = columns(cell)
    width = sum(grid[own.start : own.stop])
    # Some programs write a token grid and leave the widths to the cells.
    if width < 200 * len(own):
        stated = measure(cell, "tcPr/tcW", "w") if attribute(cell, "tcPr/tcW", "type") == "dxa" else 0
        width = stated or _around(table) // len(cells(cell.getparent()))
    for side in ("left", "right"):
        shared = measure(table, f"tblPr/tblCellMar/{side}", "w", default=CELL_MARGIN)
        width -= measure(cell, f"tcPr/tcMar/{side}", "w", default=shared)
    return max(width, 200)


def _around(table: Element) -> int:
    cell = ancestor(table, TC)
    if cell is not None:
        return cell_width(cell)
    body = ancestor(table, W + "body")
    return _text_width(None if body is None else next(body.iterchildren(SECTION, reversed=True), None))


class Pages:
    """The width of the text at each block of the body, by the first page settings at or after it."""

    def __init__(self, body: Element) -> None:
        self._widths: dict[Element, int] = {}
        width = self._last = _text_width(body.find(SECTION))
        for block in reversed(body):
            if (section := next(block.iter(SECTION), None)) is not None:
                width = _text_width(section)
            self._widths[block] = width

    def room(self, block: Element) -> int:
        """The width that a paragraph or table may take."""
        if (cell := ancestor(block, TC)) is not None:
            return cell_width(cell)
        # A block that was added since lies in the section of the next that is known.
        around = chain([block], block.iterancestors(), block.itersiblings())
        return next((self._widths[each] for each in around if each in self._widths), self._last)
