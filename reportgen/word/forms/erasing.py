"""Taking out of the form what it says only to its reader."""

import re

from reportgen.settings.form import FormSettings
from reportgen.word.forms.blanks import Blank
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.hints import Hints, holds
from reportgen.word.forms.labels import REMARK, core
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.room import is_spacer
from reportgen.word.forms.terms import hint_pattern, says, words
from reportgen.word.sheet.elements import Element, P, blocks_in, discard, ends_page, find, has_picture, is_on

TITLE_LINES, LONGEST_LINE = 6, 80


def remove_instruction_pages(body: Element, settings: FormSettings) -> int:
    """Remove and count the pages that say they are to be deleted. Only page breaks show where they end."""
    removed = 0
    pages: list[list[Element]] = [[]]
    for block in blocks_in(body):
        if is_on(find(block, "pPr/pageBreakBefore")) and pages[-1]:
            pages.append([])
        pages[-1].append(block)
        if ends_page(block):
            pages.append([])
    for page in pages if len(list(filter(None, pages))) > 1 else []:
        texts = [text_of(block) for block in page]
        written = [text for text in texts if text.strip()]
        asks = any(says("delete_page", text) for text in written[:3] + written[-2:])
        if asks and not any(holds(text, settings.keep) for text in texts):
            removed += 1
            for block in page:
                # Later sections inherit their headers from this one's break, so that stays.
                if find(block, "pPr/sectPr/headerReference") is None:
                    discard(block)
                else:
                    erase(block)
    return removed


def remove_named_headings(slots: list[Slot], settings: FormSettings) -> bool:
    """Those that `remove` gives whole and that name no section. A label cell would leave a hole."""
    named = {words(core(text)) for text in settings.remove}
    doomed = [slot for slot in slots if slot.kind == "content" and words(core(slot.label)) in named]
    doomed = [slot for slot in doomed if slot.label_cell is None and not slot.meaning.named]
    for slot in doomed:
        for block in (slot.paragraph, *filter(is_spacer, slot.region)):
            erase(block)
    return bool(doomed)


def erase(block: Element) -> None:
    """Remove a block, or only the words of a paragraph that also ends a page or anchors a picture."""
    if block.getparent() is None:
        return
    if ends_page(block) or (block.tag == P and has_picture(block) and text_of(block).strip()):
        line = Line(block)
        for found in reversed(list(re.finditer(r"[^\f]+", line.text))):
            line.replace(*found.span())
    else:
        discard(block)


def trim_headings(slots: list[Slot], hints: Hints) -> None:
    """Remove what follows a heading's colon, where that is a hint."""
    for slot in (
        slot for slot in slots if slot.kind == "content" and slot.label_cell is None and not slot.is_question
    ):
        if (start := hints.after_colon(slot)) is not None:
            line = Line(slot.paragraph)
            line.replace(start, len(line.text.rstrip("\f")))


def trim_remarks(body: Element, hints: Hints, blanks: list[Blank]) -> None:
    """Remove the word "template" from the title, and remarks such as （黑体四号） from short lines."""
    ends = {blank.paragraph: blank.end for blank in sorted(blanks, key=lambda blank: blank.end)}
    written = [(p, text) for p in body.iter(P) if (text := text_of(p)).strip() and hints.may_go(text)]
    for index, (paragraph, text) in enumerate(written):
        spans = [found.span() for found in REMARK.finditer(text) if says("bare_remark", found[0][1:-1])]
        if index < TITLE_LINES and (found := hint_pattern("template").fullmatch(text)):
            spans.append(found.span("word"))
        if spans and len(bare := REMARK.sub("", text)) < LONGEST_LINE and not says("prescription", bare):
            for start, end in sorted(spans, reverse=True):
                if start >= ends.get(paragraph, 0):  # the blanks keep their positions
                    Line(paragraph).replace(start, end)
