"""A plan applied to a document."""

from collections import defaultdict

from docx.document import Document

from reportgen.document import Text, Wording
from reportgen.forms.plan import Edit, Passage, Plan, Subheading, Title
from reportgen.word.blocks import BlockWriter
from reportgen.word.cascade import amount
from reportgen.word.look import Look
from reportgen.word.markup import KEEP_NEXT, font_size, parse, setting
from reportgen.word.sheet import grid, rows
from reportgen.word.sheet.clearing import drop_empty_pages, erase, is_spacer, move_page_start, start_page
from reportgen.word.sheet.elements import (
    SDT,
    TBL,
    TC,
    TR,
    Element,
    P,
    R,
    W,
    ancestor,
    discard,
    following,
    group,
    new,
    preceding,
    put,
    remove,
    resize,
)
from reportgen.word.sheet.inking import Pen
from reportgen.word.sheet.likeness import heading_like, rows_like
from reportgen.word.sheet.looks import Looks
from reportgen.word.sheet.reading import paragraphs_of
from reportgen.word.sheet.relisting import relist
from reportgen.word.sheet.runs import Runs

CELL_SPACE = 80  # twips between a cell's rules and its text
CLOSING_SPACE = 240  # before the form's next heading, which often has none of its own
TITLE_SIZES = 15, 20  # points: the least and the most


def write(document: Document, plan: Plan, look: Look, wording: Wording) -> None:
    (writer := _Writer(document, look, wording)).apply(plan)
    if lines := [p for line in plan.contents if (p := writer.paragraphs[line]).getparent() is not None]:
        relist(document, lines, None if plan.next_sheet is None else writer.paragraphs[plan.next_sheet])


def _space(paragraph: Element, side: str, twips: int) -> None:
    spacing = group(paragraph, "pPr", "spacing")
    spacing.set(W + side, str(twips))
    spacing.attrib.pop(f"{W}{side}Lines", None)


def _child_of(container: Element, element: Element) -> Element:
    """The child that holds an element, or None."""
    return next((each for each in (element, *element.iterancestors()) if each.getparent() is container), None)


class _Writer:
    def __init__(self, document: Document, look: Look, wording: Wording) -> None:
        self.body, self.looks = document.element.body, Looks(document)
        self.paragraphs = paragraphs_of(document)
        self.blocks = BlockWriter(document, look, wording)
        self.headings: set[Element] = set()  # the form's and ours
        self.tails: dict[Element, Element] = {}  # what was last put after each block or row
        self.firsts: dict[Element, Element] = {}  # the first heading that was put before each
        self.openers: list[Element] = []  # new headings that begin a page
        self.cells: dict[Element, None] = {}  # that hold our text

    def apply(self, plan: Plan) -> None:
        """Marks hold the places while lines are removed."""
        self.headings.update(self.paragraphs[line] for line in plan.headings)
        for line in plan.headings:
            put(self.paragraphs[line], "pPr", "keepNext")
        for line in plan.plain_headings:
            self._embolden(self.paragraphs[line])
        for line, level in plan.outline.items():
            if not self.looks.outline_level(self.paragraphs[line]):
                put(self.paragraphs[line], "pPr", "outlineLvl", val=level - 1)
        marks = [self._mark(passage) for passage in plan.passages]
        for paragraph in (*map(self.paragraphs.__getitem__, plan.page_starts), *self.openers):
            start_page(self.firsts.get(paragraph, paragraph))
        if plan.title:
            self._add_title(plan.title, marks)
        edits: dict[int, list[Edit]] = defaultdict(list)
        for edit in plan.edits:
            edits[edit.line].append(edit)
        for line, of_line in edits.items():
            if self._is_there(self.paragraphs[line]):
                Pen(self.looks, self.paragraphs[line]).write(of_line)
        for line, number in plan.fixed_numbers.items():
            put(self.paragraphs[line], "pPr", "numPr").append(new("numId", val=0))
            Runs(self.paragraphs[line]).rewrite(0, 0, f"{number} ")
        erase([p for line in sorted(plan.removed) if self._is_there(p := self.paragraphs[line])])
        drop_empty_pages(self.body)
        for passage, mark in zip(plan.passages, marks, strict=True):
            self._fill(passage, mark)
        for cell in self.cells:
            rows.open_up(cell)
            rows.divide(cell, self.headings)

    @staticmethod
    def _is_there(paragraph: Element) -> bool:
        return paragraph.getparent() is not None

    def _embolden(self, paragraph: Element) -> None:
        """A heading that a hint had listed is in a hint's small type, too."""
        for run in paragraph.iter(R):
            put(run, "rPr", "b")
            if self.looks.type(self.looks.run(run)).size < min(self.blocks.look.size, 10):
                resize(run, self.blocks.look.size)

    def _mark(self, passage: Passage) -> Element:
        (mark := new("p")).append(run := new("r"))
        run.text = "·"
        anchor, room = self.paragraphs[passage.anchor], self.paragraphs[passage.room]
        container = self.body if passage.room < 0 or ancestor(room, TC) is None else ancestor(room, TC)
        if not passage.new:
            self._insert([mark], _child_of(container, anchor), passage.is_before)
            return mark
        model = None if passage.new.model is None else self.paragraphs[passage.new.model]
        if model is None:
            heading = self.blocks.heading(passage.new.title, passage.level, passage.new.number)
        else:
            heading = heading_like(model, passage.new, self.looks)
        self.headings.add(heading)
        if passage.layout == "flow" and (block := _child_of(container, anchor)) is not None:
            self._insert([heading, mark], block, passage.is_before)
        else:
            row = _child_of(ancestor(model, TBL), anchor)
            made = rows_like(model, room, passage.layout, heading, mark)
            self._insert(made, ancestor(room, TR) if row is None else row, passage.is_before)
        if passage.is_before:
            move_page_start(model, self.firsts.setdefault(model, heading))
        elif passage.starts_page:
            self.openers.append(heading)
        return mark

    def _insert(self, elements: list[Element], block: Element, is_before: bool) -> None:
        for element in elements:
            if is_before:
                block.addprevious(element)
            else:
                tail: Element = self.tails.get(block, block)
                tail.addnext(element)
                self.tails[block] = element

    def _add_title(self, title: Title, marks: list[Element]) -> None:
        anchor = (
            preceding(marks[0]) if title.anchor < 0 else _child_of(self.body, self.paragraphs[title.anchor])
        )
        above = 0 if title.is_before else self.looks.type(self.looks.run(next(anchor.iter(R), anchor))).size
        size = min(max(round(above * 0.8), TITLE_SIZES[0]), TITLE_SIZES[1])
        made = []
        for text, points, is_bold in (
            (title.title, size, True),
            (title.byline, self.blocks.look.size, False),
        ):
            if text:
                content = self.blocks.inlines.write([Text(text, bold=is_bold)], font_size(points), points)
                layout = setting("jc", "center" if title.is_centred else "left") | setting(
                    "spacing", before=120, after=160, line=240, lineRule="auto"
                )
                made += parse(self.blocks.styles.paragraph("Report Text", content, layout | KEEP_NEXT))
        if title.is_before and anchor.tag == P:
            move_page_start(anchor, made[0])
        for element in made if title.is_before else reversed(made):
            (anchor.addprevious if title.is_before else anchor.addnext)(element)

    def _fill(self, passage: Passage, mark: Element) -> None:
        width, container = grid.room(mark), mark.getparent()
        elements: list[Element] = []
        for item in passage.content:
            if isinstance(item, Subheading):
                elements.append(self._subheading(item, passage))
            else:
                elements += self.blocks.blocks(item, width, passage.level + 1)
        above = preceding(mark)
        if not elements or (above is not None and above.tag == elements[0].tag == TBL):
            elements.insert(0, rows.hairline())  # Word joins tables that touch
        elif above is not None and above.tag == TBL:
            _space(elements[0], "before", CLOSING_SPACE)
        for element in elements:
            mark.addprevious(element)
        remove(mark)
        if container.tag == TC:
            self._fit_cell(container, elements)
        elif elements[-1].tag == P and (passage.new is None or passage.new.model is not None):
            _space(elements[-1], "after", CLOSING_SPACE)

    def _subheading(self, item: Subheading, passage: Passage) -> Element:
        heading = self.blocks.heading(item.title, passage.level + item.depth, item.number)
        if passage.heading is not None:
            _space(heading, "before", 160)
            _space(heading, "after", 60)
            above = self.looks.paragraph(self.paragraphs[passage.heading])
            # No further left than the heading that it is under. A list sets indents of its own.
            if passage.layout == "flow" and above.get("numPr.numId", "0") == "0":
                indent = min(max(amount(above, "ind.firstLine"), 0), 2 * 20 * self.blocks.look.size)
                put(heading, "pPr", "ind", left=0, leftChars=0, firstLine=round(indent), firstLineChars=0)
            for run in heading.iter(R) if item.depth > 1 and not item.number and item.title.isascii() else ():
                put(run, "rPr", "i")
        self.headings.add(heading)
        return heading

    def _fit_cell(self, cell: Element, elements: list[Element]) -> None:
        self.cells[cell] = None
        if all(map(is_spacer, rest := list(elements[-1].itersiblings(P, TBL, SDT)))):
            for spacer in rest:
                discard(spacer)
        if elements[0].tag == P and preceding(elements[0]) is None:
            _space(elements[0], "before", CELL_SPACE)
        if elements[1:] and elements[-2].tag == TBL and elements[-1].find(R) is None:
            elements[-1].append(run := new("r"))
            run.text = " "  # LibreOffice hides an empty paragraph there, and the two rules would touch
        _space(elements[-1], "after", CELL_SPACE if following(elements[-1]) is None else CLOSING_SPACE)
