"""TeX as native, editable Word equations. `origin` is the "file:line" that a mistake is reported at."""

from functools import lru_cache

from reportgen.errors import UserError
from reportgen.word.equations.fitting import fitted, width
from reportgen.word.equations.nodes import Row
from reportgen.word.equations.omml import OmmlWriter
from reportgen.word.equations.parser import parse
from reportgen.word.markup import font_size, printable

_SMALLEST_SCALE = 0.6
_LIBREOFFICE_SIZE = 12  # points, for every formula, whatever the text around it


def inline_math(tex: str, origin: str = "", size: float | None = None) -> str:
    """`size` is in points, if it is not that of the paragraph's style."""
    return _written(_parsed(tex, origin, display=False), size)


def display_math(tex: str, origin: str, size: float, room: float) -> str:
    """Broken into lines, and failing that set smaller, to fit `room` ems of `size` points."""
    row = fitted(_parsed(tex, origin, display=True), room * min(size / _LIBREOFFICE_SIZE, 1))
    scale = max(room / max(width(row), room, 1), _SMALLEST_SCALE)
    return f"<m:oMathPara>{_written(row, size * scale if scale < 1 else None)}</m:oMathPara>"


def check_tex(tex: str, displayed: bool) -> None:
    """Raises UserError if it cannot be set."""
    _parsed(tex, "", displayed)


def math_width(tex: str, origin: str = "") -> float:
    """In ems, when set in a line of text."""
    return width(_parsed(tex, origin, display=False)) + 0.5


_parse_once = lru_cache(maxsize=256)(parse)


def _parsed(tex: str, origin: str, display: bool) -> Row:
    try:
        return _parse_once(printable(tex), display)
    except UserError as error:
        raise (error.at(origin) if origin else error) from None


def _written(row: Row, size: float | None) -> str:
    writer = OmmlWriter("".join(font_size(size).values()) if size else "")
    return f"<m:oMath>{writer.row(row)}</m:oMath>"
