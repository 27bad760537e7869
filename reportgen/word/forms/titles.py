"""What a form's title lines hold or ask for, with no label of the usual kind."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reportgen.word.forms import dates
from reportgen.word.forms.blanks import Blank, read_blank
from reportgen.word.forms.labels import CHINESE_DIGITS, colons, core
from reportgen.word.forms.line import text_of
from reportgen.word.forms.scanning import COURSE_REPORT
from reportgen.word.forms.terms import says, words
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import Element, P, preceding

LAB = (
    r"(?:实验|实训|作业|homework|lab(?:oratory)?"
    r"|(?:lab(?:oratory)? )?(?:experiment|exercise|activity|practical|assignment))"
    r"(?:报告| report)? ?(?:no\.? ?|number ?|# ?)?"
)
NUMERAL = rf"\d+|[{CHINESE_DIGITS}]+"
# 实验一 ______, "Lab No. __: ______". A short rule is for the number.
RULED_LINE = re.compile(
    rf"(?i){LAB}[(（]?(?:(?P<number>_{{1,11}}(?!_)|(?<=[(（]) +)|(?P<given>{NUMERAL}))?[)）]?"
    r" {0,4}[:：、.–—-]? {0,4}(?P<title>_{6,})?"
)
# 实验X, "Experiment #X", "Lab [number]", 实验（ ）
OPEN_NUMBER = (
    r"(?<![a-z])(?:[x×n]{1,2}|#(?=\s*$|: [^\W_]| report)|[<\[](?:#|n|x+|no\.?|number)[>\]])"
    r"|(?<=[(（])\s+(?=[)）])"
)
LAB_NUMBER = re.compile(
    rf"(?i)\s*(?<![a-z])(?:computer )?{LAB}[(（]?(?P<number>{OPEN_NUMBER})(?=\s*$|[\s:：)）–—-])"
)
OCCASION = re.compile(r"第(?P<number> ?[xX×nN*]{1,2} ?|\s{1,8})次")  # 第X次作业
TYPED_TITLE = re.compile(
    rf"(?i)\s*{LAB}(?:{NUMERAL}|{OPEN_NUMBER})[\s:：、.–—-]+(?!(?:report(?: template)?|(?:实验)?报告)\W*$)"
    r"(?P<title>[\w×*（][^_<\[:：]{2,60})"
)
UNTITLED = re.compile(rf"(?i)(?P<line>\s*{LAB}(?:{NUMERAL}|(?<=实验)(?= *[:：])) *?(?P<colon>[:：])?)\s*")
CROSSED_TITLE = re.compile(r"\s*(?:基于)?[Xx×]{3,}\w{0,8}(?:实现|设计|研究|分析)\s*")  # XXX算法的设计与实现
TYPED_COURSE = re.compile(rf"\s*《(?P<course>[^_《》]{{2,30}})》{COURSE_REPORT.pattern}")
COURSE_NAME = re.compile(r"(?!.*(大\s*学|学\s*[院校生]|报\s*告|[系部]\s*$))\s*[一-鿿][^_:：]+")
# 《XXX》实验报告, ××学院, XXX实验报告
CROSSES = re.compile(
    r"(?<=《)[Xx×*\s]+(?=》)"
    r"|(?:(?<=\b(?P<section>Section) )|(?<=\b(?P<group>Group) ))[Xx#]{2,}$"
    r"|(?<!\S)[一-鿿]{0,6}\d+[Xx×*]+(?=(?P<year_class>班))"
    rf"|(?<![A-Za-z])[Xx×*]{{2,}}(?=(?P<label>大学|学院|专业|课程|班)|{COURSE_REPORT.pattern})"
)
PERHAPS_TITLE = "title?"  # it is the title only in a form that asks for none elsewhere
LONE_RULE = re.compile(r"—*(?P<title>_{12,})")
LONGEST_LONE_RULE = 50  # a longer one divides the page
LONGEST_TITLE = 80


def _labels(text: str) -> tuple[str, str, str]:
    return (
        ("lab number", "title", "date")
        if not re.search("[一-鿿]", text)
        else ("实验序号", "实验名称", "日期")
    )


def ruled_title(paragraph: Element, text: str, ruled: list[bool], is_large: bool) -> Iterator[Blank]:
    marked = zip(text, ruled, strict=True)
    shape = "".join("_" if is_ruled and not letter.isalnum() else letter for letter, is_ruled in marked)
    if text[0].isalpha() and ruled[0]:  # underlined from its first word on
        shape = text
    line = len(shape) - len(shape.lstrip()), len(shape.rstrip())
    number, title, _ = _labels(text)

    def blank(label: str, key: str, span: tuple[int, int]) -> Blank:
        return Blank(label, key, paragraph, *span, text[slice(*span)])

    if found := RULED_LINE.fullmatch(shape, *line):
        if found["number"]:
            yield blank(number, "lab_number", found.span("number"))
        is_number = re.search(r"(?i)no\b|number|#", text) and not (found["number"] or found["given"])
        if found["title"] and is_number:  # Lab No.: ..........
            yield blank(number, "lab_number", found.span("title"))
        elif found["title"]:
            key = "title" if found["number"] or found["given"] else "lab_number+title"
            yield blank(title, key, found.span("title"))
    elif found := LONE_RULE.fullmatch(shape, *line):
        above = preceding(paragraph)
        if above is not None and says("before_title", text_of(above).strip()):
            yield blank(title, "title", found.span("title"))
        elif is_large and len(found["title"]) <= LONGEST_LONE_RULE:
            yield blank("", PERHAPS_TITLE, found.span("title"))


def open_title(paragraph: Element, text: str) -> Iterator[Blank]:
    """实验五： awaits the title, unless a later line gives it or asks for it."""
    if found := UNTITLED.fullmatch(text):
        lead = "" if found["colon"] else ": " if text.isascii() else "\u3000"
        yield Blank("", PERHAPS_TITLE, paragraph, found.end("line"), found.end("line"), lead=lead)


def open_number(paragraph: Element, text: str, is_displayed: bool) -> Iterator[Blank]:
    """In a title the name of the course may stand before it."""
    found = LAB_NUMBER.search(text[:LONGEST_TITLE]) if is_displayed else LAB_NUMBER.match(text)
    if found := found or (OCCASION.search(text[:LONGEST_TITLE]) if is_displayed else None):
        blank = Blank(_labels(text)[0], "lab_number", paragraph, *found.span("number"), found["number"])
        yield replace(blank, state="dummy", is_labelled=False) if found["number"].strip() else blank


def typed_details(paragraph: Element, text: str, vocabulary: Vocabulary) -> Iterator[Blank]:
    """The title, course or date in a displayed line, whether the teacher's own or a dummy."""
    if len(text) > LONGEST_TITLE:
        return
    _, title, date = _labels(text)
    if found := TYPED_TITLE.fullmatch(text):
        blank = read_blank(vocabulary, title, paragraph, *found.span("title"))
        is_dummy = blank.state == "dummy" or vocabulary.prompted_fields(found["title"])
        yield replace(blank, state="dummy", is_labelled=False) if is_dummy else blank
    elif CROSSED_TITLE.fullmatch(text):
        yield Blank("", PERHAPS_TITLE, paragraph, 0, len(text), text, "dummy", is_labelled=False)
    elif (found := TYPED_COURSE.match(text)) and not CROSSES.search(text):
        yield read_blank(vocabulary, "课程名称", paragraph, *found.span("course"))
    elif COURSE_NAME.fullmatch(text) and _is_above_course_report(paragraph):
        yield read_blank(vocabulary, "课程名称", paragraph)
    elif dates.parse(text) and len(words(text)) <= 6 and not colons(text):
        yield read_blank(vocabulary, date, paragraph)


def _is_above_course_report(paragraph: Element) -> bool:
    below = next((text for block in paragraph.itersiblings(P) if (text := core(text_of(block)))), "")
    return below in ("课程实验报告", "课程设计报告", "课程报告")


def crosses(paragraph: Element, text: str, vocabulary: Vocabulary) -> Iterator[Blank]:
    for found in CROSSES.finditer(text):
        after = found["label"] or found["year_class"]
        label = after or found["section"] or found["group"] or "课程"
        blank = read_blank(vocabulary, label, paragraph, *found.span())
        yield replace(blank, state="dummy", unit=after or "")
