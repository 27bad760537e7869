"""A report's file, opened for a merge."""

from functools import cached_property
from io import BytesIO
from pathlib import Path

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part, XmlPart
from docx.oxml.parser import parse_xml

from reportgen.word.cascade import Cascade
from reportgen.word.footnotes import notes_part
from reportgen.word.markup import NAMESPACES, Element, W, field, parse
from reportgen.word.revisions import accept_changes
from reportgen.word.sheet.elements import find, new
from reportgen.word.sheet.opening import mended_package

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_STORIES = ("footnotes", "endnotes", "comments", "commentsExtended", "header", "footer", "numbering")


class Package:
    """Tracked changes are accepted, all fields are complex, and a section's end has its own paragraph."""

    def __init__(self, content: bytes) -> None:
        self.document = docx.Document(BytesIO(mended_package(content, Path("report.docx"))))
        self.main, self.body = self.document.part, self.document.element.body
        self.cascade = Cascade(self.document.styles.element)
        self._parts: dict[str, XmlPart] = {}
        for link in list(self.main.rels.values()):
            if (kind := link.reltype.rpartition("/")[2]) in _STORIES:
                is_notes = kind.endswith("notes")
                part = notes_part(self.document, kind[:-1]) if is_notes else _parsed(link.target_part)
                self._parts[kind] = part
                self.main.rels.add_relationship(link.reltype, part, link.rId)
                _simplify(part.element)
        _simplify(self.body)
        self.section_ends: set[Element] = set()  # the paragraphs that were made for them
        for properties in [
            each for each in self.body.iter(W + "sectPr") if each.getparent() is not self.body
        ]:
            holder = properties.getparent().getparent()
            if next(holder.iter(W + "t", W + "br", W + "drawing", W + "pict", "{*}oMath"), None) is not None:
                holder.addnext(end := new("p"))
                end.append(new("pPr"))
                end[0].append(properties)
                self.section_ends.add(end)

    def part(self, kind: str) -> XmlPart | None:
        return self._parts.get(kind)

    def story(self, kind: str) -> XmlPart:
        """The part for each "footnote", "endnote" or "comment", which is made if need be."""
        if kind == "comment" and "comments" not in self._parts:
            root = parse_xml(f"<w:comments {NAMESPACES}/>")
            part = XmlPart(PackURI("/word/comments.xml"), CONTENT_TYPE.WML_COMMENTS, root, self.main.package)
            self.main.relate_to(self._parts.setdefault("comments", part), RELATIONSHIP_TYPE.COMMENTS)
        elif f"{kind}s" not in self._parts:
            self._parts[f"{kind}s"] = notes_part(self.document, kind)
        return self._parts[f"{kind}s"]

    def entry(self, kind: str, number: str) -> Element:
        """A footnote, an endnote or a comment; None if there is none with this id."""
        return self._entries.get((W + kind, number))

    @cached_property
    def _entries(self) -> dict[tuple[str, str], Element]:
        parts = filter(None, map(self.part, ("footnotes", "endnotes", "comments")))
        return {(entry.tag, entry.get(W + "id")): entry for part in parts for entry in part.element}

    def list_level(self, list_id: str, depth: str) -> Element:
        return self._levels.get((list_id, depth))

    @cached_property
    def _levels(self) -> dict[tuple[str, str], Element]:
        lists = part.element if (part := self.part("numbering")) else new("numbering")
        definitions = {each.get(W + "abstractNumId"): each for each in lists.iterchildren(W + "abstractNum")}
        return {
            (each.get(W + "numId"), level.get(W + "ilvl")): level
            for each in lists.iterchildren(W + "num")
            for level in definitions.get(find(each, "abstractNumId").get(W + "val"), each).iterchildren(
                W + "lvl"
            )
        }


def _parsed(part: Part) -> XmlPart:
    if isinstance(part, XmlPart):
        return part
    parsed = XmlPart(part.partname, part.content_type, parse_xml(part.blob), part.package)
    parsed.rels.update(part.rels)
    return parsed


def _simplify(root: Element) -> None:
    accept_changes(root)
    for simple in list(root.iter(W + "fldSimple")):
        begin, code, separate, end = parse(field("", ""))
        code[0].text = simple.get(W + "instr")
        place = simple.getparent().index(simple)
        simple.getparent()[place : place + 1] = [begin, code, separate, *simple, end]
