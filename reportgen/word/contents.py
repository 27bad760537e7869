"""The contents list: a TOC field with its entries stored, as WPS and previewers show nothing else.

It is made from the document's own headings, so it also lists those that a student added in Word.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

from docx.document import Document
from docx.oxml.parser import parse_xml

from reportgen.counters import numeral
from reportgen.errors import say
from reportgen.word.cascade import Cascade, Format, amount, flattened
from reportgen.word.host import free_ids
from reportgen.word.layout.pages import paginate
from reportgen.word.markup import (
    TAB,
    TWIPS_PER_POINT,
    Element,
    Properties,
    W,
    escape,
    field,
    in_order,
    indent,
    paragraph,
    parse,
    run,
    setting,
)
from reportgen.word.measure import text_width

LISTED_LEVELS = 2
_TITLE_HEIGHT = 1500  # twips, with a line or two to spare
_GROUP_GAP = 0.25  # lines above an entry of level 1
_LOOSEST, _TIGHTEST = 1.7, 1.3  # line pitch in ems
_SMALLEST_SIZE = 10
_BOOKMARK = "_Toc8{:08}"
_TAG = "report-contents"
_GALLERY = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/><w:docPartUnique/></w:docPartObj>'


class Entry(NamedTuple):
    heading: Element
    level: int
    number: str


def frame(title: str) -> str:
    """The control that gives the list its Update Table tab in Word. `title` is a paragraph."""
    properties = f'<w:sdtPr><w:tag w:val="{_TAG}"/>{_GALLERY}</w:sdtPr>'
    return f"<w:sdt>{properties}<w:sdtContent>{title}</w:sdtContent></w:sdt>"


def own_contents(document: Document) -> Element:
    """The frame that we wrote, or None. A form may have a list of its own."""
    tag = document.element.body.find(f"{W}sdt/{W}sdtPr/{W}tag[@{W}val='{_TAG}']")
    return None if tag is None else tag.getparent().getparent()


def has_own_contents(content: bytes) -> bool:
    with ZipFile(BytesIO(content)) as package:
        name = "word/document.xml"
        return name in package.namelist() and f'"{_TAG}"'.encode() in package.read(name)


def estimate_notice() -> str:
    return say(
        "The contents' page numbers are estimates: in Word or WPS, click the list and press F9.",
        "目录页码为估算值，在 Word 或 WPS 中点击目录并按 F9 即可更新。",
    )


def fill_contents(document: Document) -> None:
    """Appends the entries to the frame, if there is one. Pages count from the section after its own."""
    if (control := own_contents(document)) is None:
        return
    body, cascade = document.element.body, Cascade(document.styles.element)
    blocks = list(control.itersiblings())
    start = next((n + 1 for n, block in enumerate(blocks) if block.find(f"*/{W}sectPr") is not None), 0)
    entries = _entries(document, blocks[start:], cascade)
    if not entries:
        return
    page = flattened(body[-1])
    width = amount(page, "pgSz.w") - amount(page, "pgMar.left") - amount(page, "pgMar.right")
    height = amount(page, "pgSz.h") - amount(page, "pgMar.top") - amount(page, "pgMar.bottom")
    last = blocks.index(entries[-1].heading)
    pages = paginate(blocks[start : last + 4], cascade, width, height, _footnotes(document))
    numbered = _set_styles(cascade, entries, round(width), height - _TITLE_HEIGHT)

    ids = free_ids(mark.get(W + "id") for mark in body.iter(W + "bookmarkStart", W + "commentReference"))
    opening, closing = field(f'TOC \\o "1-{LISTED_LEVELS}" \\h \\z \\u', "\0").split("\0")
    written = []
    for serial, entry in enumerate(entries, 1):
        name, mark = _BOOKMARK.format(serial), {W + "id": str(next(ids))}
        entry.heading.insert(1, entry.heading.makeelement(W + "bookmarkStart", mark | {W + "name": name}))
        entry.heading.append(entry.heading.makeelement(W + "bookmarkEnd", mark))
        number = field(f"PAGEREF {name} \\h", run(str(pages[entry.heading])))
        content = (run(entry.number) + TAB if entry.number else "") + _title(entry.heading) + TAB + number
        link = f'<w:hyperlink w:anchor="{name}">{content}</w:hyperlink>'
        line = (opening if serial == 1 else "") + link + (closing if serial == len(entries) else "")
        style = setting("pStyle", cascade.ids[f"toc {entry.level}"])
        written.append(paragraph(line, style | numbered[entry.level] if entry.number else style))
    control[-1].extend(parse("".join(written)))


def clear_contents(document: Document) -> None:
    """Undoes `fill_contents`."""
    if (control := own_contents(document)) is not None:
        for entry in [each for each in control[-1] if each.find(f"{W}hyperlink/*/{W}instrText") is not None]:
            control[-1].remove(entry)
    marks = list(document.element.body.iter(W + "bookmarkStart", W + "bookmarkEnd"))
    ours = {mark.get(W + "id") for mark in marks if mark.get(W + "name", "").startswith(_BOOKMARK[:5])}
    for mark in marks:
        if mark.get(W + "id") in ours:
            mark.getparent().remove(mark)


def _entries(document: Document, blocks: list[Element], cascade: Cascade) -> list[Entry]:
    levels = {
        block: int(amount(cascade.paragraph(block), "outlineLvl", 9)) + 1
        for block in blocks
        if block.tag == W + "p"
    }
    headings = [block for block, level in levels.items() if level <= LISTED_LEVELS]
    numbers = list_numbers(document, headings, cascade)
    titled = (heading for heading in headings if any(text.text for text in heading.iter(W + "t")))
    return [Entry(heading, levels[heading], numbers.get(heading, "")) for heading in titled]


def list_numbers(document: Document, paragraphs: Iterable[Element], cascade: Cascade) -> dict[Element, str]:
    """What Word shows before each of these paragraphs that is in a list."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * 9)
    levels, numbers = cache(partial(_list_level, document)), {}
    for each in paragraphs:
        layout = cascade.paragraph(each)
        if (list_id := layout.get("numPr.numId", "0")) != "0":
            level, position = (
                levels(list_id, depth := min(int(amount(layout, "numPr.ilvl")), 8)),
                counts[list_id],
            )
            position[depth:] = [
                position[depth] + 1 if position[depth] else int(amount(level, "start", 1)),
                *[0] * (8 - depth),
            ]
            numbers[each] = _number(level, position)
    return numbers


def _list_level(document: Document, list_id: str, depth: int) -> Format:
    lists = document.part.numbering_part.element
    definition = flattened(lists.find(f"{W}num[@{W}numId='{list_id}']")).get("abstractNumId")
    return flattened(lists.find(f"*[@{W}abstractNumId='{definition}']/{W}lvl[@{W}ilvl='{depth}']"))


def _number(level: Format, position: list[int]) -> str:
    spell = partial(numeral, like="一" if level.get("numFmt", "").startswith("chinese") else "1")
    return re.sub("%([1-9])", lambda place: spell(position[int(place[1]) - 1] or 1), level.get("lvlText", ""))


def _footnotes(document: Document) -> dict[str, Element]:
    parts = [link.target_part for link in document.part.rels.values() if link.reltype.endswith("/footnotes")]
    return {note.get(W + "id"): note for part in parts for note in parse_xml(part.blob)}


def _title(heading: Element) -> str:
    """Its text, with the hints that set Chinese punctuation in the Chinese font."""
    runs = []
    for text in heading.iter(W + "t"):
        look, hinted = flattened(text.getparent().find(W + "rPr")), {}
        if look.get("lang") == "zh-CN" and (font := escape(look.get("rFonts.eastAsia", ""))):
            hinted = setting("rFonts", hint="eastAsia", ascii=font, hAnsi=font) | setting("lang", "zh-CN")
        runs.append(run(text.text or "", hinted))
    return "".join(runs)


def _set_styles(cascade: Cascade, entries: list[Entry], width: int, height: float) -> dict[int, Properties]:
    """The layout goes in the styles, since an update in Word keeps nothing else.

    Returns, by level, what an entry with a number needs besides.
    """
    text = cascade.styled(cascade.ids["report text"], "rPr")
    size, pitch = _fit(entries, amount(text, "sz") / 2, height)
    em = size * TWIPS_PER_POINT
    hanging = {1: 0, 2: 0}
    for entry in entries:
        gap = 0.9 if entry.number.isascii() else 0.1
        ems = text_width(entry.number, text.get("rFonts.ascii", "")) + gap if entry.number else 0
        hanging[entry.level] = max(hanging[entry.level], round(ems * em))
    numbered = {}
    for level, hang in hanging.items():
        start = 0 if level == 1 else hanging[1] or round(1.5 * em)
        numbered[level] = _tab_stop("left", "none", start + hang) | indent(start + hang, hang)
        before = round(pitch * _GROUP_GAP) if level == 1 else 0
        layout = (
            _tab_stop("right", "dot", width)
            | setting("spacing", before=before, after=0, line=pitch, lineRule="exact")
            | indent(start)
            | setting("jc", "left")
        )
        style = cascade.styles[cascade.ids[f"toc {level}"]]
        style.replace(style.find(W + "pPr"), parse(in_order("pPr", layout))[0])
        for node in style.iter(W + "sz", W + "szCs"):
            node.set(W + "val", str(round(size * 2)))
    return numbered


def _tab_stop(kind: str, leader: str, position: int) -> Properties:
    return {"tabs": f'<w:tabs><w:tab w:val="{kind}" w:leader="{leader}" w:pos="{position}"/></w:tabs>'}


def _fit(entries: list[Entry], size: float, height: float) -> tuple[float, int]:
    """The type size and line pitch that keep the list on one page, if any readable ones do."""
    lines = sum(1 + _GROUP_GAP * (entry.level == 1) for entry in entries)
    loosest = size * _LOOSEST * TWIPS_PER_POINT
    pitch = min(loosest, height / lines)
    fitting = min(size, int(2 * pitch / TWIPS_PER_POINT / _TIGHTEST) / 2)
    return (fitting, int(pitch)) if fitting >= min(size, _SMALLEST_SIZE) else (size, int(loosest))
