"""What speaks for a paragraph or a cell being a label, apart from its words."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from statistics import mode
from typing import Literal

from reportgen.widths import half_widths
from reportgen.word.forms import tags
from reportgen.word.forms.labels import (
    FILE_NAME,
    TICK_BOXES,
    UNNUMBERED_LAB,
    colons,
    core,
    number_shape,
    split_colon,
    split_number,
)
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.scanning import PLACEHOLDER, rules, stretches, without_rules
from reportgen.word.forms.terms import says, words
from reportgen.word.forms.vocabulary import Meaning, Vocabulary
from reportgen.word.sheet.elements import TC, Element, P, blocks_in, is_on, new

Kind = Literal["content", "field", "teacher", "tag", "copy"]
PLAIN, COLON_ONLY = "plain", "colon"
CONTENTS_ENTRY = re.compile(r"(\t|[.…·]{3,})\s*\d+\s*$")
LAB_TITLE = re.compile(
    r"(?i)(\w{0,12}(实验|实训)\s*(×|[xn]\b)|(实验|实训|lab|experiment)\s*[#\d一二三四五六七八九十])"
)
REPORT_TITLE = re.compile(r"(?i)(报\s*告\s*[书单册]?|部\s+分|report|lab(oratory)? protocol)\W*$")
SQUARED = re.compile(r"\[(?![按用写贴])[一-鿿、 ]{2,12}]")
SENTENCE = re.compile(r"[，。]|[a-z]\.\s*$")
LONGEST_HEADING, LONGEST_QUESTION = 70, 200
LARGEST_TEXT = 12


@dataclass(eq=False)
class Slot:
    """A label of the form, and the place that belongs to it."""

    label: str
    kind: Kind
    meaning: Meaning
    paragraph: Element  # the label's own, or the first of its cell
    container: Element  # the body or the cell where the content goes
    rank: Hashable  # equal for headings of one level
    size: float = 0
    level: int | None = None  # of a heading in Word's own sense
    number: str = ""  # as typed
    is_numbered: bool = False
    is_emphasised: bool = False
    is_question: bool = False  # all of it is the label, and none a hint
    rest: str = ""  # what follows the colon
    label_cell: Element = None  # set where the label has a cell to itself
    box: Element = None  # a table of one cell under the heading, which takes the content
    rubric: list[Element] = field(default_factory=list)  # the rows of a table of marks that it heads
    is_alone: bool = False  # no other heading of its level shares its container
    is_answered: bool = False  # the teacher has written under it
    asked: tuple[str, ...] = ()  # the parts on request that its label or its hints name
    hinted: tuple[str, ...] = ()  # the sections that its hints ask for
    parent: "Slot | None" = None
    children: "list[Slot]" = field(default_factory=list)
    region: list[Element] = field(default_factory=list)  # the blocks between this label and the next

    @property
    def is_understood(self) -> bool:
        return self.kind in ("content", "tag") and self.meaning.is_understood

    @property
    def is_appendix(self) -> bool:
        is_below = self.parent is not None and self.parent.meaning.named == ("code",)
        return is_below or self.number.lower().lstrip().startswith(
            ("附", "appendix", "attachment", "annex", "addendum")
        )

    def ancestors(self) -> "list[Slot]":
        return [self.parent, *self.parent.ancestors()] if self.parent else []


def is_stub(text: str) -> bool:
    """ "Subsection 1" and 二级标题 only show where the student's own sub-headings would go."""
    number, rest = split_number(text)
    is_prompt = bool(PLACEHOLDER.fullmatch(rest.strip())) and bool(re.search("(?i)heading|title|标题", rest))
    return is_prompt or says("stub", text) or (bool(number) and says("stub", rest))


def _is_squared(label: str) -> bool:
    """[算法描述] is a heading, and [按步骤描述] a hint."""
    return bool(SQUARED.match(label)) and not (
        says("imperative", core(label)) or says("about_writing", label)
    )


def text_size(body: Element, looks: Looks) -> float:
    """Many forms type their running text a size above the default. That makes no heading of it."""
    lines = (Line(paragraph) for paragraph in body.iter(P) if SENTENCE.search(text_of(paragraph)))
    sizes = [size for line in lines if (size := looks.size(line.runs[-1])) <= LARGEST_TEXT]
    return max(looks.size(new("p")), mode(sizes or [0]))


class HeadingReader:
    def __init__(self, looks: Looks, vocabulary: Vocabulary, body_size: float) -> None:
        self.looks, self.vocabulary, self.body_size = looks, vocabulary, body_size

    def kind(self, label: str) -> Kind:
        if self.vocabulary.meaning(label).forced:
            return "content"
        if self.vocabulary.is_teachers(label):
            return "teacher"
        return "content" if self.vocabulary.field(label) is None else "field"

    def in_paragraph(self, paragraph: Element) -> Slot | None:
        """The paragraph as a label, if it has the shape of one."""
        line = Line(paragraph)
        text = line.text
        if keys := tags.section_keys(text):
            meaning = Meaning(keys, coverage=1, forced=True)
            return Slot(text.strip(), "tag", meaning, paragraph, paragraph.getparent(), rank=paragraph)
        start = len(text) - len(text.lstrip())
        if start == len(text) or CONTENTS_ENTRY.search(text) or self.looks.style_name(paragraph)[:3] == "toc":
            return None
        first_line, _, later_lines = tags.masked(text).strip().partition("\n")
        if later_lines and split_number(first_line)[0] == first_line:  # "CHAPTER II", and its title below
            first_line, later_lines = f"{first_line}\n{later_lines}", ""
        label, rest = split_colon(first_line)
        if split_number(label)[0] and self.vocabulary.meaning(label).coverage == 1:
            label = label.removesuffix("。")
        if self._is_no_label(label) or (split_number(label)[0] and TICK_BOXES.search(rest)):
            return None
        kind = self.kind(label)
        if kind == "content" and self.vocabulary.meaning(label).coverage < 1:
            kind = self._kind_of_blanks(line) or kind
        meaning = self.vocabulary.meaning(label) if kind == "content" else Meaning()
        slot = Slot(without_rules(label), kind, meaning, paragraph, paragraph.getparent(), PLAIN)
        slot.rest = without_rules(PLACEHOLDER.sub("", rest + later_lines))
        slot.number = split_number(label)[0]
        run = line.runs[min(start + len(slot.number), len(text) - 1)]
        return self._ranked(slot, run, has_colon=bool(colons(label)))

    def as_question(self, paragraph: Element) -> Slot | None:
        """A paragraph, whatever it says, as one label."""
        text = tags.masked(text_of(paragraph)).strip()
        number = split_number(text)[0]
        if not text or CONTENTS_ENTRY.search(text):
            return None
        meaning = self.vocabulary.meaning(text[:LONGEST_QUESTION])
        slot = Slot(text, "content", meaning, paragraph, paragraph.getparent(), PLAIN, number=number)
        slot.is_question = True
        line = Line(paragraph)
        start = len(line.text) - len(line.text.lstrip()) + len(number)
        return self._ranked(slot, line.runs[min(start, len(line.runs) - 1)], has_colon=False)

    def _is_no_label(self, label: str) -> bool:
        """A placeholder, a clause, a row of tick boxes, or words that no heading would have."""
        number, rest = split_number(label)
        meaning, bare = self.vocabulary.meaning(label), core(label)
        is_prompt = (
            PLACEHOLDER.match(rest) and meaning.coverage < 1 and not (meaning.named or _is_squared(rest))
        )
        is_worded = len(label.split()) > 2 if label.isascii() else len(words(label)) > 6
        is_order = "?" in label or (says("imperative", label.strip(" [<")) and is_worded)
        is_remark = (PLACEHOLDER.fullmatch(label.strip()) and is_order) or (
            not number and re.fullmatch(r"\s*[(（].*[)）]\s*", label)
        )
        is_remark = is_remark or re.fullmatch(r"\s*【[^】]*[，,][^】]*】\s*", label)
        is_clause = label.rstrip().endswith("；") and meaning.coverage < 1 and not number
        is_prose = half_widths(bare) > LONGEST_HEADING or re.search("[。！]", bare)
        is_wordless = (
            not re.search(r"\w", bare) or re.search(r"(?i) ends here\W*$", bare) or FILE_NAME.fullmatch(bare)
        )
        return bool(
            is_prompt or is_remark or is_clause or is_prose or is_wordless or TICK_BOXES.search(label)
        )

    def _kind_of_blanks(self, line: Line) -> Kind | None:
        """A line of blanks is the teacher's if any of them is."""
        text = tags.masked(line.text)
        found = stretches(text, rules(text, self.looks.underlined(line)), self.vocabulary)
        kinds = {self.kind(stretch.label) for stretch in found}
        return "teacher" if "teacher" in kinds else "field" if "field" in kinds else None

    def _ranked(self, slot: Slot, run: Element, has_colon: bool) -> Slot | None:
        level = slot.level = self.looks.outline_level(slot.paragraph)
        shape = number_shape(slot.number) or self.looks.automatic_number(slot.paragraph)
        is_bold = is_on(self.looks.of_run(run, "b"))
        slot.size = self.looks.size(run)
        slot.is_numbered = shape not in ("", "•")
        is_marked = slot.label[:1] in "【■●◆" or (slot.label.isascii() and slot.label.isupper())
        is_marked = is_marked or _is_squared(slot.label)
        is_underlined = is_on(self.looks.of_run(run, "u"))
        slot.is_emphasised = bool(
            level or is_bold or is_marked or is_underlined or slot.size > self.body_size
        )
        if not slot.is_numbered and self._is_title(slot):
            return None
        if shape == "•" and (slot.rest or not slot.is_emphasised):
            return None
        if slot.is_numbered:
            # A plain "1." below a bold "1." is a list. Chinese numerals are headings however they are set.
            slot.rank = (shape, "一" in shape or is_bold or bool(level))
        elif level:
            slot.rank = level
        elif slot.is_emphasised:
            slot.rank = (is_bold, slot.size)
        elif has_colon or self._opens_cell(slot.paragraph):
            slot.rank = COLON_ONLY
        return slot

    def _is_title(self, slot: Slot) -> bool:
        """The name of a course or of the report may well hold words such as 设计 or "experiment"."""
        if slot.kind != "content" or slot.meaning.forced or slot.container.tag == TC:
            return False
        if self.looks.style_name(slot.paragraph) in ("title", "subtitle") or LAB_TITLE.match(slot.label):
            return True
        if UNNUMBERED_LAB.search(slot.label) or re.fullmatch(r"《.*》", slot.label):
            return True
        if slot.level and slot.meaning.coverage == 1 and not REPORT_TITLE.search(slot.label):
            return False
        is_known = slot.meaning.named or core(slot.label) in ("实验内容", "实验要求")
        is_loose = slot.meaning.coverage < 0.9 or not is_known or REPORT_TITLE.search(slot.label)
        return bool(is_loose) and self.looks.alignment(slot.paragraph) == "center"

    @staticmethod
    def _opens_cell(paragraph: Element) -> bool:
        return paragraph.getparent().tag == TC and next(blocks_in(paragraph.getparent())) is paragraph
