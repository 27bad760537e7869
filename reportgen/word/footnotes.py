"""Footnotes, beside any that the document has. Word numbers them itself, in the order of their marks."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml.parser import parse_xml

from reportgen.word.host import free_ids
from reportgen.word.markup import NAMESPACES, W, add_setting, in_order, parse, run
from reportgen.word.styles import Styles

STYLE = "footnote text"
_SEPARATORS = {-1: "separator", 0: "continuationSeparator"}


class _NotesPart(XmlPart):
    def before_marshal(self) -> None:
        """LibreOffice gives the nth mark the nth footnote, and a form is filled in any order."""
        reference = self.element.tag.removesuffix("s") + "Reference"
        notes = {
            note.get(W + "id"): note for note in self.element if note.get(W + "type", "normal") == "normal"
        }
        for note in notes.values():
            self.element.remove(note)
        ids = free_ids(separator.get(W + "id") for separator in self.element)
        for mark in self.package.main_document_part.element.iter(reference):
            if (note := notes.get(mark.get(W + "id"))) is not None:
                self.element.append(note := deepcopy(note))
                note.set(W + "id", number := str(next(ids)))
                mark.set(W + "id", number)


class Footnotes:
    """Leaves the document alone until the first footnote."""

    def __init__(self, document: Document, styles: Styles) -> None:
        self._document, self._styles = document, styles

    def add(self, paragraphs: list[str]) -> str:
        """Takes the runs of each paragraph, and gives the mark for the text."""
        number, raised = next(self._ids), in_order("rPr", self._styles.character("footnote reference"))
        first, *others = paragraphs or [""]
        marked = f"<w:r>{raised}<w:footnoteRef/></w:r>{run(' ')}{first}"
        content = "".join(self._styles.paragraph(STYLE, runs) for runs in (marked, *others))
        self._part.element.extend(parse(f'<w:footnote w:id="{number}">{content}</w:footnote>'))
        return f'<w:r>{raised}<w:footnoteReference w:id="{number}"/></w:r>'

    def link(self, address: str) -> str:
        """A link in a footnote is a relationship of the footnotes' part, not of the document's."""
        return self._part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)

    @cached_property
    def _ids(self) -> Iterator[int]:
        return free_ids(note.get(W + "id") for note in self._part.element)

    @cached_property
    def _part(self) -> XmlPart:
        return notes_part(self._document, "footnote")


def notes_part(document: Document, kind: str) -> XmlPart:
    """For each "footnote" or "endnote". It is made if need be, and notes without a mark are not saved."""
    main, relationship = document.part, RELATIONSHIP_TYPE.FOOTNOTES.replace("footnote", kind)
    if link := next((each for each in main.rels.values() if each.reltype == relationship), None):
        theirs = link.target_part
        part = _NotesPart(theirs.partname, theirs.content_type, parse_xml(theirs.blob), main.package)
        part.rels.update(theirs.rels)
        main.rels.add_relationship(relationship, part, link.rId)
        return part

    separators = "".join(
        f'<w:{kind} w:type="{line}" w:id="{number}"><w:p><w:pPr><w:spacing w:after="0" w:line="240" '
        f'w:lineRule="auto"/></w:pPr><w:r><w:{line}/></w:r></w:p></w:{kind}>'
        for number, line in _SEPARATORS.items()
    )
    root = parse_xml(f"<w:{kind}s {NAMESPACES}>{separators}</w:{kind}s>")
    content_type = CONTENT_TYPE.WML_FOOTNOTES.replace("footnote", kind)
    part = _NotesPart(PackURI(f"/word/{kind}s.xml"), content_type, root, main.package)
    main.relate_to(part, relationship)

    settings = document.settings.element
    if settings.find(f"{W}{kind}Pr") is None:
        add_setting(settings, f"{kind}Pr", *parse(f"<w:{kind}Pr/>"))
    named = settings.find(f"{W}{kind}Pr")
    for stale in named.findall(W + kind):
        named.remove(stale)
    named.extend(parse("".join(f'<w:{kind} w:id="{number}"/>' for number in _SEPARATORS)))
    return part
