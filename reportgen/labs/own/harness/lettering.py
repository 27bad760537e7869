"""Chinese in the student's figures, whatever font they asked for and whether or not the machine has it."""

from __future__ import annotations

import logging
import os
from functools import wraps
from typing import Any

from matplotlib import font_manager
from matplotlib.text import Text

FAMILIES = ["Reportgen Sans", "DejaVu Sans"]


def letter_any_script(font: str) -> None:
    """Each text is mended as it is measured or drawn, since a style may reset the fonts at any time."""
    font_manager.fontManager.addfont(font)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # "Font family not found", for every label

    def mending(method: Any) -> Any:
        @wraps(method)
        def mended(text: Text, *arguments: Any, **options: Any) -> Any:
            mend(text)
            return method(text, *arguments, **options)

        return mended

    for name in ("draw", "get_window_extent"):
        setattr(Text, name, mending(getattr(Text, name)))


def mend(text: Text) -> None:
    font, content = text.get_fontproperties(), text.get_text()
    if font.get_file() and not os.path.isfile(str(font.get_file())):  # C:\Windows\Fonts\simsun.ttc on a Mac
        font.set_file(None)
    if "$" in content:
        content = content.replace("-", "−")  # as maths sets it, and SimHei lacks it
    if content.isascii() or font.get_family()[:2] == FAMILIES:
        return
    face = font_manager.get_font(font_manager.findfont(font))
    if not all(face.get_char_index(ord(each)) for each in content if each.isprintable()):
        font.set_file(None)
        font.set_family([*FAMILIES, *font.get_family()])  # first, because maths uses no other
