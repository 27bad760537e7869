"""Lines and table rows flow onto pages, under the rules that keep them together."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml.etree import tostring

from reportgen.word.cascade import Cascade, Format, amount, first_child, flattened
from reportgen.word.layout.lines import TALL_CONTENT, Typesetter
from reportgen.word.markup import TWIPS_PER_POINT, Element, W
from reportgen.word.measure import is_chinese

_PARAGRAPH, _TABLE, _ROW, _CELL = W + "p", W + "tbl", W + "tr", W + "tc"
_USUAL_PADDING = 108
_HEADER_RULE = 15


class Slice(NamedTuple):
    """A line or a row: the least that a page can take."""

    owner: Element
    height: float
    space: float  # above it, except at the top of a page
    keeps_next: bool
    starts_page: bool = False
    repeated: float = 0  # the height of the header row that a new page repeats above it
    overhang: float = 0  # a table's last rule, which may stand in the margin


def paginate(
    blocks: Iterable[Element], cascade: Cascade, width: float, height: float, footnotes: dict[str, Element]
) -> dict[Element, int]:
    """The page, from 1, on which each paragraph starts. `footnotes` are by their ids."""
    pages: dict[Element, int] = {}
    page, used = 1, 0.0
    for group in _groups(_Slicer(cascade, footnotes).slices(blocks, width)):
        needed = sum(each.space + each.height for each in group)
        for each in group:
            # A group that no page can hold is broken wherever it must be.
            wanted = needed if each is group[0] and needed <= height else each.space + each.height
            if used and (each.starts_page or used + wanted > height):
                page, used = page + 1, each.repeated - (0 if each.starts_page else each.space)
            used += each.space + each.height + each.overhang
            pages.setdefault(each.owner, page)
    return pages


def _groups(slices: Iterable[Slice]) -> Iterator[list[Slice]]:
    group: list[Slice] = []
    for each in slices:
        if group and (each.starts_page or not group[-1].keeps_next):
            yield group
            group = []
        group.append(each)
    yield group


class _Slicer:
    def __init__(self, cascade: Cascade, footnotes: dict[str, Element]) -> None:
        self._cascade, self._typesetter, self._footnotes = cascade, Typesetter(cascade), footnotes

    def slices(self, blocks: Iterable[Element], width: float, closed: bool = False) -> Iterator[Slice]:
        """`closed` adds the space below the last paragraph, as a cell does."""
        above: Format = {}
        broken = False
        for block in blocks:
            if block.tag == _TABLE:
                yield from self._rows(block, _space_between(above, {}), broken)
                above, broken = {}, False
            elif block.tag == _PARAGRAPH:
                layout = self._cascade.paragraph(block)
                lines = self._typesetter.lines(block, layout, width)
                for mark in block.iter(W + "footnoteReference") if self._footnotes else ():
                    lines[-1] += self._cell(self._footnotes.get(mark.get(W + "id"), ()), width)
                space, last = _space_between(above, layout), len(lines) - 1
                broken = broken or layout.get("pageBreakBefore") == "1"
                for index, height in enumerate(lines):
                    # No first or last line stands alone, and a paragraph kept with the next is not split.
                    within = "1" in (layout.get("keepLines"), layout.get("keepNext")) or index in (
                        0,
                        last - 1,
                    )
                    keeps = layout.get("keepNext") == "1" if index == last else within
                    yield Slice(block, height, space, keeps, broken)
                    space, broken = 0, False
                above, broken = layout, _ends_page(block)
        if closed:
            yield Slice(None, 0, _space_between(above, {}), False)

    def _rows(self, table: Element, space: float, broken: bool) -> Iterator[Slice]:
        look = flattened(first_child(table, W + "tblPr"))
        padding = 2 * amount(look, "tblCellMar.left.w", _USUAL_PADDING)
        widths = [float(column.get(W + "w", 0)) - padding for column in table.iterfind(f"{W}tblGrid/*")]
        top, inner, bottom = (
            amount(look, f"tblBorders.{side}.sz") / 8 * TWIPS_PER_POINT
            for side in ("top", "insideH", "bottom")
        )
        rows = list(table.iterchildren(_ROW))
        header, usual = 0.0, _UsualRows(self._typesetter, widths)
        for row in rows:
            layout = self._cascade.paragraph(next(row.iter(_PARAGRAPH)))
            kind = usual.kind_of(row, layout["pStyle"])
            if not (height := usual.heights.get(kind, 0) if kind else 0):
                cells = zip(row.iterchildren(_CELL), widths, strict=False)
                height = usual.heights[kind] = max((self._cell(*each) for each in cells), default=0)
            height += top if row is rows[0] else inner
            heads = row is rows[0] and next(row.iter(W + "tblHeader"), None) is not None
            height += _HEADER_RULE if heads and not inner else 0
            below = bottom if row is rows[-1] else 0
            yield Slice(row, height, space, layout.get("keepNext") == "1", broken, header, below)
            space, broken, header = 0, False, height if heads else header

    def _cell(self, cell: Element, width: float) -> float:
        return sum(each.space + each.height for each in self.slices(cell, width, closed=True))


class _UsualRows:
    """Most rows are one line of plain text, so in each table one of a kind is measured for them all."""

    def __init__(self, typesetter: Typesetter, widths: list[float]) -> None:
        self._typesetter, self._widths = typesetter, widths
        self.heights: dict[tuple[str, bool] | None, float] = {}

    def kind_of(self, row: Element, style: str) -> tuple[str, bool] | None:
        if next(row.iter(*TALL_CONTENT), None) is not None:
            return None
        face = self._typesetter.face(next(row.iter(W + "r"), None), style)
        tallest = " "
        for cell, width in zip(row.iterchildren(_CELL), self._widths, strict=False):
            text = tostring(cell, method="text", encoding=str)
            if len(cell) > 2 or (len(text) * face.em > width and sum(map(face.__getitem__, text)) > width):
                return None
            tallest = tallest if text.isascii() else max(tallest, *text)
        return style, is_chinese(tallest)


def _space_between(above: Format, below: Format) -> float:
    if below.get("contextualSpacing") == "1" and above.get("pStyle") == below["pStyle"]:
        return 0
    gap = max(amount(above, "spacing.after"), amount(below, "spacing.before"))
    frames = amount(above, "pBdr.bottom.space") + amount(below, "pBdr.top.space")
    return gap + frames * TWIPS_PER_POINT


def _ends_page(paragraph: Element) -> bool:
    return any(
        node.tag == W + "sectPr" or node.get(W + "type") == "page"
        for node in paragraph.iter(W + "br", W + "sectPr")
    )
