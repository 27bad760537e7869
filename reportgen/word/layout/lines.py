"""A paragraph as lines: where they break, and how tall each is."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate

from lxml.etree import tostring

from reportgen.word.cascade import Cascade, Format, amount, first_child
from reportgen.word.layout.formulas import M, size_of
from reportgen.word.markup import TWIPS_PER_POINT, Element, W
from reportgen.word.measure import SCRIPT_GAP, character_width, is_chinese, script_changes

_TEXT, _RUN, _BREAK = W + "t", W + "r", W + "br"
TALL_CONTENT = _BREAK, M + "oMath", "{*}inline"
_OBJECT = "\ufffc"
_EMU_PER_TWIP = 635
_FORMULA_EM = 12 * TWIPS_PER_POINT
# A single line, in ems. Chinese is that of Noto CJK, which stands in for 宋体 where that is missing.
_LEADING = {"calibri": 1.22, "cambria": 1.17, "consolas": 1.17, "courier new": 1.13}
_USUAL_LEADING, _CHINESE_LEADING = 1.15, 1.44
# On average. The widths in `measure` err on the wide side, as a column's must.
_WIDER_THAN_TIMES = {"arial": 1.1, "helvetica": 1.1, "calibri": 1.01, "cambria": 1.07}
_FIXED_PITCH = ("mono", "consolas", "courier", "code", "menlo", "monaco")
_HANGING = " ，。、；：！？"  # may stand in the margin
_NEVER_FIRST = "）】》”’,.;:!?)]%"
_NEVER_LAST = "（【《“‘(["


class Face(dict[str, float]):
    """The widths of the characters of one font at one size."""

    def __init__(self, font: str, em: float) -> None:
        self.font, self.em = font, em
        self.fixed = any(word in font.lower() for word in _FIXED_PITCH)
        self.leading = _LEADING.get(font.lower(), _USUAL_LEADING) * em

    def natural(self, line: str) -> float:
        """The height of the line at single spacing."""
        return self.em * _CHINESE_LEADING if _has_chinese(line) else self.leading

    def __missing__(self, character: str) -> float:
        scale = _WIDER_THAN_TIMES.get(self.font.lower())
        width = character_width(character) if scale else character_width(character, self.font)
        width *= scale if scale and width < 1 else 1
        self[character] = self.em * (0.602 if width < 1 and self.fixed else width)
        return self[character]


_face = cache(Face)


class Typesetter:
    def __init__(self, cascade: Cascade) -> None:
        self._cascade = cascade
        self._faces: dict[int, Face] = {}

    def lines(self, paragraph: Element, layout: Format, width: float) -> list[float]:
        """The height of each line."""
        style = layout["pStyle"]
        first = first_child(paragraph, _RUN)  # a blank line is as tall as its paragraph mark
        face = self.face(first_child(paragraph, W + "pPr") if first is None else first, style)
        if (
            face.fixed
            and len(text := tostring(paragraph, method="text", encoding=str)) * face.em < width / 0.65
        ):
            return [_spaced(face.natural(text), 0, layout)]  # a line of code that plainly fits
        text, widths, tall = self._content(paragraph, style, face)
        width -= amount(layout, "ind.left") + amount(layout, "ind.right")
        indent = 0 if "ind.hanging" in layout else amount(layout, "ind.firstLine")
        heights, start = [], 0
        for end in _breaks(text, widths, max(width, face.em), indent):
            objects = max((height for at, height in tall if start <= at < end), default=0)
            heights.append(_spaced(face.natural(text[start:end]), objects, layout))
            start = end
        return heights

    def face(self, run: Element | None, style: str) -> Face:
        look = self._cascade.run(run, style)
        if id(look) not in self._faces:
            scale = 0.6 if look.get("vertAlign", "baseline") != "baseline" else 1
            em = amount(look, "sz", 20) / 2 * TWIPS_PER_POINT * scale
            self._faces[id(look)] = _face(look.get("rFonts.ascii", ""), em)
        return self._faces[id(look)]

    def _content(
        self, paragraph: Element, style: str, face: Face
    ) -> tuple[str, list[float], list[tuple[int, float]]]:
        """The text, the width of each character, and the positions and heights of pictures and formulas."""
        text, tall = "", []
        widths: list[float] = []
        plain = self.face(None, style)
        for node in paragraph.iter(_TEXT, *TALL_CONTENT):
            if (tag := node.tag) == _TEXT:
                text += (piece := node.text or "")
                own = plain if node.getprevious() is None else self.face(node.getparent(), style)
                widths += map(own.__getitem__, piece)
            elif tag == _BREAK:
                text += "\n"
                widths.append(0)
            else:
                width, height = _object_size(node)
                tall.append((len(text), height))
                text += _OBJECT
                widths.append(width)
        if _has_chinese(text):
            for at in script_changes(text):
                widths[at] += SCRIPT_GAP * face.em
        return text, widths, tall


def _has_chinese(text: str) -> bool:
    return not text.isascii() and is_chinese(max(text.replace(_OBJECT, " ")))


def _object_size(node: Element) -> tuple[float, float]:
    if node.tag.startswith(M):
        size = size_of(node)
        return size.width * _FORMULA_EM, size.height * _FORMULA_EM
    extent = node.find("{*}extent")
    return int(extent.get("cx")) / _EMU_PER_TWIP, int(extent.get("cy")) / _EMU_PER_TWIP


def _spaced(natural: float, objects: float, layout: Format) -> float:
    line, rule = amount(layout, "spacing.line", 240), layout.get("spacing.lineRule", "auto")
    if rule == "auto":
        return max(natural, objects) + natural * (line / 240 - 1)
    return line if rule == "exact" else max(line, natural, objects)


def _breaks(text: str, widths: list[float], room: float, first_indent: float) -> list[int]:
    """The end of each line."""
    if "\n" not in text and sum(widths) <= room - first_indent:
        return [len(text)]
    edges = list(accumulate(widths, initial=0))
    ends: list[int] = []
    start = 0
    while True:
        end = max(bisect_right(edges, edges[start] + room - (0 if ends else first_indent)) - 1, start + 1)
        if (forced := text.find("\n", start, end + 1)) >= 0:
            end = forced + 1
        elif end < len(text) and text[end] in _HANGING:
            end += 1
        elif end < len(text):
            end = next((at for at in range(end, start, -1) if _may_break(text[at - 1], text[at])), end)
        ends.append(min(end, len(text)))
        if end >= len(text):
            return ends
        start = end


def _may_break(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or after in _HANGING or before in _NEVER_LAST:
        return False
    return before in " -–" or is_chinese(before) or is_chinese(after)
