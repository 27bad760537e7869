"""A form's file as a document, or the reason why it cannot be used."""

import posixpath
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import docx
from docx.document import Document
from docx.oxml.parser import parse_xml
from lxml.etree import tostring

from reportgen.errors import UserError
from reportgen.files import read_bytes
from reportgen.word import libreoffice
from reportgen.word.sheet.elements import P
from reportgen.word.sheet.traces import remove_traces

LARGEST_MB = 200
LARGEST_MARKUP_MB = 30
MOST_TAGS = 500_000  # the longest real form at hand has 5,000 in its text
MOST_PARAGRAPHS = 10_000
OLD_FORMAT = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # also the wrapper of an encrypted .docx
DOCUMENT_TYPE = b"wordprocessingml.document.main+xml"
TEMPLATE_TYPE = b"wordprocessingml.template.main+xml"
_TYPES = "[Content_Types].xml"
_BEFORE_MARKUP = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte order marks and white space


def read_package(path: Path) -> tuple[bytes, Document]:
    """The form as the bytes of a .docx, and opened."""
    content = read_bytes(path)
    if content.startswith(OLD_FORMAT) and "EncryptedPackage".encode("utf-16-le") in content:
        raise UserError(
            f"{path} is encrypted. Open it in Word or WPS and save a copy with no password.",
            f"{path} 已加密。请用 Word 或 WPS 打开，去掉密码后另存。",
        )
    is_old = content.startswith(OLD_FORMAT) and "WordDocument".encode("utf-16-le") in content
    if is_old or content.startswith(b"{\\rtf"):
        try:
            content = libreoffice.convert(content, ".doc", "docx")
        except UserError as error:
            raise error.at(str(path)) from None
    try:
        content = mended_package(content, path)
        document = load(content)
        if document.element.body is None or document.styles is None or document.settings is None:
            raise ValueError("no body")
    except UserError:
        raise
    except Exception:  # zipfile, zlib, lxml and python-docx each fail in several ways of their own
        raise UserError(
            f"{path} is damaged or is not a Word document. Open it in Word or WPS and save it as .docx.",
            f"{path} 已损坏或不是 Word 文档。请用 Word 或 WPS 打开并另存为 .docx。",
        ) from None
    if sum(1 for _ in document.element.iter(P)) > MOST_PARAGRAPHS:
        raise _too_long(path)
    return content, document


def load(package: bytes) -> Document:
    document = docx.Document(BytesIO(package))
    remove_traces(document)
    return document


def mended_package(content: bytes, path: Path) -> bytes:
    return _mended(_entries(content, path))


def _entries(content: bytes, path: Path) -> dict[str, bytes]:
    """zipfile never unpacks more than an entry declares. Parsed, XML takes some thirty times its size."""
    with ZipFile(BytesIO(content)) as package:
        if sum(entry.file_size for entry in package.infolist()) > LARGEST_MB * 2**20:
            raise UserError(
                f"{path} is over {LARGEST_MB} MB unpacked. Compress or remove its pictures in Word or WPS.",
                f"{path} 解压后超过 {LARGEST_MB} MB。请在 Word 或 WPS 中压缩或删除其中的图片。",
            )
        entries = {name: package.read(name) for name in package.namelist()}
    markup = [entry for entry in entries.values() if entry.lstrip(_BEFORE_MARKUP).startswith(b"<")]
    if sum(map(len, markup)) > LARGEST_MARKUP_MB * 2**20 or sum(x.count(b"<") for x in markup) > MOST_TAGS:
        raise _too_long(path)
    return entries


def _too_long(path: Path) -> UserError:
    return UserError(
        f"{path} is too long for a form. Keep only the pages to be filled in, and save it again.",
        f"{path} 过长，不像是报告模板。请只保留需要填写的页面后另存。",
    )


def _mended(entries: dict[str, bytes]) -> bytes:
    """As python-docx can open it: a .dotx differs by one word, and Word forgives links to nothing."""
    entries[_TYPES] = entries[_TYPES].replace(TEMPLATE_TYPE, DOCUMENT_TYPE)
    names = {unquote(name).lower(): name for name in entries}
    with ZipFile(copy := BytesIO(), "w") as package:
        for name, content in entries.items():
            package.writestr(name, _resolved(name, content, names) if name.endswith(".rels") else content)
    return copy.getvalue()


def _resolved(name: str, content: bytes, names: dict[str, str]) -> bytes:
    folder = "/" + posixpath.dirname(posixpath.dirname(name))
    links = parse_xml(content)
    for link in links.findall("{*}Relationship"):
        if link.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", "").replace("\\", "/")))
            if found := names.get(unquote(target).lstrip("/").lower()):
                link.set("Target", "/" + found)
            else:
                links.remove(link)
    return tostring(links)
