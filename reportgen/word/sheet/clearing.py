"""Removing lines from a form without harm to its pages and tables."""

from itertools import takewhile

from reportgen.word.sheet.elements import (
    SDT,
    TBL,
    Element,
    P,
    W,
    discard,
    drop,
    ends_page,
    find,
    following,
    has_picture,
    preceding,
    put,
    remove,
)
from reportgen.word.sheet.rows import hairline
from reportgen.word.sheet.runs import Runs, text_of


def is_spacer(block: Element) -> bool:
    return block.tag == P and not (text_of(block).strip() or has_picture(block) or ends_page(block))


def erase(paragraphs: list[Element]) -> None:
    doomed = set(paragraphs)
    for table in {table for paragraph in paragraphs for table in paragraph.iterancestors(TBL)}:
        if doomed.issuperset(table.iter(P)):
            discard(table)
    for paragraph in paragraphs:
        control = paragraph.getparent().getparent()
        block = (
            control
            if control is not None and control.tag == SDT and len(control.findall(f"*/{P}")) == 1
            else paragraph
        )
        neighbours = {None if each is None else each.tag for each in (preceding(block), following(block))}
        is_anchor = paragraph.find(".//{*}anchor") is not None and text_of(paragraph).strip()
        is_needed = neighbours in ({TBL}, {None}) or paragraph.find(f".//{W}fldChar") is not None
        if ends_page(paragraph) or is_anchor or is_needed:
            _empty(paragraph)
        else:
            discard(block)


def _empty(paragraph: Element) -> None:
    line = Runs(paragraph)
    stop = len(line.text)
    for start in reversed([0, *(at + 1 for at, character in enumerate(line.text) if character == "\f")]):
        line.replace(start, stop)
        stop = start - 1
    drop(paragraph, "pPr/numPr")


def _is_page_break(block: Element) -> bool:
    is_bare = block is not None and block.tag == P and not (text_of(block).strip() or has_picture(block))
    return is_bare and ends_page(block) and find(block, "pPr/sectPr") is None


def drop_empty_pages(body: Element) -> None:
    """A break in a paragraph of its own leaves a page empty whenever the text above just fills one."""
    while _is_page_break(first := next(body.iterchildren(P, TBL, SDT), None)):
        discard(first)
    for block in body.findall(P):
        if _is_page_break(block) and (below := following(block)) is not None and below.tag == P:
            put(below, "pPr", "pageBreakBefore")
            discard(block)
    blocks = body.iterchildren(P, TBL, SDT, reversed=True)
    for block in list(takewhile(lambda block: is_spacer(block) or _is_page_break(block), blocks)):
        discard(block)
    if (last := next(body.iterchildren(P, TBL, reversed=True), None)) is not None and last.tag == TBL:
        last.addnext(hairline())


def start_page(paragraph: Element) -> None:
    """The empty lines that pushed it there are not needed then."""
    block = [paragraph, *paragraph.iterancestors(TBL)][-1]
    spacers = list(takewhile(is_spacer, block.itersiblings(P, TBL, SDT, preceding=True)))
    above = preceding(spacers[-1] if spacers else block)
    for spacer in spacers:
        discard(spacer)
    if above is not None and block.tag == TBL == above.tag:
        block.addprevious(hairline())
    if above is not None and not ends_page(above):
        put(paragraph, "pPr", "pageBreakBefore")


def move_page_start(paragraph: Element, earlier: Element) -> None:
    if (page_break := find(paragraph, "pPr/pageBreakBefore")) is not None:
        put(earlier, "pPr", "pageBreakBefore").attrib.update(page_break.attrib)
        remove(page_break)
    if (line := Runs(paragraph)).text.startswith("\f"):
        put(earlier, "pPr", "pageBreakBefore")
        line.replace(0, 1)
