"""Reading at once all the numbers that are spelt as most of their column is. It only saves time."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from reportgen.dataset.reading.spelling import parse_quantity

AROUND_DIGITS = re.compile(r"-?([^0-9]*)[0-9][0-9.,]*(.*)")


class Bulk(NamedTuple):
    where: np.ndarray  # which of the cells were read
    values: np.ndarray
    unit: str
    marks: set[str]  # the decisions that reading them took


def read_bulk(cells: list, sample: list[str], decimal: str) -> Bulk | None:
    """Each value is the one that `parse_quantity` gives. None where the sample shows no usual spelling."""
    forms = Counter(match.groups() for text in sample if (match := AROUND_DIGITS.fullmatch(text)))
    if not forms:
        return None
    before, after = forms.most_common(1)[0][0]
    positive, negative = (parse_quantity(f"{sign}{before}7{after}") for sign in ("", "-"))
    if not positive or not negative or (positive.value(decimal), negative.value(decimal)) != (7, -7):
        return None
    group = "," if decimal == "." else "."
    digits = (
        rf"(?:[0-9]{{1,20}}|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}}){{1,6}})(?:[{decimal}][0-9]{{1,20}})?"
    )
    fits = re.compile(f"-?{re.escape(before)}{digits}{re.escape(after)}").fullmatch
    texts = [cell if type(cell) is str and fits(cell) else "" for cell in cells]
    where = np.fromiter(map(bool, texts), bool, len(texts))
    if not where.any():
        return None
    text = ("\n".join(filter(None, texts)) + "\n").replace(after + "\n", "\n").replace(before, "")
    marks = {"thousands"} if group in text else set()
    if decimal == "," and "," in text:
        marks.add("decimal_comma")
    values = np.array(text.replace(group, "").replace(",", ".").split(), float)
    return Bulk(where, values, positive.unit, marks)
