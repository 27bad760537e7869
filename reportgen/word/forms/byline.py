"""The student's name and the lab's title, for a form that has no blank for them."""

import re
from itertools import takewhile

from reportgen.document import Paragraph, Report, Text
from reportgen.word.blocks import BlockWriter
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.reading import Reading
from reportgen.word.forms.room import beyond_spacers
from reportgen.word.sheet.elements import (
    Element,
    P,
    R,
    blocks_in,
    ends_page,
    find,
    is_on,
    move_page_start,
    paragraphs_in,
    put,
    resize,
    until_page_end,
)

SPACE_BELOW = 200
TITLE_SIZE = 16
LATEST_TITLE = 3  # a serial number or a section may stand above it


def add_byline(reading: Reading, report: Report, writer: BlockWriter) -> None:
    """Under the title that opens the form, or else at the very top."""
    colon = "：" if report.language == "zh" else ": "
    labels, cover = report.wording.cover_labels, report.cover
    details = [labels.get(key, key) + colon + cover[key] for key in ("name", "student_id") if key in cover]
    (line,) = writer.blocks(
        [Paragraph([Text("\u2003\u2003".join(details))], "continued")], reading.looks.pages.room(reading.body)
    )
    put(line, "pPr", "spacing", after=SPACE_BELOW)
    if (title := _end_of_title(reading)) is not None:
        put(line, "pPr", "jc", val=reading.looks.alignment(title))
        title.addnext(line)
    else:
        reading.body.insert(0, line)


def _end_of_title(reading: Reading) -> Element:
    """The last of the displayed lines that open the form, so that the school's name stays on top."""
    looks, headings = reading.looks, {slot.paragraph for slot in reading.slots}
    written = [block for block in until_page_end(blocks_in(reading.body)) if text_of(block).strip()]

    def is_title(block: Element) -> bool:
        is_named = block is written[0] and re.search("(?i)报告|report", text_of(block))
        return block.tag == P and block not in headings and bool(is_named or looks.is_displayed(block))

    start = next((index for index, block in enumerate(written[:LATEST_TITLE]) if is_title(block)), 0)
    is_ahead = headings.isdisjoint(paragraphs_in(*written[:start]))
    return next(reversed(list(takewhile(is_title, written[start:]))), None) if is_ahead else None


def first_heading_of_page(reading: Reading) -> Element:
    """The first heading, if it follows a cover or nothing. Elsewhere the form has its own title."""
    first = next((slot.paragraph for slot in reading.slots if slot.kind == "content"), None)
    if first is None or first.getparent() is not reading.body or not any(reading.placement.entries.values()):
        return None
    above = beyond_spacers(first, upwards=True)
    opens_page = is_on(find(first, "pPr/pageBreakBefore")) or above is None or ends_page(above)
    return first if opens_page else None


def add_title(heading: Element, reading: Reading, report: Report, writer: BlockWriter) -> None:
    text = Paragraph([Text(report.cover["title"], bold=True)], "continued")
    (title,) = writer.blocks([text], reading.looks.pages.room(heading))
    put(title, "pPr", "keepNext")
    put(title, "pPr", "spacing", after=SPACE_BELOW)
    put(title, "pPr", "jc", val="center")
    size = max(TITLE_SIZE, reading.looks.size(Line(heading).runs[-1]))
    for run in title.iter(R):
        resize(run, size)
    move_page_start(heading, title)
    heading.addprevious(title)
