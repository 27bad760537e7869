"""What ties rows together: the subject that they share, or their order in time."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.cleaning.dates import sortable_dates
from reportgen.dataset.cleaning.people import is_personal
from reportgen.dataset.cleaning.selection import Cleaned
from reportgen.dataset.cleaning.survey import Survey
from reportgen.dataset.reading.headings import bare, words_of
from reportgen.errors import UserError

YEAR = re.compile(r"((fiscal|calendar) )?(year|yr)|年[份度]?|时间")
BIRTH = re.compile(r".*(birth|born|\bdob\b|出生|生日).*")
MIN_GROUPS = 5
MIN_REPEATS = 0.05  # of the rows; two namesakes in a class do not make its rows depend on each other


class Tie(NamedTuple):
    column: str = ""
    values: np.ndarray | None = None


def find_groups(survey: Survey, cleaned: Cleaned) -> Tie:
    if survey.groups is not None:
        column = cleaned.columns[survey.groups]
        codes = group_codes(column)
        if codes.max() < 1:
            raise UserError(
                f'{survey.source}: split.groups "{column.name}" is the same in every row. Name another.',
                f"{survey.source}：split.groups“{column.name}”每一行都相同，无法分组。请另选一列。",
            )
        return Tie(column.name, codes)
    identifiers = columns_suspected(survey, cleaned, "identifier")
    for column in sorted(identifiers, key=is_personal, reverse=True):
        codes = group_codes(column)
        if MIN_GROUPS <= codes.max() + 1 <= (1 - MIN_REPEATS) * len(codes):
            return Tie(column.name, codes)
    return Tie()


def columns_suspected(survey: Survey, cleaned: Cleaned, reason: str) -> list[Column]:
    """Also those that the user drops or keeps: the rows are tied all the same."""
    return [
        cleaned.columns[position]
        for position, found in survey.suspected.items()
        if found == reason and position != cleaned.target
    ]


def group_codes(column: Column) -> np.ndarray:
    """In order of appearance, so that they give nothing away. A row with a gap stands alone."""
    codes = pd.factorize(column.values)[0]
    gaps = column.gaps
    codes[gaps] = len(codes) + np.arange(gaps.sum())
    return pd.factorize(codes)[0]


def find_times(survey: Survey, cleaned: Cleaned) -> Tie:
    if survey.time is not None:
        column = cleaned.columns[survey.time]
        times = times_of(column)
        if times is None:
            raise UserError(
                f'{survey.source}: split.time "{column.name}" does not put the rows in one order. '
                "Write it as numbers, or as dates such as 2024-01-31.",
                f"{survey.source}：无法按 split.time“{column.name}”确定各行的先后。"
                "请把该列写成数字，或 2024-01-31 这样的日期。",
            )
        return Tie(column.name, times)
    dates = columns_suspected(survey, cleaned, "date")
    years = [column for i, column in enumerate(cleaned.columns) if i != cleaned.target and is_year(column)]
    for column in (*dates, *years):
        if not BIRTH.fullmatch(words_of(column.name)) and (times := times_of(column)) is not None:
            return Tie(column.name, times)
    return Tie()


def is_year(column: Column) -> bool:
    if (
        column.levels is not None
        or column.values[0] < 1000
        or not YEAR.fullmatch(words_of(bare(column.name)))
    ):
        return False
    return bool(np.fmin.reduce(column.values) >= 1000 and np.fmax.reduce(column.values) <= 2200)


def times_of(column: Column) -> np.ndarray | None:
    """A gap takes the time above it, as in a sheet that writes each date once."""
    values = column.values if column.levels is None else sortable_dates(column)
    if values is None:
        return None
    times = pd.Series(values).ffill().bfill().to_numpy()
    return times if times.min() < times.max() else None
