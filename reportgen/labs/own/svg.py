"""SVG outputs as PNG, since WPS and older Word cannot show them."""

import re

from reportgen.errors import say
from reportgen.exhibits import Exhibit
from reportgen.figures import FONT
from reportgen.labs.lab import Work
from reportgen.labs.own.cells import Cell

SCREEN_DPI, ZOOM = 96, 2
# A picture within it may be embedded, but not fetched from this machine's files.
OUTSIDE_LINK = re.compile(r"""(?s)href\s*=\s*(["'])(?!#|data:[\w/+]+[;,]).*?\1""")


def draw_svgs(cells: list[Cell], work: Work) -> list[str]:
    """Returns the notices."""
    notices = []
    for cell in cells:
        for picture in [each for each in cell.outputs if isinstance(each, Exhibit)]:
            if not (isinstance(svg := picture.content, bytes) and svg.startswith(b"<")):
                continue
            try:
                if not (image := work.recall(svg, ".png")):
                    work.remember(svg, ".png", image := as_png(svg.decode(errors="replace")))
            except ImportError:
                cell.outputs.remove(picture)
                notices = [
                    say(
                        "SVG pictures are left out. To include them: python -m pip install resvg-py",
                        "SVG 图片已略去。若要写入，请运行：python -m pip install resvg-py",
                    )
                ]
            else:
                picture.content = image
                picture.width_cm = int.from_bytes(image[16:20]) / ZOOM / SCREEN_DPI * 2.54
    return notices


def as_png(svg: str) -> bytes:
    """Empty if it is damaged."""
    from resvg_py import svg_to_bytes

    has_text = "<text" in svg  # Matplotlib draws its letters as paths, and fonts take a while to load
    try:
        return svg_to_bytes(
            OUTSIDE_LINK.sub('href=""', svg),
            background="white",
            dpi=SCREEN_DPI,
            zoom=ZOOM,
            font_files=[str(FONT)] * has_text,
            skip_system_fonts=not has_text,
        )
    except ValueError:
        return b""
