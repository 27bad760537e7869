"""The blanks beside, below or inside a cell that holds only a label."""

import re
from dataclasses import replace
from itertools import compress, pairwise

from reportgen.widths import half_widths
from reportgen.word.forms import grid
from reportgen.word.forms.blanks import PEOPLE, PER_MEMBER, Blank, read_blank
from reportgen.word.forms.candidates import cell_label
from reportgen.word.forms.dummies import is_bracketed_label, is_dummy
from reportgen.word.forms.labels import UNNUMBERED_LAB, colons, core, split_colon, split_number
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.scanning import PLACEHOLDER, without_rules
from reportgen.word.forms.terms import says
from reportgen.word.forms.titles import PERHAPS_TITLE
from reportgen.word.forms.vocabulary import SIGNED_HERE, Vocabulary
from reportgen.word.sheet.elements import TC, Element, P, find, has_picture

GAP = re.compile(r"[ \u3000]{2,}")


class CellBlanks:
    def __init__(self, looks: Looks, vocabulary: Vocabulary, settled: set[Element]) -> None:
        """The paragraphs that are dealt with here are added to `settled`."""
        self.looks, self.vocabulary, self._settled = looks, vocabulary, settled

    def find(self, cell: Element) -> list[Blank]:
        """The blanks that belong to a cell which holds a label and nothing else."""
        own = cell.findall(P)
        if not 0 < len(own) < 30 or own[0] in self._settled or len(label := cell_label(cell)) > 60:
            return []
        if split_colon(label)[1].strip() or "_" in label or PLACEHOLDER.search(label) or self._has_rule(own):
            return []
        beside = grid.next_cell(cell)
        if UNNUMBERED_LAB.fullmatch(label) and beside is not None and self._is_open(beside):
            return [read_blank(self.vocabulary, "实验名称", p) for p in beside.findall(P)[:1]]
        if SIGNED_HERE.search(label) and not self.vocabulary.is_forced_field(label):
            return []
        if (key := self.vocabulary.field(label)) is None:
            return self._for_unknown(cell, label)
        if (prompt := self._prompt_beside(cell, key)) is not None:
            self._settled.update([*own, prompt])
            return [replace(read_blank(self.vocabulary, label, prompt), state="dummy")]
        values = self._value_cells(cell, key, has_colon=bool(colons(label)))
        values = [value for value in values if not (_is_captioned(cell) and _is_captioned(value))]
        if label.startswith("【"):  # then the brackets beside it hold no prompt either
            values = [value for value in values if not cell_label(value).startswith("【")]
        if not values and colons(label):
            return []
        self._settled.update(own)
        written = next((paragraph for paragraph in reversed(own) if text_of(paragraph).strip()), own[0])
        if not values and beside is not None:
            is_title = (
                self.vocabulary.field(cell_label(beside)) == key or find(cell, "tcPr/vMerge") is not None
            )
            if is_title:  # of the labels beside it
                return []
        if not values and cell_label(grid.cells(cell.getparent())[0]) == "序号":  # a column title
            return []
        if not values:
            blank = read_blank(self.vocabulary, label, written, len(text_of(written).rstrip()))
            blank.lead = ": " if label.isascii() else "" if label.endswith("】") else "："
            return [blank]
        blanks = []
        for index, value in enumerate(values):
            paragraphs = value.findall(P)
            if not paragraphs or value.find(f".//{TC}") is not None:
                continue
            if self._is_label(value):
                # Under "Submitted by", the name heads the other details unless it has a line among them.
                if key == "name" and not re.search(r"(?i)name|姓\s*名", text_of(value)):
                    blanks.append(Blank(core(label), key, paragraphs[0], 0, 0, tail="\n"))
                continue
            line = next((p for p in paragraphs if text_of(p).strip()), paragraphs[0])
            colon = re.match(r"\s*[:：]", text_of(line))
            blank = read_blank(self.vocabulary, label, line, colon.end() if colon else 0)
            blank.label_run = next(iter(Line(written).runs), None)
            if len(values) > 1 and value.getparent() is cell.getparent():
                blank.date_piece = index
            elif len(values) > 1:
                blank.member = index
            if blank.state != "written" or not PLACEHOLDER.search(text_of(value)):
                self._settled.add(blank.paragraph)
                blanks.append(blank)
        return blanks

    def _has_rule(self, paragraphs: list[Element]) -> bool:
        """An underline of some length, in the label's own cell, is where the answer goes."""
        for line in map(Line, paragraphs):
            gaps = list(GAP.finditer(line.text))
            underlined = self.looks.underlined(line) if gaps else []
            if any(half_widths("".join(compress(gap[0], underlined[gap.start() :]))) >= 4 for gap in gaps):
                return True
        return False

    def _prompt_beside(self, cell: Element, key: str) -> Element:
        """In "Prepared by: | Student Name" the row's last cell only says what belongs in it."""
        beside = _beyond_colon(cell)
        if beside is None or grid.next_cell(beside) is not None or len(beside.findall(P)) != 1:
            return None
        says_same = self.vocabulary.field(cell_label(beside)) == key and not colons(cell_label(beside))
        return beside.find(P) if says_same and colons(cell_label(cell)) else None

    def _for_unknown(self, cell: Element, label: str) -> list[Blank]:
        """Among known labels, an unknown one with an empty cell beside it asks for a detail too."""
        beside, row = _beyond_colon(cell), cell.getparent()
        is_beside = beside is not None and self._is_open(beside)
        is_inside = bool(colons(label)) and len(cell.findall(P)) == 1 and len(grid.cells(row)) > 1
        if not (is_beside or is_inside) or not 2 < half_widths(core(label)) <= 24:
            return []
        is_title = says("perhaps_title", core(label))
        if self.vocabulary.is_teachers(label) or (
            self.vocabulary.meaning(label).is_understood and not is_title
        ):
            return []
        if re.match(r"[一-鿿]\s+[一-鿿]{2}", label):  # "午  温度" opens with the end of the blank before it
            return []
        rows = [row, row.getprevious(), row.getnext()]
        near = [other for each in rows if each is not None for other in grid.cells(each)]
        is_among_known = any(self.vocabulary.field(cell_label(other)) for other in near)
        paragraph = (beside if is_beside else cell).find(P)
        if not is_among_known or paragraph is None or self._is_open(cell):
            return []
        if not is_inside and self._is_answer(cell):
            return []
        self._settled.add(paragraph)
        blank = read_blank(
            self.vocabulary, label, paragraph, 0 if is_beside else len(text_of(paragraph).rstrip())
        )
        return [replace(blank, key=PERHAPS_TITLE) if is_title else blank]

    def _value_cells(self, cell: Element, key: str, has_colon: bool) -> list[Element]:
        beside, below = _beyond_colon(cell), _beneath(cell)
        row = grid.visible_cells(cell.getparent())
        later = row[row.index(cell) + 1 :] if cell in row else []
        if (units := [cell_label(unit) for unit in later[1:6:2]])[:2] == ["年", "月"]:
            return later[0 : 5 if units[2:] == ["日"] else 3 : 2]
        is_beside = beside is not None and not grid.is_continuation(beside) and not self._is_label(beside)
        if has_colon and any(all(map(self._has_colon_label, pair)) for pair in pairwise(row)):
            return []  # in this row the answers share their labels' cells
        if is_beside and self._is_open(beside):
            return [beside]
        labels = [self._is_label(other) for other in row]
        is_header = all(map(cell_label, row[len(row) > 2 :])) and (
            any(a and b for a, b in pairwise(labels))
            or (key in ("members", "name") and self._heads_columns(row))
        )
        if below is None or not (len(row) == 1 or (is_header and not has_colon)):
            return [beside] if is_beside else []
        if key not in PEOPLE and self._is_label(below):
            return [beside] if is_beside else []
        if key in PEOPLE and core(cell_label(cell))[-1:].isdigit() and self._is_in_titled_row(below):
            return []  # "Member 1" heads a column of who did what
        is_outline = split_number(cell_label(below))[0] and len(below.findall(P)) > 2
        if len(row) == 1 and (
            is_outline or self._is_label(below) or (has_colon and not self._is_open(below))
        ):
            return []
        column = [below]
        while (
            len(column) < 12 and (below := grid.cell_below(below)) is not None and self._is_unclaimed(below)
        ):
            column.append(below)
        is_list = len(row) > 1 and self._is_open(column[0])
        return column if is_list and set(key.split("+")) & set(PER_MEMBER) else column[:1]

    def _is_in_titled_row(self, cell: Element) -> bool:
        first = grid.cells(cell.getparent())[0]
        return not (self._is_open(first) or self._is_label(first) or first is cell)

    def _is_unclaimed(self, cell: Element) -> bool:
        """Open, and not beside a label of its own, unless that is for a member of the group."""
        before = next(cell.itersiblings(TC, preceding=True), None)
        key = None if before is None else self.vocabulary.field(cell_label(before))
        return self._is_open(cell) and key in (None, *PEOPLE)

    def _heads_columns(self, row: list[Element]) -> bool:
        """ "Team member | Contribution" above an empty cell."""
        below = grid.cell_below(row[0])
        is_open = below is not None and grid.next_cell(below) is not None and self._is_open(below)
        return is_open and any(self.vocabulary.meaning(cell_label(cell)).own_words for cell in row)

    def _is_label(self, cell: Element) -> bool:
        label, rest = split_colon(cell_label(cell))
        if (
            label.startswith("【")
            and is_bracketed_label(label, self.vocabulary)
            and not self.vocabulary.field(label)
        ):
            return True
        # 王老师 is an answer, where 评阅老师 is a label.
        is_teachers = self.vocabulary.is_teachers(re.sub(r"^(\w{1,3})老师$|^(Dr|Prof)\b.*", r"\1", label))
        is_known = self.vocabulary.field(label) is not None or is_teachers
        return (is_known or bool(colons(label) and core(label))) and not is_dummy(
            label + rest, self.vocabulary
        )

    def _has_colon_label(self, cell: Element) -> bool:
        label = split_colon(cell_label(cell))[0]
        return bool(colons(label) and self.vocabulary.field(label))

    def _is_open(self, cell: Element) -> bool:
        text = cell_label(cell)
        return not has_picture(cell) and (not without_rules(text) or is_dummy(text, self.vocabulary))

    def _is_answer(self, cell: Element) -> bool:
        before = next(cell.itersiblings(TC, preceding=True), None)
        return before is not None and self._is_label(before)


def _beyond_colon(cell: Element) -> Element:
    """The next cell, unless that only holds the label's colon and another follows."""
    beside = grid.next_cell(cell)
    beyond = grid.next_cell(beside) if beside is not None and cell_label(beside) in (":", "：") else None
    return beside if beyond is None else beyond


def _is_captioned(cell: Element) -> bool:
    """A box with its label in the corner, and an empty line below that."""
    return [bool(text_of(paragraph).strip()) for paragraph in cell.findall(P)] == [True, False]


def _beneath(cell: Element) -> Element:
    """The cell below, or the second of two where the first only numbers its row."""
    cell = grid.foot(cell)
    own = grid.columns(cell)
    below = [
        other
        for other in grid.visible_cells(grid.next_row(cell.getparent()))
        if grid.columns(other)[0] in own
    ]
    is_numbered = len(below) == 2 and re.fullmatch(r"\d\W?", cell_label(below[0]))
    return below[1] if is_numbered else grid.cell_below(cell)
