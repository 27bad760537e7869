"""Whose name a blank asks for: the teacher's, or which member's of a group."""

import re
from collections import defaultdict
from itertools import islice, pairwise

from reportgen.word.forms import grid
from reportgen.word.forms.blanks import PEOPLE, PER_MEMBER, Blank
from reportgen.word.forms.labels import CHINESE_DIGITS
from reportgen.word.forms.line import text_of
from reportgen.word.forms.room import is_spacer
from reportgen.word.forms.terms import says, words
from reportgen.word.sheet.elements import TC, TR, Element, P, ancestor, following, preceding

PERSONAL = ("name", "email", "phone")
PLAIN_NAME = (("name",), ("姓", "名"))
ADDRESS_LINES = 6


def with_addressee(blanks: list[Blank]) -> list[Blank]:
    """Under "Submitted to", "Name:" asks for the teacher's, provided that the student has another."""
    names = [blank for blank in blanks if blank.key == "name"]
    heads = {blank: _addressee_above(blank.paragraph) for blank in blanks if blank.key in PERSONAL}
    heads = {blank: head for blank, head in heads.items() if head is not None}
    if all(blank in heads for blank in names):
        return blanks
    answered = {heads[blank] for blank in names if blank in heads}
    for blank in (blank for blank, head in heads.items() if head in answered):
        blank.key = "teacher" if blank.key == "name" else None
        blank.label = f"teacher {blank.label}"
    return [blank for blank in blanks if blank.paragraph not in answered]


def without_lead_ins(blanks: list[Blank]) -> list[Blank]:
    """ "Submitted by:" needs no answer above "Name:"."""
    above = {_line_above(blank.paragraph) for blank in blanks if words(blank.label) in PLAIN_NAME}

    def leads_in(blank: Blank) -> bool:
        return (
            blank.key == "name" and words(blank.label)[-1:] in (("by",), ("人",)) and not blank.text.strip()
        )

    return [blank for blank in blanks if not (blank.paragraph in above and leads_in(blank))]


def read_bare_numbers(blanks: list[Blank]) -> None:
    """Beside a name, "Number" asks for that student's, in a form that asks for no other."""
    if any("student_id" in blank.keys for blank in blanks):
        return
    named = {blank.line for blank in blanks if blank.key == "name"}
    for blank in blanks:
        near = {blank.line} if blank.is_labelled else {preceding(blank.line), following(blank.line)}
        if blank.key is None and near & named and says("number", blank.label):
            blank.key = "student_id"


def _addressee_above(paragraph: Element) -> Element:
    above = list(islice(paragraph.itersiblings(P, preceding=True), ADDRESS_LINES))
    cell = paragraph.getparent()
    if cell.tag == TC and (row := next(cell.getparent().itersiblings(TR, preceding=True), None)) is not None:
        above += [other.find(P) for other in grid.cells(row) if grid.cell_below(other) is cell]
    for line in (line for line in above if line is not None):
        if says("addressee", text_of(line)):
            return line
        if re.search(r"(?i)\bby\b|student", text_of(line)):
            break
    return None


def _line_above(line: Element) -> Element:
    """Lines are often set apart by an empty one."""
    above = preceding(line)
    return preceding(above) if above is not None and is_spacer(above) else above


def _is_next(earlier: Blank, blank: Blank) -> bool:
    line, rows = blank.line, [ancestor(each.paragraph, TR) for each in (earlier, blank)]
    is_next_row = rows[1] is not None and rows[1].getprevious() is rows[0]
    return is_next_row or earlier.line in (line, _line_above(line), line.getprevious())


def keep_one_number(blanks: list[Blank]) -> None:
    """Of "Student ID" and "Username" side by side, the second asks for something else."""
    named = {blank.line for blank in blanks if blank.key in PEOPLE}
    numbers = [blank for blank in blanks if blank.key == "student_id" and blank.member is None]
    for pair in pairwise(numbers):
        labels = {words(re.sub(rf"[\d{CHINESE_DIGITS}]", "", blank.label)) for blank in pair}
        is_of_two = pair[0].line is not pair[1].line and named.issuperset(blank.line for blank in pair)
        is_labelled = all(blank.is_labelled and blank.key for blank in pair)
        if len(labels) > 1 and is_labelled and _is_next(*pair) and not is_of_two:
            max(reversed(pair), key=_strangeness).key = None


def _strangeness(number: Blank) -> tuple[bool, bool]:
    return not says("student_number", number.label), says("login", number.label)


def count_members(blanks: list[Blank]) -> None:
    """A label that is numbered, or repeated line after line, takes one member of the group each time."""
    runs: dict[str | None, list[list[Blank]]] = defaultdict(list)
    for blank in blanks:
        if blank.member is None and set(blank.keys) & set(PER_MEMBER):
            own = runs[blank.key]
            if own and _is_next(own[-1][-1], blank):
                own[-1].append(blank)
            else:
                own.append([blank])
    for run in (run for own in runs.values() for run in own):
        for index, blank in enumerate(run):
            is_list = len(re.findall(r"\b\d\b", blank.label)) > 1  # Author 1, Author 2
            if not is_list and (found := re.search(f"[1-9{CHINESE_DIGITS}]($|(?= ))", blank.label)):
                blank.member = int(found[0]) - 1 if found[0].isdigit() else CHINESE_DIGITS.index(found[0])
            elif len(run) > 1:
                blank.member = index
    for name, number in pairwise(blanks):  # an ID on the line below a member's name is theirs
        is_below = _line_above(number.paragraph) is name.paragraph
        if is_below and (name.key, number.key, number.member) == ("name", "student_id", None):
            number.member = name.member
