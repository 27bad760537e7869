"""What earlier hands left in a form, unseen on its pages. None of it may go out under a student's name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part, XmlPart
from docx.oxml.parser import parse_xml
from lxml.etree import XMLSyntaxError, strip_elements, tostring

from reportgen.document import Report
from reportgen.word.markup import SCHEMAS, Element, W, escape, part_template
from reportgen.word.revisions import accept_changes
from reportgen.word.sheet.elements import R, T, is_on, remove
from reportgen.word.sheet.runs import text_of

_RELATIONSHIP = f"{{{SCHEMAS}/officeDocument/2006/relationships}}"
_PRIVATE_PARTS = re.compile(
    r"/(comments\w*|people|customXml|glossaryDocument|attachedTemplate|printerSettings|mailMerge\w+"
    r"|recipientData|documenttasks|intelligence)$"
)
_DROPPED = """commentRangeStart commentRangeEnd commentReference permStart permEnd
    dataBinding placeholder attachedTemplate docVars rsids mailMerge trackRevisions savePreviewPicture"""
_FILE_PATH = re.compile(r"[A-Za-z]:[\\/]|/(Users|home|private|var)/")


def remove_traces(document: Document) -> None:
    """Accepts tracked changes, and drops properties, comments, hidden text and the like."""
    package = document.part.package
    for key, link in list(package.rels.items()):
        if link.reltype != RELATIONSHIP_TYPE.OFFICE_DOCUMENT:
            del package.rels[key]
    for part in package.iter_parts():
        for key in [key for key, link in part.rels.items() if _PRIVATE_PARTS.search(link.reltype)]:
            del part.rels[key]
        if isinstance(part, XmlPart):
            _clean(part.element, part)
        elif part.content_type in (CONTENT_TYPE.WML_FOOTNOTES, CONTENT_TYPE.WML_ENDNOTES):
            _clean(notes := parse_xml(part.blob), part)
            part._blob = tostring(notes, encoding="UTF-8", standalone=True)


def comments_in(package: bytes) -> tuple[str, ...]:
    """They are removed with the rest, but may hold a rule for the report."""
    with ZipFile(BytesIO(package)) as entries, suppress(KeyError, XMLSyntaxError):
        comments = parse_xml(entries.read("word/comments.xml"))
        return tuple(text for comment in comments if (text := text_of(comment).strip()))
    return ()


def sign(document: Document, report: Report) -> None:
    """Gives the document the report's own title and author."""
    properties = part_template(
        "core.xml",
        title=escape(report.cover.get("title", "")[:255]),
        subject=escape(report.cover.get("course", "")[:255]),
        author=escape(report.cover.get("name", "")[:255]),
        language="zh-CN" if report.language == "zh" else "en",
    )
    package = document.part.package
    part = Part(PackURI("/docProps/core.xml"), CONTENT_TYPE.OPC_CORE_PROPERTIES, properties.encode(), package)
    package.relate_to(part, RELATIONSHIP_TYPE.CORE_PROPERTIES)


def drop_unused_links(document: Document) -> None:
    """A picture or an address that was removed from the pages must not stay in the file."""
    used = {value for _, _, value in _references(document.element)}
    for key, link in list(document.part.rels.items()):
        if key not in used and link.reltype.endswith(("/image", "/hyperlink", "/oleObject", "/package")):
            del document.part.rels[key]


def _clean(root: Element, part: Part) -> None:
    accept_changes(root)
    strip_elements(root, *(W + name for name in _DROPPED.split()), "{*}dataBinding")
    for hidden in list(root.iter(W + "vanish")):
        if is_on(hidden) and (run := hidden.getparent().getparent()).tag == R:
            strip_elements(run, T)
    for picture in root.iter("{*}docPr", "{*}cNvPr"):
        picture.attrib.update({key: "" for key, value in picture.items() if _FILE_PATH.search(value)})
    for element, key, value in list(_references(root)):
        if value and value not in part.rels:
            if element.tag == W + "hyperlink":
                del element.attrib[key]
            else:
                remove(next(element.iterancestors(W + "drawing", W + "pict", W + "object"), element))


def _references(root: Element) -> Iterator[tuple[Element, str, str]]:
    for value in root.xpath(f"//@*[namespace-uri()='{_RELATIONSHIP[1:-1]}' or local-name()='relid']"):
        yield value.getparent(), value.attrname, str(value)
