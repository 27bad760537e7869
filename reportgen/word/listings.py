"""Highlighted code, a paragraph to a line."""

from itertools import groupby

from reportgen.document import Code
from reportgen.word.highlighting import pieces
from reportgen.word.look import Look
from reportgen.word.markup import (
    KEEP_NEXT,
    TWIPS_PER_POINT,
    font_size,
    indent,
    paragraph_mark,
    run,
    setting,
)
from reportgen.word.styles import Styles

_FRAME = 100  # twips by which the border stands outside the text
_CHARACTER_WIDTH = 0.602  # ems; Consolas is narrower, but its stand-ins are not
_SMALLEST_SIZE = 7.5
_FIRST_LINES_KEPT = 3
_LAST_LINES_KEPT = 12  # together, so that a report which ends in a listing does not end on a few lines of it
# Output stands apart from the code above it: no frame or shading, but a rule at its side.
_OUTPUT = setting("shd", "clear", color="auto", fill="auto") | {
    "pBdr": '<w:pBdr><w:top w:val="nil"/><w:left w:val="single" w:sz="12" w:space="4" w:color="BFBFBF"/>'
    '<w:bottom w:val="nil"/><w:right w:val="nil"/></w:pBdr>'
}

_COLOURS = {
    "comment": setting("color", "5F6B76"),
    "string": setting("color", "1A6B2F"),
    "number": setting("color", "A34A00"),
    "keyword": setting("color", "0033B3") | setting("b"),
    "builtin": setting("color", "00627A"),
    "definition": setting("color", "6F2DA8"),
}
_GREYS = {
    "comment": setting("color", "595959"),
    "string": setting("color", "595959"),
    "keyword": setting("b"),
}


def listing(code: Code, styles: Styles, look: Look, left: int, width: int, is_last: bool = True) -> str:
    """`is_last` says that no block follows it."""
    text = code.text.replace("\r\n", "\n").expandtabs(4).strip("\n")
    size = _fitting_size(text, look.code_size, width - 2 * _FRAME)
    base = font_size(size) if size != look.code_size else {}
    palette = _GREYS if look.greyscale else _COLOURS
    lines = [""]
    for kind, tokens in groupby(pieces(text, code.language), key=lambda token: token[0]):
        properties = base | palette.get(kind, {})
        first, *others = "".join(piece for _, piece in tokens).split("\n")
        lines[-1] += run(first, properties)
        lines += [run(piece, properties) for piece in others]
    layout = indent(left + _FRAME, right=_FRAME) | (_OUTPUT if code.is_output else {})
    if base:
        layout |= paragraph_mark(size)
    last, closing = len(lines) - 1, _LAST_LINES_KEPT if is_last else _FIRST_LINES_KEPT
    return "".join(
        styles.paragraph(
            "Report Code",
            line,
            layout | KEEP_NEXT
            if index < last and (index + 1 < _FIRST_LINES_KEPT or last - index < closing)
            else layout,
        )
        for index, line in enumerate(lines)
    )


def _fitting_size(text: str, size: float, width: int) -> float:
    """Smaller type reads better than wrapped lines, down to a point."""
    longest = max(max(map(len, text.split("\n"))), 1)
    fitting = int(2 * width / TWIPS_PER_POINT / _CHARACTER_WIDTH / longest) / 2
    return min(size, max(fitting, _SMALLEST_SIZE))
