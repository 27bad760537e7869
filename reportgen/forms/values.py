"""Which of the student's details belongs in each blank, and what becomes of the value typed there."""

import re
from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from reportgen.counters import numeral
from reportgen.forms import dates
from reportgen.forms.blanks import CROSSES, Blank
from reportgen.forms.finding import Findings
from reportgen.forms.members import PEOPLE
from reportgen.forms.numbers import NUMERAL, lab_number
from reportgen.forms.plan import Edit
from reportgen.forms.words import has_chinese, words

# spare: a line for a member that the group does not have. cleared: it was an earlier student's.
Outcome = Literal["filled", "replaced", "cleared", "kept", "same", "unfilled", "spare"]
STAND_INS = {"time": "date", "department": "college", "college": "department", "batch": "class"} | {
    "subject": "course",
    "session": "term",
    "laboratory": "location",
}
NAMES = ("name", "members", "leader", "surname", "given_name")
PERSONAL = (*PEOPLE, "surname", "given_name", "email", "phone")


class Answer(Struct, frozen=True):
    blank: Blank
    value: str
    outcome: Outcome
    is_tag: bool = False


def answers_to(found: Findings, cover: dict[str, str], given: Collection[str]) -> list[Answer]:
    """`given` are the keys that the user has set. The cover has a title and a date in any case."""
    values = _Values(found, cover, given)
    return [values.answer(blank) for blank in found.blanks]


class _Values:
    def __init__(self, found: Findings, cover: dict[str, str], given: Collection[str]) -> None:
        self.vocabulary, self.blanks = found.vocabulary, found.blanks
        key_of = {key: (*found.vocabulary.field(key), key)[0] for key in cover}
        self.cover = {key_of[key]: value for key, value in cover.items()} | cover
        self.given = {key_of[key] for key in cover if key in given or key not in ("title", "date")}
        self.by_label = {
            words(key): value for key, value in cover.items() if key not in (*PEOPLE, "title", "date")
        }
        self.keys = {key for blank in self.blanks for key in blank.keys}
        self.names, self.ids = (_members(self.cover.get(key, "")) for key in ("name", "student_id"))
        theirs = [b for b in self.blanks if b.state == "typed" and b.key in ("name", "leader", "student_id")]
        compared = [(b, self.ids if b.key == "student_id" else self.names) for b in theirs]
        matches = [any(_holds(blank.text, one) for one in ours) for blank, ours in compared if ours]
        self.is_anothers = bool(matches) and not any(
            matches
        )  # an earlier student's report serves as the form

    def answer(self, blank: Blank) -> Answer:
        value = self._value(blank)
        if not value and blank.state != "typed" and (tag := self.vocabulary.fact(blank.label)):
            return Answer(blank, tag, "filled", is_tag=True)
        if blank.state != "typed":
            is_spare = (
                bool(blank.member) or blank.key == "partners" or (blank.key == "members" and self.names)
            )
            return Answer(blank, value, "filled" if value else "spare" if is_spare else "unfilled")
        if not value:
            is_theirs = self.is_anothers and blank.key in PERSONAL and blank.text not in ("无", "N/A", "None")
            return Answer(blank, "", "cleared" if is_theirs else "kept")
        if _is_same(blank, value):
            return Answer(blank, value, "same")
        is_default = (
            blank.key in ("title", "date", "time") and STAND_INS.get(blank.key, blank.key) not in self.given
        )
        is_meant = not is_default or self.is_anothers or self.vocabulary.is_forced_field(blank.label)
        return Answer(blank, value, "replaced" if is_meant else "kept")

    def _value(self, blank: Blank) -> str:
        if words(blank.label) in self.by_label and blank.key not in PEOPLE:
            return self.by_label[words(blank.label)]
        if blank.member and blank.member >= len(self.names) and blank.key not in PEOPLE:
            return ""
        pieces = filter(None, dict.fromkeys(self._of_key(key, blank) for key in blank.keys))
        return next((mark for mark in ("，", ", ") if mark[0] in blank.label), " ").join(pieces)

    def _of_key(self, key: str, blank: Blank) -> str:
        if key in self.cover and key not in ("name", "student_id"):
            return self.cover[key]
        if key in PEOPLE:
            everyone = self.ids if key == "student_id" else self.names
            return ("、" if has_chinese(blank.label) else ", ").join(everyone[self._chosen(key, blank)])
        if key in ("surname", "given_name") and self.names:
            return _name_parts(self.names[0])[key == "given_name"]
        other = STAND_INS.get(key)
        is_free = other == "date" or (other not in self.keys and blank.state != "typed")
        return self.cover.get(other, "") if other and is_free else ""

    def _chosen(self, key: str, blank: Blank) -> slice:
        """The members of the group whom a blank is for."""
        follows_first = key == "partners" or (key == "members" and "leader" in self.keys)
        if blank.member is not None:
            is_last = not any(b.keys == blank.keys and b.member == blank.member + 1 for b in self.blanks)
            first = blank.member + follows_first
            return slice(first, None if is_last else first + 1)
        if follows_first:
            return slice(1, None)
        return slice(1) if key == "leader" or ("partners" in self.keys and key != "members") else slice(None)


def _members(listed: str) -> list[str]:
    return [piece.strip() for piece in listed.split("、") if piece.strip()]


def _name_parts(name: str) -> tuple[str, str]:
    """Surname and given name. The settings `surname` and `given_name` overrule this guess."""
    if has_chinese(name):
        length = 2 if len(name) > 3 else 1
        return name[:length], name[length:]
    given, _, surname = name.rpartition(" ")
    return surname, given


def _holds(typed: str, value: str) -> bool:
    return f" {' '.join(words(value))} " in f" {' '.join(words(typed))} "


def _is_same(blank: Blank, value: str) -> bool:
    if blank.key == "lab_number" and lab_number(value):
        return lab_number(value) == lab_number(blank.text)
    is_same_day = dates.parse(value) is not None and dates.parse(value) == dates.parse(blank.text)
    return is_same_day or words(value) == words(blank.text)


def edits_of(found: Findings, answer: Answer) -> Iterator[Edit]:
    blank, value = answer.blank, answer.value
    first, last = blank.spans[0], blank.spans[-1]
    line = found.form.lines[first.line]
    if answer.outcome in ("kept", "same") or first.piece == "below":
        return
    if not value and answer.outcome != "cleared" and blank.state != "dummy":
        if blank.state == "open" and first.piece is None and not dates.is_open(blank.text):
            crosses = CROSSES.finditer(
                line.text, first.start, first.end
            )  # 实验楼xxx keeps the teacher's words
            yield from (Edit(first.line, *found.span(), " " * len(found[0])) for found in crosses)
    elif first.piece is not None and (date := dates.parse(value)):
        for span in blank.spans:
            yield Edit(span.line, span.start, span.end, dates.piece_of(date, span.piece), True)  # type: ignore[arg-type]
    elif first.piece is not None and first.line == last.line:  # a date that cannot be taken apart
        end = last.end + (last.piece != "weekday")
        yield Edit(first.line, first.start, end, value, keeps_room=True)
    elif blank.key == "lab_number" and blank.is_placeholder:
        yield _lab_number(line.text, blank, value)
    elif blank.key == "lab_number" and value.isdecimal() and (old := re.search(NUMERAL, blank.text)):
        yield Edit(
            first.line,
            first.start,
            first.end,
            blank.text.replace(old[0], numeral(int(value[:9]), old[0]), 1),
            True,
        )
    elif blank.is_placeholder and value and line.text[: first.start].lower().endswith("report "):
        yield Edit(first.line, first.start - 1, first.end, f": {value}")
    else:
        unit = re.match("大学|学院|专业|课程|年级|[系级班组]", line.text[first.end :])  # ____学院
        value = value.removesuffix(unit[0]) if unit else value
        shorter = dates.in_digits(value) if blank.key in ("date", "time") else ""
        yield Edit(
            first.line, first.start, first.end, value, not blank.is_placeholder, answer.is_tag, shorter
        )
        yield from (Edit(span.line, span.start, span.end, "", True) for span in blank.spans[1:])


def _lab_number(text: str, blank: Blank, value: str) -> Edit:
    """In the form's numerals. Without one, "Lab (#) Report" is "Lab Report"."""
    span = blank.spans[0]
    if not value:
        is_word = text[: span.start].endswith(" ")
        return Edit(span.line, span.start - is_word, span.end, "" if is_word else "  ")
    like = blank.text if re.fullmatch(NUMERAL, blank.text) else "一" if has_chinese(text) else "1"
    return Edit(
        span.line, span.start, span.end, numeral(lab_number(value), like) if lab_number(value) else value
    )


def echoes(found: Findings, answers: list[Answer], edits: list[Edit]) -> Iterator[Edit]:
    """A replaced name, number, course or title is replaced wherever else the form repeats it."""
    edited = {(edit.line, at) for edit in edits for at in range(edit.start, edit.end)}
    for answer in answers:
        blank = answer.blank
        is_personal = blank.key in PERSONAL
        if answer.outcome not in ("replaced", "cleared") or not (
            is_personal or blank.key in ("course", "title")
        ):
            continue
        letters = r"\s*".join(map(re.escape, "".join(blank.text.split())))
        typed = re.compile(rf"(?<![A-Za-z\d]){letters}(?![A-Za-z\d])")
        for line in found.form.lines if len(blank.text) > 1 else ():
            is_ours = line.index in found.front and line.index not in found.hints and len(line.text) < 60
            if not (is_personal or is_ours or line.area == "margin"):
                continue
            for match in typed.finditer(line.text):
                stretch = {(line.index, at) for at in range(*match.span())}
                if edited.isdisjoint(stretch):
                    edited |= stretch
                    yield Edit(line.index, *match.span(), answer.value)
