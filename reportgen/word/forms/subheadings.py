"""What one slot holds, under sub-headings that neither repeat the form's heading nor outweigh it."""

import re

from msgspec.structs import replace

from reportgen.document import Section
from reportgen.word.blocks import BlockWriter
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.labels import core
from reportgen.word.forms.line import Line
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.placing import Entry
from reportgen.word.forms.terms import words
from reportgen.word.markup import TWIPS_PER_POINT
from reportgen.word.sheet.elements import Element, R, attribute, is_on, put

APPENDIX = re.compile(r"^(附录|Appendix)[\s:：]+(?=\w)")
LEADING_PART = "steps.procedure"  # its title says no more than any heading for the steps


def set_out(entries: list[Entry], slot: Slot, writer: BlockWriter, looks: Looks, width: int) -> list[Element]:
    level = min(len(slot.ancestors()) + 1, 2)
    elements: list[Element] = []
    for entry in entries:
        section = entry.section
        is_echo = words(section.title) == words(core(slot.label))
        if _is_subject(entry, entries, slot):
            elements += writer.section(
                _led_by_first_part(section) if entry.is_named else section, width, level
            )
        elif not section.title or ((entry.is_named or is_echo) and _is_only_parts(section)):
            elements += writer.section(section, width, level)
        else:
            title = section.title.removeprefix("实验") if is_echo else section.title
            if not (entry.is_guest or slot.is_appendix):  # the code that a heading asks for is no appendix
                title = APPENDIX.sub("", title)
            elements += _under_heading(section, title, writer, width, level + 1)
    _subordinate(elements, slot, writer, looks, level)
    return elements


def _is_subject(entry: Entry, entries: list[Entry], slot: Slot) -> bool:
    """Whether the form's own heading serves for it."""
    is_asked = entry.section.on_request or ("." not in entry.section.key and entry.is_named)
    # Under 心得体会 nothing else must pass for the student's reflections.
    is_sole = len(entries) == 1 and "reflection" not in slot.meaning.named
    return entry is entries[0] and (is_sole or is_asked) and not entry.is_guest


def _is_only_parts(section: Section) -> bool:
    return "." not in section.key and bool(section.parts) and not section.blocks


def _led_by_first_part(section: Section) -> Section:
    if not section.parts or (first := section.parts[0]).key != LEADING_PART or first.parts:
        return section
    return replace(section, blocks=[*section.blocks, *first.blocks, *first.notes], parts=section.parts[1:])


def _under_heading(
    section: Section, title: str, writer: BlockWriter, width: int, level: int
) -> list[Element]:
    elements = [writer.heading(title, level), *writer.blocks(section.blocks, width, level)]
    for count, part in enumerate(section.parts, 1):
        number = f"（{count}）" if writer.look.language == "zh" else f"({count})"
        number = number if section.parts[1:] else ""
        elements += [writer.heading(part.title, level + 1, number), *writer.section(part, width, level + 1)]
    return elements + writer.blocks(section.notes, width, level)


def _subordinate(elements: list[Element], slot: Slot, writer: BlockWriter, looks: Looks, level: int) -> None:
    """Below a heading no larger than the text, ours are indented in Chinese and italic in English."""
    runs, look = Line(slot.paragraph).runs, writer.look
    is_beside = slot.label_cell is not None and slot.label_cell.getparent() is slot.container.getparent()
    if slot.kind == "tag" or is_beside or max([slot.size, *map(looks.size, runs[-1:])]) > look.size:
        return
    depths = {writer.styles.id_of(f"heading {each}"): each - level for each in (2, 3, 4)}
    is_bold = any(is_on(looks.of_run(each, "b")) for each in runs)
    for heading in (element for element in elements if attribute(element, "pPr/pStyle") in depths):
        if look.language == "zh":
            twips = round(look.indent * look.size * TWIPS_PER_POINT)
            put(
                heading,
                "pPr",
                "ind",
                left=0,
                leftChars=0,
                firstLine=twips,
                firstLineChars=round(look.indent * 100),
            )
            continue
        for each in heading.iter(R):
            put(each, "rPr", "i")
            put(each, "rPr", "b", val=int(is_bold and depths[attribute(heading, "pPr/pStyle") or ""] == 1))
