"""Finding where in a slot the content goes, among the text and the empty lines that it holds."""

from itertools import takewhile

from reportgen.word.forms.headings import LAB_TITLE, Slot
from reportgen.word.forms.line import Line, make_run, text_of
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.regions import is_sign_off, is_signature
from reportgen.word.forms.room import is_spacer
from reportgen.word.sheet.elements import Element, P, blocks_in, discard, ends_page, find, new


def clear(slot: Slot, looks: Looks) -> Element:
    """Remove the room left for writing, and return the element after which the content goes."""
    blocks = [block for block in slot.region if block.getparent() is not None]
    if slot.box is not None:
        blocks, anchor = list(blocks_in(slot.box)), _opening(slot.box)
    elif slot.label_cell is not None:
        anchor = _opening(slot.container)
    else:
        anchor = slot.paragraph
        if ends_page(anchor) and _move_break_down(anchor):
            return anchor
    blocks = list(takewhile(lambda block: not ends_page(block) or text_of(block).strip(), blocks))
    spacers: list[Element] = []
    for block in blocks:
        if is_spacer(block):
            spacers.append(block)
        elif spacers and looks.is_item(block) and looks.is_item(anchor) and anchor is not slot.paragraph:
            for spacer in spacers:  # the room between the teacher's tasks
                discard(spacer)
            anchor, spacers = block, []
        elif _closes(block, looks) or len(spacers) > _most_spacers(block, is_first=anchor is slot.paragraph):
            break  # what stands below the room for writing closes the slot
        else:
            anchor, spacers = block, []
            if ends_page(block) and _move_break_down(block):
                break
    for spacer in spacers:
        discard(spacer)
    return anchor


def _closes(block: Element, looks: Looks) -> bool:
    """A line to sign, or the title of the next lab."""
    is_title = block.tag == P and looks.outline_level(block) and LAB_TITLE.match(text_of(block))
    return bool(is_title) or is_signature(block)


def _most_spacers(block: Element, is_first: bool) -> int:
    """More empty lines than this above a block are room for writing."""
    if is_sign_off(block):
        return 1
    return 3 if is_first else 2


def _opening(cell: Element) -> Element:
    """An empty first paragraph, for content to follow."""
    next(blocks_in(cell)).addprevious(opening := new("p"))
    return opening


def _move_break_down(paragraph: Element) -> bool:
    """Give a page or section break that ends a paragraph one of its own, so that content fits between."""
    line, carrier = Line(paragraph), new("p")
    if (section := find(paragraph, "pPr/sectPr")) is not None:
        carrier.append(new("pPr"))
        carrier[0].append(section)
    if line.text.rstrip(" ").endswith("\f"):
        line.replace(line.text.rindex("\f"), len(line.text))
        carrier.append(make_run("", None))
        carrier[-1].append(new("br", type="page"))
    if len(carrier):
        paragraph.addnext(carrier)
    return bool(len(carrier))
