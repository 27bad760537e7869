"""WordprocessingML as strings: building text and parsing it once is far faster than building objects."""

import re
from copy import deepcopy
from typing import Any

from docx.oxml.parser import parse_xml

from reportgen.files import PACKAGE
from reportgen.word.schema import RANKS

Element = Any  # an lxml element of a python-docx document
Properties = dict[str, str]  # a property's tag, without prefix: its XML

SCHEMAS = "http://schemas.openxmlformats.org"
W = f"{{{SCHEMAS}/wordprocessingml/2006/main}}"
NAMESPACES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" '
    f'xmlns:m="{SCHEMAS}/officeDocument/2006/math" '
    f'xmlns:r="{SCHEMAS}/officeDocument/2006/relationships" '
    f'xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing"'
)
TWIPS_PER_CM = 1440 / 2.54
TWIPS_PER_POINT = 20

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

KEEP_NEXT = {"keepNext": "<w:keepNext/>"}
TAB = "<w:r><w:tab/></w:r>"


def printable(text: str) -> str:
    return _NOT_XML.sub("", text)


def escape(text: str) -> str:
    """Safe as content and in a double-quoted attribute."""
    text = printable(text).replace("&", "&amp;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def parse(xml: str) -> list[Element]:
    """A copy declares its own namespaces; without that, lxml takes quadratic time to insert a long table."""
    return list(map(deepcopy, parse_body(xml)))


def parse_body(xml: str) -> Element:
    return parse_xml(f"<w:body {NAMESPACES}>{xml}</w:body>")


def part_template(name: str, /, **values: object) -> str:
    """A file of `parts/` with its `{placeholders}` filled in. The values are XML."""
    return (PACKAGE / "word" / "parts" / name).read_text("utf-8").format(namespaces=NAMESPACES, **values)


def setting(tag: str, value: object = None, **attributes: object) -> Properties:
    """One property: `setting("jc", "center")`, `setting("ind", left=420)`."""
    if value is not None:
        attributes = {"val": value, **attributes}
    written = "".join(f' w:{name}="{given}"' for name, given in attributes.items())
    return {tag: f"<w:{tag}{written}/>"}


def font_size(size: float) -> Properties:
    return setting("sz", round(size * 2)) | setting("szCs", round(size * 2))


def paragraph_mark(size: float) -> Properties:
    """The unseen mark at a paragraph's end has a size too, and its line is at least that tall."""
    return {"rPr": in_order("rPr", font_size(size))}


def indent(left: int = 0, hanging: int = 0, right: int = 0) -> Properties:
    """Word prefers an inherited indent in characters to one in twips, so those are zeroed too."""
    first_line = {"hanging": hanging} if hanging else {"firstLine": 0}
    return setting("ind", left=left, leftChars=0, right=right, rightChars=0, firstLineChars=0, **first_line)


def list_number(list_id: int, level: int = 0) -> Properties:
    """List 0 switches off the numbering of the paragraph's style."""
    return {"numPr": f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'}


def in_order(tag: str, properties: Properties) -> str:
    if not properties:
        return ""
    ordered = "".join(properties[key] for key in sorted(properties, key=RANKS[tag].__getitem__))
    return f"<w:{tag}>{ordered}</w:{tag}>"


def ranks_of(*holders: str) -> dict[str, dict[str, int]]:
    """The schema's order, by full tags."""
    return {W + holder: {W + name: rank for name, rank in RANKS[holder].items()} for holder in holders}


def add_setting(settings: Element, name: str, element: Element) -> None:
    later = [f"{{*}}{other}" for other, rank in RANKS["settings"].items() if rank > RANKS["settings"][name]]
    following = next(settings.iterchildren(*later), None)
    settings.insert(len(settings) if following is None else settings.index(following), element)


def paragraph(content: str, properties: Properties) -> str:
    return f"<w:p>{in_order('pPr', properties)}{content}</w:p>"


def run(text: str, properties: Properties | None = None) -> str:
    if not text:
        return ""
    return f'<w:r>{in_order("rPr", properties or {})}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def field(instruction: str, cached: str, properties: Properties | None = None) -> str:
    """`cached` is the runs shown until the field is updated."""
    start = f"<w:r>{in_order('rPr', properties or {})}"
    return (
        f'{start}<w:fldChar w:fldCharType="begin"/></w:r>'
        f'{start}<w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
        f'{start}<w:fldChar w:fldCharType="separate"/></w:r>{cached}'
        f'{start}<w:fldChar w:fldCharType="end"/></w:r>'
    )


def rule(side: str, points: float, colour: str, space: int = 0) -> str:
    return f'<w:{side} w:val="single" w:sz="{round(points * 8)}" w:space="{space}" w:color="{colour}"/>'


def cell(content: str, width: int, borders: str = "", align: str = "center") -> str:
    borders = f"<w:tcBorders>{borders}</w:tcBorders>" if borders else ""
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{borders}<w:vAlign w:val="{align}"/></w:tcPr>'
        f"{content}</w:tc>"
    )


def row(cells: str, properties: str = "") -> str:
    return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{cells}</w:tr>"


def table(rows: str, widths: list[int], borders: str = "", padding: int = 0, left: int = 0) -> str:
    """Centred, unless indented by `left`. WPS hides a table whose grid has no widths."""
    position = f'<w:tblInd w:w="{left}" w:type="dxa"/>' if left else '<w:jc w:val="center"/>'
    borders = f"<w:tblBorders>{borders}</w:tblBorders>" if borders else ""
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>{position}{borders}'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="{padding}" w:type="dxa"/>'
        f'<w:right w:w="{padding}" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
    )
