"""A paragraph as one string, with the XML that each stretch of it comes from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docx.opc.part import Part

from reportgen.edits.blocks import THING
from reportgen.word.markup import Element, W
from reportgen.word.merging.package import RELATIONSHIP
from reportgen.word.sheet.elements import MATH, T, new

FIELD_MARK, CODE = W + "fldChar", W + "instrText"
MARKS = tuple(
    W + name
    for name in ("bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "commentReference")
)
_WRAPPERS = {W + name for name in ("r", "sdt", "sdtContent", "smartTag", "customXml", "dir", "bdo")}
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "cr": "\n", W + "noBreakHyphen": "\u2011"}
_THINGS = {
    *(
        W + name
        for name in ("drawing", "pict", "object", "sym", "ruby", "footnoteReference", "endnoteReference")
    ),
    *(MATH, MATH + "Para", "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"),
}
_OPEN_FIELDS = ("HYPERLINK", "FORMTEXT", "TOC")  # their results are text like any other


class Stretch(NamedTuple):
    start: int
    text: str
    nodes: list[Element]  # a run's children, or a formula; several for a field
    link: str  # an address, or "#bookmark"


@dataclass
class Content:
    element: Element
    stretches: list[Stretch] = field(default_factory=list)
    marks: list[tuple[int, Element]] = field(default_factory=list)
    length: int = 0

    def add(self, text: str, nodes: list[Element], link: str) -> None:
        if text:
            self.stretches.append(Stretch(self.length, text, nodes, link))
            self.length += len(text)


def content_of(paragraph: Element, part: Part) -> Content:
    content = Content(paragraph)
    _collect(content, list(_leaves(paragraph, part, "")), "")
    return content


def _leaves(holder: Element, part: Part, link: str) -> Iterator[tuple[Element, str]]:
    for child in holder:
        if (tag := child.tag) in _WRAPPERS:
            yield from _leaves(child, part, link)
        elif tag == W + "hyperlink":
            target = part.rels.get(child.get(RELATIONSHIP + "id"))
            anchor = child.get(W + "anchor")
            yield from _leaves(
                child, part, (target.target_ref if target else "") + (f"#{anchor}" if anchor else "")
            )
        elif tag != W + "rPr":
            yield child, link


def _collect(content: Content, leaves: list[tuple[Element, str]], outer_link: str) -> None:
    index = 0
    while index < len(leaves):
        node, link = leaves[index]
        tag, link, index = node.tag, link or outer_link, index + 1
        if tag == T:
            content.add(node.text or "", [node], link)
        elif tag in MARKS:
            content.marks.append((content.length, node))
        elif tag == FIELD_MARK and (end := _field_end(leaves, index - 1)):
            _add_field(content, leaves[index - 1 : end], link)
            index = end
        elif tag == W + "br":
            content.add({"page": "\f", "column": "\v"}.get(node.get(W + "type"), "\n"), [node], link)
        else:
            content.add(THING if tag in _THINGS else _CHARACTERS.get(tag, ""), [node], link)


def _field_end(leaves: list[tuple[Element, str]], start: int) -> int | None:
    """None unless a field both begins here and ends in this paragraph."""
    depth = 0
    for index in range(start, len(leaves)):
        if leaves[index][0].tag == FIELD_MARK:
            depth += {"begin": 1, "end": -1}.get(leaves[index][0].get(W + "fldCharType"), 0)
            if depth <= 0:
                return index + 1 if index > start else None
    return None


def _add_field(content: Content, leaves: list[tuple[Element, str]], link: str) -> None:
    words = instruction([node for node, _ in leaves]).split()
    if words[:1] and words[0].upper() in _OPEN_FIELDS:
        if words[0].upper() == "HYPERLINK":
            quoted = " ".join(words).replace('\\l "', '"#').split('\\o "')[0].split('"')[1::2]
            link = "".join(quoted[:2] if "".join(quoted[1:2]).startswith("#") else quoted[:1]) or "".join(
                words[1:2]
            )
        _collect(content, leaves[1:-1], link)
    else:
        content.marks += [
            (content.length + node.tag.endswith("End"), node) for node, _ in leaves if node.tag in MARKS
        ]
        content.add(THING, [node for node, _ in leaves if node.tag not in MARKS], link)


def instruction(nodes: list[Element]) -> str:
    """Word may split it over several runs."""
    return "".join(node.text or "" for node in nodes if node.tag == CODE)


def bookmark_start(number: str, name: str) -> Element:
    (mark := new("bookmarkStart", id=number)).set(W + "name", name)
    return mark


def text_in(*elements: Element) -> str:
    return "".join(text.text or "" for element in elements for text in element.iter(T, "{*}t"))
