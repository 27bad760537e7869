"""Putting the report's sections into their slots."""

from itertools import takewhile

from reportgen.document import Section
from reportgen.word.blocks import BlockWriter
from reportgen.word.forms import grid, peers
from reportgen.word.forms.clearing import clear
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.layout import Filling
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.placing import Entry
from reportgen.word.forms.room import is_spacer, keep_exhibits_whole, keep_label_visible, open_up
from reportgen.word.forms.rows import divide
from reportgen.word.forms.subheadings import set_out
from reportgen.word.numbering import heading_number
from reportgen.word.sheet.elements import (
    SDT,
    TBL,
    TC,
    Element,
    P,
    W,
    ancestor,
    attribute,
    blocks_in,
    discard,
    end_with_paragraph,
    ends_page,
    find,
    following,
    move_page_start,
    new,
    preceding,
    put,
)

CELL_SPACE = 80  # between a cell's rules and its text
CLOSING_SPACE = 240  # before the form's next heading, which often has none of its own


def _space(paragraph: Element, side: str, twips: int) -> None:
    if (spacing := find(paragraph, "pPr/spacing")) is None:
        spacing = put(paragraph, "pPr", "spacing")
    spacing.set(W + side, str(twips))


class SlotWriter:
    def __init__(self, writer: BlockWriter, looks: Looks) -> None:
        self.writer, self._looks = writer, looks
        self._ends: dict[Slot, Element] = {}  # the last element written in each
        self._frames: set[Element] = set()  # the tables that keep an exhibit with its caption

    def fill(self, filling: Filling) -> None:
        slot = filling.slot
        for section in filling.before:
            self._add_before(slot, section)
        if filling.inside:
            self._write(slot, filling.inside)
        if filling.after and filling.model:
            self._add_after(filling, filling.model)

    def tighten(self, slots: list[Slot], body: Element) -> None:
        """Remove the room for handwriting that is left over beside and between filled slots."""
        tables = {ancestor(slot.container, TBL) for slot in self._ends} - {None}
        hosts = {above for slot in self._ends for above in slot.ancestors()}
        for slot in slots:
            if slot.kind == "content" and len(peers.rows_of(slot)) > 1:
                keep_label_visible(slot.label_cell, slot.container)
            is_answered = slot.kind == "field" and ancestor(slot.container, TBL) in tables
            if (slot in hosts or is_answered) and slot.label_cell is None:
                for block in slot.region:
                    if block.getparent() is not None and is_spacer(block):
                        discard(block)
        closing = list(takewhile(is_spacer, body.iterchildren(P, TBL, SDT, reversed=True)))
        if closing and preceding(closing[-1]) in tables:
            for spacer in closing[:-1]:
                discard(spacer)
            # Word needs one paragraph after a table, and it must not start a page.
            put(closing[-1], "pPr", "spacing", before=0, after=0, line=20, lineRule="exact")

    def divide_rows(self) -> None:
        """Last of all, since it moves content out of the cells that the slots know."""
        cells = dict.fromkeys(end.getparent() for end in self._ends.values())
        styles = {self.writer.styles.id_of(f"heading {level}") for level in (2, 3, 4)}
        labels = {above.paragraph for slot in self._ends for above in (slot, *slot.ancestors())}
        for cell in (cell for cell in cells if cell.tag == TC):
            ours = {p for p in cell.iterchildren(P) if attribute(p, "pPr/pStyle") in styles}
            divide(cell, ours | labels, self._frames)

    def append(self, body: Element, sections: list[Section], before: Element) -> Element:
        """The whole report on new pages, for a form that is only a cover. Returns its first heading."""
        width, elements = self._looks.pages.room(before), []

        def add(section: Section, position: tuple[int, ...] | None, level: int) -> None:
            number = heading_number(self.writer.look.heading_numbers, position or ())
            elements.append(self.writer.heading(section.title, level, number))
            elements.extend(self.writer.blocks(section.blocks, width, level))
            for count, part in enumerate(section.parts, 1):
                add(part, position and (*position, count), level + 1)
            elements.extend(self.writer.blocks(section.notes, width, level))

        count = 0
        for section in sections:
            count += section.numbered
            add(section, (count,) if section.numbered else None, 1)
        earlier = list(before.itersiblings(P, TBL, preceding=True))
        for spacer in takewhile(is_spacer, earlier):
            discard(spacer)
        last = next((block for block in earlier if block.getparent() is body), None)
        if last is not None and not ends_page(last):
            put(elements[0], "pPr", "pageBreakBefore")
        for element in elements:
            before.addprevious(element)
        return elements[0]

    def _add_before(self, slot: Slot, section: Section) -> None:
        made, elements = peers.peer(slot, section.title, is_counted=False)
        first = peers.rows_of(slot)[0] if peers.is_row(slot) else slot.paragraph
        for element in elements:
            first.addprevious(element)
        move_page_start(slot.paragraph, made.paragraph)
        self._write(made, [Entry(section, is_named=True)])

    def _add_after(self, filling: Filling, model: Slot) -> None:
        if peers.is_row(model):
            last = peers.rows_of(model)[-1]
        else:
            last = self._ends[filling.slot] if filling.inside else clear(filling.slot, self._looks)
            last = next(e for e in (last, *last.iterancestors()) if e.getparent() is model.container)
        for section in filling.after:
            model, elements = peers.peer(model, section.title, filling.continues_count)
            for element in elements:
                last.addnext(element)
                last = element
            self._write(model, [Entry(section, is_named=True)])
            last = self._ends[model] if last.tag == P else last

    def _write(self, slot: Slot, entries: list[Entry]) -> None:
        container = slot.container if slot.box is None else slot.box
        width = grid.cell_width(container) if container.tag == TC else self._looks.pages.room(slot.paragraph)
        elements = set_out(entries, slot, self.writer, self._looks, width)
        if container.tag == TC:
            loose = set(elements)
            elements = keep_exhibits_whole(elements, width, self.writer.styles.paragraph("Report Gap", ""))
            self._frames.update(e for e in elements if e.tag == TBL and e not in loose)
        if not elements:
            elements = [new("p")]
        anchor = clear(slot, self._looks)
        if anchor.tag == TBL and elements[0].tag == TBL:
            elements.insert(0, new("p"))  # Word joins tables that touch
        last = anchor
        for element in elements:
            last.addnext(element)
            last = element
        self._ends[slot] = last
        if is_spacer(anchor):
            discard(anchor)
        elif container.tag != TC:
            for paragraph in (anchor, *(heading.paragraph for heading in (slot, *slot.ancestors()))):
                if paragraph.tag == P:
                    put(paragraph, "pPr", "keepNext")
        if (
            container.tag == TC
            and last.tag == P
            and all(map(is_spacer, rest := list(last.itersiblings(P, TBL, SDT))))
        ):
            for spacer in rest:
                discard(spacer)
        if last.tag == P:
            ends_cell = container.tag == TC and following(last) is None
            _space(last, "after", CELL_SPACE if ends_cell else CLOSING_SPACE)
        if container.tag == TC:
            if (first := next(blocks_in(container))) is elements[0] and first.tag == P:
                _space(first, "before", CELL_SPACE)
            self._fit_cell(slot, container)

    def _fit_cell(self, slot: Slot, cell: Element) -> None:
        open_up(cell)
        end_with_paragraph(cell)
        # Word takes "keep with next" on a row's first paragraph to mean the whole row.
        if (first := next(blocks_in(cell))).tag == P:
            put(first, "pPr", "keepNext", val=0)
        if slot.label_cell is not None:
            keep_label_visible(slot.label_cell, cell)
