"""A .docx as the blocks that `reportgen.edits` compares."""

import re
from collections.abc import Iterator
from itertools import pairwise

from docx.opc.part import Part

from reportgen.edits.blocks import THING, Block, Look
from reportgen.edits.remarks import AUTHOR
from reportgen.word.cascade import amount, flattened
from reportgen.word.markup import Element, W
from reportgen.word.merging.captions import add_fields
from reportgen.word.merging.looks import SECTION, Looks, look_of, stated
from reportgen.word.merging.package import RELATIONSHIP, Package
from reportgen.word.merging.paragraphs import CODE, MARKS, Content, content_of, text_in
from reportgen.word.merging.things import Things, picture_look
from reportgen.word.sheet.elements import TBL, TC, TR, P, attribute, find

_WRAPPERS = (W + "sdt", W + "sdtContent", W + "customXml")
_ENTRY_STYLES = ("toc ", "contents ", "table of figures", "figure index")
MARGINS = [(kind, pages) for kind in ("header", "footer") for pages in ("default", "first", "even")]
_NO_LOOK: Look = {}


class Report:
    """`root.children` are the body's blocks, and last a container of the styles in use."""

    root: Block
    things: Things

    def __init__(self, content: bytes, base: "Report | None" = None, is_new: bool = False) -> None:
        """Of the new report, only the text is compared, and our comments in it are there to stay."""
        self.package = package = Package(content)
        if base:
            add_fields(package, base.root)
        self.things = Things(package, base.things if base else None)
        self._looks, self._is_new = Looks(package), is_new
        self._margins: dict[tuple[str, str], Part] = {}
        self.margins: dict[Block, dict[tuple[str, str], Part]] = {}  # a section's headers and footers
        self._styles: dict[str, None] = {}
        self._table_style = ""
        blocks = self._blocks(package.body, package.main)
        self.root = Block("document", children=[*blocks, Block("document", children=self._style_blocks())])

    def _blocks(self, container: Element, part: Part) -> list[Block]:
        blocks: list[Block] = []
        for element in children(container, P, TBL, W + "sectPr"):
            if element.tag == TBL:
                blocks.append(self._table(element, part))
            elif (properties := element if element.tag != P else find(element, "pPr/sectPr")) is not None:
                blocks.append(self._section(element, properties))
            else:
                self._add_paragraph(blocks, element, part)
        _note_page_breaks(blocks)
        return blocks

    def _table(self, table: Element, part: Part) -> Block:
        def cell(element: Element) -> Block:
            look = _NO_LOOK if self._is_new else self._looks.cell(element)
            return Block("cell", element, look=look, children=self._blocks(element, part))

        outer, self._table_style = self._table_style, attribute(table, "tblPr/tblStyle") or ""
        rows = [
            Block("row", row, look=self._looks.row(row), children=[*map(cell, children(row, TC))])
            for row in children(table, TR)
        ]
        self._table_style = outer
        return Block(
            "table", table, look=_NO_LOOK if self._is_new else self._looks.table(table), children=rows
        )

    def _add_paragraph(self, blocks: list[Block], element: Element, part: Part) -> None:
        """The entries of a contents list are computed, so together they are one block with no text."""
        block = self._paragraph(content_of(element, part), part)
        code = "".join(each.text or "" for each in element.iter(CODE)) if block.text[-1:] != "." else ""
        listing = blocks and blocks[-1].kind == "contents"
        is_entry = block.style.startswith(_ENTRY_STYLES) and (block.is_blank or _ends_with_page(block))
        if code.split()[:1] == ["TOC"] and (block.is_blank or _ends_with_page(block)):
            listed = re.search(r'\\[oc] "(?!1-9)[^"]*"', code)
            blocks.append(Block("contents", [element], text=listed[0] if listed else "TOC"))
        elif listing and (
            is_entry or (block.is_blank and next(element.iter(W + "fldChar"), None) is not None)
        ):
            blocks[-1].source.append(element)
        elif is_entry and (earlier := next((b for b in reversed(blocks) if b.kind == "contents"), None)):
            earlier.source.append(element)
        else:
            blocks.append(block)

    def _paragraph(self, content: Content, part: Part) -> Block:
        layout = self.package.cascade.paragraph(content.element)
        self._styles[style := layout["pStyle"]] = None
        block = Block("paragraph", content, "".join(each.text for each in content.stretches))
        block.look, block.is_heading = (
            self._looks.paragraph(content.element, self._table_style),
            amount(layout, "outlineLvl", 9) < 9,
        )
        for start, text, nodes, link in content.stretches:
            if text == THING and nodes[0].tag != W + "t":
                block.things[start] = thing = self.things.of(nodes, part)
                look = picture_look(nodes[0]) if thing.kind == "picture" else _NO_LOOK
            else:
                look = _NO_LOOK if self._is_new else self._looks.run(nodes[0].getparent(), style, link)
            if block.runs and block.runs[-1][1] is look:
                block.runs.pop()
            block.runs.append((start + len(text), look))
        self._read_comments(block, content)
        return block

    def _read_comments(self, block: Block, content: Content) -> None:
        for position, mark in list(content.marks):
            if (
                mark.tag in MARKS[2:]
                and (comment := self.package.entry("comment", mark.get(W + "id"))) is not None
            ):
                is_ours = comment.get(W + "author") == AUTHOR and not self._is_new
                text = "\n".join(text_in(paragraph) for paragraph in comment.iter(P))
                if mark.tag == W + "commentReference":
                    (block.remarks if is_ours else block.comments).append(text)
                elif mark.tag == W + "commentRangeStart" and not is_ours:
                    block.comments.append("")
                if is_ours:
                    content.marks.remove((position, mark))
                    mark.getparent().remove(mark)

    def _section(self, element: Element, properties: Element) -> Block:
        """A header or footer counts as one property. A section without its own has the last one's."""
        for kind in ("header", "footer"):
            for reference in properties.iterchildren(f"{W}{kind}Reference"):
                if link := self.package.main.rels.get(reference.get(RELATIONSHIP + "id")):
                    self._margins[kind, reference.get(W + "type", "default")] = link.target_part
        own = flattened(properties)
        in_use = {"default": True, "first": own.get("titlePg") == "1"}
        in_use["even"] = flattened(self.package.document.settings.element).get("evenAndOddHeaders") == "1"
        block = Block("section", element, "last" * (element is properties), look=look_of(SECTION, own, own))
        self.margins[block] = {place: part for place, part in self._margins.items() if in_use.get(place[1])}
        for kind, pages in MARGINS:
            shown = self.margins[block].get((kind, pages if in_use[pages] else "default"))
            block.look |= stated(**{f"{kind}/{pages}": self._margin_key(shown) if shown else ""})
        return block

    def _margin_key(self, part: Part) -> str:
        blocks = self._blocks(part.element, part)  # type: ignore[attr-defined]
        lines = [line for block in blocks for line in block.paragraphs() if not line.is_blank]
        looks = [line.look | line.look_at(0) for line in lines]
        shown = [[look.get(name, [""])[0] for name in ("jc", "b", "sz", "color")] for look in looks]
        return repr([*(line.key for line in lines), *shown]).replace(" ", "_") if lines else ""

    def _style_blocks(self) -> list[Block]:
        cascade, blocks, waiting = self.package.cascade, {}, list(self._styles)
        for style_id in waiting:
            if style_id in cascade.styles and (name := cascade.names[style_id]) not in blocks:
                look = self._looks.style(style_id)
                if name.startswith("toc ") and name[-1].isdigit():  # these are fitted to the entries
                    look = {
                        key: each for key, each in look.items() if key.startswith("rPr") and key != "rPr/sz"
                    }
                blocks[name] = Block("style", cascade.styles[style_id], name, look)
                waiting.append(flattened(cascade.styles[style_id]).get("basedOn", ""))
        return [blocks[name] for name in sorted(blocks)]


def children(container: Element, *tags: str) -> Iterator[Element]:
    """Also those inside content controls."""
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS:
            yield from children(child, *tags)


def _note_page_breaks(blocks: list[Block]) -> None:
    """A page break is a property of a paragraph, or its first character, or the last of the one before."""
    for above, below in pairwise([Block("paragraph"), *blocks]):
        ways = above.text.endswith("\f"), below.text.startswith("\f") and not below.is_blank
        if any(ways) or below.look.get("pageBreakBefore", [""])[0]:
            own = "typed" if ways[1] else below.look.get("pageBreakBefore", ["", ""])[1]
            below.look = below.look | {"pageBreakBefore": ("1", own)}
            above.look = above.look | {"breakAfter": ("1", "typed" * ways[0])}


def _ends_with_page(entry: Block) -> bool:
    """Words that were typed after the page number make it the student's paragraph."""
    last = entry.things.get(len(entry.text) - 1)
    return bool(last and last.key == "PAGEREF") or bool(re.search(r"\t[\divxlIVXL]+$", entry.text))
