"""Words that stand where their answer belongs: [Your name], "Course Title", dd/mm/yyyy."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reportgen.word.forms.blanks import Blank
from reportgen.word.forms.labels import REMARK, colons, split_number
from reportgen.word.forms.scanning import PLACEHOLDER
from reportgen.word.forms.terms import hint_pattern, says
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import Element

LONGEST_PROMPT = 80
DOMAIN = re.compile(r"@[\w.]+\w")
REST_OF_FILE_NAME = re.compile(r"\S{0,60}\.(docx?|pdf|zip|rar|py|ipynb)\b")
SAMPLE_NAME = (
    "(?P<name>张三|李四|某某某|你的[名姓][字名]|姓名|[xX×]{3}|(?i:(full|your|student) name|student [A-D]))"
)
SAMPLE_ID = r"(?P<student_id>[A-Z]{0,2}[\dxX×]{6,})"
SAMPLE_PEOPLE = (
    re.compile(rf"(?<![\w:：]){SAMPLE_NAME}[\s,，(（–-]+(学号[:：])?{SAMPLE_ID}"),
    re.compile(rf"(?<![\w:：]){SAMPLE_ID}[\s,，]+{SAMPLE_NAME}\s*$"),
)


def sample_person(text: str) -> re.Match[str] | None:
    return next((found for pattern in SAMPLE_PEOPLE if (found := pattern.search(text))), None)


def placeholder(vocabulary: Vocabulary, prompt: str, paragraph: Element, span: tuple[int, int]) -> Blank:
    label = "lab number" if prompt == "#" else prompt.strip()
    return Blank(label, bare_label(vocabulary, prompt), paragraph, *span, prompt, "dummy", is_labelled=False)


def bracketed(paragraph: Element, text: str, vocabulary: Vocabulary) -> Iterator[Blank]:
    for found in (REMARK if is_all_remarks(text) else PLACEHOLDER).finditer(text):
        prompt = found[0][1:-1].strip("<>")
        is_apart = found.end() > len(split_number(text)[0]) and not REST_OF_FILE_NAME.match(text, found.end())
        if domain := DOMAIN.match(text, found.end()):
            yield placeholder(vocabulary, "email", paragraph, (found.start(), domain.end()))
        elif is_apart and vocabulary.is_prompt(prompt):
            yield placeholder(vocabulary, prompt, paragraph, found.span())


def is_all_remarks(text: str) -> bool:
    """（姓名） （学号）"""
    return len(REMARK.findall(text)) > 1 and not REMARK.sub("", text).strip()


def unbracketed(paragraph: Element, text: str, vocabulary: Vocabulary, is_displayed: bool) -> Iterator[Blank]:
    """Those that share a short line with other words: "Dr Instructor Name", "Delft, dd-mm-yyyy"."""
    if len(text) > LONGEST_PROMPT:
        return
    for found in hint_pattern("date_format").finditer(text):
        yield replace(placeholder(vocabulary, found[0], paragraph, found.span()), key="date")
    if (person := sample_person(text)) and (is_displayed or person[0].strip() == text.strip()):
        labels = ("Name", "Student ID") if text.isascii() else ("姓名", "学号")
        for label, key in zip(labels, ("name", "student_id"), strict=True):
            yield placeholder(vocabulary, label, paragraph, person.span(key))
    for found in hint_pattern("prompt").finditer(text) if is_displayed else []:
        if (blank := placeholder(vocabulary, found[0], paragraph, found.span())).key:
            yield blank


def without_remarks(text: str) -> str:
    """Unless it is all in brackets."""
    return REMARK.sub("", text).strip() or text.strip()[1:-1]


def bare_label(vocabulary: Vocabulary, text: str) -> str | None:
    """The cover keys of a text that does nothing but ask for them."""
    if len(text) > LONGEST_PROMPT or split_number(text)[0] or (colons(text) and not says("prompt", text)):
        return None
    bare = without_remarks(text)
    if says("some_name", bare):
        return "name"
    if hint_pattern("date_format").fullmatch(text.strip()) or re.match("(?i)date when", text):
        return "date"
    key = vocabulary.field(re.sub("(?i)^your ", "", bare))
    is_asked = key == "title" or (key == "student_id" and bare.lower().startswith("your "))
    return vocabulary.prompted_fields(bare) or (key if is_asked else None)
