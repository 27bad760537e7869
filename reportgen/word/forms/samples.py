"""Tables and pictures that only show how the student's own are to be set."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from reportgen.word.forms import tags
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.line import text_of
from reportgen.word.forms.regions import blocks_under, is_students_own
from reportgen.word.forms.terms import says
from reportgen.word.sheet.elements import TBL, TC, Element, P, has_picture


def samples(slot: Slot, hints: Container[Element]) -> Iterator[Element]:
    """A sample and its caption go together, whichever of them gives it away."""
    blocks = [b for b in blocks_under(slot) if b.tag != P or text_of(b).strip() or has_picture(b)]
    blocks = [block for block in blocks if not tags.TAG.search(text_of(block))]
    tables = [b for b in blocks if b.tag == TBL and slot.box is None and _has_sample_cells(b)]
    if is_students_own(slot):  # figures that the student has not measured
        tables += [b for above, b in pairwise(blocks) if above in hints and b.tag == TBL and _has_figures(b)]
    yield from tables
    for pair in pairwise(blocks):
        for caption, exhibit in (pair, pair[::-1]):
            is_pair = says("caption", text_of(caption)) and (exhibit.tag == TBL or has_picture(exhibit))
            if is_pair and caption.tag == P and (caption in hints or exhibit in tables):
                yield from pair


def _has_sample_cells(table: Element) -> bool:
    return sum(says("sample_cell", text_of(cell).strip()) for cell in table.iter(TC)) > 1


def _has_figures(table: Element) -> bool:
    cells = [text_of(cell).strip() for cell in table.iter(TC)]
    return all(cells) and sum(bool(re.fullmatch(r"-?\d+\.\d+ ?%?", cell)) for cell in cells) > 1


def open_tables(slot: Slot, hints: Container[Element]) -> list[Element]:
    """The teacher's tables whose cells are left for the student's readings."""
    tables = [b for b in slot.region if b.tag == TBL and b not in hints and slot.box is None]
    return [table for table in tables if sum(not text_of(cell).strip() for cell in table.iter(TC)) > 1]
