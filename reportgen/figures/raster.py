"""A drawn figure. It is compressed apart, so that one process can do that while the other draws."""

import io
from typing import NamedTuple

from reportgen.figures import DPI


class Raster(NamedTuple):
    width: int
    height: int
    rgba: bytes
    greyscale: bool

    def png(self) -> bytes:
        from PIL import Image

        image, buffer = (
            Image.frombytes("RGB", (self.width, self.height), self.rgba, "raw", "RGBX"),
            io.BytesIO(),
        )
        image = image.convert("L") if self.greyscale else image
        image.save(buffer, "PNG", dpi=(DPI, DPI), compress_level=2)
        return buffer.getvalue()
