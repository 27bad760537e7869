"""A new heading that looks like one of the form's."""

from copy import deepcopy

from reportgen.forms.headings import Layout
from reportgen.forms.plan import NewHeading
from reportgen.word.sheet.elements import TC, TR, Element, ancestor, drop, find, new, put, remove
from reportgen.word.sheet.looks import Looks
from reportgen.word.sheet.rows import emptied
from reportgen.word.sheet.runs import Runs, make_run


def heading_like(model: Element, heading: NewHeading, looks: Looks) -> Element:
    line, paragraph = Runs(model), new("p")
    if (layout := find(model, "pPr")) is not None:
        paragraph.append(deepcopy(layout))
        drop(paragraph, "pPr/sectPr", "pPr/pageBreakBefore")
    if not heading.is_counted and looks.paragraph(model).get("numPr.numId", "0") != "0":
        put(paragraph, "pPr", "numPr").extend([new("ilvl", val=0), new("numId", val=0)])
        put(paragraph, "pPr", "ind", left=0, leftChars=0, firstLine=0, firstLineChars=0)
    indent = line.text[: len(line.text) - len(line.text.lstrip(" \t\u3000"))]
    for text, position in ((indent, 0), (heading.number, len(indent))):
        paragraph.extend([make_run(text, line.properties(position))] if text else [])
    paragraph.append(make_run(heading.title + heading.ending, line.properties(heading.label.start)))
    return paragraph


def rows_like(
    model: Element, room: Element, layout: Layout, heading: Element, mark: Element
) -> list[Element]:
    """The rows of a heading and its room, holding another heading and a mark for its text."""
    label_cell, room_cell = ancestor(model, TC), ancestor(room, TC)
    if layout == "banner":
        room_cell = next(label_cell.getparent().itersiblings(TR)).findall(TC)[-1]
    rows = {row: emptied(row) for row in dict.fromkeys((label_cell.getparent(), room_cell.getparent()))}
    for cell, contents in {
        label_cell: [heading],
        room_cell: [heading] * (room_cell is label_cell) + [mark],
    }.items():
        copy = rows[cell.getparent()].findall(TC)[cell.getparent().findall(TC).index(cell)]
        remove(copy[-1])
        copy.extend(contents)
    for cell in (cell for row in rows.values() for cell in row.iterchildren(TC)):
        drop(cell, "tcPr/vMerge")
    return list(rows.values())
