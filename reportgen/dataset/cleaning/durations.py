"""Lengths of time, such as 1:02:30, as numbers."""

import re

import numpy as np

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.headings import words_of
from reportgen.dataset.reading.spelling import narrow

DURATION = re.compile(
    r"(?:(-?\d{1,9}) days?,? \+?|(-))?(?:(\d{1,12}):(?=\d+:))?(\d{1,12}):([0-5]\d(?:\.\d+)?)"
)
LENGTH_NAME = re.compile(
    r".*(duration|elapsed|length|spent|taken|pace|\blap|run ?time|[用耗历]时|时长|成绩|配速).*"
)
CLOCK_NAME = re.compile(
    r".*(\b(start|end|begin|clock|hour|at|of day)\b|depart|arriv|stamp|时刻|[始束发达]时间).*"
)
MORNING = 9  # times of day reach this hour; the lengths in a table seldom do


def as_duration(column: Column, beside_dates: bool) -> Column:
    """In seconds; or, where each has two parts, in the unit of the second. Times of day are unchanged."""
    levels = column.levels or []
    sample = [DURATION.fullmatch(narrow(level)) for level in levels[:: max(1, len(levels) // 200)]]
    if not sample or sum(map(bool, sample)) < 0.8 * len(sample):
        return column
    found = list(filter(None, sample))
    name, longest = words_of(column.name), max(int(match[3] or match[4]) for match in found)
    is_length = column.heading.is_duration or longest > 24 or any(match[1] or match[2] for match in found)
    is_clock = CLOCK_NAME.fullmatch(name) or beside_dates or longest >= MORNING
    if is_clock and not is_length and not LENGTH_NAME.fullmatch(name):
        return column
    lengths = np.array([*map(length_of, levels), np.nan])
    has_hours = any(level.count(":") > 1 for level in levels)
    numbers = Column(column.heading, lengths[column.values], unit="s" * has_hours, is_duration=True)
    numbers.note("seconds" if has_hours else "sixtieths")
    if strays := int((numbers.gaps & ~column.gaps).sum()):
        numbers.note("strays", strays, levels[int(np.argmax(np.isnan(lengths)))][:30])
    return numbers


def length_of(text: str) -> float:
    if not (match := DURATION.fullmatch(narrow(text))):
        return np.nan
    days, minus, hours, minutes, seconds = match.groups("")
    length = ((int(days or 0) * 24 + int(hours or 0)) * 60 + int(minutes)) * 60 + float(seconds)
    return -length if minus else length
