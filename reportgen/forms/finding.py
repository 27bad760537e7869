"""All that is found on a form: blanks, headings, hints, the teacher's areas and repeated sheets."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from reportgen.forms import blanks as inline
from reportgen.forms.blanks import Blank, Span
from reportgen.forms.cells import DetailCells
from reportgen.forms.headings import Heading, HeadingFinder
from reportgen.forms.hints import Hints
from reportgen.forms.labels import labels_in
from reportgen.forms.lines import FormText, Line
from reportgen.forms.members import PEOPLE, in_context
from reportgen.forms.nesting import nest
from reportgen.forms.numbers import Number
from reportgen.forms.pages import closed_pages
from reportgen.forms.sheets import find_sheets
from reportgen.forms.vocabulary import Meaning, Vocabulary
from reportgen.forms.words import REMARK, says


class Findings(Struct, frozen=True):
    form: FormText
    vocabulary: Vocabulary
    blanks: tuple[Blank, ...]
    headings: tuple[Heading, ...]
    hints: frozenset[int]  # whole lines
    remarks: tuple[Span, ...]  # hints within lines that stay
    sheets: tuple[range, ...]
    scope: range  # the sheet to fill, or else the whole body
    front: range  # the cover, or what stands above the first heading
    marks: tuple[str, ...]  # that a teacher has typed already

    @property
    def wants_number_in_title(self) -> bool:
        texts = [self.form.lines[index].text for index in self.hints]
        texts += [blank.label + blank.text for blank in self.blanks if blank.key == "title"]
        has_blank = self.sheets or any(blank.key == "lab_number" for blank in self.blanks)
        return not has_blank and any(says("asks_lab_number", text) for text in texts)

    @property
    def dropped_sheets(self) -> list[range]:
        return [sheet for sheet in self.sheets if sheet != self.scope and self.vocabulary.settings.one_sheet]

    def hints_under(self, heading: Heading) -> list[str]:
        """With the remarks in the heading itself."""
        text = self.form.lines[heading.line].text
        trimmed = [text[span.start : span.end] for span in self.remarks if span.line == heading.line]
        removed = [line.text for line in self.form.within(heading.region) if line.index in self.hints]
        return list(dict.fromkeys([*REMARK.findall(heading.label), *trimmed, *removed]))

    def is_by_hand(self, heading: Heading) -> bool:
        return any(says("by_hand", hint) for hint in self.hints_under(heading))

    def open_table(self, heading: Heading) -> range:
        """The lines of the teacher's table under it, if that has cells to fill."""
        cells = {line.cell for line in self.form.within(heading.region) if line.cell}
        empty = [cell for cell in cells if not self.form.text_of(cell).strip()]
        is_open = heading.kind == "content" and len(cells) > 2 and empty
        return self.form.table_lines(max(empty, key=lambda cell: cell.table)) if is_open else range(0)

    def kept_under(self, heading: Heading) -> list[Line]:
        """The teacher's own text, tables and pictures."""
        lines = self.form.within(heading.region)
        return [line for line in lines if not line.is_empty and line.index not in self.hints]

    def kept_text(self, heading: Heading) -> str:
        room = (
            self.form.lines[heading.region.start - (heading.layout == "flow")].cell
            if heading.region
            else None
        )
        is_trimmed = any(
            span.line == heading.line and span.start == heading.rest.start for span in self.remarks
        )
        rest = (
            "" if is_trimmed else self.form.lines[heading.line].text[heading.rest.start : heading.rest.stop]
        )
        lines = (
            line
            for line in self.kept_under(heading)
            if line.cell in (room, self.form.lines[heading.line].cell)
        )
        return " ".join([rest, *(line.text for line in lines if not _is_prompt(line.text))]).strip()


def _is_prompt(text: str) -> bool:
    return text.rstrip().endswith((":", "：")) and len(text.strip()) < 20


def find(form: FormText, vocabulary: Vocabulary, lab_number: int = 0) -> Findings:
    return _Finder(form, vocabulary).find(lab_number)


class _Finder:
    def __init__(self, form: FormText, vocabulary: Vocabulary) -> None:
        self.form, self.vocabulary = form, vocabulary
        self.hints = Hints(form, vocabulary)
        self.cells = DetailCells(form, vocabulary)
        self.doomed = self.hints.ordered_out()
        self.teachers = self.cells.teachers_lines() | closed_pages(form)
        closed = self.cells.used | self.teachers | self.doomed
        self.labelled = {
            line.index: list(inline.labelled(line, labels_in(line, vocabulary), vocabulary))
            for line in form.lines
            if line.index not in closed and line.area != "contents" and line.text.strip()
        }
        self.details = self.cells.used | {
            i for i, found in self.labelled.items() if any(b.keys for b in found)
        }
        crowded = {i for i, found in self.labelled.items() if len(found) > 1 and i in self.details}
        named = {index for index in self.doomed if self.hints.is_named_for_removal(form.lines[index])}
        self.candidates = HeadingFinder(form, vocabulary, self.hints, (closed - named) | crowded).find()

    def find(self, lab_number: int) -> Findings:
        form = self.form
        sheets = find_sheets(form, self.candidates, self.details)
        scope = sheets[lab_number - 1 if 0 < lab_number <= len(sheets) else 0] if sheets else form.body
        others = {index for sheet in sheets if sheet != scope for index in sheet}
        openers = {sheet.start for sheet in sheets if is_title_of_sheet(form.lines[sheet.start])}
        headings = self._headings(others | openers, scope)
        first = next((h.line for h in headings if h.kind in ("content", "tag")), scope.stop)
        headings = [h for h in headings if h.kind != "teacher" or h.line > first]
        self.teachers |= {index for h in headings if h.kind == "teacher" for index in (h.line, *h.region)}
        headings = [h for h in headings if h.kind == "teacher" or h.meaning or h.line not in self.teachers]
        hints = (self.doomed | set(self._hints(headings))) - others
        hints |= {line.index for line in form.lines if self._is_loose_hint(line)} - others
        closed = hints | others | self.teachers | {h.line for h in headings if h.kind in ("content", "tag")}
        blanks = self._blanks(headings, first, closed)
        hints -= {blank.line for blank in blanks}
        remarks = [span for heading in headings for span in self._run_in_hints(heading, hints)]
        lines = (line for line in form.lines if line.index not in hints and line.index not in others)
        remarks += [span for line in lines for span in self.hints.remarks(line)]
        for gone in (h for h in headings if h.line in self.doomed and h.layout == "flow"):
            hints |= {line.index for line in form.within(gone.region) if line.is_empty and not line.cell}
        found = Findings(
            form, self.vocabulary, (*blanks,), (*headings,), frozenset(hints), (*remarks,), (*sheets,), scope,
            range(first), (*self.cells.typed_marks(),),
        )  # fmt: skip
        for heading in headings:
            if (table := found.open_table(heading)) and not self.doomed.isdisjoint([heading.line, *table]):
                hints.update(table)
        return replace(found, headings=tuple(_settled(found, self.doomed)), hints=frozenset(hints))

    def _headings(self, closed: set[int], scope: range) -> list[Heading]:
        found = [heading for heading in self.candidates if heading.line not in closed]
        first = next((heading for heading in found if heading.kind == "content"), None)
        if first and "abstract" in first.meaning.suited and "conclusion" in first.meaning.named:  # "Summary"
            found[found.index(first)] = replace(first, meaning=Meaning({"abstract": 1}, coverage=1))
        for earlier, heading in pairwise(
            found
        ):  # under the teacher's heading, only a known one is ours again
            if earlier.kind == "teacher" and not heading.meaning and first and earlier.line > first.line:
                found[found.index(heading)] = replace(heading, kind="teacher")
        people = {
            i
            for i, blanks in self.labelled.items()
            if any(b.key in (*PEOPLE, "date", "teacher") for b in blanks)
        }
        last = max((heading.line for heading in found if heading.kind == "content"), default=0)
        closing = {
            o.index for o in self.form.lines[last + 1 :] if says("closing", o.text) and not o.is_coloured
        }
        return nest(
            self.form, found, self.teachers | people | closing | self._details_of_people(), scope.stop
        )

    def _details_of_people(self) -> set[int]:
        return {blank.line for blank in self.cells.blanks if blank.key in PEOPLE}

    def _hints(self, headings: list[Heading]) -> Iterator[int]:
        for heading in (each for each in headings if each.kind != "teacher"):
            lines = self.form.within(heading.region)
            cells = {line.cell for line in lines if line.cell}
            own = (
                self.form.lines[heading.line].cell
                if heading.layout in ("flow", "cell")
                else lines[0].cell
                if lines
                else None
            )
            is_boxed = len(cells - {own}) == 1
            yield from self.hints.under_heading(
                (line for line in lines if is_boxed or line.cell == own), _is_set_by_teacher(heading)
            )

    def _is_loose_hint(self, line: Line) -> bool:
        is_free = not (line.index in self.details or line.index in self.teachers or line.area == "contents")
        return (
            is_free and self.hints.is_loose_hint(line) and not any(inline.placeholders(line, self.vocabulary))
        )

    def _run_in_hints(self, heading: Heading, hints: set[int]) -> Iterator[Span]:
        """What follows a heading in its line, and the remarks of one that a hint has listed."""
        line = self.form.lines[heading.line]
        if heading.kind != "content" or self.hints.is_kept(line):
            return
        rest = line.text[heading.rest.start : heading.rest.stop]
        if rest.strip() and self.hints.is_hint(line, rest, _is_set_by_teacher(heading)):
            yield Span(line.index, heading.rest.start, heading.rest.stop)
        lead = (
            self.form.lines[heading.group - 1] if isinstance(heading.group, int) and heading.parent else line
        )
        is_listed = lead.index in hints and lead.text.rstrip().endswith((":", "：")) and not line.type.bold
        if is_listed and (remark := re.search("[(（]", heading.label)):
            yield Span(line.index, heading.span.start + remark.start(), len(line.text.rstrip()))

    def _blanks(self, headings: list[Heading], first: int, closed: set[int]) -> list[Blank]:
        found = [blank for blank in self.cells.blanks if blank.line not in closed]
        bare = {h.line: h for h in headings if h.kind == "detail" and not self.labelled.get(h.line)}
        for line in self.form.lines:
            if line.index in bare and line.index not in closed:
                found.append(self._below(bare[line.index], closed))
            elif line.index in self.labelled and line.index not in closed:
                found += self._in_line(line, is_front=line.index < first or line.area == "box")
        found += self._course_above_title(first, found)
        regions = {index for heading in headings if heading.kind == "content" for index in heading.region}
        found = [blank for blank in found if self._counts(blank, blank.line in regions, first)]
        return in_context(self.form, sorted(found, key=lambda blank: (blank.line, blank.spans[0].start)))

    def _course_above_title(self, first: int, blanks: list[Blank]) -> list[Blank]:
        """计算机网络, with only 实验报告 on the next line, where nothing else asks for the course."""
        lines = [line for line in self.form.lines[:first] if line.text.strip()]
        name = next((upper for upper, lower in pairwise(lines) if says("bare_title", lower.text)), None)
        if (
            not name
            or not name.is_centred
            or says("names_institution", name.text)
            or says("kind_of_document", name.text)
        ):
            return []
        if any(blank.key == "course" or blank.line == name.index for blank in blanks) or "{" in name.text:
            return []
        return [inline.blank_at(name, range(len(name.text)), "课程", ("course",), is_placeholder=True)]

    def _in_line(self, line: Line, is_front: bool) -> list[Blank]:
        labelled = self.labelled[line.index]
        if any(blank.keys for blank in labelled):
            return labelled
        found = list(inline.placeholders(line, self.vocabulary))
        if is_front and not self._follows_signature(line):
            found += [b for b in inline.in_title(line, self.vocabulary) if not found or b.key == "lab_number"]
        return found or labelled

    def _follows_signature(self, line: Line) -> bool:
        return bool(line.index and says("signs", self.form.lines[line.index - 1].text))

    def _below(self, heading: Heading, closed: set[int]) -> Blank:
        """A detail such as 一、实验名称, whose value stands under it."""
        keys = self.vocabulary.field(heading.label)
        for line in self.form.within(heading.region):
            if line.text.strip() and line.index not in closed:
                return inline.blank_at(line, range(len(line.text)), heading.label, keys)
        return Blank(heading.name, keys, (Span(heading.line, 0, 0, "below"),), "", "empty")

    def _counts(self, blank: Blank, is_under_heading: bool, first: int) -> bool:
        """The teacher's text under a heading has colons and tables too."""
        if is_under_heading:
            return blank.state != "typed" and (blank.key in PEOPLE or bool(self.vocabulary.fact(blank.label)))
        if blank.line < first or self.form.lines[blank.line].area != "body":
            return blank.line < first or bool(blank.keys)
        cell = self.form.lines[blank.line].cell
        is_marked = cell is not None and not self.teachers.isdisjoint(self.form.table_lines(cell))
        return blank.key in PEOPLE or bool(blank.keys and blank.state != "typed" and not is_marked)


def _settled(found: Findings, doomed: set[int]) -> Iterator[Heading]:
    """Numbers close up behind a removed heading. What is to be handwritten takes no text of ours."""
    gone: Counter[Hashable] = Counter()
    for heading in found.headings:
        if heading.line in doomed:
            gone[heading.group] += bool(heading.number.value)
            continue
        if gone[heading.group]:
            closed_up = heading.number.counting(max(heading.number.value - gone[heading.group], 1))
            heading = replace(heading, number=Number(closed_up))
        if heading.forced is None and found.is_by_hand(heading):
            wanted = {*heading.meaning.named, *found.vocabulary.headings.asked(found.hints_under(heading))}
            heading = replace(heading, forced=("reflection",) * ("reflection" in wanted))
        yield heading


def is_title_of_sheet(line: Line) -> bool:
    return inline.names_lab(line) or line.is_centred or bool(line.outline_level == 1)


def _is_set_by_teacher(heading: Heading) -> bool:
    return (
        heading.meaning.is_own
        or not heading.meaning
        or bool({"aim", "aim.tasks"} & heading.meaning.named.keys())
    )
