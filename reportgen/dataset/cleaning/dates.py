"""A date column that the user keeps, as a number that a model can use."""

import re
import warnings

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.spelling import narrow


def as_days(column: Column) -> Column:
    """Days since the earliest date. Unchanged unless all its dates can be read in just one way."""
    if column.levels is None:
        return column
    texts = [re.sub(r"(?<=\d)[年月]", "-", narrow(level)).rstrip("日份-") for level in column.levels]
    starts_with_year = re.match(r"\d{4}", texts[0]) is not None
    readings = []
    for day_first in (False,) if starts_with_year else (False, True):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pandas warns when it has to guess the format
            dates = pd.to_datetime(texts, dayfirst=day_first, errors="coerce", utc=True)
        if not dates.hasnans:
            readings.append(((dates - dates.min()) / pd.Timedelta(days=1)).to_numpy(float))
    if not readings or not np.array_equal(readings[0], readings[-1]):
        return column
    days = Column(column.heading, np.append(readings[0], np.nan)[column.values], decisions=column.decisions)
    days.note("days")
    return days
