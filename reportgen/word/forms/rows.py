"""Further rows for a form's table."""

import re
from collections.abc import Container
from copy import deepcopy

from reportgen.word.forms import grid
from reportgen.word.forms.line import make_run, text_of
from reportgen.word.sheet.elements import Element, R, W, drop, end_with_paragraph, find, new, put

MOST_EXHIBITS = 2  # in a row that is left whole
MARK_WIDTH = 760  # twips: in less, its brackets would wrap
OPENING_HEIGHT = 1200  # twips: a heading and two lines of its text


def emptied(row: Element) -> Element:
    made = new("tr")
    made.extend(deepcopy(part) for part in row.iterchildren(W + "tblPrEx", W + "trPr"))
    for cell in grid.cells(row):
        made.append(new("tc"))
        made[-1].extend(deepcopy(part) for part in cell.iterchildren(W + "tcPr"))
    return made


def divide(cell: Element, headings: Container[Element], exhibits: Container[Element]) -> None:
    """Begin a new row at the first heading after each pair of exhibits.

    In one row of many pages with tables inside, LibreOffice gives up and prints text over text.
    The rules between the rows stay, since they are also what closes the box at the foot of a page.
    """
    if sum(block in exhibits for block in cell) <= MOST_EXHIBITS:
        return
    pieces: list[list[Element]] = [[]]
    shown = 0
    for block in cell:
        if shown >= MOST_EXHIBITS and block in headings:
            pieces.append([])
            shown = 0
        pieces[-1].append(block)
        shown += block in exhibits
    row = cell.getparent()
    column = grid.cells(row).index(cell)
    for piece in pieces[1:]:
        row.addnext(below := emptied(row))
        for index, (upper, lower) in enumerate(zip(grid.cells(row), grid.cells(below), strict=True)):
            if index == column:
                lower.extend(piece)
                put(piece[0], "pPr", "keepNext", val=0)
            else:
                _continue_beside(upper, lower, is_label=index < column)
            end_with_paragraph(upper)
            end_with_paragraph(lower)
        row = below


def _continue_beside(upper: Element, lower: Element, is_label: bool) -> None:
    """A label does not span the new rows: LibreOffice may then leave most of a page empty above it."""
    is_merged = find(upper, "tcPr/vMerge") is not None
    if is_label and not is_merged:
        drop(lower, "tcPr/vAlign")
        lower.append(_continuation_mark(upper))
        return
    if not is_merged:
        put(upper, "tcPr", "vMerge", val="restart")
    put(lower, "tcPr", "vMerge")


def _continuation_mark(label: Element) -> Element:
    """One tall line, so that its row cannot open with a heading alone at the foot of a page."""
    line = new("p")
    put(line, "pPr", "spacing", before=0, after=0, line=OPENING_HEIGHT, lineRule="exact")
    put(line, "pPr", "jc", val="center")
    if (text := text_of(label)).strip():
        mark = "（续）" if re.search("[一-鿿]", text) else "(cont.)"
        mark = mark[1:-1] if grid.cell_width(label) < MARK_WIDTH else mark
        line.append(make_run(mark, find(next(label.iter(R), None), "rPr")))
    return line
