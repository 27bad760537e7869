"""Making a table cell fit to hold pages of text."""

from itertools import dropwhile, takewhile

from reportgen.word import markup
from reportgen.word.forms import grid
from reportgen.word.forms.line import text_of
from reportgen.word.sheet.elements import (
    SDT,
    TBL,
    TC,
    TR,
    Element,
    P,
    W,
    ancestor,
    attribute,
    discard,
    drop,
    ends_page,
    find,
    following,
    has_picture,
    is_on,
    measure,
    new,
    put,
)

SHORT_TABLE_ROWS, SHORT_TABLE_CHARACTERS = 16, 900
BELOW_TABLE = 100  # twips between its last rule and the form's own


def is_spacer(block: Element) -> bool:
    return block.tag == P and not (text_of(block).strip() or has_picture(block) or ends_page(block))


def has_room_below(paragraph: Element) -> bool:
    below = following(paragraph)
    return below is not None and is_spacer(below)


def beyond_spacers(block: Element, upwards: bool = False) -> Element:
    return next(dropwhile(is_spacer, block.itersiblings(P, TBL, SDT, preceding=upwards)), None)


def let_grow(row: Element) -> None:
    if attribute(row, "trPr/trHeight", "hRule") == "exact":
        find(row, "trPr/trHeight").set(W + "hRule", "atLeast")


def centre_in_row(paragraph: Element) -> None:
    """On a page grid a Chinese label can take two lines' height, and digits beside it only one."""
    cell = paragraph.getparent()
    is_set = find(cell, "tcPr/vAlign") is not None or find(cell.getparent(), "trPr/trHeight") is not None
    if not is_set and len(cell.findall(P)) == 1:
        put(cell, "tcPr", "vAlign", val="center")


def open_up(container: Element) -> None:
    """Let the cell, and each cell around it, grow and run over pages without getting wider."""
    for cell in (each for each in (container, *container.iterancestors()) if each.tag == TC):
        row, table = ancestor(cell, TR), ancestor(cell, TBL)
        # The height was room for handwriting; Word would start such a row on a new page.
        drop(row, "trPr/trHeight", "trPr/cantSplit", "trPr/tblHeader")
        drop(cell, "tcPr/noWrap", "tcPr/vAlign", "tcPr/tcFitText", "tcPr/textDirection")
        for neighbour in grid.cells(row):
            _set_upright(neighbour)
            _set_upright(grid.head(neighbour))
        drop(table, "tblPr/tblpPr", "tblPr/tblOverlap")  # a floating table stops at the foot of its page
        columns = table.findall(f"{W}tblGrid/{W}gridCol")
        if columns and all(measure(column, ".", "w") >= 50 for column in columns):
            put(table, "tblPr", "tblLayout", type="fixed")


def _set_upright(cell: Element) -> None:
    """LibreOffice breaks no row that has turned text, and cuts off what passes the foot of the page.

    Chinese still reads downwards, in a column one character wide.
    """
    if attribute(cell, "tcPr/textDirection") in (None, "lrTb"):
        return
    drop(cell, "tcPr/textDirection", "tcPr/vAlign")
    for paragraph in cell.findall(P):
        column = measure(paragraph, "r/rPr/sz", default=24) * 15  # a character and a half
        side = 0 if text_of(paragraph).isascii() else max(0, (grid.cell_width(cell) - column) // 2)
        put(paragraph, "pPr", "ind", left=side, right=side, firstLine=0, firstLineChars=0)
        put(paragraph, "pPr", "jc", val="center")
        put(paragraph, "pPr", "snapToGrid", val=0)


def keep_label_visible(label_cell: Element, content: Element) -> None:
    if label_cell.getparent() is not content.getparent():
        for paragraph in label_cell.findall(W + "p"):
            put(paragraph, "pPr", "keepNext")
    else:
        for paragraph in label_cell.findall(P):
            put(paragraph, "pPr", "keepLines")
        drop(label_cell, "tcPr/vAlign")  # centred on several pages, it would stand far from the start
        for spacer in list(takewhile(is_spacer, label_cell.findall(W + "p")[:-1])):
            discard(spacer)


def keep_exhibits_whole(elements: list[Element], width: int, gap: str) -> list[Element]:
    """In a cell "keep with next" does nothing, so an exhibit shares an unbreakable row with its caption.

    `gap` is the XML of the paragraph that must follow a table.
    """
    kept: list[Element] = []
    index = 0
    while index < len(elements):
        group = elements[index : index + _exhibit_length(elements[index : index + 3])]
        index += len(group)
        if len(group) > 1:
            frame, closing = markup.parse(markup.table(markup.row(markup.cell("", width)), [width]) + gap)
            frame.find(f"{TR}/{TC}").extend(group)
            if group[1].tag == TBL:  # an empty paragraph at a cell's end is given no height
                put(frame.find(f"{TR}/{TC}"), "tcPr", "tcMar").append(
                    new("bottom", w=BELOW_TABLE, type="dxa")
                )
            group = [*markup.parse(gap if kept and kept[-1].tag == TBL else ""), frame, closing]
        kept += group
    return kept


def _exhibit_length(elements: list[Element]) -> int:
    """2 for a picture and its caption; 3 for a caption, a table and its note; otherwise 1."""
    first = elements[0]
    if len(elements) < 2 or not is_on(find(first, "pPr/keepNext")):
        return 1
    if first.find(f".//{W}drawing") is not None:
        return 2
    is_caption = any("SEQ" in (code.text or "") for code in first.iter(W + "instrText"))
    if not is_caption or elements[1].tag != TBL:
        return 1
    # Word cuts off an unbreakable row that is taller than the page.
    is_short = len(elements[1].findall(TR)) <= SHORT_TABLE_ROWS
    return 3 if is_short and len(text_of(elements[1])) <= SHORT_TABLE_CHARACTERS else 1
