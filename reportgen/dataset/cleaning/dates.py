"""Dates as numbers: for a model, where the user keeps them, and for putting rows in order."""

import re
import warnings

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.spelling import is_date, narrow

ISO = re.compile(r"\d{4}-\d\d-\d\d[ T].*")
CLOCK = re.compile(r" ?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])m)?", re.I)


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
    """In days. Where day and month could be swapped, the reading that leaves the rows in order."""
    levels = column.levels or []
    if levels and ISO.fullmatch(levels[0]) and (readings := readings_in_days(levels)):
        return np.append(readings[0], np.nan)[column.values]
    if not levels or CLOCK.fullmatch(levels[0]):
        return None
    # pandas reads many spellings one cell at a time, so each day and each time of day is read just once.
    cuts = [max(0, level.find(":") - 2) if ":" in level else len(level) for level in levels]
    day_codes, days = pd.factorize(
        np.array([text[:cut].rstrip(" T") for text, cut in zip(levels, cuts, strict=True)], object)
    )
    time_codes, times = pd.factorize(
        np.array([text[cut:] for text, cut in zip(levels, cuts, strict=True)], object)
    )
    shares = np.array(list(map(share_of_day, times)))[time_codes]
    is_day = np.array(list(map(is_date, days)))
    readings = []
    for reading in readings_in_days(days[is_day].tolist()):
        numbers = np.full(len(days), np.nan)
        numbers[is_day] = reading
        readings.append(np.append(numbers[day_codes] + shares, np.nan)[column.values])
    if len(readings) > 1:
        readings = [values for values in readings if is_sorted(np.floor(values[~np.isnan(values)]))]
    return readings[0] if readings else None


def share_of_day(time: str) -> float:
    if not (clock := CLOCK.match(time)):
        return 0.0
    hours = int(clock[1]) % 12 + 12 * (clock[4] in "pP") if clock[4] else int(clock[1])
    return (hours + int(clock[2]) / 60 + float(clock[3] or 0) / 3600) / 24


def is_sorted(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool((steps >= 0).all() or (steps <= 0).all())
