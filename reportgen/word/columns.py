"""Column widths, and where the digits of a column fall."""

import re
from math import ceil

from msgspec import Struct

from reportgen.document import Cell, Footnote, LineBreak, Math, Reference, Text
from reportgen.word.equations import math_width
from reportgen.word.markup import TWIPS_PER_POINT
from reportgen.word.measure import SCRIPT_GAP, script_changes, text_width, words

_NUMBER = re.compile(r"[<>≤≥≈]?\s?[-−+±]?\d[\d,]*(?=[^\w\s]|[eE][-−+]?\d|$)")
_EXPONENT = re.compile(r"×\s?10|\d[eE][-−+]?\d")
_MOST_STAGGER = 1.75  # ems by which aligned points may widen a column: between three and four digits
_SLACK = 0.15  # ems, for the error of our measurements
_BOLD = 1.1
_STAND_IN_EXCESS = 0.3
_PADDINGS = (110, 60)  # twips on each side of a cell: usual, and when space is short
_SMALLEST_SIZE = 7.5
_LONGEST_WORD = 9  # ems; a longer name is broken before the type is made smaller
_SHORT_LABEL = 4  # ems: kept on one line, though Chinese could break anywhere
_ROOMY = 3.0  # ems by which a column may be widened to fill the line


class Column(Struct):
    """Measured in ems."""

    natural: float  # with no line wrapped
    body: float  # with only the heading wrapped
    whole_words: float  # with every line wrapped, but no word or number broken
    numbers: float  # the block of aligned numbers
    longest_fraction: float
    fractions: list[float | None]  # by row: the width from the decimal point on, if it is a number


class Layout(Struct):
    widths: list[int]  # twips
    size: float
    padding: int


def measure(heading: Cell, cells: list[Cell], decimal: bool, font: str) -> Column:
    fractions: list[float | None] = []
    whole = widest = line = word = 0.0
    notations = set()
    for cell in cells:
        cell_line, cell_word = _extent(cell, font)
        number = _NUMBER.match(cell[0].text) if decimal and cell and isinstance(cell[0], Text) else None
        if number and cell_line < 2 * _LONGEST_WORD:
            before = text_width(number[0], font)
            whole, widest = max(whole, before), max(widest, cell_line)
            notations.add(
                bool(_EXPONENT.search("".join(piece.text for piece in cell if isinstance(piece, Text))))
            )
            fractions.append(cell_line - before)
        else:
            line, word = max(line, cell_line), max(word, cell_word, cell_line * (cell_line <= _SHORT_LABEL))
            fractions.append(None)
    longest_fraction = max(filter(None, fractions), default=0)
    if len(notations) > 1 or whole + longest_fraction - widest > _MOST_STAGGER:
        # Such points say nothing about size, or leave a ragged column: the right edges line up instead.
        fractions = [None if fraction is None else 0.0 for fraction in fractions]
        whole, longest_fraction = widest, 0
    numbers = whole + longest_fraction
    heading_line, heading_word = (width * _BOLD for width in _extent(heading, font))
    return Column(
        natural=max(numbers, line, heading_line, 1) + _SLACK,
        body=max(numbers, line, heading_word, 1) + _SLACK,
        whole_words=max(numbers, word, heading_word, 1) + _SLACK,
        numbers=numbers,
        longest_fraction=longest_fraction,
        fractions=fractions,
    )


def _extent(cell: Cell, font: str) -> tuple[float, float]:
    """The widths of the longest line and of the longest word."""
    lines, word = [0.0], 0.0
    for inline in cell:
        if isinstance(inline, LineBreak):
            lines.append(0)
        elif isinstance(inline, Footnote):
            lines[-1] += 0.5
        elif isinstance(inline, Math | Reference):
            width = math_width(inline.tex, inline.origin) if isinstance(inline, Math) else 4.5
            lines[-1] += width
            word = max(word, width)
        else:
            scale = (0.66 if inline.superscript else 1) * (1.25 if inline.code else 1)
            scale *= _BOLD if inline.bold and not _NUMBER.match(inline.text) else 1
            gaps = SCRIPT_GAP * len(script_changes(inline.text))
            lines[-1] += text_width(inline.text, font) * scale + gaps
            word = max([word, *(text_width(piece, font) * scale for piece in words(inline.text))])
    return max(lines), word


def lay_out(columns: list[Column], width: int, size: float) -> Layout:
    """Gives up, in this order: one-line headings, one-line text, padding, type size, whole words."""
    least = [max(min(column.whole_words, _LONGEST_WORD), column.numbers + _SLACK) for column in columns]

    def room(size: float, padding: int) -> float:
        return max(width - 2 * padding * len(columns), len(columns)) / (size * TWIPS_PER_POINT)

    padding = _PADDINGS[sum(column.body for column in columns) > room(size, _PADDINGS[0])]
    while sum(least) > room(size, padding) and size > _SMALLEST_SIZE:
        size -= 0.5
    # A wrapped number reads as two numbers, so those alone are worth still smaller type.
    digits = [max(column.numbers + _SLACK, 2) for column in columns]
    while sum(digits) > room(size, padding) and size > 5:
        size, padding = size - 0.5, 30
    whole_words = [column.whole_words for column in columns]
    # A machine that lacks the font may set a wider one.
    wider_font = [word + min(word, _LONGEST_WORD) * _STAND_IN_EXCESS for word in whole_words]
    stages = [
        [0.0] * len(columns),
        list(map(min, digits, least)),
        least,
        whole_words,
        wider_font,
        [max(word, min(column.body, 14)) for word, column in zip(wider_font, columns, strict=True)],
        [max(word, min(column.natural, 14)) for word, column in zip(wider_font, columns, strict=True)],
        [max(word, column.natural) for word, column in zip(wider_font, columns, strict=True)],
        [column.natural + _ROOMY for column in columns],
    ]
    ems = _fill(stages, room(size, padding))
    widths = [ceil(em * size * TWIPS_PER_POINT) + 2 * padding for em in ems]
    if sum(widths) > 0.6 * width:  # tables of many different widths look untidy
        total = sum(widths)
        widths = [each * width // total for each in widths]
    return Layout(widths, size, padding)


def _fill(stages: list[list[float]], room: float) -> list[float]:
    """The last stage that fits, and as much of the next as there is room for."""
    reached = stages[0]
    for stage in stages[1:]:
        if sum(stage) > room:
            share = (room - sum(reached)) / (sum(stage) - sum(reached))
            return [low + (high - low) * share for low, high in zip(reached, stage, strict=True)]
        reached = stage
    return reached
