"""Dates as numbers: for a model, where the user keeps them, and for putting rows in order."""

import re
import warnings

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.spelling import narrow


def readings_in_days(dates: list[str]) -> list[np.ndarray]:
    """Days since the earliest date, for each order of day and month that can read them all."""
    texts = [
        date if date.isascii() else re.sub(r"(?<=\d)[年月]", "-", narrow(date)).rstrip("日份-")
        for date in dates
    ]
    readings: list[np.ndarray] = []
    for day_first in (False,) if not texts or re.match(r"\d{4}", texts[0]) else (False, True):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pandas warns when it has to guess the format
            times = pd.to_datetime(texts, dayfirst=day_first, errors="coerce", utc=True)
        if texts and not times.hasnans:
            readings.append(((times - times.min()) / pd.Timedelta(days=1)).to_numpy(float))
    return readings[:1] if readings and np.array_equal(readings[0], readings[-1]) else readings


def as_days(column: Column) -> Column:
    """Unchanged unless all its dates can be read in just one way."""
    readings = readings_in_days(column.levels or [])
    if column.levels is None or len(readings) != 1:
        return column
    values = np.append(readings[0], np.nan)[column.values]
    days = Column(column.heading, values, decisions=column.decisions, dates=column.levels)
    days.note("days")
    return days


def sortable_dates(column: Column) -> np.ndarray | None:
    """Where day and month could be swapped, the reading that leaves the rows in order."""
    readings = [np.append(days, np.nan)[column.values] for days in readings_in_days(column.levels or [])]
    if len(readings) > 1:
        readings = [days for days in readings if is_sorted(days[~column.gaps])]
    return readings[0] if readings else None


def is_sorted(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())
