"""Highlighted code, a paragraph to a line."""

from itertools import groupby

from reportgen.document import Block, Code, Heading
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
_LINES_KEPT_TOGETHER = 3  # at each end
_CLOSING_LINES = 12  # together, so that a report which ends in code does not end on a few lines of it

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


def closing_lines(blocks: list[Block]) -> list[int]:
    """For each block, how many of its last lines stay with those of the listings that end the blocks."""
    kept, wanted = [0] * len(blocks), _CLOSING_LINES
    for index, block in reversed(list(enumerate(blocks))):
        if wanted <= 0 or not isinstance(block, Code | Heading):
            break
        kept[index] = wanted
        wanted -= block.text.strip("\n").count("\n") + 1 if isinstance(block, Code) else 0
    return kept


def listing(code: Code, styles: Styles, look: Look, left: int, width: int, closing: int, leads: bool) -> str:
    """Its last `closing` lines stay on one page, and with what follows if it `leads` to that."""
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
    layout = indent(left + _FRAME, right=_FRAME)
    if base:
        layout |= paragraph_mark(size)
    last, closing = len(lines) - 1, max(closing, _LINES_KEPT_TOGETHER)
    return "".join(
        styles.paragraph(
            "Report Code Output" if code.is_output else "Report Code",
            line,
            layout | KEEP_NEXT
            if (index < last or leads) and (index + 1 < _LINES_KEPT_TOGETHER or last - index < closing)
            else layout,
        )
        for index, line in enumerate(lines)
    )


def _fitting_size(text: str, size: float, width: int) -> float:
    """Smaller type reads better than wrapped lines, down to a point."""
    longest = max(max(map(len, text.split("\n"))), 1)
    fitting = int(2 * width / TWIPS_PER_POINT / _CHARACTER_WIDTH / longest) / 2
    return min(size, max(fitting, _SMALLEST_SIZE))
