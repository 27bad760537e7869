"""A document as bytes that depend on its content alone."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE
from docx.opc.part import Part

from reportgen.word.markup import SCHEMAS, escape

_ALREADY_COMPRESSED = (".png", ".jpeg", ".jpg")


def to_bytes(document: Document) -> bytes:
    """Unlike `Document.save`, stamps no time on the zip's entries and does not deflate pictures again."""
    package = document.part.package
    parts = sorted(package.iter_parts(), key=lambda part: part.partname)
    entries = {"[Content_Types].xml": _content_types(parts), "_rels/.rels": package.rels.xml}
    for part in parts:
        part.before_marshal()
        entries[part.partname.membername] = part.blob
        if part.rels:
            entries[part.partname.rels_uri.membername] = part.rels.xml
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            entry = ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 0  # otherwise differs between Windows and the rest
            method = ZIP_STORED if name.lower().endswith(_ALREADY_COMPRESSED) else ZIP_DEFLATED
            archive.writestr(entry, content, method, compresslevel=2)
    return buffer.getvalue()


def _content_types(parts: list[Part]) -> str:
    defaults = {"rels": CONTENT_TYPE.OPC_RELATIONSHIPS, "xml": CONTENT_TYPE.XML}
    overrides = []
    for part in parts:
        extension = part.partname.ext.lower()
        if not extension or defaults.setdefault(extension, part.content_type) != part.content_type:
            overrides.append(
                f'<Override PartName="{escape(part.partname)}" ContentType="{escape(part.content_type)}"/>'
            )
    listed = "".join(
        f'<Default Extension="{escape(key)}" ContentType="{escape(kind)}"/>' for key, kind in defaults.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types">{listed}{"".join(overrides)}</Types>'
    )
