"""Telling a workbook from text by content, and refusing what is neither before it is parsed."""

import io
import re
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from reportgen.dataset.reading.extent import check_extents
from reportgen.dataset.size import check_bytes
from reportgen.errors import UserError

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
OTHER_FORMATS = [
    (rb"%PDF", "a PDF file", "PDF 文件"),
    (rb"\x1f\x8b|Rar!|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ", "a compressed file", "压缩文件"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8", "a picture", "图片"),
    (
        rb"# Created by Octave[^\n]*\n# name:[^\0]*\n# name:|PAR1|SQLite f|\$FL2|<stata_dta>|\x89HDF",
        "another program's file",
        "其他软件的文件",
    ),
    (rb"(\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml|table|meta|head)", "a web page or XML", "网页或 XML 文件"),
    (rb"(\xef\xbb\xbf)?\s*(\{\s*\"|\[\s*[\[{])", "JSON", "JSON 文件"),
    (rb"version https://git-lfs", "a Git LFS pointer", "Git LFS 指针文件"),
]
CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def not_a_table(source: str, english: str, chinese: str) -> UserError:
    return UserError(
        f"{source} is {english}, not a table. Take the table out of it and save that as CSV or xlsx.",
        f"{source} 是{chinese}，不是表格。请取出其中的表格，另存为 CSV 或 xlsx。",
    )


def damaged(source: str) -> UserError:
    return UserError(
        f"{source} is cut short, damaged or not a workbook. Download it again, or save it as CSV or xlsx.",
        f"{source} 不完整、已损坏或不是工作簿。请重新下载，或另存为 CSV 或 xlsx。",
    )


def locked(source: str) -> UserError:
    return UserError(
        f"{source} is password-protected. Save a copy without the password.",
        f"{source} 有密码保护，请另存一份不带密码的副本。",
    )


def is_workbook(content: bytes, source: str) -> bool:
    """False for text. Anything else is refused."""
    if content.startswith(ZIP):
        try:
            check_archive(zipfile.ZipFile(io.BytesIO(content)), source)
        except (zipfile.BadZipFile, zlib.error, EOFError, ExpatError, ValueError, NotImplementedError):
            raise damaged(source) from None
        return True
    if content.startswith(OLE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise locked(source)
        return True
    if content.endswith(bytes(65536)):  # a download manager sets the room aside first
        raise UserError(
            f"{source} is cut short: it ends in empty bytes. Download or save it again.",
            f"{source} 不完整：文件末尾全是空字节。请重新下载或保存。",
        )
    head = content[:4096]
    for signature, english, chinese in OTHER_FORMATS:
        if re.match(signature, head):
            raise not_a_table(source, english, chinese)
    if (
        not head.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"))
        and len(CONTROL.findall(head)) > len(head) / 50
    ):
        raise not_a_table(source, "a binary file", "二进制文件")
    return False


def check_archive(archive: zipfile.ZipFile, source: str) -> None:
    parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise locked(source)
    names = {part.filename.replace("\\", "/").lower() for part in parts}
    if "word/document.xml" in names:
        raise not_a_table(source, "a Word document", "Word 文档")
    if not names & WORKBOOK_PARTS:
        raise not_a_table(source, "a compressed file", "压缩文件")
    check_bytes(sum(part.file_size for part in parts), source)
    check_extents(archive, source)
