"""The labels in a line, and the stretch that each one leaves for its value."""

import re
from typing import NamedTuple

from reportgen.forms import tags
from reportgen.forms.lines import Line
from reportgen.forms.numbers import split_number
from reportgen.forms.vocabulary import Vocabulary
from reportgen.forms.words import bundled, terms, words

TYPED_RULE = re.compile(r"[_＿]{2,}|…{2,}|[.．]{4,}")
LONGEST_LINE = 300  # characters: more is prose
_FARTHEST = 50  # characters from a label's start to its end
_UNITS = re.compile(r"\s*(年|月|日?\s*(星期|周)|日|至|学年度?\s*第?|[/.~～—-])\s*")
_TYPED_VALUE = re.compile(r"\s{0,2}[_＿]{0,5}[^\s_＿]+( [^\s_＿]+)*\s?$")  # and no label before a rule
_UNKNOWN = re.compile(r"(?:(?:[一-鿿]\s+){1,5}[一-鿿]|\S+(?: [A-Za-z(]\S*){0,4})$")


class Label(NamedTuple):
    text: str
    start: int
    value: range  # positions in the line
    has_colon: bool


def ruled(line: Line) -> set[int]:
    """The positions that are underlined, or typed as a rule."""
    typed = (position for found in TYPED_RULE.finditer(line.text) for position in range(*found.span()))
    return {*line.underlined, *typed}


def labels_in(line: Line, vocabulary: Vocabulary) -> list[Label]:
    if len(line.text.strip()) > LONGEST_LINE or line.text.startswith(("*", "注")):
        return []
    text, rule = tags.masked(line.text), ruled(line)
    found: list[Label] = []
    floor = len(split_number(text)[0])
    for end in _label_ends(text, rule):
        if end < floor or (end == len(text) and not found):
            continue
        has_colon = text[end : end + 1] in (":", "：")
        start = _label_start(text, rule, floor, end, vocabulary)
        label = text[start:end].strip()
        is_known = bool(vocabulary.field(label)) or vocabulary.is_teachers(label)
        is_before_rule = end in rule and not (found and _TYPED_VALUE.match(text, floor, end))
        if end in rule and not has_colon and not is_known and (trailing := _trailing(text, rule, end)):
            found.append(trailing)
            floor = trailing.value.stop + len(trailing.text)
        elif (
            has_colon or is_before_rule or (is_known and _stands_apart(text, rule, floor, start, end))
        ) and _is_label(text, floor, start, end, is_known):
            found.append(Label(label, start, range(end + has_colon, len(text)), has_colon))
            floor = end + has_colon
    stops = [*(label.start for label in found[1:]), len(text)]
    return [_closed(label, text, stop) for label, stop in zip(found, stops, strict=False)]


def _label_ends(text: str, rule: set[int]) -> list[int]:
    """Where a colon stands or a rule begins, and where a wide gap follows a word."""
    colons = [found.start() for found in re.finditer(r"：|:(?!//|\d\d\b)", text)]
    starts = [position for position in rule if position - 1 not in rule]
    gaps = [found.start() for found in re.finditer(r"(?<=\w)(?: {4,}|\t|\u3000{2,})", text)]
    spans = [(position, len(text) - len(text[position:].lstrip())) for position in gaps]
    loose = [start for start, stop in spans if rule.isdisjoint(range(start - 1, stop + 1))]
    unfollowed = [position for position in starts + loose if text[position:].lstrip()[:1] not in (":", "：")]
    return sorted({*colons, *unfollowed, len(text)})


def _label_start(text: str, rule: set[int], floor: int, end: int, vocabulary: Vocabulary) -> int:
    """Of the longest known label that ends here, or else of the last word or two."""
    end, is_first = len(text[:end].rstrip()), not re.search("[:：_]", text[:floor])
    floor = max(floor, end - _FARTHEST, text.rfind("\n", 0, end) + 1)
    if end - 1 not in rule:
        floor = max([floor, *(position + 1 for position in range(floor, end) if position in rule)])
    for start in range(floor, end):
        opens_word = start == floor or not text[start - 1].isalnum()
        if is_first and re.fullmatch("[A-Za-z] [A-Za-z]", text[max(start - 2, floor) : start + 1]):
            continue  # "Father's name" is not "name"
        if opens_word and text[start].isalpha() and vocabulary.field(text[start:end]):
            return start
    found = _UNKNOWN.search(text, floor, end)
    return found.start() if found else end


def _stands_apart(text: str, rule: set[int], floor: int, start: int, end: int) -> bool:
    """With neither a colon nor a rule, a label needs gaps around it, and is more than the 班 of 班    级."""
    if end in rule:
        return True
    has_gap = start == floor == 0 or not text[:start].strip() or text[max(start - 2, 0) : start].isspace()
    is_value = end == len(text) and (start in rule or text[:start].rstrip()[-1:] in (":", "："))
    return has_gap and not is_value and len(text[start:end].strip()) > 1


def _is_label(text: str, floor: int, start: int, end: int, is_known: bool) -> bool:
    label = text[start:end]
    if not re.search(r"[^\W\d_]", label) or _UNITS.fullmatch(label) or re.search("(?i)xx|××", label):
        return False
    is_within_value = floor > 0 and text.count("(", floor, start) > text.count(")", floor, start)
    return not is_within_value and (is_known or len(words(label)) <= 12)


def _trailing(text: str, rule: set[int], start: int) -> Label | None:
    """____学院, and the course in ____实验报告."""
    if text[:start].rstrip()[-1:] in (":", "："):
        return None
    stop = next(position for position in range(start, len(text) + 1) if position not in rule)
    for term in terms(bundled()["trailing"]):
        if text.startswith(label := "".join(term), stop):
            return Label(label, start, range(start, stop), False)
    return Label("课程", start, range(start, stop), False) if text[stop:].strip() == "实验报告" else None


def _closed(label: Label, text: str, stop: int) -> Label:
    """A value ends at the next label, the end of its line, or the bracket that closes around it."""
    start = label.value.start
    stop = min(stop, label.value.stop)
    if line_end := re.search(r"[\n\f]", text[start:stop]):
        stop = start + line_end.start()
    if bracketed := re.match(r"\s*\([^()]*\)(?=,)", text[start:stop]):
        stop = start + bracketed.end()
    elif closing := re.match(r"[^(（]*?(?=[)）])|.*?(?=[,，;；]\s*$)", text[start:stop]):
        stop = start + closing.end()
    return label._replace(value=range(start, max(start, stop)))
