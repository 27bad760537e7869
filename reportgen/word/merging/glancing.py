"""What can be told of a report's file in a millisecond or two, without reading it into blocks."""

import re
from io import BytesIO
from zipfile import ZipFile

from docx.oxml.parser import parse_xml

from reportgen.edits.remarks import AUTHOR
from reportgen.word.markup import W
from reportgen.word.merging.paragraphs import text_in

_LINK = re.compile(rb"<w:hyperlink .*?</w:hyperlink>")
_TEXT = re.compile(rb"<w:t(?: [^>]*)?>([^<]*)")


def letters_in(content: bytes) -> bytes:
    """Of the body. Updating fields changes none, as numbers and the contents' links are left out."""
    with ZipFile(BytesIO(content)) as package:
        body = _LINK.sub(b"", package.read("word/document.xml"))
    return re.sub(rb"&\w+;|[ -@]", b"", b"".join(_TEXT.findall(body)))


def remarks_in(content: bytes) -> list[str]:
    """Our comments, in a report that we wrote."""
    with ZipFile(BytesIO(content)) as package:
        name = "word/comments.xml"
        comments = parse_xml(package.read(name)) if name in package.namelist() else ()
    return ["\n".join(map(text_in, each)) for each in comments if each.get(W + "author") == AUTHOR]
