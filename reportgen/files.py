"""Reading the user's files and finding the bundled ones."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE
from io import BytesIO
from itertools import filterfalse, islice
from operator import methodcaller
from pathlib import Path

from reportgen.errors import UserError

PACKAGE = Path(__file__).resolve().parent
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "big5", "cp932", "cp1252"]
WIDE_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)  # such text cannot be cut at newline bytes
IS_ASCII = methodcaller("isascii")


def bundled(folder: str) -> Path:
    """`templates` or `data`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def not_found(path: Path) -> UserError:
    return UserError(f"{path} does not exist. Check the path.", f"找不到 {path}，请检查路径。")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise not_found(path) from None
    except OSError as error:
        raise UserError(
            f"Cannot read {path}: {error.strerror}. Check that it is a file and that no program locks it.",
            f"无法读取 {path}：{error.strerror}。请确认它是文件，且未被其他程序占用。",
        ) from None


def encoding_of(content: bytes) -> str:
    import chardet

    telling = content
    if not content.startswith(WIDE_MARKS):
        # The few words that tell encodings apart are drowned by a table's digits and by their own repeats.
        lines = b"".join(islice(filterfalse(IS_ASCII, BytesIO(content)), 1000))
        telling = b"\n".join(dict.fromkeys(filterfalse(IS_ASCII, re.split(rb"[,;\t\r\n\0]", lines))))
    return chardet.detect(telling, include_encodings=ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def to_utf8(content: bytes, path: Path, encoding: str | None = None) -> tuple[bytes, str]:
    """Text as UTF-8 with plain newlines and no mark, and the encoding that it was saved in."""
    if encoding or not content.isascii():
        encoding = encoding or encoding_of(content)
        try:
            text = content.decode(encoding)
            content = (content if encoding == "utf-8" else text.encode()).removeprefix(BOM_UTF8)
        except UnicodeError:
            raise UserError(
                f"{path} is not text in a known encoding. Save it as UTF-8.",
                f"{path} 不是文本文件或编码无法识别，请另存为 UTF-8。",
            ) from None
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content, encoding or "ascii"


def read_text(path: Path) -> str:
    """A text file as an editor saved it, with plain newlines."""
    is_ours = path.is_relative_to(bundled("templates"))
    return to_utf8(read_bytes(path), path, "utf-8" if is_ours else None)[0].decode()
