"""A picture, from a file or embedded in the text, as a figure that Word can show."""

import base64
import io
import os
import re
import warnings
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from reportgen.document import Figure, Inline, Text
from reportgen.errors import UserError, suggestion
from reportgen.files import read_bytes
from reportgen.settings.paths import anchor_path
from reportgen.templating.markdown import plain
from reportgen.templating.metadata import without_metadata

if TYPE_CHECKING:
    from PIL.Image import Image

SCREEN_DPI = 96
MOST_BYTES = 50_000_000
EMBEDDED = re.compile(r"data:[\w/+.;=-]*;base64,[\w+/=%-]+", re.ASCII)


class Picture(NamedTuple):
    image: bytes  # PNG or JPEG, with no metadata
    width_cm: float
    height_cm: float

    def figure(self, caption: list[Inline], name: str, label: str, is_referred_to: bool) -> Figure:
        caption = caption or ([Text(name)] if is_referred_to else [])  # a reference needs a number
        return Figure(self.image, caption, plain(caption) or name, label, self.width_cm, self.height_cm)


def find_picture(written: str, folders: Iterable[Path], check: Callable[[Path], Path] = Path) -> Path:
    """In the first folder that has it. `check` may refuse a path before it is touched."""
    if re.match("https?://", written):
        raise UserError(
            "Pictures are not fetched from the web. Save it in the project and give its path.",
            "不会从网络下载图片。请把它保存到项目中，并填写其路径。",
        )
    paths = [anchor_path(spelling, folder) for folder in folders for spelling in (written, unquote(written))]
    if found := next((path for path in paths if os.path.isfile(check(path))), None):
        return found
    beside = [path.name for first in paths[:1] for path in first.parent.glob("*.*") if path.suffix != ".md"]
    hint = suggestion(Path(written).name, beside)
    raise UserError(f'There is no picture "{written}".{hint}', f"找不到图片“{written}”。{hint}")


def read_picture(path: Path) -> Picture:
    if path.exists() and path.stat().st_size > MOST_BYTES:
        raise unusable(path.name)
    return as_picture(read_bytes(path), path.name)


def short_address(address: str) -> str:
    """Stands for an embedded picture, whose megabytes would overrun the limits on a template's text."""
    embedded = EMBEDDED.match(address)
    return f"data:{zlib.crc32(embedded[0].encode()):08x}" if embedded else address


def embedded_pictures(source: str) -> dict[str, str]:
    """Their base64, by short address."""
    return {short_address(address): address.partition(",")[2] for address in EMBEDDED.findall(source)}


def decode_picture(encoded: str) -> Picture:
    try:
        content = base64.urlsafe_b64decode(unquote(encoded) + "==")
    except ValueError:
        content = b""
    return as_picture(content, "data:…")


def as_picture(content: bytes, name: str) -> Picture:
    from PIL import Image

    if len(content) > MOST_BYTES:
        raise unusable(name)
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])
            dpi = max(SCREEN_DPI, float(image.info.get("dpi", [0])[0]))
            content, (width, height) = upright(image, content)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise unusable(name) from None
    return Picture(without_metadata(content), width / dpi * 2.54, height / dpi * 2.54)


def upright(image: "Image", content: bytes) -> tuple[bytes, tuple[int, int]]:
    """As PNG or JPEG, with its size. Word ignores the turn that a phone records, and cannot show WebP."""
    from PIL import ExifTags, ImageOps

    if image.format == "PNG" and b"eXIf" not in content:  # to ask for a PNG's EXIF would unpack it
        image.verify()
        return content, image.size
    is_photo = image.format in ("JPEG", "MPO")
    if is_photo and image.getexif().get(ExifTags.Base.Orientation, 1) == 1:
        return content, image.size
    turned, buffer = ImageOps.exif_transpose(image), io.BytesIO()
    if is_photo:
        turned.save(buffer, "JPEG", quality=95, subsampling=0, icc_profile=image.info.get("icc_profile"))
    else:
        turned.convert("RGBA").save(buffer, "PNG")
    return buffer.getvalue(), turned.size


def unusable(name: str) -> UserError:
    return UserError(
        f"{name} is damaged, huge or not a picture. Save it as PNG or JPEG, under 50 MB.",
        f"{name} 已损坏、过大或不是图片。请另存为 50 MB 以内的 PNG 或 JPEG。",
    )
