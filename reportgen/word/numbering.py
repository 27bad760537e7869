"""Automatic numbering: lists, the reference list and headings."""

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml.parser import parse_xml
from docx.parts.numbering import NumberingPart

from reportgen.counters import numeral
from reportgen.document import ItemList
from reportgen.settings.style import HeadingNumbers
from reportgen.word.host import free_ids
from reportgen.word.look import Look
from reportgen.word.markup import NAMESPACES, TWIPS_PER_POINT, Element, Properties, W, in_order, indent, parse

_BULLET_FONT = '<w:rPr><w:rFonts w:hint="default" w:ascii="Arial" w:hAnsi="Arial"/></w:rPr>'
BOXES = {False: "☐", True: "☑"}
_BOX_FONT = '<w:rPr><w:rFonts w:ascii="{0}" w:hAnsi="{0}" w:eastAsia="{0}"/></w:rPr>'.format(
    "Segoe UI Symbol"
)
_CHINESE_HEADINGS = [("chineseCounting", "%1、"), ("chineseCounting", "（%2）"), ("decimal", "%3.")]
HEADING_FORMATS: dict[HeadingNumbers, list[tuple[str, str]]] = {
    "1.1": [("decimal", "%1"), ("decimal", "%1.%2"), ("decimal", "%1.%2.%3")],
    "一、（一）": _CHINESE_HEADINGS,
    "一、": _CHINESE_HEADINGS,
    "none": [],
}


def heading_number(scheme: HeadingNumbers, position: tuple[int, ...]) -> str:
    """What Word shows before the heading at this position, such as "2.1" or "（一）" for (2, 1)."""
    formats = HEADING_FORMATS[scheme]
    if not 0 < len(position) <= len(formats):
        return ""
    kind, text = formats[len(position) - 1]
    for depth, number in enumerate(position, 1):
        text = text.replace(f"%{depth}", numeral(number, "1" if kind == "decimal" else "一"))
    return text


def level(
    index: int, kind: str, text: str, start: int = 1, after: str = "tab", style: str = "", layout: str = ""
) -> str:
    linked = f'<w:pStyle w:val="{style}"/>' if style else ""
    return (
        f'<w:lvl w:ilvl="{index}"><w:start w:val="{start}"/><w:numFmt w:val="{kind}"/>{linked}'
        f'<w:suff w:val="{after}"/><w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/>{layout}</w:lvl>'
    )


def list_format(block: ItemList, depth: int, layout: Properties) -> str:
    """The only level of a list. Each nested list is a list of its own, so it always restarts."""
    if not block.ordered:
        return level(0, "bullet", "•–·"[depth % 3], layout=in_order("pPr", layout) + _BULLET_FONT)
    kind, text = [("decimal", "%1."), ("lowerLetter", "%1)"), ("lowerRoman", "%1.")][depth % 3]
    return level(0, kind, text, start=block.start, layout=in_order("pPr", layout))


def box_format(is_ticked: bool, layout: Properties) -> str:
    return level(0, "bullet", BOXES[is_ticked], layout=in_order("pPr", layout) + _BOX_FONT)


def source_format(look: Look) -> str:
    hanging = round(2.2 * look.caption_size * TWIPS_PER_POINT)
    return level(0, "decimal", "[%1]", layout=in_order("pPr", indent(hanging, hanging)))


class Numbering:
    """Adds list definitions beside the document's own."""

    def __init__(self, document: Document) -> None:
        self._root = _numbering_root(document)
        definitions = self._root.findall(W + "abstractNum")
        lists = self._root.findall(W + "num")
        self._definition_ids = free_ids(each.get(W + "abstractNumId") for each in definitions)
        # A paragraph may name a list that is not defined; defining it would number that paragraph.
        named = [*document.element.iter(W + "numId"), *document.styles.element.iter(W + "numId")]
        self._list_ids = free_ids([*(n.get(W + "numId") for n in lists), *(n.get(W + "val") for n in named)])
        self._first_list = lists[0] if lists else None
        self._end = self._root.find(W + "numIdMacAtCleanup")

    def add(self, levels: list[str]) -> int:
        """A list that counts on its own: lists that share a definition run on in Word."""
        definition_id, list_id = next(self._definition_ids), next(self._list_ids)
        definition, instance = parse(
            f'<w:abstractNum w:abstractNumId="{definition_id}">'
            f'<w:multiLevelType w:val="{"multilevel" if len(levels) > 1 else "singleLevel"}"/>'
            f"{''.join(levels)}</w:abstractNum>"
            f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{definition_id}"/></w:num>'
        )
        if self._end is None:
            self._root.append(instance)
        else:
            self._end.addprevious(instance)
        if self._first_list is None:
            self._first_list = instance
        self._first_list.addprevious(definition)  # every definition must precede every list
        return list_id


def _numbering_root(document: Document) -> Element:
    try:
        return document.part.part_related_by(RELATIONSHIP_TYPE.NUMBERING).element  # type: ignore[attr-defined]
    except KeyError:
        root = parse_xml(f"<w:numbering {NAMESPACES}/>")
        name = PackURI("/word/numbering.xml")
        part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, root, document.part.package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
        return root
