"""Where cells lie and how much room a place has. Lengths are in twentieths of a point."""

from collections.abc import Iterator

from reportgen.word.sheet.elements import TBL, TC, Element, W, ancestor, attribute, find, measure

CELL_MARGIN = 108
A4 = 11906, 16838
SECTION = W + "sectPr"
_LEAST_COLUMN = 100  # on average: some programs write a token grid and leave the widths to the cells


def is_continuation(cell: Element) -> bool:
    """The hidden lower part of a vertically merged cell."""
    return find(cell, "tcPr/vMerge") is not None and attribute(cell, "tcPr/vMerge") != "restart"


def grid_of(table: Element) -> list[int]:
    """Empty if it says nothing."""
    widths = [measure(column, ".", "w") for column in table.iterfind(f"{W}tblGrid/{W}gridCol")]
    return widths if sum(widths) > _LEAST_COLUMN * len(widths) else []


def cells_of(row: Element, grid: list[int]) -> Iterator[tuple[Element, range, float]]:
    """Each with its columns, and its share of the table's width."""
    start, cells = measure(row, "trPr/gridBefore"), row.findall(TC)
    stated = [max(measure(cell, "tcPr/tcW", "w"), 1) for cell in cells]
    for cell, width in zip(cells, stated, strict=True):
        columns = range(start, start := start + max(measure(cell, "tcPr/gridSpan", default=1), 1))
        is_on_grid = grid and columns.stop <= len(grid)
        yield (
            cell,
            columns,
            sum(grid[columns.start : columns.stop]) / sum(grid) if is_on_grid else width / sum(stated),
        )


def section_of(block: Element) -> Element:
    """The page settings that hold for it: the first at or after it."""
    top = next(
        (
            each
            for each in (block, *block.iterancestors())
            if each.getparent() is not None and each.getparent().tag == W + "body"
        ),
        None,
    )
    if top is None:
        return None
    for each in (top, *top.itersiblings()):
        if (found := each if each.tag == SECTION else find(each, "pPr/sectPr")) is not None:
            return found
    return None


def text_width(section: Element) -> int:
    margins = sum(measure(section, "pgMar", side, default=1440) for side in ("left", "right"))
    width = measure(section, "pgSz", "w", default=A4[0]) - margins - measure(section, "pgMar", "gutter")
    count = max(1, measure(section, "cols", "num", default=1))
    return max(1440, (width - (count - 1) * measure(section, "cols", "space", default=720)) // count)


def text_height(section: Element) -> int:
    margins = sum(abs(measure(section, "pgMar", side, default=1440)) for side in ("top", "bottom"))
    return max(1440, measure(section, "pgSz", "h", default=A4[1]) - margins)


def cell_width(cell: Element) -> int:
    table = ancestor(cell, TBL)
    grid = grid_of(table)
    share = next(share for other, _, share in cells_of(cell.getparent(), grid) if other is cell)
    width = round(share * (sum(grid) or room(table)))
    for names in (("left", "start"), ("right", "end")):
        margins = [find(cell, f"tcPr/tcMar/{n}") for n in names] + [
            find(table, f"tblPr/tblCellMar/{n}") for n in names
        ]
        width -= measure(next((each for each in margins if each is not None), None), ".", "w", CELL_MARGIN)
    return max(width, 200)


def room(block: Element) -> int:
    """The width that a paragraph or table may take."""
    cell = ancestor(block, TC)
    return text_width(section_of(block)) if cell is None else cell_width(cell)
