"""Turning a column of cells into numbers or into categories."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.bulk import read_bulk
from reportgen.dataset.cleaning.units import common_unit
from reportgen.dataset.reading.grid import Heading
from reportgen.dataset.reading.spelling import (
    GAPS,
    GAPS_AMONG_NUMBERS,
    Quantity,
    decimal_mark,
    narrow,
    parse_quantity,
    text_of,
)
from reportgen.dataset.record import Decision
from reportgen.settings.data import DataSettings

BOOLEANS = ("true", "false")
SAMPLE_CELLS = 100


@dataclass
class Column:
    heading: Heading
    values: np.ndarray  # float64 with NaN for gaps; or, with `levels`, indices into them and -1 for gaps
    levels: list[str] | None = None
    unit: str = ""
    decisions: list[Decision] = field(default_factory=list)
    factors: dict[str, float] = field(default_factory=dict)  # the worth of each unit that its cells have
    dates: list[str] = field(default_factory=list)  # where they became days
    is_duration: bool = False

    @property
    def name(self) -> str:
        return self.heading.name

    @property
    def gaps(self) -> np.ndarray:
        return np.isnan(self.values) if self.levels is None else self.values < 0

    def note(self, kind: str, count: int = 0, detail: str = "") -> None:
        self.decisions.append(Decision(kind, [self.name], count, detail))

    def as_categories(self) -> "Column":
        if self.levels is not None:
            return self
        codes, numbers = pd.factorize(self.values + 0.0, sort=True)  # adding zero makes -0 into 0
        return Column(self.heading, codes, [text_of(n) for n in numbers], self.unit, self.decisions)


class CellReader:
    def __init__(self, data: DataSettings, decimal: str) -> None:
        self.decimal, self.given_decimal = decimal, data.decimal
        self.real = {narrow(text).strip().lower() for text in data.not_missing}
        self.gaps = (GAPS | {narrow(text).strip().lower() for text in data.missing}) - self.real | {""}

    def column(self, heading: Heading, cells: np.ndarray, as_text: bool = False) -> Column:
        if cells.dtype == float:
            return Column(heading, cells)
        # Each distinct cell is read once, however many rows hold it.
        codes, distinct = pd.factorize(cells)
        counts = np.bincount(codes + 1, minlength=len(distinct) + 1)[1:]
        if not as_text and self.may_be_numeric(cells):
            column = self.numbers(heading, codes, distinct.tolist(), counts)
            if column is not None:
                return column
        return self.categories(
            heading, codes, [text_of(cell) for cell in distinct], None if as_text else counts
        )

    def labels(self, column: Column, cells: np.ndarray) -> Column:
        """Read again as words, where taking them for numbers lost a unit or a word that recurs."""
        if not any(d.kind == "unit" or (d.kind == "strays" and d.count > 2) for d in column.decisions):
            return column
        words = self.column(column.heading, cells, as_text=True)
        return words if len(words.levels or []) <= len(cells) / 10 + 2 else column

    def is_gap(self, text: str) -> bool:
        return narrow(text).lower() in self.gaps

    def is_gap_among_numbers(self, text: str) -> bool:
        return self.is_gap(text) or (
            bool(GAPS_AMONG_NUMBERS.fullmatch(text)) and text.lower() not in self.real
        )

    def may_be_numeric(self, cells: np.ndarray) -> bool:
        """A glance that spares a long column of words the parsing of each."""
        texts = [text_of(cell) for cell in cells[:: max(1, len(cells) // SAMPLE_CELLS)]]
        words = sum(not self.is_gap_among_numbers(text) and parse_quantity(text) is None for text in texts)
        return words <= 0.8 * len(texts)

    def categories(
        self, heading: Heading, codes: np.ndarray, texts: list[str], counts: np.ndarray | None
    ) -> Column:
        """With `counts`, the spellings of one word become its commonest."""
        signs = {"-"} if "+" in texts else set()
        words = [
            None
            if self.is_gap(text) and text not in signs
            else text.title()
            if text.lower() in BOOLEANS
            else text
            for text in texts
        ]
        usual = words if counts is None else usual_spellings(words, counts)
        merged, levels = pd.factorize(np.array(usual, object))
        column = Column(heading, np.append(merged, -1)[codes], levels.tolist())
        if usual != words:
            column.note("spellings")
        return column

    def numbers(
        self, heading: Heading, codes: np.ndarray, distinct: list, counts: np.ndarray
    ) -> Column | None:
        """None where too many cells are not numbers."""
        step = max(1, len(distinct) // SAMPLE_CELLS)
        sample = [text_of(cell) for cell in distinct[::step] if type(cell) is str]
        decimal = self.given_decimal or decimal_mark(map(parse_quantity, sample), self.decimal)
        values = np.full(len(distinct) + 1, np.nan)  # the last is for the code -1
        unread = np.ones(len(distinct), bool)
        marks: defaultdict[str, set[str]] = defaultdict(set)
        strays: dict[int, str] = {}
        by_unit: defaultdict[str, list[int]] = defaultdict(list)
        if bulk := read_bulk(distinct, sample, decimal):
            values[:-1][bulk.where], unread = bulk.values, ~bulk.where
            by_unit[bulk.unit], marks[bulk.unit] = np.flatnonzero(bulk.where).tolist(), bulk.marks
        for index in np.flatnonzero(unread).tolist():
            cell = distinct[index]
            if type(cell) in (float, int):
                values[index] = cell if abs(cell) < 1e308 else np.inf
                by_unit[""].append(index)
            elif self.is_gap(text := text_of(cell)):
                continue
            elif quantity := parse_quantity(text):
                values[index] = quantity.value(decimal)
                by_unit[quantity.unit].append(index)
                marks[quantity.unit].update(marks_in(quantity, decimal))
            elif not self.is_gap_among_numbers(text):
                strays[index] = text
        if not by_unit:
            return None
        units = Counter({name: int(counts[where].sum()) for name, where in by_unit.items()})
        unit, factors = common_unit(units, {name: values[where].tolist() for name, where in by_unit.items()})
        for name, where in by_unit.items():
            values[where] *= factors.get(name, np.nan)
            if name not in factors:
                strays.update((index, text_of(distinct[index])) for index in where)
        stray_cells = int(counts[list(strays)].sum())
        number_cells = sum(units[name] for name in factors)
        if not are_strays(stray_cells, len(strays), number_cells, int(np.isfinite(values).sum())):
            return None
        column = Column(heading, values[codes], unit=unit, factors=factors)
        column.decisions += map(Decision, sorted({mark for name in factors for mark in marks[name]}))
        if unit:
            column.note("unit", detail=unit)
        if scaled := [name for name, factor in factors.items() if factor != 1]:
            column.note("multiplier", detail=scaled[0])
        if strays:
            column.note("strays", stray_cells, next(iter(strays.values()))[:30])
        return column


def spelling_key(word: str) -> str:
    """East, EAST and "East." are one word. In a short code such as Aa the case may matter."""
    return narrow(word).casefold().rstrip(".。") if len(word) > 2 else word


def usual_spellings(words: list[str | None], counts: np.ndarray) -> list[str | None]:
    keys = [word and spelling_key(word) for word in words]
    commonest = {keys[i]: words[i] for i in np.argsort(-counts, kind="stable")[::-1].tolist()}
    return [commonest[key] for key in keys]


def are_strays(stray_cells: int, stray_words: int, number_cells: int, distinct_numbers: int) -> bool:
    """A few slips always are. Many are only among measurements: 2, 3, 4 and "more" are categories."""
    if stray_cells >= number_cells or (stray_cells and distinct_numbers < 2):
        return False
    share = stray_cells / (stray_cells + number_cells)
    if distinct_numbers > 10:
        return share <= 0.2 or stray_words <= 3
    return stray_cells <= 1 or share <= (0.2 if stray_cells == stray_words else 0.05)


def marks_in(quantity: Quantity, decimal: str) -> list[str]:
    """The decisions that reading these digits took."""
    if quantity.with_comma is None and quantity.digits.replace(".", "").isdigit():
        return []
    mark = "." if quantity.with_comma is None else "," if quantity.with_point is None else decimal
    is_grouped = not quantity.digits.replace(mark, "").isdigit()
    return ["thousands"] * is_grouped + ["decimal_comma"] * (mark == "," and "," in quantity.digits)
