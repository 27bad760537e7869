"""A blank of the form, and whether what stands in it is an answer."""

import re
from dataclasses import dataclass
from typing import Literal

from reportgen.word.forms import dates, tags
from reportgen.word.forms.dummies import is_dummy
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.labels import HONORIFIC, ID_LETTERS, core
from reportgen.word.forms.line import text_of
from reportgen.word.forms.scanning import without_rules
from reportgen.word.forms.terms import hint_pattern, says, words
from reportgen.word.forms.vocabulary import ID_PREFIX, Vocabulary
from reportgen.word.sheet.elements import TR, Element, P, ancestor

State = Literal["empty", "dummy", "written"]
PEOPLE = ("name", "leader", "members", "partners")
NAME_PARTS = ("surname", "given_name")
OWN_NAME = ("name", "leader", "members", *NAME_PARTS)
PER_MEMBER = (*PEOPLE, "student_id")
ID_OPENING = re.compile(rf"\s*({ID_LETTERS})(?:[\s_]{{4,}})?")
NAMES_DETAIL = re.compile(r"(?i)\w (name|title|number)\W*$")  # Partner: Partner's name


@dataclass(eq=False)
class Blank:
    label: str
    key: str | None  # None where the label is unknown
    paragraph: Element
    start: int
    end: int
    text: str = ""  # what stands in it now
    state: State = "empty"
    lead: str = ""  # goes between a bare label and its value
    tail: str = ""  # goes after the value
    prefix: str = ""  # the form's own words before and after it, which the value need not repeat
    unit: str = ""
    is_labelled: bool = True
    label_run: Element = None  # lends its type to an empty cell
    member: int | None = None  # which of a group, from 0
    date_piece: int | None = None  # year, month or day
    tag: str = ""  # gives the value, unless a setting does
    heading: Slot | None = None  # set where the value needs a paragraph of its own below this

    @property
    def line(self) -> Element:
        """Its row, where it has a cell to itself."""
        row = ancestor(self.paragraph, TR)
        return row if row is not None and len(self.paragraph.getparent().findall(P)) == 1 else self.paragraph

    @property
    def keys(self) -> list[str]:
        return (self.key or "").split("+")


def read_blank(
    vocabulary: Vocabulary, label: str, paragraph: Element, start: int = 0, end: int | None = None
) -> Blank:
    text = tags.masked(text_of(paragraph))[start:end].rstrip("\f")
    unit, prefix = "", found[1] if (found := ID_PREFIX.fullmatch(core(label))) else ""
    if text.rstrip().endswith((")", "）")) and not re.search("[(（]", text):  # it closes the whole line
        text = text.rstrip()[:-1]
    if bare := re.fullmatch(r"(\s*|\s*\w+)[,，;；]\s*", text):  # "Section:     , Group:"
        text = bare[1]
    elif start and (counted := re.fullmatch(r"(\s{2,})([班级组系]|学院|专业)\s*", text)):  # 班级：    班
        text, unit = counted[1], counted[2]
    elif of_year := re.fullmatch(r"(\s*(\d+级)\s*)(_{2,})\s*班\s*", text):  # 2024级____班
        start, text, prefix, unit = start + of_year.end(1), of_year[3], of_year[2], "班"
    elif vocabulary.field(label) == "student_id" and (opening := ID_OPENING.fullmatch(text)):
        start, text, prefix = start + opening.end(1), text[opening.end(1) :], opening[1]
    elif start and text.startswith("-") and not without_rules(text[1:]):  # "Title :-"
        start, text = start + 1, text[1:]
    elif not start and re.fullmatch(r"\d[.、)]\s*", text):  # the number of a member's row
        start, text = len(text), ""
    elif crossed := re.fullmatch(r"(\s*[xX×]{3,})\s{3,}\w+\s*", text):  # the line goes on after a gap
        text = crossed[1]
    elif honorific := HONORIFIC.fullmatch(text):
        start, text, prefix = start + honorific.end(1), text[honorific.end(1) :], honorific[1].strip()
    name = core(label) or (label.strip(" \t()（）:：") if vocabulary.field(label) else "")  # (Name) ______
    blank = Blank(
        name, vocabulary.field(label), paragraph, start, start + len(text), text, unit=unit, prefix=prefix
    )
    if without_rules(text):
        is_signature = vocabulary.is_teachers(text.strip().strip("()（）")) and not says(
            "dummy", text.strip()
        )
        stands_in = _names_detail(blank, label, vocabulary) or is_dummy(text, vocabulary)
        blank.state = "dummy" if stands_in and not is_signature else "written"
        # In "Subject: [Title of the experiment]" the dummy knows better than its label.
        asked = vocabulary.prompted_fields(text) if stands_in else None
        keys = set((asked or "").split("+"))
        is_title = "title" in keys and "course" not in (asked or "")
        is_wider = blank.key == "name" and {"name", "student_id"} <= keys  # 学生：（学号）（姓名）
        if asked and (blank.key is None or is_wider or (is_title and blank.key in ("course", "lab_number"))):
            blank.key = asked
    return blank


def _names_detail(blank: Blank, label: str, vocabulary: Vocabulary) -> bool:
    """Whether it only says what belongs there: "Student name: NAME", "Date: month day, year"."""
    text = without_rules(blank.text)
    if (blank.key, text) == ("title", "实验"):
        return True
    if words(text) == words(label) or (text.isupper() and set(words(text)) <= set(words(label))):
        return True
    if vocabulary.field(text) == "date" or (blank.key in ("date", "time") and dates.open_dates(blank.text)):
        return True
    is_named = NAMES_DETAIL.search(text) and vocabulary.prompted_fields(text)
    is_prompt = (
        is_named or says("echo", text) or says("dummy", text) or hint_pattern("prompt").fullmatch(text)
    )
    return bool(blank.start and is_prompt)  # in a cell of its own, it would be the next label
