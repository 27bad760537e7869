"""What Word demands of a document that was put together from two."""

from copy import deepcopy

from reportgen.word.host import free_ids
from reportgen.word.markup import Element, W, ranks_of
from reportgen.word.merging.package import Package
from reportgen.word.merging.paragraphs import CODE, FIELD_MARK
from reportgen.word.schema import RANKS
from reportgen.word.sheet.elements import (
    TBL,
    TC,
    TR,
    P,
    end_with_paragraph,
    find,
    measure,
    new,
    preceding,
    remove,
)

_ORDERS = ranks_of(*RANKS.keys() - {"settings"})
_BARE_SWITCHES = tuple(W + name for name in ("cantSplit", "tblHeader", "noWrap", "hideMark"))


def in_schema_order(root: Element) -> None:
    """LibreOffice and WPS write things that Word forgives and its validator does not."""
    for holder in root.iter(*_ORDERS):
        ranks = _ORDERS[holder.tag]
        if len(holder) > 1:
            holder[:] = sorted(holder, key=lambda child: ranks.get(child.tag, len(ranks)))
    for switch in list(root.iter(*_BARE_SWITCHES)):
        if switch.attrib.pop(W + "val", "1") in ("0", "false", "off"):
            remove(switch)


def mend(package: Package) -> None:
    body = package.body
    for end in package.section_ends:
        if (above := preceding(end)) is not None and above.tag == P and find(above, "pPr/sectPr") is None:
            above.get_or_add_pPr().append(find(end, "pPr/sectPr"))
            remove(end)
    for tag, needed in ((TR, TC), (TBL, TR)):
        for holder in [each for each in body.iter(tag) if next(each.iter(needed), None) is None]:
            remove(holder)
    for table in body.iter(TBL):
        _widen_grid(table)
    for cell in body.iter(TC):
        end_with_paragraph(cell)
    _pair_marks(body, "bookmarkStart", "bookmarkEnd")
    _pair_marks(body, "commentRangeStart", "commentRangeEnd")
    _balance_fields(body)
    _renumber_drawings(package)


def _widen_grid(table: Element) -> None:
    grid = find(table, "tblGrid")
    if grid is not None and len(grid):
        spans = (
            sum(measure(cell, "tcPr/gridSpan", default=1) for cell in row.iterchildren(TC))
            for row in table.iterchildren(TR)
        )
        grid.extend([deepcopy(grid[-1]) for _ in range(max(spans, default=0) - len(grid))])


def _pair_marks(body: Element, opening: str, closing: str) -> None:
    """A range that lost an end shrinks to the other. Of two with one id or name, the first stays."""
    seen: set[str] = set()
    unclosed: dict[str, Element] = {}
    for mark in list(body.iter(W + opening, W + closing)):
        number = mark.get(W + "id")
        if mark.tag == W + closing:
            if unclosed.pop(number, None) is None:
                remove(mark)
        elif seen & (names := {number, mark.get(W + "name", number)}):
            remove(mark)
        else:
            seen |= names
            unclosed[number] = mark
    for number, mark in unclosed.items():
        mark.addnext(new(closing, id=number))


def _balance_fields(body: Element) -> None:
    """A field that lost an end leaves its text."""
    unclosed: list[list[Element]] = []
    strays: list[Element] = []
    for node in body.iter(FIELD_MARK, CODE):
        if (kind := node.get(W + "fldCharType")) == "begin":
            unclosed.append([])
        (unclosed[-1] if unclosed else strays).append(node)
        if kind == "end" and unclosed:
            unclosed.pop()
    for node in strays + [node for field in unclosed for node in field]:
        remove(node)


def _renumber_drawings(package: Package) -> None:
    roots = [part.element for part in package.main.package.iter_parts() if hasattr(part, "element")]
    shapes = [shape for root in roots for shape in root.iter("{*}docPr")]
    free, seen = free_ids(shape.get("id") for shape in shapes), set()
    for shape in shapes:
        if shape.get("id") in seen:
            shape.set("id", str(next(free)))
        seen.add(shape.get("id"))
