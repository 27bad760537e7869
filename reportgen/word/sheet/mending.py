"""A form's XML as Word would save it, so that what is copied from it is sound."""

from reportgen.word.markup import ranks_of
from reportgen.word.sheet.elements import SDT, TC, TR, Element, P, W, find, measure, put, remove

_RANKS = ranks_of("pPr", "rPr")
_THREE_DIGITS = 230_000  # EMU
_SIDES = {"start": "left", "end": "right"}


def mend(root: Element) -> None:
    _open_controls(root)
    _join_merged_cells(root)
    for properties in root.iter(*_RANKS):
        _put_in_order(properties)
    for properties in root.iter(W + "tblPr", W + "tblPrEx", W + "trPr"):
        for child in list(properties):  # LibreOffice writes values here that the schema has only elsewhere
            value = child.get(W + "val")
            if value in ("true", "false"):
                child.set(W + "val", "on" if value == "true" else "off")
            elif value in _SIDES:
                child.set(W + "val", _SIDES[value])


def free_page_numbers(root: Element) -> None:
    """A box that was sized for the blank form's page number would cut off the report's."""
    for fixed in root.xpath(".//*[local-name()='wsp'][contains(., 'PAGE')]/*/*[local-name()='noAutofit']"):
        if len("".join(text.text or "" for text in fixed.getparent().getparent().iter(W + "t"))) < 4:
            fixed.tag = fixed.tag.replace("noAutofit", "spAutoFit")
            drawing = next(fixed.iterancestors(W + "drawing"), fixed)
            for size in drawing.iter("{*}extent", "{*}ext"):
                if size.get("cx", "").isdecimal():
                    size.set("cx", str(max(int(size.get("cx")), _THREE_DIGITS)))


def mend_defaults(styles: Element) -> None:
    """Pages gives everything borders of no width, for which LibreOffice sets the lines of a listing apart."""
    for path in ("rPrDefault/rPr/bdr", "pPrDefault/pPr/pBdr"):
        border = find(styles, f"docDefaults/{path}")
        if border is not None and {side.get(W + "val", "nil") for side in border.iter()} == {"nil"}:
            remove(border)


def _put_in_order(properties: Element) -> None:
    ranks = _RANKS[properties.tag]
    tags = [child.tag for child in properties if child.tag in ranks]
    if tags != sorted({*tags}, key=ranks.__getitem__):
        last = {child.tag: child for child in properties}
        properties[:] = sorted(last.values(), key=lambda child: ranks.get(child.tag, len(ranks)))


def _open_controls(root: Element) -> None:
    """A content control around rows, cells or several paragraphs would stand between them and new text."""
    for control in list(root.iter(SDT)):
        content = find(control, "sdtContent")
        if content is None or find(control, "sdtPr/docPartObj") is not None:
            continue
        if content.find(TR) is not None or content.find(TC) is not None or len(list(content.iter(P))) > 1:
            for child in list(content):
                control.addprevious(child)
            remove(control)


def _join_merged_cells(root: Element) -> None:
    """Older programs merge across by marking cells, where Word gives one cell a span."""
    for mark in list(root.iter(W + "hMerge")):
        cell = mark.getparent().getparent()
        first = next(cell.itersiblings(TC, preceding=True), None)
        remove(mark)
        if first is not None and mark.get(W + "val") != "restart":
            spans = (measure(each, "tcPr/gridSpan", default=1) for each in (first, cell))
            put(first, "tcPr", "gridSpan", val=sum(spans))
            if (width := find(first, "tcPr/tcW")) is not None:
                width.set(W + "w", str(measure(first, "tcPr/tcW", "w") + measure(cell, "tcPr/tcW", "w")))
            remove(cell)
