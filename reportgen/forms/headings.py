"""Which lines are headings: those in known words, and the others that are set like them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reportgen.forms import tags
from reportgen.forms.hints import Hints
from reportgen.forms.lines import Cell, FormText, Line
from reportgen.forms.numbers import Number, core, split_number
from reportgen.forms.vocabulary import LONGEST_LABEL, Meaning, Vocabulary
from reportgen.forms.words import REMARK, says, words

Kind = Literal["content", "detail", "teacher", "tag"]
# Where its text goes: on in the same flow, in the rest of its own cell, or in the cell beside or below.
# A banner is a row above other headings, and takes none.
Layout = Literal["flow", "cell", "side", "above", "banner"]
WIDE = 0.55  # of its table: a narrower cell cannot hold figures and tables
BRACKETS = ("【", "〖", "[")
_CONTENTS_ENTRY = re.compile(r"(\.{4,}|…{2,}|·{4,}|\t)\s*\d+\s*$")


class Heading(Struct, frozen=True):
    line: int
    label: str  # with its remarks, without its number
    span: range  # of the label in the line
    rest: range  # of the text that follows it there
    number: Number
    kind: Kind
    meaning: Meaning
    forced: tuple[str, ...] | None = None  # the sections that a setting or a tag gives it
    group: Hashable = None  # the same for the headings of one list, or of one look
    parent: int | None = None  # a line
    layout: Layout = "flow"
    region: range = range(0)  # the lines where its text goes
    end: int = 0  # the line after its last sub-heading's region

    @property
    def name(self) -> str:
        return core(self.label)


def room_beside(form: FormText, cell: Cell) -> Cell | None:
    """The wide cell that a narrow one labels."""
    beside = form.beside(cell)
    return beside if beside and cell.share < WIDE <= beside.share else None


def label_of(line: Line) -> tuple[range, range]:
    """A heading's label, and the text that runs on from it."""
    text = tags.masked(line.text).rstrip()
    start = len(text) - len(split_number(text)[1].lstrip())
    plain = REMARK.sub(lambda remark: "·" * len(remark[0]), text)
    if found := re.compile(r"[:：\n]| [–—-] |(?<=[】〗\]])(?![\s:：]*$)").search(plain, start):
        return range(start, found.start()), range(found.end(), len(text))
    if start < line.bold_length < len(text) and text[: line.bold_length].rstrip()[-1:] in ".。":
        return range(start, line.bold_length), range(line.bold_length, len(text))
    return range(start, len(text)), range(len(text), len(text))


class HeadingFinder:
    def __init__(self, form: FormText, vocabulary: Vocabulary, hints: Hints, closed: set[int]) -> None:
        """No line of `closed` is a heading."""
        self._form, self._vocabulary, self._hints, self._closed = form, vocabulary, hints, closed

    def find(self) -> list[Heading]:
        lines = (line for line in self._form.within(self._form.body) if line.area == "body")
        candidates = self._grouped(filter(None, map(self._candidate, lines)))
        groups: dict[Hashable, list[Heading]] = defaultdict(list)
        for candidate in candidates:
            groups[candidate.group].append(candidate)
        found = {heading.line: heading for group in groups.values() for heading in self._accepted(group)}
        first = min((h.line for h in found.values() if h.kind == "content"), default=None)
        for candidate in candidates:
            if candidate.line not in found and self._stands_out(candidate, first):
                found[candidate.line] = replace(candidate, meaning=Meaning())
        return self._without_inner_tables([found[line] for line in sorted(found)])

    def _without_inner_tables(self, headings: list[Heading]) -> list[Heading]:
        """A table under a heading may have labels such as 软件, and is the teacher's all the same."""
        cells = {heading.line: self._form.lines[heading.line].cell for heading in headings}
        first = next((h.line for h in headings if h.meaning and cells[h.line] is None), len(self._form.lines))
        stages: dict[int, set[str]] = defaultdict(set)
        for heading in headings:
            if (cell := cells[heading.line]) and heading.line > first and room_beside(self._form, cell):
                stages[cell.table].update(key.partition(".")[0] for key in heading.meaning.named)
        inner = {table for table, named in stages.items() if len(named) < 3}
        return [
            h
            for h in headings
            if h.kind == "teacher" or not ((cell := cells[h.line]) and cell.table in inner)
        ]

    def _candidate(self, line: Line) -> Heading | None:
        span, rest = label_of(line)
        if line.cell and room_beside(self._form, line.cell):  # a side label may be broken over lines
            if any(o.text.strip() for o in self._form.lines[line.cell.lines.start : line.index]):
                return None
            label = self._form.text_of(line.cell).strip().rstrip(":：")
            span, rest = range(len(line.text) - len(line.text.lstrip()), len(line.text)), range(0)
        else:
            label = line.text[span.start : span.stop]
        number = Number(line.number or split_number(line.text)[0].strip())
        if keys := tags.section_keys(line.text):
            return Heading(line.index, "", span, range(0), Number(), "tag", Meaning(), keys)
        forced = self._vocabulary.forced_sections(label)
        if forced is None and not self._may_be_heading(line, label):
            return None
        kind: Kind = "content"
        if forced is None and self._vocabulary.is_teachers(label):
            kind = "teacher"
        elif forced is None and self._vocabulary.field(label):
            kind = "detail"
        meaning = self._vocabulary.headings.meaning(label) if kind == "content" else Meaning()
        return Heading(
            line.index, label, span, rest, number, kind, meaning, None if forced is None else (*forced,)
        )

    def _may_be_heading(self, line: Line, label: str) -> bool:
        if line.index in self._closed or not 0 < len(words(core(label))) <= LONGEST_LABEL:
            return False
        if line.cell and line.cell.share < WIDE and not room_beside(self._form, line.cell):
            return False
        if _CONTENTS_ENTRY.search(line.text) or says("contents", label) or self._vocabulary.fact(label):
            return False
        return not self._hints.is_no_heading(line, label)

    def _grouped(self, candidates: Iterable[Heading]) -> list[Heading]:
        """A number joins the latest list that it carries on."""
        grouped = []
        lists: dict[str, list[list[int]]] = defaultdict(
            list
        )  # by shape: each one's first line and last value
        for candidate in candidates:
            line, value = self._form.lines[candidate.line], candidate.number.value
            group: Hashable = (
                line.type.size,
                line.type.bold,
                line.outline_level,
                candidate.label[:1] in BRACKETS,
            )
            if candidate.kind == "tag":
                group = "tag"
            elif value:
                begun = lists[candidate.number.shape]
                carried = next((each for each in reversed(begun[-20:]) if each[1] == value - 1), None)
                if value == 1 or not begun:
                    begun.append([candidate.line, 0])
                carried = carried or begun[-1]
                group, carried[1] = carried[0], value
            grouped.append(replace(candidate, group=group))
        return grouped

    def _accepted(self, group: list[Heading]) -> list[Heading]:
        known = [heading for heading in group if self._is_known(heading)]
        is_list = isinstance(group[0].group, int)
        if len(known) == 1 and not is_list and self._is_title(known[0]):
            known = []
        details = [h for h in group if h.kind == "detail" and (is_list or self._is_bare(h))]
        sure = [h for h in group if h.forced is not None or h.kind == "teacher"]
        sure += [h for h in details if is_list and self._is_bare(h) and self._is_marked(h)]
        is_marked = any(map(self._is_marked, known))
        if not known or (is_list and not is_marked and len(known + details + sure) < 0.4 * len(group)):
            return sure  # the teacher's list of tasks may have an item such as 结果分析
        peers = [
            replace(heading, meaning=Meaning())
            for heading in group
            if heading.kind == "content" and self._is_peer(heading, known[0], is_list)
        ]
        return [*peers, *known, *details, *sure]

    def _is_marked(self, heading: Heading) -> bool:
        line = self._form.lines[heading.line]
        opens_cell = (
            line.cell is not None and line.cell.lines.start == line.index and not heading.number.value
        )
        return line.type.bold or bool(line.outline_level) or heading.label[:1] in BRACKETS or opens_cell

    def _is_title(self, heading: Heading) -> bool:
        """A centred line that is like no other heading, such as 操作系统课程设计."""
        line = self._form.lines[heading.line]
        is_end_matter = {"abstract", "references", "code"} & heading.meaning.named.keys()
        return line.is_centred and not (line.cell or is_end_matter)

    def _is_bare(self, heading: Heading) -> bool:
        line = self._form.lines[heading.line]
        return heading.span.stop == len(line.text.rstrip()) and not (line.is_centred or line.underlined)

    def _is_known(self, heading: Heading) -> bool:
        line, meaning = self._form.lines[heading.line], heading.meaning
        if not meaning or (heading.number.text in ("•", "·", "●") and heading.rest):
            return False
        is_title = line.is_centred and not (line.cell or heading.number.value)
        if says("kind_of_document", heading.name) and (is_title or not (heading.number.value or line.cell)):
            return False
        is_sentence = says("objective", heading.label) or line.text.rstrip().endswith(("。", "？", "?"))
        if re.search(r"□|[(（]\s+[)）]", line.text):  # a line to tick
            return False
        if heading.rest:
            is_set_off = self._is_marked(heading) or heading.number.value or heading.name.startswith("实验")
            return bool(is_set_off) and meaning.coverage == 1
        if is_title or is_sentence:
            return meaning.coverage == 1 or (meaning.is_own and not is_title and len(heading.name) < 6)
        if self._is_marked(heading):
            return meaning.coverage >= 0.5
        return meaning.coverage >= (0.7 if heading.number.value or not self._is_bare(heading) else 1)

    def _is_peer(self, heading: Heading, first: Heading, is_list: bool) -> bool:
        line, model = self._form.lines[heading.line], self._form.lines[first.line]
        if is_list:
            return self._is_marked(heading) or not (says("objective", heading.label) or "。" in line.text)
        if (
            heading.line < first.line
            or heading.rest
            or "。" in line.text
            or line.is_centred != model.is_centred
        ):
            return False
        is_label_cell = line.cell is not None and room_beside(self._form, line.cell) is not None
        has_colon = not (self._is_bare(heading) or self._is_bare(first) or line.underlined)
        return (
            line.type.bold
            or bool(line.outline_level)
            or is_label_cell
            or (has_colon and len(heading.name) < 12)
        )

    def _stands_out(self, heading: Heading, first: int | None) -> bool:
        """Set as a heading, though unlike every known one."""
        line = self._form.lines[heading.line]
        if heading.kind != "content" or heading.rest or line.is_centred or line.text.rstrip().endswith("。"):
            return False
        if first is None:
            return bool(heading.number.value and line.type.bold) or bool(line.outline_level)
        return heading.line > first and (line.bold_length >= heading.span.stop or bool(line.outline_level))
