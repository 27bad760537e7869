"""The size of a Word equation, in ems."""

from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from reportgen.word.markup import SCHEMAS, Element
from reportgen.word.measure import character_width

M = f"{{{SCHEMAS}/officeDocument/2006/math}}"
_SCRIPT = 0.6
_AXIS = 0.3  # the height of a fraction's bar above the baseline


class Size(NamedTuple):
    width: float
    above: float  # the baseline
    below: float

    @property
    def height(self) -> float:
        return self.above + self.below


_LETTER = Size(0, 0.88, 0.22)


def size_of(element: Element | None) -> Size:
    """Of a formula, or of one argument of a structure."""
    width, above, below = _LETTER
    for child in () if element is None else element:
        if not (tag := child.tag[len(M) :]).endswith("Pr") and len(child):
            size = _text_size(child[-1].text or "") if tag == "r" else _structure(tag, child)
            width, above, below = width + size.width, max(above, size.above), max(below, size.below)
    return Size(width, above, below)


@cache
def _text_size(text: str) -> Size:
    """Bold letters have code points of their own, and are wider. Brackets are taller than letters."""
    letters = (
        character_width(normalize("NFKC", each)[0]) * (1.25 if each > "\uffff" else 1) for each in text
    )
    spaces = sum(0.2 * (each in "=+−≤≥<>≈←→×") + 0.4 * (each == "⊤") for each in text)
    extra = 0.05 * any(each in "()[]" for each in text)
    return Size(sum(letters) + spaces + 0.08, _LETTER.above + extra, _LETTER.below + extra)


def _structure(tag: str, element: Element) -> Size:
    if tag in ("m", "eqArr", "oMathPara"):
        lines = [size_of(line) for line in element if not line.tag.endswith("Pr")] or [_LETTER]
        height = sum(line.height for line in lines) + 0.05 * (len(lines) - 1)
        return Size(max(line.width for line in lines), height / 2 + _AXIS, height / 2 - _AXIS)
    parts = {part.tag[len(M) :]: size_of(part) for part in element if len(part) and part.tag[-2:] != "Pr"}
    if tag == "f":
        top, bottom = parts.get("num", _LETTER), parts.get("den", _LETTER)
        return Size(
            max(top.width, bottom.width) + 0.2, top.height + _AXIS + 0.11, bottom.height - _AXIS + 0.05
        )
    low, high = parts.get("sub") or parts.get("lim"), parts.get("sup")
    scripts = _SCRIPT * max(low.width if low else 0, high.width if high else 0)
    width, above, below = parts.get("e", _LETTER) if low or high else size_of(element)
    if tag in ("nary", "limLow"):
        over, under = (_SCRIPT * limit.height if limit else 0 for limit in (high, low))
        sign = Size(1.1, 1.0, 0.37) if tag == "nary" else _LETTER
        return Size(
            width + max(sign.width, scripts), max(above, sign.above + over), max(below, sign.below + under)
        )
    extra = {"d": Size(0.9, 0.08, 0.08), "rad": Size(0.8, 0.12, 0), "acc": Size(0, 0.05, 0)}.get(
        tag, Size(0, 0, 0)
    )
    return Size(
        width + scripts + extra.width,
        above + extra.above + 0.14 * bool(high),
        below + extra.below + 0.12 * bool(low),
    )
