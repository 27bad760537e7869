"""Numbers that stand for a missing value."""

import re

import numpy as np

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.spelling import parse_quantity, text_of
from reportgen.settings.data import DataSettings

NINES = re.compile(r"-9{2,}(\.9+)?|9{3,}(\.9+)?")
SENSOR_CODES = (-200.0, -32768.0, 32766.0, 32767.0)


def blank_codes(columns: list[Column], data: DataSettings) -> None:
    """Makes gaps of infinities, of the codes that the user names, and of those that are plain to see."""
    given, real = (
        {quantity.value(".") for text in texts if (quantity := parse_quantity(text.strip()))}
        for texts in (data.missing, data.not_missing)
    )
    columns = [column for column in columns if column.levels is None and len(column.values)]
    for column in columns:
        for code in sorted(given):
            blank(column, column.values == code, "missing_code", text_of(code))
        blank(column, np.isinf(column.values), "infinite")
    while columns:  # one code may hide another, as -9999 does -999
        ends = ((column, end) for column in columns for end in extremes(column.values))
        columns = blank_plain_codes([(c, end) for c, end in ends if end not in real and looks_like_code(end)])


def blank_plain_codes(suspects: list[tuple[Column, float]]) -> list[Column]:
    """Returns the columns that changed."""
    plain = [stands_apart(column.values, code) for column, code in suspects]
    # A negative code that is plain in one column means the same in the others.
    proven = {code for (_, code), is_plain in zip(suspects, plain, strict=True) if is_plain and code < 0}
    codes = [pair for pair, is_plain in zip(suspects, plain, strict=True) if is_plain or pair[1] in proven]
    for column, code in codes:
        blank(column, column.values == code, "missing_code", text_of(code))
    return [column for column, _ in codes]


def extremes(values: np.ndarray) -> tuple[float, float]:
    return float(np.fmin.reduce(values)), float(np.fmax.reduce(values))


def looks_like_code(value: float) -> bool:
    return value in SENSOR_CODES or NINES.fullmatch(text_of(value)) is not None


def stands_apart(values: np.ndarray, code: float) -> bool:
    others = np.unique(values[(values != code) & ~np.isnan(values)])
    if len(others) < 2:
        return False
    span = others[-1] - others[0]
    if code > 0:  # a price or a count may well be 999
        return bool(code - others[-1] > 5 * span)
    gap = others[0] - code
    if gap > 1.5 * span:
        return True
    if others[0] < 0:
        return False
    # As the only negative value a row of nines is plain; -200 must also recur and be out of step.
    return code not in SENSOR_CODES or bool((values == code).sum() > 1 and gap > 3 * span / (len(others) - 1))


def blank(column: Column, where: np.ndarray, kind: str, detail: str = "") -> None:
    if count := int(np.count_nonzero(where)):
        column.values = np.where(where, np.nan, column.values)  # a copy: the array may be the caller's
        column.note(kind, count, detail)
