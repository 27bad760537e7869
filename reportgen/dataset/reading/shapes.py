"""Telling rows of data from other rows, by whether their cells look like the rest of their columns."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from reportgen.dataset.reading.spelling import GAPS_AMONG_NUMBERS, is_date, is_gap, parse_quantity, tidy

SAMPLE_COLUMNS = 16
NUMBER, DATE = "\0", "\1"  # shapes that no tidied word can have
PLAIN_NUMBER = re.compile(r"-?\d+(\.\d*)?")
RULE = re.compile(r"[-=_:+|`~ ]*")
NOTE = re.compile(r"#|\*|[附备]?注|说明|(数据|资料)?来源|(notes?|sources?)\b|.*[^\d][:：]", re.I)


class Row(NamedTuple):
    line: int  # where it starts, from 1
    cells: list[str]


@lru_cache(maxsize=4096)
def shape(cell: str) -> str:
    """Empty for a gap."""
    if PLAIN_NUMBER.fullmatch(cell):
        return NUMBER
    text = tidy(cell)
    if is_gap(text) or GAPS_AMONG_NUMBERS.fullmatch(text) or RULE.fullmatch(text):
        return ""
    if quantity := parse_quantity(text):
        return NUMBER + quantity.unit
    return DATE if is_date(text) else text


def filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def spread(width: int) -> list[int]:
    """The columns to look at: a few, evenly spaced, with the first and the last."""
    return sorted({*range(0, width, -(-width // SAMPLE_COLUMNS)), width - 1})


class Shapes:
    """What the cells of each column usually look like."""

    def __init__(self, rows: list[Row]) -> None:
        weights: Counter[int] = Counter()
        for row in rows:
            numbers = sum(shape(row.cells[i]).startswith(NUMBER) for i in spread(len(row.cells)))
            weights[len(row.cells)] += (len(row.cells) > 1) * (1 + 10 * numbers)
        self.width = weights.most_common(1)[0][0]
        full = [row.cells for row in rows if len(row.cells) == self.width]
        self.used = sum(any(map(str.strip, column)) for column in zip(*full, strict=True))
        self.usual: dict[int, str] = {}
        self.words: dict[int, set[str]] = {}
        for column in spread(self.width):
            counts = Counter(filter(None, (shape(cells[column]) for cells in full)))
            patterns = Counter({found: n for found, n in counts.items() if found[0] in (NUMBER, DATE)})
            if patterns and 2 * patterns.total() >= counts.total():
                self.usual[column] = patterns.most_common(1)[0][0]
            else:
                self.words[column] = {word for word, n in counts.items() if n > 2}

    def votes(self, row: Row) -> tuple[int, int]:
        """How many cells fit their column, and how many plainly do not."""
        found = {i: shape(row.cells[i]) for i in (*self.usual, *self.words) if i < len(row.cells)}
        fits = [found[i] == usual for i, usual in self.usual.items() if found.get(i)]
        known_words = sum(found.get(i) in words for i, words in self.words.items())
        return sum(fits) + known_words, len(fits) - sum(fits)

    def misfits(self, row: Row) -> list[int]:
        """The columns of numbers or dates in which the row has something else."""
        return [
            i
            for i, usual in self.usual.items()
            if i < len(row.cells) and shape(row.cells[i]) not in ("", usual)
        ]

    def is_data(self, row: Row) -> bool:
        fitting, unfitting = self.votes(row)
        return fitting >= max(unfitting, 1) and len(filled(row.cells)) > 1 and not is_comment(row)

    def is_note(self, row: Row) -> bool:
        cells = filled(row.cells)
        fitting, unfitting = self.votes(row)
        if len(cells) < 2 or fitting == 0 or (unfitting and 2 * len(cells) <= self.used > 2):
            return fitting == 0 or not shape(cells[0]).startswith(NUMBER)
        is_partial = len(row.cells) < self.width or 2 * len(cells) <= self.used + 1
        return is_partial and len(cells) < self.used and bool(NOTE.match(cells[0]))


def is_comment(row: Row) -> bool:
    return row.cells[0].startswith(("# ", "@attribute", "@ATTRIBUTE")) or row.cells[0] == "#"
