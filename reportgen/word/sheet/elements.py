"""Small moves on WordprocessingML that keep children in schema order."""

from docx.oxml import OxmlElement

from reportgen.word.markup import Element, W
from reportgen.word.schema import RANKS

P, R, T, TBL, TR, TC, SDT = (W + name for name in ("p", "r", "t", "tbl", "tr", "tc", "sdt"))
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
OFF = ("0", "false", "off", "none")


def new(name: str, /, **attributes: object) -> Element:
    return OxmlElement(f"w:{name}", {W + key: str(value) for key, value in attributes.items()})


def find(element: Element, path: str) -> Element:
    """Follows first children down a path such as "pPr/jc", where "." is the element itself."""
    if element is None or path == ".":
        return element
    for name in path.split("/"):  # several times faster than lxml's own path search
        if (element := next(element.iterchildren(W + name), None)) is None:
            break
    return element


def attribute(element: Element, path: str, name: str = "val") -> str | None:
    found = find(element, path)
    return None if found is None else found.get(W + name)


def measure(element: Element, path: str, name: str = "val", default: int = 0) -> int:
    """A whole-number attribute. Google Docs writes "100.0", and some programs "50%"."""
    try:
        return int(float(attribute(element, path, name) or default))
    except (ValueError, OverflowError):
        return default


def is_on(switch: Element) -> bool:
    return switch is not None and switch.get(W + "val") not in OFF


def put(owner: Element, holder: str, name: str, **attributes: object) -> Element:
    """Set one property of a paragraph, run or table."""
    if (properties := find(owner, holder)) is None:
        owner.insert(int(find(owner, "tblPrEx") is not None), properties := new(holder))
    drop(properties, name)
    order = list(RANKS[holder])
    earlier = {W + other for other in order[: order.index(name)]}
    position = max((index + 1 for index, child in enumerate(properties) if child.tag in earlier), default=0)
    properties.insert(position, made := new(name, **attributes))
    return made


def group(owner: Element, holder: str, name: str) -> Element:
    """A property that has others in it, such as a cell's borders. It is made if it is missing."""
    found = find(owner, f"{holder}/{name}")
    return put(owner, holder, name) if found is None else found


def resize(run: Element, size: float) -> None:
    for name in ("sz", "szCs"):
        put(run, "rPr", name, val=int(size * 2))


def drop(element: Element, *paths: str) -> None:
    for path in paths:
        while (found := find(element, path)) is not None:
            remove(found)


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def ancestor(element: Element, tag: str) -> Element:
    return next(element.iterancestors(tag), None)


def following(element: Element) -> Element:
    return next(element.itersiblings(P, TBL, SDT), None)


def preceding(element: Element) -> Element:
    return next(element.itersiblings(P, TBL, SDT, preceding=True), None)


def has_picture(element: Element) -> bool:
    return next(element.iter(W + "drawing", W + "pict", W + "object", MATH), None) is not None


def ends_page(element: Element) -> bool:
    if element.tag != P:
        return False
    breaks = (found.get(W + "type") for found in element.iter(W + "br"))
    return "page" in breaks or find(element, "pPr/sectPr") is not None


def starts_page(paragraph: Element) -> bool:
    return is_on(find(paragraph, "pPr/pageBreakBefore"))


def discard(block: Element) -> None:
    """Remove a block, but not the bookmarks that reach beyond it, nor a cell's last paragraph."""
    for mark in list(block.iter(W + "bookmarkStart", W + "bookmarkEnd")):
        block.addprevious(mark)
    container = block.getparent()
    container.remove(block)
    if container.tag == TC:
        end_with_paragraph(container)


def end_with_paragraph(cell: Element) -> None:
    last = next(cell.iterchildren(P, TBL, reversed=True), None)
    if last is None or last.tag != P:
        cell.append(new("p"))
