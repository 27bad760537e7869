"""How wide text will be, in ems, without opening a font."""

import re
from functools import lru_cache
from itertools import repeat
from unicodedata import combining, east_asian_width

from reportgen.widths import is_chinese

# Times New Roman's advance widths, the widest of each group.
_TIMES = {
    character: width
    for width, characters in {
        0.25: " \u00a0,.",
        0.278: "'/:;\\ijlt|",
        0.333: "!()-I[]`fr²³",
        0.389: "Js",
        0.444: '"?acez',
        0.5: "#$*0123456789_bdghknopquvxy{}–",
        0.564: "+<=>FPS−×±≤≥",
        0.611: "ELTZ",
        0.667: "BCR",
        0.722: "ADGHKNOQUVXYw",
        0.778: "&m",
        0.833: "%",
        0.944: "@MW",
    }.items()
    for character in characters
}
# The widths of a digit and of a full stop, which decide where a decimal point falls.
_FIGURES = {
    "times new roman": (0.5, 0.25),
    "arial": (0.556, 0.278),
    "helvetica": (0.556, 0.278),
    "calibri": (0.507, 0.252),
    "cambria": (0.554, 0.205),
    **dict.fromkeys(["宋体", "simsun", "仿宋", "fangsong", "楷体", "kaiti", "黑体", "simhei"], (0.5, 0.5)),
    **dict.fromkeys(["微软雅黑", "microsoft yahei"], (0.586, 0.241)),
}
_UNKNOWN = (0.6, 0.3)  # generous, since a missing font's stand-in is often wide
SCRIPT_GAP = 0.25
_LATIN = re.compile("[0-9A-Za-z]+")
_WORDS = re.compile(r"（?(?:[中（）]|[^\s中（）]+)）*")
_SHAPES = {**dict.fromkeys("（“", "（"), **dict.fromkeys("）”，。、；：", "）")}


@lru_cache(maxsize=4096)
def character_width(character: str, font: str = "Times New Roman") -> float:
    if combining(character):
        return 0
    if east_asian_width(character) in "WF" or character in "—…“”":
        return 1
    digit, stop = _FIGURES.get(font.lower(), _UNKNOWN)
    if character in "0123456789":
        return digit
    if character in ".,":
        return stop
    width = _TIMES.get(character, 0.6)
    if stop == 0.5:  # the Latin letters of a Chinese font are all half an em
        return 0.5 if character.isascii() else 1
    return width if digit == 0.5 else width * (1.15 if font.lower() in _FIGURES else 1.3)


@lru_cache(maxsize=256)
def text_width(text: str, font: str = "Times New Roman") -> float:
    return sum(map(character_width, text, repeat(font)))


def script_changes(text: str) -> list[int]:
    """The positions where Word sets a gap, between a Chinese character and a Latin letter or digit."""
    if text.isascii():
        return []
    return [
        at
        for word in _LATIN.finditer(text)
        for at, beside in ((word.start(), word.start() - 1), (word.end(), word.end()))
        if "一" <= text[beside : beside + 1] <= "鿿"
    ]


def words(text: str) -> list[str]:
    """The pieces that a line never breaks within."""
    if text.isascii():
        return text.split()
    shapes = "".join(
        _SHAPES.get(character, "中" if is_chinese(character) else character) for character in text
    )
    return [text[found.start() : found.end()] for found in _WORDS.finditer(shapes)]
