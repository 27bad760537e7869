"""Tracked changes."""

from lxml.etree import strip_elements, strip_tags

from reportgen.word.markup import Element, W
from reportgen.word.sheet.elements import TBL, TC, TR, P, end_with_paragraph, find, remove

_SUPERSEDED = """del moveFrom moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd rPrChange
    pPrChange sectPrChange tblPrChange tblPrExChange tblGridChange trPrChange tcPrChange numberingChange
    cellIns cellDel cellMerge"""


def accept_changes(root: Element) -> None:
    _remove_deleted_blocks(root)
    strip_elements(root, *(W + name for name in _SUPERSEDED.split()))
    strip_tags(root, W + "ins", W + "moveTo")


def _remove_deleted_blocks(root: Element) -> None:
    for mark in list(root.iter(W + "cellDel")):
        remove(mark.getparent().getparent())
    for mark in list(root.iter(W + "del", W + "moveFrom")):
        holder = mark.getparent()
        if holder.tag == W + "trPr":
            table = holder.getparent().getparent()
            remove(holder.getparent())
            if table.tag == TBL and table.find(TR) is None:
                remove(table)
        elif holder.tag == W + "rPr" and (paragraph := holder.getparent().getparent()).tag == P:
            _join_to_next(paragraph)
    for cell in root.iter(TC):
        end_with_paragraph(cell)


def _join_to_next(paragraph: Element) -> None:
    """Its paragraph mark is deleted."""
    after = next(paragraph.itersiblings(P, TBL), None)
    if after is not None and after.tag == P:
        start = int(find(after, "pPr") is not None)
        after[start:start] = [child for child in paragraph if child.tag != W + "pPr"]
        remove(paragraph)
