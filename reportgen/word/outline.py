"""Sections under numbered headings."""

from docx.document import Document

from reportgen.document import Section, Text
from reportgen.word.blocks import BlockWriter
from reportgen.word.look import HEADING_LEVELS
from reportgen.word.markup import TWIPS_PER_POINT, W, indent, list_number, parse, setting
from reportgen.word.measure import text_width
from reportgen.word.numbering import HEADING_FORMATS, heading_number, level


class Outline:
    def __init__(self, writer: BlockWriter, width: int, page_breaks: bool) -> None:
        self._writer, self._width, self._page_breaks = writer, width, page_breaks
        self._widest_numbers: dict[int, float] = {}  # by depth, in ems

    def sections(self, sections: list[Section], depth: int = 1, parent: tuple[int, ...] | None = ()) -> str:
        """`parent` is the position of the section above, or None if that has no number."""
        written, count = [], 0
        for section in sections:
            if section.is_empty():
                continue
            count += section.numbered
            position = (*parent, count) if section.numbered and parent is not None else None
            written += [
                self._heading(section.title, depth, position),
                self._writer.blocks_xml(section.blocks, self._width, depth),
                self.sections(section.parts, depth + 1, position),
                self._writer.blocks_xml(section.notes, self._width, depth),
            ]
        return "".join(written)

    def _heading(self, title: str, depth: int, position: tuple[int, ...] | None) -> str:
        writer = self._writer
        number = heading_number(writer.look.heading_numbers, position or ())
        first = not self._widest_numbers
        widest = self._widest_numbers.get(depth, 0)
        self._widest_numbers[depth] = max(widest, text_width(number, writer.look.heading_font))
        content = writer.inlines.write([Text(title)])
        layout = {} if number else list_number(0) | indent()
        if depth == 1 and position is None and writer.look.language == "zh":
            layout |= setting("jc", "center")
        if depth == 1 and self._page_breaks and not first:
            layout |= setting("pageBreakBefore")
        return writer.styles.paragraph(f"heading {min(depth, HEADING_LEVELS)}", content, layout)

    def number_headings(self, document: Document) -> None:
        """Call after `sections`. The styles hold the numbering, so a heading added in Word joins in."""
        look = self._writer.look
        levels = []
        for index, (kind, text) in enumerate(HEADING_FORMATS[look.heading_numbers]):
            ems = max(self._widest_numbers.get(index + 1, 0) + 0.5, text.count("%") * 0.75 + 0.6)
            hanging = round(ems * look.heading_sizes[index] * TWIPS_PER_POINT)
            spaced = text[-1].isascii()
            layout = f'<w:pPr><w:ind w:left="{hanging}" w:hanging="{hanging}"/></w:pPr>' if spaced else ""
            after = "tab" if spaced else "nothing"
            levels.append(level(index, kind, text, after=after, style=f"Heading{index + 1}", layout=layout))
        if not levels:
            return
        list_id = self._writer.numbering.add(levels)
        for index in range(len(levels)):
            style = document.styles.element.get_by_id(f"Heading{index + 1}")
            style.find(f"{W}pPr/{W}keepLines").addnext(parse(list_number(list_id, index)["numPr"])[0])
