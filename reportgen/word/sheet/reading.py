"""A document as plain lines and cells. Nothing in it is changed."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from math import ceil

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE

from reportgen.forms.lines import Area, Cell, FormText, Line
from reportgen.widths import half_widths
from reportgen.word.cascade import amount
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
    find,
    has_picture,
    measure,
)
from reportgen.word.sheet.looks import Looks, has, is_coloured
from reportgen.word.sheet.runs import Runs

_BOX = W + "txbxContent"
_EMU_PER_TWIP = 635


def roots_of(document: Document) -> list[Element]:
    """The body, then the headers and footers."""
    kinds = RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER
    margins = {link.target_part for link in document.part.rels.values() if link.reltype in kinds}
    return [
        document.element.body,
        *(part.element for part in sorted(margins, key=lambda part: part.partname)),
    ]


def paragraphs_of(document: Document) -> list[Element]:
    """In the order of their addresses: text boxes follow the body, so that a cell's lines are adjacent."""
    body, *margins = roots_of(document)
    return sorted(body.iter(P), key=_is_boxed) + [paragraph for root in margins for paragraph in root.iter(P)]


def _is_boxed(element: Element) -> bool:
    return ancestor(element, _BOX) is not None


def read(document: Document, comments: tuple[str, ...] = ()) -> FormText:
    reader = _Reader(document)
    return FormText(tuple(reader.lines()), reader.tables, comments)


class _Reader:
    def __init__(self, document: Document) -> None:
        self.body, self.looks = document.element.body, Looks(document)
        self.paragraphs = paragraphs_of(document)
        self.addresses = {paragraph: index for index, paragraph in enumerate(self.paragraphs)}
        self.cells: dict[Element, Cell] = {}
        tables = (table for root in roots_of(document) for table in root.iter(TBL))
        self.tables = tuple(tuple(self._rows(table, number)) for number, table in enumerate(tables))
        self.runs = {paragraph: Runs(paragraph) for paragraph in self.paragraphs}
        self.depths = self._depths()

    def _rows(self, table: Element, number: int) -> Iterator[tuple[Cell, ...]]:
        widths, box = grid.grid_of(table), ancestor(table, _BOX)
        for index, row in enumerate(table.iterchildren(TR)):
            shown = []
            for cell, columns, share in grid.cells_of(row, widths):
                lines = [self.addresses[p] for p in cell.iter(P) if ancestor(p, _BOX) is box]
                if lines:
                    self.cells[cell] = Cell(number, index, columns, share, range(lines[0], lines[-1] + 1))
                    shown += [] if grid.is_continuation(cell) else [self.cells[cell]]
            yield tuple(shown)

    def lines(self) -> Iterator[Line]:
        open_fields: list[bool] = []  # whether each is a contents list
        for index, paragraph in enumerate(self.paragraphs):
            is_listed = any(open_fields)
            for node in paragraph.iter(W + "fldChar", W + "instrText"):
                if node.get(W + "fldCharType") == "begin":
                    open_fields.append(False)
                elif node.get(W + "fldCharType") == "end":
                    del open_fields[-1:]
                elif open_fields and (node.text or "").split()[:1] == ["TOC"]:
                    open_fields[-1] = is_listed = True
            area: Area = "contents" if is_listed and self.runs[paragraph].text.strip() else "body"
            if paragraph.getroottree().getroot() is not self.body.getparent():
                area = "margin"
            elif _is_boxed(paragraph):
                area = "box"
            yield self._line(index, paragraph, area)

    def _line(self, index: int, paragraph: Element, area: Area) -> Line:
        runs, layout = self.runs[paragraph], self.looks.paragraph(paragraph)
        by_run = {run: self.looks.run(run) for run in dict.fromkeys(runs.runs)}
        looks = [by_run[run] for run in runs.runs]
        inked = [look for look, character in zip(looks, runs.text, strict=True) if character.isalnum()]
        distinct = list({id(look): look for look in inked}.values())
        underlined = {run for run, look in by_run.items() if has(look, "u")}
        is_bold = (
            has(look, "b") or character.isspace() for look, character in zip(looks, runs.text, strict=True)
        )
        section = find(paragraph, "pPr/sectPr")
        opens_with_break = runs.text.lstrip(" ").startswith("\f") and bool(inked)
        return Line(
            index,
            runs.text,
            self.looks.type(inked[0] if inked else self.looks.run(paragraph)),
            area,
            self.cells.get(next(paragraph.iterancestors(TC, _BOX), None)),
            frozenset(position for position, run in enumerate(runs.runs) if run in underlined),
            tuple(_prompts(runs)),
            bold_length=sum(takewhile(bool, is_bold)),
            is_italic=bool(inked) and all(has(look, "i") for look in distinct),
            is_coloured=bool(inked) and all(map(is_coloured, distinct)),
            is_centred=layout.get("jc") == "center" or self.looks.style_name(paragraph) == "title",
            outline_level=self.looks.outline_level(paragraph),
            number=self.looks.counters.next(layout),
            list_id=layout.get("numPr.numId", ""),
            has_picture=has_picture(paragraph),
            has_float=_has_float(paragraph),
            starts_page=has(layout, "pageBreakBefore") or opens_with_break,
            ends_page=section is not None or ("\f" in runs.text and not opens_with_break),
            depth=self.depths.get(paragraph, 0),
        )

    def _depths(self) -> dict[Element, float]:
        depths: dict[Element, float] = {}
        section, used = grid.section_of(next(iter(self.body), self.body)), 0.0
        for block in self.body.iterchildren(P, TBL):
            if block.tag == P and has(self.looks.paragraph(block), "pageBreakBefore"):
                used = 0
            is_floating = find(block, "tblPr/tblpPr") is not None
            for piece in block.findall(TR) or [block]:
                depths |= dict.fromkeys(piece.iter(P), used / grid.text_height(section))
                used += 0 if is_floating else self._height(piece, section)
            if find(block, "pPr/sectPr") is not None:
                section, used = grid.section_of(block.getnext() if block.getnext() is not None else block), 0
            elif block.tag == P and "\f" in self.runs[block].text:
                used = 0
        return depths

    def _height(self, piece: Element, section: Element) -> float:
        """Of a paragraph or a row, roughly."""
        if piece.tag != P:
            cells = (
                sum(self._height(p, section) for p in cell.iterchildren(P)) for cell in piece.iterchildren(TC)
            )
            return max([measure(piece, "trPr/trHeight"), *cells])
        runs, layout = self.runs[piece], self.looks.paragraph(piece)
        size = 10 * amount(self.looks.run(runs.runs[-1] if runs.runs else piece), "sz", 20)
        single = size * (1.2 if runs.text.isascii() else 1.45)  # Chinese fonts outside Windows are that tall
        pitch, step = single, measure(section, "docGrid", "linePitch")
        if step > 0 and attribute(section, "docGrid", "type") and layout.get("snapToGrid") != "0":
            pitch = ceil(pitch / step) * step
        spacing = amount(layout, "spacing.line", 240)
        if layout.get("spacing.lineRule", "auto") == "auto":
            pitch = max(pitch, single * spacing / 240)
        else:
            pitch = spacing if layout["spacing.lineRule"] == "exact" else max(pitch, spacing)
        count = (
            1 + runs.text.count("\n") + half_widths(runs.text.strip()) * size / 2 // grid.text_width(section)
        )
        sizes = (extent.get("cy", "") for extent in piece.iterfind(".//{*}inline/{*}extent"))
        picture = max((int(height) / _EMU_PER_TWIP for height in sizes if height.isdecimal()), default=0)
        return (
            max(count * pitch, picture) + amount(layout, "spacing.before") + amount(layout, "spacing.after")
        )


def _has_float(paragraph: Element) -> bool:
    """A drawn rule does not count."""
    sizes = [extent.get("cy", "") for extent in paragraph.iterfind(".//{*}anchor/{*}extent")]
    shapes = (shape.get("style", "") for shape in paragraph.iter("{*}shape", "{*}rect"))
    is_tall = any(size.isdecimal() and int(size) > 200 * _EMU_PER_TWIP for size in sizes)
    return is_tall or (not sizes and any("absolute" in style for style in shapes))


def _prompts(runs: Runs) -> Iterator[tuple[int, int, str]]:
    controls = {run: ancestor(run, SDT) for run in dict.fromkeys(runs.runs)}
    start = 0
    for control, characters in groupby(controls[run] for run in runs.runs):
        end = start + len(list(characters))
        if find(control, "sdtPr/showingPlcHdr") is not None:
            yield start, end, attribute(control, "sdtPr/alias") or ""
        start = end
