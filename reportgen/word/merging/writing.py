"""Carries out a merge on the new report."""

from copy import deepcopy

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import XmlPart

from reportgen.edits.blocks import Block
from reportgen.edits.merging import Merge, Placement
from reportgen.edits.remarks import AUTHOR, Remark
from reportgen.edits.rewording import Rewording
from reportgen.errors import Language
from reportgen.word.cascade import flattened
from reportgen.word.contents import clear_contents, fill_contents, own_contents
from reportgen.word.markup import Element, W, paragraph, parse, run
from reportgen.word.merging.counting import Counting
from reportgen.word.merging.importing import Importer
from reportgen.word.merging.mending import in_schema_order, mend
from reportgen.word.merging.package import RELATIONSHIP
from reportgen.word.merging.reading import Report
from reportgen.word.merging.splicing import Splicer, is_generated, take_properties
from reportgen.word.merging.tables import reframe
from reportgen.word.saving import to_bytes
from reportgen.word.sheet.elements import SDT, P, ancestor, drop, find, new, remove

_SHELL = tuple(W + name for name in ("tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr"))


class Writer:
    def __init__(self, saved: Report, report: Report, merge: Merge, language: Language) -> None:
        self._saved, self._report, self._merge = saved, report, merge
        self._package, self._language = report.package, language
        self._importer = Importer(saved.package, report.package)
        self._splicer = Splicer(report.package, self._importer)
        self._copies: dict[Block, list[Element]] = {}
        self._contents = own_contents(self._package.document)
        self.remarks: list[tuple[str, Remark]] = []  # each with the text that it is on

    def write(self) -> bytes:
        merge, document = self._merge, self._package.document
        self._share_lists()
        contents = {
            block: self._splicer.content(block, merge.rewordings[block], found)
            for block, found in merge.counterparts.items()
            if block in merge.rewordings
        }
        for placement in merge.placements:
            self._place(placement)
        for block, content in contents.items():
            (target,) = self._elements(block)
            target[:] = [*target.iterchildren(W + "pPr"), *content]
        staying = {element for each in merge.placements for element in self._elements(each.block)}
        for element in [element for block in merge.removals for element in self._own_elements(block)]:
            if element not in staying:
                remove(element)
        for block, names in merge.restyled.items():
            self._restyle(block, names)
        clear_contents(document)
        mend(self._package)
        counting = Counting(self._package, self._importer)
        counting.link(self._saved, self._found)
        self._comment(counting.refresh())
        self._importer.finish()
        fill_contents(document)
        _drop_unused_files(self._package.main)
        return to_bytes(document)

    def _share_lists(self) -> None:
        """An item that the student added to one of our lists counts along with it."""
        for saved, ours in self._merge.counterparts.items():
            if "numPr" in saved.look and "numPr" not in self._merge.restyled.get(saved, ()):
                theirs = self._saved.package.cascade.paragraph(saved.source.element).get("numPr.numId", "0")
                if own := self._package.cascade.paragraph(ours.source.element).get("numPr.numId"):
                    self._importer.lists.setdefault(theirs, own)

    def _own_elements(self, block: Block) -> list[Element]:
        if block.kind == "contents":
            is_ours = self._contents is not None and self._contents in block.source[0].iterancestors(SDT)
            return [self._contents] if is_ours else block.source
        if block.kind == "document":
            return [self._package.body]
        return [block.source.element if block.kind == "paragraph" else block.source]

    def _found(self, block: Block) -> Element:
        """Where a paragraph of the saved report is now, or None."""
        return (
            self._elements(block)[0] if block in self._merge.counterparts or block in self._copies else None
        )

    def _elements(self, block: Block) -> list[Element]:
        """In the new report, for a block of the saved one."""
        if found := self._merge.counterparts.get(block):
            return self._own_elements(found)
        if block not in self._copies:
            self._copies[block] = self._copy(block)
        return self._copies[block]

    def _copy(self, block: Block) -> list[Element]:
        if block.kind == "contents":
            return [self._importer.copy(element) for element in block.source]
        if block.kind == "section":
            (end := parse("<w:p><w:pPr/></w:p>")[0])[0].append(
                self._importer.copy(_section_properties(block.source))
            )
            self._package.section_ends.add(end)
            return [end]
        if block.kind == "paragraph":
            return [self._copy_paragraph(block, self._merge.rewordings.get(block, Rewording()))]
        shell = new(block.source.tag.removeprefix(W))
        shell.extend(map(self._importer.copy, block.source.iterchildren(*_SHELL)))
        shell.extend([element for child in block.children for element in self._elements(child)])
        return [shell]

    def _copy_paragraph(self, block: Block, rewording: Rewording) -> Element:
        if rewording.substitutions:
            made = new("p")
            made.extend(map(self._importer.copy, block.source.element.iterchildren(W + "pPr")))
            made.extend(self._splicer.content(block, rewording, None))
            return made
        made = deepcopy(block.source.element)
        for mark in [
            each
            for each in made.iter(W + "bookmarkStart")
            if is_generated(each) and ancestor(each, P) is made
        ]:
            remove(mark)
        return self._importer.adopt(made)

    def _place(self, placement: Placement) -> None:
        block, side, anchor = placement
        elements = self._elements(block)
        is_new = anchor is self._report.root or anchor.parent is self._report.root
        beside = (self._own_elements if is_new else self._elements)(anchor)[-1 if side == "after" else 0]
        if side != "within":
            beside = self._outside_controls(beside, side)
        if beside.tag == W + "sectPr" or (side == "before" and beside.getparent() is not None):
            for element in elements:
                beside.addprevious(element)
        elif side == "after":
            for element in reversed(elements):
                beside.addnext(element)
        else:
            start = len(list(beside.iterchildren(*_SHELL)))
            beside[start:start] = elements

    def _outside_controls(self, element: Element, side: str) -> Element:
        """What stands next to the end of a content control is not part of it."""
        holder = element.getparent()
        if holder is None or holder.tag != W + "sdtContent":
            return element
        is_end = element is holder[-1 if side == "after" else 0] or holder.getparent() is self._contents
        return self._outside_controls(holder.getparent(), side) if is_end else element

    def _restyle(self, block: Block, names: list[str]) -> None:
        ours, importer = self._elements(block)[0], self._importer
        if not names:
            return
        if block.kind == "paragraph":
            if "pStyle" in names:
                names = [key for each in (ours, block.source.element) for key in flattened(find(each, "pPr"))]
            names = [*names, "ind"] if "numPr" in names else names
            take_properties(importer, ours, block.source.element, "pPr", names)
        elif block.kind in ("row", "cell"):
            take_properties(importer, ours, block.source, "tcPr" if block.kind == "cell" else "trPr", names)
        elif block.kind == "table":
            reframe(importer, block, self._merge.counterparts, self._found)
        elif block.kind == "style":
            for holder, _, name in (each.partition("/") for each in names):
                take_properties(importer, ours, block.source, holder, [name])
        elif block.kind == "section":
            self._restyle_section(block, _section_properties(ours), names)

    def _restyle_section(self, block: Block, ours: Element, names: list[str]) -> None:
        theirs = _section_properties(block.source)
        for name in [*(name for name in names if "/" not in name), "titlePg"]:
            drop(ours, name)
            ours.extend(map(self._importer.copy, theirs.iterchildren(W + name)))
        for kind, _, pages in (name.partition("/") for name in names if "/" in name):
            for reference in ours.findall(f"{W}{kind}Reference[@{W}type='{pages}']"):
                ours.remove(reference)
            if part := self._saved.margins[block].get((kind, pages)):
                relationship = RELATIONSHIP_TYPE.HEADER.replace("header", kind)
                ours.append(reference := new(f"{kind}Reference", type=pages))
                reference.set(
                    RELATIONSHIP + "id", self._package.main.relate_to(self._importer.part(part), relationship)
                )
                if pages == "even":
                    self._package.document.settings.odd_and_even_pages_header_footer = True
        in_schema_order(ours)

    def _comment(self, dangling: list[tuple[Element, Remark]]) -> None:
        found = [
            (self._found(block), remark)
            for block, each in self._merge.rewordings.items()
            for remark in each.remarks
        ]
        order = {element: n for n, element in enumerate(self._package.body.iter(P))}
        for element, remark in sorted(
            (each for each in found + dangling if each[0] in order), key=lambda each: order[each[0]]
        ):
            number = next(self._importer.mark_ids)
            lines = "".join(paragraph(run(line), {}) for line in remark.text(self._language).split("\n"))
            comment, opening, *closing = parse(
                f'<w:comment w:id="{number}" w:author="{AUTHOR}" w:initials="rg">{lines}</w:comment>'
                f'<w:commentRangeStart w:id="{number}"/><w:commentRangeEnd w:id="{number}"/>'
                f'<w:r><w:commentReference w:id="{number}"/></w:r>'
            )
            self._package.story("comment").element.append(comment)
            element.insert(int(find(element, "pPr") is not None), opening)
            element.extend(closing)
            self.remarks.append(("".join(text.text or "" for text in element.iter(W + "t")), remark))


def _section_properties(end: Element) -> Element:
    return end if end.tag == W + "sectPr" else find(end, "pPr/sectPr")


def _drop_unused_files(main: XmlPart) -> None:
    """A picture that the student deleted must not stay in the file."""
    used = set(main.element.xpath(f"//@*[namespace-uri()='{RELATIONSHIP[1:-1]}' or local-name()='relid']"))
    for key, link in list(main.rels.items()):
        if key not in used and link.reltype.endswith(("/image", "/hyperlink", "/header", "/footer")):
            del main.rels[key]
