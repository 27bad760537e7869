"""Which blanks are the student's to fill."""

import re
from itertools import dropwhile, islice

from reportgen.word.forms.blanks import PER_MEMBER, Blank
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.labels import core
from reportgen.word.forms.line import text_of
from reportgen.word.forms.lists import is_contents_table
from reportgen.word.forms.members import (
    count_members,
    keep_one_number,
    read_bare_numbers,
    with_addressee,
    without_lead_ins,
)
from reportgen.word.forms.terms import says
from reportgen.word.forms.titles import PERHAPS_TITLE
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import (
    TBL,
    TC,
    TR,
    Element,
    P,
    ancestor,
    ends_page,
    paragraphs_in,
    preceding,
    until_page_end,
)

# In the teacher's area these are the teacher's own name and the day of marking.
SIGNED = ("date", "time", "teacher", "assistant", None)
SIGNATURE = re.compile(
    r"(?i)签\s*[字名章]|盖\s*章|评\s*阅|批\s*[阅改]|signature|signed|(marked|graded|checked|verified) by"
)
BARE_RULE = re.compile(r"[\s_.-]*")


def students_blanks(blanks: list[Blank], slots: list[Slot], vocabulary: Vocabulary) -> list[Blank]:
    """Without those that the teacher signs, and those that only look like blanks in a section's text."""
    teachers, prose = _areas(slots, {blank.paragraph for blank in blanks if blank.key not in SIGNED})
    tables = {table for blank in blanks if (table := ancestor(blank.paragraph, TBL)) is not None}
    untouched = set(paragraphs_in(*filter(is_contents_table, tables), *_later_sheets(slots)))
    rubrics = set(paragraphs_in(*(row for slot in slots for row in slot.rubric)))
    understood = (slot for slot in slots if slot.is_understood)
    headings = {
        (line, core(slot.label)) for slot in understood for line in (slot.paragraph, *slot.region[:2])
    }
    closing = set(paragraphs_in(*_after_last_heading(slots)))
    closes_with_details = any(blank.key in PER_MEMBER and blank.paragraph in closing for blank in blanks)

    signed = {blank.line for blank in blanks if blank.key == "teacher"}

    def is_teachers(blank: Blank) -> bool:
        if blank.paragraph in teachers:
            return blank.key in SIGNED or blank.state == "written"
        if blank.paragraph in closing and blank.key in SIGNED:
            is_signature = blank.line in signed and not closes_with_details
            return is_signature or _is_by_mark(blank, vocabulary) or _is_by_signature(blank)
        return _is_by_signature(blank)

    def is_students(blank: Blank) -> bool:
        if vocabulary.is_forced_field(blank.label):
            return blank.key != ""
        if blank.paragraph in untouched or (blank.paragraph, blank.label) in headings or is_teachers(blank):
            return False
        if blank.paragraph in rubrics:
            return blank.key in PER_MEMBER
        if blank.paragraph in prose:
            is_column_title = (
                blank.lead or blank.state == "written"
            ) and blank.paragraph.getparent().tag == TC
            is_known = blank.key not in (None, PERHAPS_TITLE) and not re.search(r"^\D+ \d$", blank.label)
            return blank.is_labelled and (is_known or blank.key in PER_MEMBER) and not is_column_title
        return True

    kept = with_addressee(without_lead_ins(list(filter(is_students, blanks))))
    read_bare_numbers(kept)
    keep_one_number(kept)
    count_members(kept)
    return kept


def _areas(slots: list[Slot], details: set[Element]) -> tuple[set[Element], set[Element]]:
    """The paragraphs of the teacher's areas, and those of the sections."""
    teachers: set[Element] = set()
    prose: set[Element] = set()
    has_begun = False
    is_closing = False  # past the report, a teacher's label is followed by the lines that they sign
    for slot in slots:
        is_closing = has_begun and (slot.kind == "teacher" or (is_closing and slot.kind == "field"))
        is_past_cover = has_begun or any(map(ends_page, slot.paragraph.itersiblings(P, preceding=True)))
        is_detail = not has_begun and slot.paragraph in details  # 课程名称____ 成绩评定____
        is_area = (is_past_cover and not is_detail) or slot.container.tag == TC
        if is_closing or (slot.kind == "teacher" and is_area):
            # A cell that the teacher's label opens is the teacher's to its end.
            is_opened = slot.container.tag == TC and slot.paragraph is slot.container.find(P)
            page = until_page_end(slot.region)
            is_closing = is_closing and page == slot.region and slot.container.tag != TC
            area = [slot.container] if is_opened else [slot.paragraph, *page]
            if has_begun and slot.label_cell is not None:
                area += slot.label_cell.itersiblings(TC)
            elif has_begun and is_opened and says("comments", slot.label):
                area += islice(slot.container.getparent().itersiblings(TR), 1)
            teachers.update(paragraphs_in(*area))
        elif slot.kind == "content":
            prose.update(paragraphs_in(slot.paragraph, *slot.region))
            has_begun = has_begun or slot.is_understood
    return teachers, prose


def _after_last_heading(slots: list[Slot]) -> list[Element]:
    last = next((slot.paragraph for slot in reversed(slots) if slot.is_understood), None)
    around = [] if last is None else [last, *last.iterancestors(TR, TBL)]
    return [later for block in around for later in block.itersiblings(P, TR, TBL)]


def _later_sheets(slots: list[Slot]) -> list[Element]:
    """In a booklet, all from the page break after the last heading that takes the report."""
    if all(slot.kind != "copy" for slot in slots):
        return []
    return list(dropwhile(lambda block: not ends_page(block), _after_last_heading(slots)))


def _is_by_mark(blank: Blank, vocabulary: Vocabulary) -> bool:
    labels = re.split(r"\n|[:：_\t]|\s{3,}", text_of(blank.line))
    return any(vocabulary.is_teachers(label) for label in labels if label.strip())


def _is_by_signature(blank: Blank) -> bool:
    if blank.key not in ("date", "time") or re.search("实验|提交|完成|submi|experiment", blank.label.lower()):
        return False
    above = preceding(blank.paragraph)
    if above is not None and BARE_RULE.fullmatch(text_of(above)):  # the line or the room that is signed in
        above = preceding(above)
    near = [blank.paragraph, above]
    row = ancestor(blank.paragraph, TR)
    if row is not None and len(row.findall(TC)) > 1:
        is_beside = blank.label in core(text_of(row))
        near.append(row if is_beside else next(row.itersiblings(TR, preceding=True), None))
    return any(block is not None and SIGNATURE.search(text_of(block)[-200:]) for block in near)
