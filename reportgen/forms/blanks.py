"""The places in a line where a detail of the cover belongs."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from reportgen.forms import dates, tags
from reportgen.forms.labels import TYPED_RULE, Label, ruled
from reportgen.forms.lines import Line
from reportgen.forms.numbers import NUMERAL, core, split_number
from reportgen.forms.vocabulary import Vocabulary
from reportgen.forms.words import says, tidy, words

State = Literal["empty", "dummy", "open", "typed"]  # open: partly typed, as in 实验楼xxx or 2017年 月 日
CROSSES = re.compile(r"(?<![A-Za-z])[xX]{2,}(?![A-Za-z])|[×*]{2,}|某某+|(?<=实验)[xX](?![A-Za-z])")
BRACKETED = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|【[^【】]*】|（[^（）]*）|\([^()]*\)|〈[^〈〉]*〉")
_DUMMY = re.compile(rf"(?:{BRACKETED.pattern})|\d*[xX×*某]{{2,}}\w?|实验[xX]\W*(题目|名称)")
_OPEN_UNITS = re.compile(r"[\s\d_]*(至[\s\d_]*)?学年度?\s*第[\s_]*学期|[楼房室号]")
_COURSE = re.compile(r"(?<=《)[^《》]*(?=》)|[xX×]{2,}(?=(课程)?实验报告)")
_TERM = re.compile(
    r"(?i)\W*((spring|summer|fall|autumn|winter) 20\d\d|20\d\d[-–—~\d\s]*学?年度?\s*\w{1,3}学期)\W*"
)
_LAB = re.compile(
    rf"(?i)\s*(?:实验|lab(?:oratory)?|experiment|project|assignment)\s*(?:no\.?\s*|#(?=\d))?"
    rf"(?P<number>{NUMERAL}|\(?#\)?|[xn]|_+)(?![a-z\d])[\s:：、.—-]*?(?P<title>[\s_]*[^\s:：、.—-].*|\s*)$"
    rf"|\s*第(?P<ordinal>{NUMERAL}|[\s_x]+)次(?:实验|作业|上机)"
)


class Span(Struct, frozen=True):
    line: int
    start: int
    end: int
    piece: dates.Piece | Literal["rest", "below"] | None = None  # where the value is not all in this stretch


class Blank(Struct, frozen=True):
    label: str
    keys: tuple[str, ...]  # none for an unknown label
    spans: tuple[Span, ...]
    text: str  # what the form has there
    state: State
    is_placeholder: bool = False  # it has no label: the value replaces exactly this text
    member: int | None = None  # of a group, where each has a line

    @property
    def line(self) -> int:
        return self.spans[0].line

    @property
    def key(self) -> str:
        return self.keys[0] if self.keys else ""


def state_of(text: str, keys: tuple[str, ...]) -> State:
    bare = TYPED_RULE.sub(" ", text).strip(" \t\n\u3000\u2002_")
    if not bare:
        return "empty"
    if dates.is_open(TYPED_RULE.sub(" ", text)) or _OPEN_UNITS.fullmatch(bare):
        return "open"
    if _DUMMY.fullmatch(bare) and not (keys == ("term",) and re.search(r"\d", bare)):
        return "dummy"
    return "open" if CROSSES.search(bare) else "typed"


def blank_at(
    line: Line, value: range, label: str, keys: tuple[str, ...], is_placeholder: bool = False
) -> Blank:
    text = line.text[value.start : value.stop]
    is_prompt = any(value.start <= start and end <= value.stop for start, end, _ in line.prompts)
    state = "dummy" if is_prompt else state_of(text, keys)
    spans: tuple[Span, ...] = (Span(line.index, value.start, value.stop),)
    if keys in (("date",), ("time",)) and state != "dummy":
        if pieces := tuple(_date_pieces(line, value)):
            spans = pieces
        elif state == "typed" and not dates.is_date(text):
            keys = ()  # 上机时间：2学时
    return Blank(core(label), keys, spans, tidy(TYPED_RULE.sub(" ", text)), state, is_placeholder)


def _date_pieces(line: Line, value: range) -> Iterator[Span]:
    for found in dates.CHINESE.finditer(line.text, value.start, value.stop):
        for piece in (*dates.UNITS.values(), "weekday"):
            if found[piece] is not None:
                yield Span(line.index, *found.span(piece), piece)


def labelled(line: Line, labels: list[Label], vocabulary: Vocabulary) -> Iterator[Blank]:
    """After a mark or a signature, a date in the same line is the teacher's."""
    follows_teacher, rule = False, ruled(line)
    for label in labels:
        keys = vocabulary.field(label.text)
        if vocabulary.is_teachers(label.text) or says("signed", line.text[label.start : label.value.stop]):
            follows_teacher = True
        elif (
            (not label.value and label is not labels[-1])
            or tags.TAG.search(line.text, label.value.start, label.value.stop)
            or keys == ("",)
        ):  # 成员1：姓名____
            continue
        elif not (follows_teacher and keys in (("date",), ("time",))):
            blank = blank_at(line, _without_unit(line, label.value, rule), label.text, keys)
            is_marked = label.has_colon or not rule.isdisjoint(label.value) or blank.state != "typed"
            if is_marked and (keys or not _LAB.match(line.text)):
                yield blank


def _without_unit(line: Line, value: range, rule: set[int]) -> range:
    """What follows an empty rule, as 班 does in 班级____班, is no part of the value."""
    inked = sorted(rule.intersection(value))
    if not inked or inked[-1] - inked[0] >= len(inked):
        return value
    is_empty = state_of(line.text[value.start : inked[-1] + 1], ()) == "empty"
    is_pattern = (
        state_of(line.text[value.start : value.stop], ()) == "open"
        and len(line.text[inked[-1] + 1 : value.stop].strip()) > 1
    )
    return range(value.start, inked[-1] + 1) if is_empty and not is_pattern else value


def placeholders(line: Line, vocabulary: Vocabulary) -> Iterator[Blank]:
    """[Your name], and a content control that stands alone."""
    text = tags.masked(line.text)
    bracketed = [(*found.span(), "") for found in BRACKETED.finditer(text) if found[0][0] != "【"]
    around = BRACKETED.sub(" ", text)
    if not line.prompts and (len(words(around)) > 6 or ".doc" in around):
        return
    for start, end, name in line.prompts or bracketed:
        label = name or text[start:end].strip("[]<>()（）〈〉")
        keys = vocabulary.field(label, is_placeholder=True)
        is_marked = bool(line.prompts) or (text[start] == "<" and "@" not in label and len(label) < 30)
        if keys != ("",) and (keys or is_marked) and (text[start] not in "(（" or not around.strip()):
            yield Blank(label, keys, (Span(line.index, start, end),), text[start:end], "dummy", True)


def in_title(line: Line, vocabulary: Vocabulary) -> Iterator[Blank]:
    """What a cover's line holds without a label: 实验一：XXXX, PROJECT TITLE, a date, 《机器学习》."""
    text = tags.masked(line.text).rstrip("\f")
    rest = split_number(text)[1]
    whole = range(len(text) - len(rest.lstrip()), len(text.rstrip()))
    keys = (
        ()
        if re.search("[\ufffc:：_]", text) or vocabulary.is_teachers(text)
        else vocabulary.field(text, is_placeholder=True)
    )
    if lab := _LAB.match(text):
        yield from _of_lab(line, lab, vocabulary)
    elif keys == ("lab_number",):
        yield blank_at(line, range(whole.stop, len(text)), text, keys)
    elif _is_placeholder(keys, text) and not line.cell:
        is_set_off = line.is_centred or line.is_coloured or keys == ("title",)
        span = (
            Span(line.index, whole.start, whole.stop)
            if is_set_off
            else Span(line.index, whole.stop, len(text))
        )
        yield Blank(
            core(text), keys, (span,), tidy(rest) * is_set_off, "dummy" if is_set_off else "empty", is_set_off
        )
    elif dates.CHINESE.fullmatch(text.rstrip()):
        yield blank_at(line, range(len(text)), "日期", ("date",))
    elif term := _TERM.fullmatch(text):
        yield blank_at(line, range(*term.span(1)), "term", ("term",), is_placeholder=True)
    elif CROSSES.fullmatch(rest.strip()) and (line.outline_level or line.number or line.is_centred):
        yield blank_at(line, whole, "title", ("title",), is_placeholder=True)
    elif (course := _COURSE.search(text)) and (says("kind_of_document", text) or "课程" in text):
        yield blank_at(line, range(*course.span()), "课程", ("course",), is_placeholder=True)


def _is_placeholder(keys: tuple[str, ...], text: str) -> bool:
    """课程实验报告 is the form's own title, and no prompt for the course."""
    is_kind = (says("kind_of_document", text) and keys != ("title",)) or words(text)[-1:] in (
        ("by",),
        ("to",),
    )
    return bool(keys and keys[0]) and not is_kind and keys[0] not in ("college", "school", "department")


def _of_lab(line: Line, lab: re.Match[str], vocabulary: Vocabulary) -> Iterator[Blank]:
    group = "number" if lab["number"] else "ordinal"
    state: State = "typed" if re.fullmatch(NUMERAL, lab[group]) else "dummy"
    yield Blank(
        tidy(line.text[: lab.end(group) if lab["title"] and lab["title"][:1] != " " else None]),
        ("lab_number",),
        (Span(line.index, *lab.span(group)),),
        lab[group],
        state,
        True,
    )
    title = lab["title"] or ""
    if (title.strip() or line.underlined) and not says("kind_of_document", title):
        blank = blank_at(line, range(*lab.span("title")), line.text[: lab.end("number")], ("title",))
        is_prompt = vocabulary.field(title, is_placeholder=True) == ("title",)
        yield Blank(blank.label, blank.keys, blank.spans, blank.text, "dummy" if is_prompt else blank.state)


def names_lab(line: Line) -> bool:
    """Whether it opens as 实验二 or "Lab 2" does."""
    return bool(_LAB.match(f"{line.number} {line.text}") or _LAB.match(line.text))
