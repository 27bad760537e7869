"""Everything in the form that could be a label, in reading order, with tables read by their layout."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reportgen.widths import half_widths
from reportgen.word.forms import grid, tags
from reportgen.word.forms.dummies import is_dummy
from reportgen.word.forms.headings import PLAIN, HeadingReader, Slot
from reportgen.word.forms.labels import (
    FILE_NAME,
    MARK_UNIT,
    TICK_BOXES,
    UNNUMBERED_LAB,
    colons,
    core,
    number_shape,
    split_colon,
    split_number,
)
from reportgen.word.forms.line import text_of
from reportgen.word.forms.terms import says
from reportgen.word.forms.vocabulary import Meaning
from reportgen.word.sheet.elements import TBL, TC, TR, Element, P, blocks_in

NARROWEST = 3400  # 6 cm: less holds a word or a mark, not a section
MARKS = re.compile(rf"(?i)[\s_]*(/\s*\d+|\d+\s*{MARK_UNIT})")


def cell_label(cell: Element) -> str:
    """The cell's text as one label, even where it is set one character to a line."""
    text = tags.masked(text_of(cell)).strip()
    return re.sub(r"\s*\n\s*", " " if text.isascii() else "", text)


def candidates(container: Element, reader: HeadingReader) -> Iterator[Slot]:
    for block in blocks_in(container):
        if block.tag == TBL:
            yield from _in_table(block, reader)
        elif block.tag == P and (slot := reader.in_paragraph(block)):
            yield slot


def _in_table(table: Element, reader: HeadingReader) -> Iterator[Slot]:
    rubric: list[Element] = []
    answer = None  # the cell that belongs to the last label
    teachers_column = None
    for row in table.iterchildren(TR):
        cells = grid.cells(row)
        if teachers_column is not None and grid.is_continuation(cells[0]):
            continue
        teachers_column = None
        if rubric and len(cells) >= min(3, len(grid.cells(rubric[0]))):
            rubric.append(row)
            continue
        if _is_ticked(cells) or any(MARKS.fullmatch(cell_label(cell)) for cell in cells[1:]):
            continue
        if _heads_columns_to_write_in(row, reader):
            continue
        rubric = [row] if _is_rubric_header(row, reader) else []
        if rubric:
            yield from _rubric_slot(rubric, reader)
            continue
        for cell in grid.visible_cells(row):
            if _is_value(cell, reader):
                continue
            slot = None if cell is answer else _beside(cell, reader) or _above(cell, reader)
            if slot:
                yield slot
                answer = slot.container
                if slot.kind == "teacher" and cell is cells[0] and grid.next_cell(cell) is not None:
                    teachers_column = cell
            elif grid.cell_width(cell) >= NARROWEST or tags.section_keys(text_of(cell)):
                yield from candidates(cell, reader)


def _rubric_slot(rubric: list[Element], reader: HeadingReader) -> Iterator[Slot]:
    """None for a register such as 序号 | 实验名称 | 成绩, which has blanks for the student."""
    cells = [cell for cell in grid.cells(rubric[0]) if cell_label(cell)]
    if all(reader.kind(cell_label(cell)) != "field" for cell in cells[1:]):
        header = _label_in(cells[0], cells[0], cell_label(cells[0]), reader)
        yield replace(header, kind="teacher", meaning=Meaning(), rubric=rubric)


def _is_ticked(cells: list[Element]) -> bool:
    """A wide criterion, and narrow empty cells for its grades."""
    is_criterion = len(cells) > 2 and grid.cell_width(cells[0]) >= NARROWEST
    return is_criterion and all(
        grid.cell_width(cell) < NARROWEST and not cell_label(cell) for cell in cells[1:]
    )


def _is_value(cell: Element, reader: HeadingReader) -> bool:
    """What stands beside 实验名称 is a title, whatever its words."""
    before = next(cell.itersiblings(TC, preceding=True), None)
    if before is None or len(cell.findall(P)) > 2 or tags.section_keys(text_of(cell)):
        return False
    is_label = colons(cell_label(cell)) and not is_dummy(cell_label(cell), reader.vocabulary)
    return reader.kind(cell_label(before)) == "field" and not is_label


def _is_rubric_header(row: Element, reader: HeadingReader) -> bool:
    """Column titles, one of them for marks: the rows below name sections only to mark them."""
    labels = [cell_label(cell) for cell in grid.cells(row)]
    next_row = grid.next_row(row)
    below = [] if next_row is None else grid.cells(next_row)
    if len(labels) < 2 or not below or labels.count("") > (len(labels) > 3):
        return False
    kinds = [reader.kind(label) for label in labels]
    if "teacher" not in kinds[1:] or any(half_widths(core(label)) > 30 for label in labels):
        return False
    if len(labels) == 2 and kinds[0] == "content" and colons(labels[1]):  # a section, signed at its foot
        return False
    if any(colons(label) and reader.kind(split_colon(label)[0]) == "field" for label in labels):
        return False  # details, each in one cell with its label
    is_matched = len(below) == len(labels)
    is_only_marks = len(labels) > 2 and all(labels) and "field" not in kinds[1:]
    if kinds[0] == "field":  # above "Objective", "Section" is no class
        return is_matched and is_only_marks and reader.vocabulary.meaning(cell_label(below[0])).coverage == 1
    return is_matched or is_only_marks


def _heads_columns_to_write_in(header: Element, reader: HeadingReader) -> bool:
    """项目 | 内容 | 得分, where the wide cells under 内容 are left for the student."""
    titles = grid.cells(header)
    rows = (cells for row in header.itersiblings(TR) if len(cells := grid.cells(row)) == len(titles))
    is_marked = len(titles) == 3 and [reader.kind(cell_label(c)) for c in titles[1:]] == [
        "content",
        "teacher",
    ]
    is_wide = is_marked and bool(cell_label(titles[1])) and grid.cell_width(titles[1]) >= NARROWEST
    return is_wide and sum(bool(cell_label(cells[0])) and not cell_label(cells[1]) for cells in rows) > 1


def _label_in(cell: Element, content: Element, label: str, reader: HeadingReader) -> Slot:
    kind = reader.kind(label)
    meaning = reader.vocabulary.meaning(label) if kind == "content" else Meaning()
    first = next((p for p in cell.iter(P) if text_of(p).strip()), None)
    slot = Slot(label, kind, meaning, first, content, rank="cell", label_cell=cell, is_emphasised=True)
    slot.number = split_number(label)[0]
    slot.is_numbered = bool(slot.number or reader.looks.is_counted(first))
    return slot


def _beside(cell: Element, reader: HeadingReader) -> Slot | None:
    label, content = cell_label(cell), grid.next_cell(cell)
    first = text_of(cell).strip().partition("\n")[0]
    has_advice = " " in label[len(first) :].strip() and reader.vocabulary.meaning(first).coverage == 1
    label = first if has_advice else label
    if UNNUMBERED_LAB.fullmatch(label) or label.isdigit() or FILE_NAME.fullmatch(label):
        return None
    if content is None or not 0 < half_widths(core(label)) <= 50 or split_colon(label)[1].strip():
        return None
    if TICK_BOXES.search(label) and reader.kind(label) != "teacher":
        return None
    numbers = [number_shape(split_number(text)[0]) for text in (label, cell_label(content))]
    if numbers[0] == numbers[1] == "一":  # two headings side by side
        return None
    is_roomy = grid.cell_width(content) >= max(NARROWEST, grid.cell_width(cell))
    if reader.kind(label) == "teacher" or (is_roomy and not grid.is_continuation(content)):
        return _label_in(cell, content, label, reader)
    return None


def _room_below(cell: Element, reader: HeadingReader) -> Element:
    """The cell below, which also runs on under a box for the mark."""
    row = grid.cells(cell.getparent())
    is_marked = len(row) == 2 and row[0] is cell and reader.kind(cell_label(row[1])) == "teacher"
    below = grid.visible_cells(grid.next_row(cell.getparent())) if is_marked else []
    return below[0] if len(below) == 1 else grid.cell_below(cell)


def _above(cell: Element, reader: HeadingReader) -> Slot | None:
    content = _room_below(cell, reader)
    if content is None or grid.cell_width(cell) < NARROWEST or cell.find(TBL) is not None:
        return None
    own, side = (grid.cells(each.getparent())[0] for each in (cell, content))
    if grid.is_continuation(own) and side is not content and cell_label(side):
        return None  # the cell below has a label of its own
    written = [paragraph for paragraph in cell.iterchildren(P) if text_of(paragraph).strip()]
    heading = reader.in_paragraph(written[0]) if written else None
    if heading is None or heading.kind == "tag":
        return None
    others = filter(None, map(reader.in_paragraph, written[1:]))
    if any(other.is_understood and (other.rank != PLAIN or heading.rank == PLAIN) for other in others):
        return None
    opening = next((p for p in content.iter(P) if text_of(p).strip()), None)
    if opening is not None:
        if core(text_of(opening)).endswith("部分"):  # a banner over the rows below
            return None
        following = reader.in_paragraph(opening)
        if following and following.kind != "tag":
            is_known = following.is_understood or following.kind != "content"
            is_marked = following.is_numbered or following.is_emphasised or following.label[-1:] in ":："
            is_peer = following.rank == heading.rank and (is_known or is_marked)
            is_detail = heading.kind == "field" or says(
                "marks", text_of(written[0])
            )  # it needs no cell below
            if (
                is_peer
                or (is_detail and following.is_understood and is_marked)
                or following.kind != "content"
            ):
                return None
        if len(cell.findall(P)) > 2 or heading.rest:
            return None
    return _label_in(cell, content, heading.label, reader)
