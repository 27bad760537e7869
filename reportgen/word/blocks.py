"""Blocks and headings as body-level XML, for a page or a table cell of any document."""

from functools import cache

from docx.document import Document
from msgspec import Struct
from msgspec.structs import replace

from reportgen.document import (
    Block,
    Code,
    Equation,
    Figure,
    Heading,
    Inline,
    ItemList,
    Paragraph,
    Question,
    Quote,
    Section,
    Source,
    Table,
    Text,
    Wording,
)
from reportgen.word import markup
from reportgen.word.equations import display_math
from reportgen.word.footnotes import Footnotes
from reportgen.word.host import Host, text_height
from reportgen.word.inlines import InlineWriter
from reportgen.word.listings import closing_lines, listing
from reportgen.word.look import HEADING_LEVELS, Look
from reportgen.word.markup import (
    KEEP_NEXT,
    TWIPS_PER_POINT,
    Element,
    Properties,
    indent,
    list_number,
    setting,
)
from reportgen.word.numbering import BOXES, Numbering, box_format, list_format, source_format
from reportgen.word.pictures import picture
from reportgen.word.styles import Styles
from reportgen.word.tables import table

_PARAGRAPH_STYLES = {"body": "Report Body", "continued": "Report Text", "keywords": "Report Keywords"}
_PICTURE_SHARE = 0.8  # of the page's height, which leaves room for a heading and the caption
_ABOVE_TABLE = 120  # twips, where it has no caption to part it from the text
_QUESTION_RULE = 200  # twips by which a quotation's rule stands outside the text
_ASKING = setting("keepLines") | setting("shd", "clear", color="auto", fill="F2F2F2")


class _Place(Struct, frozen=True):
    width: int
    level: int
    left: int = 0
    list_depth: int = 0
    style: str | None = None  # of paragraphs in a list or a quotation


class BlockWriter:
    """Makes elements for the caller to insert into `document`'s body or into one of its cells.

        look = look_of(replace(style, chinese_font="仿宋", size=10.5), "zh")
        writer = BlockWriter(document, look, report.wording)
        cell_element.extend(writer.blocks(section.blocks, width=8000))

    Use one writer for a document, call `reportgen.document.number` on the blocks in their final
    order first, and write each block once. Widths are in twips and exclude the cell's margins.
    The styles, lists, pictures, links and footnotes that the elements need are added to the document, and
    nothing in it is changed. A non-empty result ends with a paragraph, as a cell must.
    """

    def __init__(self, document: Document, look: Look, wording: Wording, height: int | None = None) -> None:
        """`height` is that of a page's text, if the document does not say so yet."""
        self.look = look
        self.host = Host(document)
        self.styles = Styles(document, look)
        self.numbering = Numbering(document)
        self.inlines = InlineWriter(self.host, self.styles, look, wording, Footnotes(document, self.styles))
        self._wording = wording
        self._height = height or text_height(document)
        self._em = round(look.size * TWIPS_PER_POINT)
        self._source_list: int | None = None

    def blocks(self, blocks: list[Block], width: int, level: int = 1) -> list[Element]:
        """`level` is that of the heading above; headings among the blocks go below it."""
        return markup.parse(self.blocks_xml(blocks, width, level))

    def heading(self, title: str, level: int, number: str = "") -> Element:
        """`number`, such as "2.1" or "（一）", is plain text; `numbering.heading_number` can make it."""
        gap = "  " if number[-1:].isascii() and number else ""
        return markup.parse(self._heading([Text(number + gap + title)], level))[0]

    def section(self, section: Section, width: int, level: int = 1) -> list[Element]:
        """All that stands under the section's heading: blocks, parts under unnumbered headings, notes."""
        elements = self.blocks(section.blocks, width, level)
        for part in section.parts:
            if not part.is_empty():
                elements += [self.heading(part.title, level + 1), *self.section(part, width, level + 1)]
        return elements + self.blocks(section.notes, width, level)

    def blocks_xml(self, blocks: list[Block], width: int, level: int = 1) -> str:
        """As `blocks`, unparsed."""
        return self._closed(self._sequence(blocks, _Place(width, level)))

    def _sequence(self, blocks: list[Block], place: _Place) -> str:
        written: list[str] = []
        for block, following, closing in zip(
            blocks, [*blocks[1:], None], closing_lines(blocks), strict=False
        ):
            xml = self._block(block, place, following, closing)
            # Word joins tables that touch. Equations share their columns, so they may.
            touches = xml.endswith("</w:tbl>") and isinstance(following, Table) and not following.caption
            written.append(xml + self._gap() if touches else xml)
        return "".join(written)

    def _listing(self, block: Code, place: _Place, following: Block | None, closing: int) -> str:
        leads = bool(closing and following) or (isinstance(following, Code) and following.is_output)
        xml = listing(block, self.styles, self.look, place.left, place.width, closing, leads)
        joins = isinstance(following, Code) and following.is_output == block.is_output  # in Word
        return xml + self.styles.paragraph("Report Gap", "", KEEP_NEXT if leads else {}) if joins else xml

    def _block(self, block: Block, place: _Place, following: Block | None, closing: int) -> str:
        match block:
            case Question():
                return self._question(block, place, following)
            case Paragraph() if isinstance(following, Table) and not following.caption:
                return self._paragraph(block, place, setting("spacing", after=_ABOVE_TABLE))
            case Paragraph():
                return self._paragraph(block, place, KEEP_NEXT if isinstance(following, Equation) else {})
            case Heading():
                return self._heading(block.inlines, place.level + block.depth)
            case Equation():
                return self._equation(block, place)
            case Figure():
                return self._figure(block, place)
            case Table():
                above = KEEP_NEXT | setting("spacing", before=200, after=80, line=240, lineRule="auto")
                body = table(block, self.inlines, self.styles, self.look, place.left, place.width)
                return self._caption(block, place, above) + body
            case Source():
                return self._source(block)
            case Code():
                return self._listing(block, place, following, closing)
            case ItemList():
                return self._list(block, place)
            case Quote():
                inner = _indented(place, 2 * self._em, "Report Quote")
                return self._closed(self._sequence(block.blocks, inner))

    def _paragraph(self, block: Paragraph, place: _Place, properties: Properties) -> str:
        style = place.style or _PARAGRAPH_STYLES[block.role]
        return self.styles.paragraph(style, self.inlines.write(block.inlines), _margin(place) | properties)

    def _question(self, block: Question, place: _Place, answer: Block | None) -> str:
        label = self._wording.question.replace("{n}", str(block.number)) + self._wording.caption_separator
        content = self.inlines.write([Text(label, bold=True), *block.inlines])
        frame = indent(place.left + _QUESTION_RULE)
        return self.styles.paragraph("Report Quote", content, frame | _ASKING | (KEEP_NEXT if answer else {}))

    def _heading(self, inlines: list[Inline], level: int) -> str:
        level = min(max(level, 1), HEADING_LEVELS)
        style = f"heading {level}"
        content = self.inlines.write(inlines, self.styles.runs_in(style), self.look.heading_sizes[level - 1])
        return self.styles.paragraph(style, content, list_number(0) | indent())

    def _equation(self, block: Equation, place: _Place) -> str:
        """A table, because beside a tab stop Word would set the formula in its cramped inline form."""
        side = min(round(self._em * (2.4 if block.number < 1000 else 3.2)), place.width // 4)
        widths = [side, place.width - 2 * side, side]
        formula = display_math(block.tex, block.origin, self.look.size, widths[1] / self._em)
        paragraphs = [
            self.styles.paragraph("Report Equation", ""),
            self.styles.paragraph("Report Equation", formula),
            self.styles.paragraph("Report Equation", self.inlines.label(block, {}), setting("jc", "right")),
        ]
        return markup.table(
            markup.row("".join(map(markup.cell, paragraphs, widths))), widths, left=place.left
        )

    def _figure(self, block: Figure, place: _Place) -> str:
        drawing = picture(self.host, block, place.width, self._height * _PICTURE_SHARE)
        below = KEEP_NEXT if block.caption else setting("spacing", after=160)
        return self.styles.paragraph("Report Figure", drawing, _margin(place) | below) + self._caption(
            block, place, {}
        )

    def _caption(self, block: Figure | Table, place: _Place, properties: Properties) -> str:
        if not block.caption:
            return ""
        base = self.styles.runs_in("caption")
        strong = base | self.styles.character("Report Caption Label")
        strong = {tag: xml for tag, xml in strong.items() if tag not in ("rFonts", "b", "color")}
        content = (
            self.inlines.label(block, strong)
            + markup.run(self._wording.caption_separator, strong)
            + self.inlines.write(block.caption, base, self.look.caption_size)
        )
        return self.styles.paragraph("caption", content, _margin(place) | properties)

    def _source(self, block: Source) -> str:
        if self._source_list is None:
            self._source_list = self.numbering.add([source_format(self.look)])
        content = self.inlines.bookmark(block, self.inlines.write(block.inlines, size=self.look.caption_size))
        return self.styles.paragraph("Report Source", content, list_number(self._source_list))

    def _list(self, block: ItemList, place: _Place) -> str:
        digits = len(str(block.start + len(block.items) - 1)) if block.ordered else 1
        hanging = round(self._em * (1 + digits / 2))
        lead = 0 if place.style else round(max(self.look.indent, 0.5) * self._em)
        inner = replace(_indented(place, lead + hanging, "Report List"), list_depth=place.list_depth + 1)
        layout = indent(inner.left, hanging)
        list_of = cache(lambda level: self.numbering.add([level]))
        written = []
        for index, item in enumerate(block.items):
            first, *others = item if item and isinstance(item[0], Paragraph) else [Paragraph([]), *item]
            assert isinstance(first, Paragraph)
            level = list_format(block, place.list_depth, layout)
            if index in block.tasks and block.ordered:
                first = Paragraph([Text(f"{BOXES[block.tasks[index]]} "), *first.inlines])
            elif index in block.tasks:
                level = box_format(block.tasks[index], layout)
            marker = list_number(list_of(level)) | layout
            closes = item is block.items[-1] and not others and not place.list_depth
            after = setting("spacing", after=round(self.look.paragraph_spacing * TWIPS_PER_POINT))
            written += [self._paragraph(first, inner, marker | after if closes else marker)]
            written += [self._closed(self._sequence(others, inner))]
        return "".join(written)

    def _closed(self, xml: str) -> str:
        return xml + self._gap() if xml.endswith("</w:tbl>") else xml

    def _gap(self) -> str:
        return self.styles.paragraph("Report Gap", "")


def _indented(place: _Place, by: int, style: str) -> _Place:
    by = min(by, max(place.width - 2000, 0))  # deep nesting stops indenting before the text has no room
    return replace(place, left=place.left + by, width=place.width - by, style=style)


def _margin(place: _Place) -> Properties:
    return indent(place.left) if place.left else {}
