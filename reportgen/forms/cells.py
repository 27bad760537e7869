"""Tables of details: a label's cell, and the cell beside or below it that takes the value."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from reportgen.forms import dates, tags
from reportgen.forms.blanks import Blank, Span, blank_at, state_of
from reportgen.forms.lines import Cell, FormText
from reportgen.forms.vocabulary import Vocabulary
from reportgen.forms.words import says, tidy, words

OF_A_MEMBER = ("name", "members", "student_id", "class", "major")
_INLINE = re.compile(r"[^:：]{1,20}[:：]")
_LONGEST_VALUE = 120


class DetailCells:
    def __init__(self, form: FormText, vocabulary: Vocabulary) -> None:
        self._form, self._vocabulary = form, vocabulary
        self._texts = {cell: form.text_of(cell).strip() for cell in form.cells()}
        self._keys = {cell: self._keys_of(cell) for cell in self._texts}
        self._teachers = {cell for cell, text in self._texts.items() if vocabulary.is_teachers(text)}
        # Where two neighbours both have a colon, each value is written behind its label.
        self._inline = {
            left.table
            for table in form.tables
            for row in table
            for left, right in pairwise(row)
            if _INLINE.match(self._texts[left]) and _INLINE.match(self._texts[right])
        }
        self.used: set[int] = set()  # the lines of labels and values
        self.blanks = [blank for cell in self._texts for blank in self._blanks_of(cell)]

    def teachers_lines(self) -> set[int]:
        """Each of the teacher's labels, with the cell that answers it."""
        lines: set[int] = set()
        for cell in self._teachers:
            other = self._form.beside(cell) or self._form.below(cell)
            is_answer = other and not (
                self._keys[other] or self._vocabulary.headings.meaning(self._texts[other])
            )
            is_dated = other and self._keys[other] == ("date",)
            lines.update(cell.lines, other.lines if other and (is_answer or is_dated) else ())
        for table in self._form.tables:
            if self._is_rubric(table):
                lines.update(self._form.table_lines(table[0][0]))
        return lines

    def typed_marks(self) -> Iterator[str]:
        """Each with its label. A form that was once a graded report still has them."""
        for cell in (cell for cell in self._texts if cell in self._teachers):
            other = self._form.beside(cell)
            if (
                other
                and says("mark", self._texts[other])
                and not self._is_rubric(self._form.tables[cell.table])
            ):
                yield f"{tidy(self._texts[cell])} {self._texts[other]}"

    def _is_rubric(self, table: tuple[tuple[Cell, ...], ...]) -> bool:
        head = table[0] if len(table) > 2 else ()
        return (
            len(head) > 1 and not self._teachers.isdisjoint(head) and not any(map(self._names_detail, head))
        )

    def _names_detail(self, cell: Cell) -> bool:
        return bool(self._vocabulary.field(re.split("[:：]", self._texts[cell])[0]))

    def _keys_of(self, cell: Cell) -> tuple[str, ...]:
        text, beside = self._texts[cell], self._form.beside(cell)
        if re.search(r"[:：]\s*\S|[_<\[]", text):
            return ()
        if words(text) in (("实", "验"), ("lab",)) and beside and self._texts[beside].isdecimal():
            return ("lab_number",)
        return self._vocabulary.field(text)

    def _is_label(self, cell: Cell) -> bool:
        text = self._texts[cell]
        meaning = self._vocabulary.headings.meaning(text.partition("\n")[0])
        is_heading = meaning and meaning.coverage == 1 and cell == self._form.row(cell)[0]
        return bool(self._keys[cell] or cell in self._teachers or is_heading or _INLINE.match(text))

    def _blanks_of(self, cell: Cell) -> Iterator[Blank]:
        text, keys = self._texts[cell], self._keys[cell]
        if not words(text) or cell.lines.start in self.used or cell in self._teachers:
            return
        if cell.table in self._inline and _INLINE.match(text):
            return
        if keys == ("date",) and any(says("signs", self._texts[other]) for other in self._form.row(cell)):
            self.used.update(cell.lines)
            return
        places = self._places(cell) if keys else self._place_of_unknown(cell)
        if places:
            self.used.update(cell.lines, *(place.lines for place in places))
        for member, place in enumerate(places if keys != ("",) else []):
            if not tags.TAG.search(self._texts[place]):
                blank = self._blank(place, tidy(text), keys)
                yield replace(blank, member=member if len(places) > 1 else None)

    def _places(self, cell: Cell) -> list[Cell]:
        beside, below = self._form.beside(cell), self._form.below(cell)
        if beside and self._texts[beside] in (":", "："):
            self.used.update(beside.lines)
            beside = self._form.beside(beside)
        has_room_below = below is not None and self._can_hold_value(below)
        if beside and self._can_hold_value(beside):
            row = self._form.row(cell)
            heads_column = (
                has_room_below and below and not self._texts[below] and all(map(self._texts.get, row))
            )
            if not (heads_column and len(row) > 2):
                return [beside]
        places: list[Cell] = []
        while below and self._can_hold_value(below) and (not places or self._keys[cell][0] in OF_A_MEMBER):
            places.append(below)
            below = self._form.below(below)
        return places

    def _place_of_unknown(self, cell: Cell) -> list[Cell]:
        """An unknown label counts in a row with known ones, or in their column."""
        beside, text = self._form.beside(cell), self._texts[cell]
        others = (*self._form.row(cell), *(row[0] for step in (-1, 1) if (row := self._form.row(cell, step))))
        known = [o for o in others if self._keys[o] and (o.row == cell.row or o.columns == cell.columns)]
        is_label = 1 < len(words(text)) <= 8 and not self._vocabulary.headings.meaning(text)
        is_label = is_label and not re.search(r"\d|\s{3}", text.replace("  ", ""))
        return [beside] if known and is_label and beside and not self._texts[beside] else []

    def _can_hold_value(self, cell: Cell) -> bool:
        text = self._texts[cell]
        return not self._is_label(cell) and len(text) <= _LONGEST_VALUE and text.count("\n") < 2

    def _blank(self, place: Cell, label: str, keys: tuple[str, ...]) -> Blank:
        lines = self._form.within(place.lines)
        line = next((line for line in lines if line.text.strip()), lines[0])
        blank = blank_at(line, range(len(line.text)), label, keys)
        rest = [Span(o.index, 0, len(o.text), "rest") for o in lines if o is not line and o.text.strip()]
        row = [place, *self._form.after(place)]
        if keys == ("date",) and (pieces := self._date_cells(row)):
            typed = "-".join(self._form.lines[span.line].text.strip() for span in pieces[:3])
            return Blank(blank.label, keys, tuple(pieces), typed, "typed" if dates.parse(typed) else "open")
        if blank.state == "open" and len(row) == 2 and state_of(self._texts[row[1]], keys) == "open":
            rest += [
                Span(o.index, 0, len(o.text), "rest") for o in self._form.within(row[1].lines)
            ]  # 楼 | 房
        return replace(blank, spans=(*blank.spans, *rest))

    def _date_cells(self, row: list[Cell]) -> list[Span]:
        """| 2025 | 年 | 3 | 月 |"""
        pieces = []
        for cell, unit in pairwise(row):
            if piece := dates.UNITS.get(self._texts[unit]):
                line = self._form.lines[cell.lines.start]
                pieces.append(Span(line.index, 0, len(line.text), piece))
        if pieces:
            self.used.update(*(cell.lines for cell in row))
        return pieces
