"""New headings, made like the form's own, for sections that it does not ask for."""

import re
from copy import deepcopy
from dataclasses import replace

from reportgen.word.forms import grid
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.labels import next_number, split_colon
from reportgen.word.forms.line import Line, make_run, text_of
from reportgen.word.forms.rows import emptied
from reportgen.word.forms.vocabulary import Meaning
from reportgen.word.sheet.elements import TC, TR, Element, P, ancestor, drop, find, new, put


def rows_of(slot: Slot) -> list[Element]:
    """The rows that hold this slot and nothing else, if there are such."""
    if slot.container.tag != TC:
        return []
    own = [slot.container] if slot.label_cell is None else [slot.label_cell, slot.container]
    rows = list(dict.fromkeys(ancestor(cell, TR) for cell in own))
    cells = [cell for row in rows for cell in grid.cells(row)]
    is_merged = any(find(cell, "tcPr/vMerge") is not None for cell in cells)
    return rows if len(cells) == len(own) and not is_merged else []


def heading_like(model: Slot, title: str, number: str, keeps_numbering: bool) -> Element:
    line = Line(model.paragraph)
    heading = new("p")
    if (properties := find(model.paragraph, "pPr")) is not None:
        heading.append(deepcopy(properties))
    drop(heading, "pPr/sectPr", "pPr/pageBreakBefore", "pPr/pPrChange")
    if model.is_numbered and not model.number and not keeps_numbering:
        put(heading, "pPr", "numPr").append(new("numId", val=0))
        put(heading, "pPr", "ind", left=0, leftChars=0, firstLine=0, firstLineChars=0)
    colon = re.search("[:：]$", split_colon(line.text.strip())[0])
    first = len(line.text) - len(line.text.lstrip()) + len(model.number.lstrip())
    title = f"【{title}】" if model.label.startswith("【") else title
    heading.append(make_run(number + title + (colon[0] if colon else ""), line.properties(first)))
    return heading


def peer(model: Slot, title: str, is_counted: bool) -> tuple[Slot, list[Element]]:
    """A slot like the model, and its elements, still to be inserted: one paragraph, or rows."""
    number = next_number(model.number) if is_counted else ""
    heading = heading_like(model, title, number, is_counted)
    made = replace(model, label=title, paragraph=heading, number=number or model.number, meaning=Meaning())
    made.children, made.region, made.box = [], [], None
    if not is_row(model):
        return made, [heading]
    rows = [emptied(row) for row in rows_of(model)]
    cells = [cell for row in rows for cell in grid.cells(row)]
    cells[0].append(heading)
    made.container = cells[-1]
    if model.label_cell is not None:
        made.label_cell, made.region = cells[0], [new("p")]
        cells[-1].extend(made.region)
    return made, rows


def is_row(slot: Slot) -> bool:
    """Whether the slot's peers are rows, and not paragraphs beside it."""
    if slot.label_cell is not None:
        return True
    earlier = slot.paragraph.itersiblings(P, preceding=True)
    opens_cell = slot.container.tag == TC and not any(text_of(block).strip() for block in earlier)
    return opens_cell and slot.is_alone and bool(rows_of(slot))


def can_have_peers(slot: Slot) -> bool:
    return slot.kind == "content" and slot.box is None and (slot.label_cell is None or bool(rows_of(slot)))
