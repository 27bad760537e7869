"""A paragraph's content, from stretches of the saved report and of the new one."""

from collections.abc import Iterator
from copy import deepcopy

from docx.opc.constants import RELATIONSHIP_TYPE

from reportgen.edits.blocks import Block
from reportgen.edits.rewording import Rewording, Substitution
from reportgen.word.cascade import first_child
from reportgen.word.markup import Element, W
from reportgen.word.merging.importing import Importer
from reportgen.word.merging.mending import in_schema_order
from reportgen.word.merging.package import RELATIONSHIP, Package
from reportgen.word.merging.paragraphs import Content, Stretch
from reportgen.word.sheet.elements import R, T, drop, find, new

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
Linked = tuple[Element, str]  # a run, a formula or a mark, and the link that it is part of


class Splicer:
    def __init__(self, package: Package, importer: Importer) -> None:
        self._package, self._importer = package, importer

    def content(self, saved: Block, rewording: Rewording, counterpart: Block | None) -> list[Element]:
        marks = [
            (at, self._importer.copy(_in_run(mark)))
            for at, mark in saved.source.marks
            if not is_generated(mark)
        ]
        is_said = counterpart and set(counterpart.comments) <= set(saved.comments)
        for at, mark in counterpart.source.marks if counterpart else ():
            if is_said and "comment" in mark.tag:
                continue
            nearest = min(rewording.positions, key=lambda known: abs(known - at), default=None)
            whole = 0 if at == 0 else len(saved.text)
            marks.append(
                (whole if nearest is None or at == 0 else rewording.positions[nearest], _in_run(mark))
            )
        marks.sort(key=lambda mark: mark[0])
        pieces: list[Linked] = []
        done = 0
        for substitution in [*rewording.substitutions, None]:
            stop = substitution.start if substitution else len(saved.text)
            while marks and (marks[0][0] <= stop or not substitution):
                at, mark = marks.pop(0)
                pieces += [*self._own(saved.source, done, at), (mark, "")]
                done = max(done, at)
            pieces += self._own(saved.source, done, stop)
            if substitution:
                pieces += self._ours(saved.source, substitution)
                done = max(done, substitution.end)
        return list(self._linked(pieces))

    def _own(self, content: Content, start: int, end: int) -> list[Linked]:
        return [(self._importer.adopt(piece), link) for piece, link in pieces_of(content, start, end)]

    def _ours(self, saved: Content, substitution: Substitution) -> Iterator[Linked]:
        restyled = substitution.restyled
        model = next((each for each in reversed(saved.stretches) if each.start <= substitution.start), None)
        for piece, link in pieces_of(substitution.new.source, substitution.new_start, substitution.new_end):
            if model and "picture" in restyled:
                yield self._reframed(piece, model), link
            elif model and restyled and piece.tag == R:
                take_properties(
                    self._importer, piece, model.nodes[0].getparent(), "rPr", [*restyled, "rStyle"]
                )
                yield piece, model.link if "link" in restyled else link
            else:
                yield piece, link

    def _reframed(self, ours: Element, theirs: Stretch) -> Element:
        """Our new picture, in the size, crop and position that the student gave the old one."""
        frame = _in_run(theirs.nodes[0])
        images: list[Element] = [next(each.iter("{*}blip"), None) for each in (frame, ours)]
        extents: list[Element] = [next(each.iter("{*}extent"), None) for each in (frame, ours)]
        if None in images or None in extents:
            return ours
        images[0].attrib.clear()
        self._importer.adopt(frame)
        images[0].set(RELATIONSHIP + "embed", images[1].get(RELATIONSHIP + "embed"))
        next(frame.iter("{*}docPr")).set("descr", next(ours.iter("{*}docPr")).get("descr", ""))
        if not any(
            crop.attrib for crop in frame.iter("{*}srcRect")
        ):  # the new picture may have another shape
            height = (
                int(extents[0].get("cx")) * int(extents[1].get("cy")) // max(int(extents[1].get("cx")), 1)
            )
            for size in [extents[0], *frame.iterfind(".//{*}xfrm/{*}ext")]:
                size.set("cy", str(height))
        return frame

    def _linked(self, pieces: list[Linked]) -> Iterator[Element]:
        holder, last = None, ""
        for piece, link in pieces:
            if link and (link != last or holder is None):
                address, _, anchor = link.partition("#")
                holder = new("hyperlink", **({"anchor": anchor} if anchor else {}))
                if address:
                    target = self._package.main.relate_to(
                        address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True
                    )
                    holder.set(RELATIONSHIP + "id", target)
                self._importer.copies.append(holder)
                yield holder
            if link and holder is not None:
                holder.append(piece)
            else:
                yield piece
            last = link


def is_generated(mark: Element) -> bool:
    """Bookmarks whose names start with _ are hidden ones of ours or Word's; they are set where needed."""
    return mark.get(W + "name", "").startswith("_")


def take_properties(
    importer: Importer, ours: Element, theirs: Element, holder: str, names: list[str]
) -> None:
    """Sets or clears these properties of an element, as they are on the student's."""
    if (properties := find(ours, holder)) is None:
        ours.insert(int(find(ours, "tblPrEx") is not None), properties := new(holder))
    for name in dict.fromkeys(name.partition(".")[0] for name in names):
        drop(properties, name)
        if (given := find(theirs, f"{holder}/{name}")) is not None:
            (carrier := new(holder)).append(deepcopy(given))
            properties.extend(importer.adopt(carrier))
    in_schema_order(ours if ours.tag == W + "style" else properties)


def pieces_of(content: Content, start: int, end: int) -> Iterator[Linked]:
    for stretch in content.stretches if start < end else ():
        if stretch.start < end and start < stretch.start + len(stretch.text):
            for node in stretch.nodes:
                piece = _in_run(node)
                if node.tag == T and len(stretch.nodes) == 1:
                    piece[-1].text = stretch.text[max(start - stretch.start, 0) : end - stretch.start]
                    piece[-1].set(_SPACE, "preserve")
                yield piece, stretch.link


def _in_run(node: Element) -> Element:
    """A copy, in a run of its own if it stands in one."""
    copy, holder = deepcopy(node), node.getparent()
    copy.tail = None
    if holder is None or holder.tag != R:
        return copy
    run = new("r")
    if (properties := first_child(holder, W + "rPr")) is not None and len(properties):
        run.append(deepcopy(properties))
    run.append(copy)
    return run
