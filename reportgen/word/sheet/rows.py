"""Making a table cell fit to hold pages of text.

Inside a cell "keep with next" does nothing, and in one row of many pages with tables inside, LibreOffice
prints text over text. So the cell is divided into rows with no rule between them, and what belongs together
(a heading and its first lines, a figure and its caption) gets a row that cannot break.
"""

from collections.abc import Container, Iterator
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from reportgen.word.schema import RANKS
from reportgen.word.sheet import grid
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
    drop,
    find,
    group,
    has_picture,
    is_on,
    measure,
    new,
    put,
    remove,
)
from reportgen.word.sheet.runs import text_of

# Word cuts off an unbreakable row that is taller than the page.
SHORT_TABLE_ROWS, SHORT_TABLE_CHARACTERS, SHORT_PARAGRAPH = 16, 900, 700
CHARACTERS_BESIDE = 40  # of text, beside each character of an upright label


class _Piece(NamedTuple):
    blocks: list[Element]
    is_whole: bool = False
    keeps_next: bool = False


def hairline() -> Element:
    """The paragraph that Word needs after a table, as low as it can be."""
    put(paragraph := new("p"), "pPr", "snapToGrid", val=0)
    put(paragraph, "pPr", "spacing", before=0, after=0, line=20, lineRule="exact")
    return paragraph


def emptied(row: Element) -> Element:
    made = new("tr")
    made.extend(deepcopy(part) for part in row.iterchildren(W + "tblPrEx", W + "trPr"))
    for cell in row.iterchildren(TC):
        made.append(new("tc"))
        made[-1].extend([*map(deepcopy, cell.iterchildren(W + "tcPr")), hairline()])
    return made


def open_up(cell: Element) -> None:
    """Let the cell, and each cell around it, grow and run over pages without getting wider."""
    for each in (cell, *cell.iterancestors(TC)):
        row, table = each.getparent(), ancestor(each, TBL)
        # The height was room for handwriting; Word would start such a row on a new page.
        drop(row, "trPr/trHeight", "trPr/cantSplit", "trPr/tblHeader")
        _hand_down_rules(row)
        for neighbour in row.iterchildren(TC):
            _set_upright(neighbour)
            drop(neighbour, "tcPr/vAlign")
        drop(each, "tcPr/noWrap", "tcPr/tcFitText")
        drop(table, "tblPr/tblpPr", "tblPr/tblOverlap")  # a floating table stops at the foot of its page
        if grid.grid_of(table):
            put(table, "tblPr", "tblLayout", type="fixed")


def _set_upright(cell: Element) -> None:
    """LibreOffice breaks no row that has turned text. Chinese still reads downwards, in a narrow column."""
    if attribute(cell, "tcPr/textDirection") in (None, "lrTb"):
        return
    drop(cell, "tcPr/textDirection")
    for paragraph in cell.findall(P):
        column = measure(paragraph, "r/rPr/sz", default=24) * 25  # two characters and a half
        side = 0 if text_of(paragraph).isascii() else max(0, (grid.cell_width(cell) - column) // 2)
        put(paragraph, "pPr", "ind", left=side, right=side, firstLine=0, firstLineChars=0)
        put(paragraph, "pPr", "jc", val="center")
        put(paragraph, "pPr", "snapToGrid", val=0)


def _hand_down_rules(row: Element) -> None:
    """To its cells: LibreOffice draws a row's own rules around every table inside it."""
    if (rules := find(row, "tblPrEx/tblBorders")) is None:
        return
    cells = row.findall(TC)
    for cell in cells:
        own = group(cell, "tcPr", "tcBorders")
        sources = {
            "top": "top" if next(row.itersiblings(TR, preceding=True), None) is None else "insideH",
            "left": "left" if cell is cells[0] else "insideV",
            "bottom": "bottom" if next(row.itersiblings(TR), None) is None else "insideH",
            "right": "right" if cell is cells[-1] else "insideV",
        }
        for side, source in sources.items():
            if find(own, side) is None and (rule := find(rules, source)) is not None:
                _set(own, side, **{name.removeprefix(W): value for name, value in rule.items()})
    remove(rules)


def _set(holder: Element, side: str, **attributes: object) -> None:
    drop(holder, side)
    holder.append(new(side, **attributes))
    order = [W + name for name in RANKS["tcBorders"]]
    holder[:] = sorted(holder, key=lambda child: order.index(child.tag) if child.tag in order else len(order))


def divide(cell: Element, headings: Container[Element]) -> None:
    row = cell.getparent()
    column = row.findall(TC).index(cell)
    label = "".join("".join(map(text_of, cell.itersiblings(TC, preceding=True))).split())
    pieces = _as_tall_as(list(_pieces(list(cell.iterchildren(P, TBL, SDT)), headings)), len(label) // 2)
    rows = [row, *(emptied(row) for _ in pieces[1:])]
    for upper, lower in pairwise(rows):
        upper.addnext(lower)
        for above, below in zip(upper.iterchildren(TC), lower.iterchildren(TC), strict=True):
            for each, side in ((above, "bottom"), (below, "top")):
                _set(group(each, "tcPr", "tcBorders"), side, val="nil")
                _set(group(each, "tcPr", "tcMar"), side, w=0, type="dxa")
            if find(below, "tcPr/vMerge") is not None:
                put(below, "tcPr", "vMerge")
    for each, piece in zip(rows, pieces, strict=True):
        holder = each.findall(TC)[column]
        if each is not row:
            remove(holder[-1])
            holder.extend(piece.blocks)
        if piece.blocks[-1].tag == TBL:
            piece.blocks[-1].addnext(hairline())
        if piece.is_whole:
            put(each, "trPr", "cantSplit")
        # Word and LibreOffice take "keep with next" on a row's first paragraph to mean the row.
        for first in (find(each.find(TC), "p"), find(holder, "p")):
            if first is not None:
                put(first, "pPr", "keepNext", val=int(piece.keeps_next))


def _pieces(blocks: list[Element], headings: Container[Element]) -> Iterator[_Piece]:
    start = index = 0
    while index < len(blocks):
        end = index
        while end < len(blocks) - 1 and blocks[end] in headings:
            end += 1
        length = _exhibit_length(blocks[end : end + 3]) or (end > index and _is_short(blocks[end]))
        if end + length == index:
            index += 1
            continue
        if start < index:
            yield _Piece(blocks[start:index])
        yield _Piece(blocks[index : end + length], is_whole=True, keeps_next=not length)
        start = index = end + length
    if start < len(blocks):
        yield _Piece(blocks[start:])


def _is_short(block: Element) -> bool:
    is_listing = "code" in (attribute(block, "pPr/pStyle") or "").lower()
    return block.tag == P and not is_listing and len(text_of(block)) <= SHORT_PARAGRAPH


def _exhibit_length(blocks: list[Element]) -> int:
    """A picture and its caption, an equation and its lead-in, or a short table with its caption and note."""
    first, *others = blocks
    if first.tag == TBL:
        return int(len(first.findall(TR)) == 1 and has_picture(first))
    if not others or not is_on(find(first, "pPr/keepNext")) or not _is_short(first):
        return 0
    if first.find(f".//{W}drawing") is not None:
        return 2
    if others[0].tag != TBL or len(others[0].findall(TR)) > SHORT_TABLE_ROWS:
        return 0
    is_caption = any("SEQ" in (code.text or "") for code in first.iter(W + "instrText"))
    return (len(blocks) if is_caption else 2) if len(text_of(others[0])) <= SHORT_TABLE_CHARACTERS else 0


def _as_tall_as(pieces: list[_Piece], label_lines: int) -> list[_Piece]:
    """A first row that is lower than the label beside it would leave a gap."""
    while label_lines and len(pieces) > 1:
        first, second, *rest = pieces
        if sum(len(text_of(block)) for block in first.blocks) >= label_lines * CHARACTERS_BESIDE:
            break
        pieces = [_Piece(first.blocks + second.blocks, first.is_whole and second.is_whole), *rest]
    return pieces
