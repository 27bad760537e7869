"""A report as a Word file: cover, contents list, sections."""

from msgspec.structs import replace

from reportgen.document import Report, Text, blocks_of, number
from reportgen.settings.style import StyleSettings
from reportgen.word.blank import blank_document
from reportgen.word.blocks import BlockWriter
from reportgen.word.contents import fill_contents, frame
from reportgen.word.cover import cover
from reportgen.word.look import look_of
from reportgen.word.markup import Properties, parse_body
from reportgen.word.outline import Outline
from reportgen.word.page import add_margins, page_of
from reportgen.word.saving import to_bytes


def write_report(report: Report, style: StyleSettings) -> bytes:
    number(blocks_of(report.sections))
    look, page = look_of(style, report.language), page_of(style)
    document = blank_document(report, look)
    if look.chinese_font == "宋体":
        # The same font, but only under this name does a machine without it choose a serif in its place.
        look = replace(look, chinese_font="SimSun")
    writer = BlockWriter(document, look, report.wording, page.text_height)
    writer.styles.add("page-styles.xml")

    outline = Outline(writer, page.text_width, style.section_breaks)
    sections = outline.sections(report.sections)
    outline.number_headings(document)
    # The cover comes before the first mention of a header, so it has none.
    front = cover(report, writer, page, _section_end(page.setup))
    margins = add_margins(document, writer, report, style.header, page)
    if report.contents and sections:
        roman = _section_end(f'{margins}{page.setup}<w:pgNumType w:fmt="lowerRoman" w:start="1"/>')
        front += frame(
            writer.styles.paragraph("TOC Heading", writer.inlines.write([Text(report.wording.contents)]))
        )
        front += writer.styles.paragraph("Report Gap", "", roman)
    end = f'<w:sectPr>{margins}{page.setup}<w:pgNumType w:fmt="decimal" w:start="1"/></w:sectPr>'
    document.element.replace(document.element.body, parse_body(front + sections + end))
    fill_contents(document)
    return to_bytes(document)


def _section_end(properties: str) -> Properties:
    return {"sectPr": f"<w:sectPr>{properties}</w:sectPr>"}
