"""What stands under a heading, and what kind of text a teacher may have put there."""

import re
from itertools import takewhile

from reportgen.word.forms.headings import Slot
from reportgen.word.forms.line import text_of
from reportgen.word.forms.plan import BACK_MATTER, OUTCOMES
from reportgen.word.forms.terms import says, words
from reportgen.word.sheet.elements import Element, P, attribute, blocks_in, has_picture, until_page_end

LONGEST_TRANSLATION = 6


def blocks_under(slot: Slot) -> list[Element]:
    return slot.region if slot.box is None else [*slot.region, *blocks_in(slot.box)]


def written_under(slot: Slot) -> list[Element]:
    paragraphs = [block for block in blocks_under(slot) if block.tag == P]
    if slot.label_cell is not None and slot.label_cell.getparent() is not slot.container.getparent():
        # A label above its cell is its first line, and perhaps a translation.
        below = slot.paragraph.itersiblings(P)
        paragraphs[:0] = (p for p in below if len(words(text_of(p))) > LONGEST_TRANSLATION)
    return [p for p in paragraphs if text_of(p).strip() and not has_picture(p)]


def body_text(slot: Slot) -> list[Element]:
    """Without the lines that close the form, or that stand on a later page."""
    page = set(until_page_end(blocks_under(slot)))
    written = takewhile(lambda p: not is_signature(p), written_under(slot))
    return [p for p in written if p in page and (says("caption", text_of(p)) or not is_sign_off(p))]


def is_signature(block: Element) -> bool:
    """A line or a small table for signing, dating or marking, which nothing may follow."""
    text = text_of(block).strip()
    return len(text) < 200 and (says("signature", text) or says("pledge", text))


def is_sign_off(block: Element) -> bool:
    is_footnote = re.match(r"(?i)\W*(备?注|说明|notes?)\s*[:：]\s*\S", text_of(block))
    return bool(is_footnote) or (attribute(block, "pPr/jc") in ("center", "right") and not has_picture(block))


def sets_tasks(slot: Slot) -> bool:
    """ "Explain why…" under Questions or Tasks is the assignment itself."""
    return slot.meaning.own_words or bool(re.search(r"(?i)要求|任务|task|requirement", slot.label))


def may_set_tasks(slot: Slot) -> bool:
    """Under 实验内容 or the aim, the teacher's own words can be as general as any hint's."""
    return ("aim.tasks" in slot.meaning.spare or "aim" in slot.meaning.named) and not is_students_own(slot)


def is_left_open(slot: Slot) -> bool:
    """The report will not answer what is asked under it."""
    return slot.meaning.own_words or not slot.is_understood


def is_to_reflect_on(text: str, slot: Slot) -> bool:
    """A question under 心得 or Reflection, which the student will answer."""
    return "reflection" in slot.meaning.named and bool(re.search("[?？]", text))


def is_students_own(slot: Slot) -> bool:
    """Whether it asks only for what a teacher cannot have written beforehand."""
    sections = {key.partition(".")[0] for key in slot.meaning.named}
    return bool(sections) and sections <= {"abstract", *OUTCOMES, *BACK_MATTER}
