"""Settling which rows and columns are used. Nothing is fitted here, so test rows cannot leak."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.cleaning.counting import Tally, repeated_rows, tally
from reportgen.dataset.cleaning.roles import is_dose, may_be_measurement, reason_by_content
from reportgen.dataset.cleaning.survey import Survey
from reportgen.dataset.record import Decision

USELESS = ("empty", "constant")  # keeping these could change nothing


@dataclass(frozen=True)
class Cleaned:
    columns: list[Column]  # all of them, with the rows used
    tallies: list[Tally]
    excluded: dict[int, str]
    features: list[int]
    target: int | None
    is_test: np.ndarray | None
    is_validation: np.ndarray | None
    rows_without_target: int
    duplicates: int
    decisions: list[Decision]


def clean(survey: Survey, target: int | None, drop_duplicates: bool) -> Cleaned:
    """With no target, no row lacks one."""
    columns, parts = survey.columns, [survey.is_test, survey.is_validation]
    wanted = np.ones(survey.grid.height, bool) if target is None else ~columns[target].gaps
    rows_without_target = int((~wanted).sum())
    suspected = {position: reason for position, reason in survey.suspected.items() if position != target}
    if rows_without_target:
        columns, parts = select(columns, parts, wanted)
    for position in [i for i, reason in suspected.items() if reason == "row_number"]:
        if is_dose(columns, position, target) and not columns[position].heading.is_hidden:
            del suspected[position]
    tallies = [tally(column) for column in columns]
    excluded, overruled = exclusions(survey, suspected, columns, tallies, target)

    # A row number makes every row differ, and a row of the test file repeats no training row.
    compared = [column.values for i, column in enumerate(columns) if excluded.get(i) != "row_number"]
    compared += [part for part in parts if part is not None]
    repeats = repeated_rows(compared) if compared else np.empty(0, int)
    if drop_duplicates and len(repeats):
        wanted = np.ones(len(compared[0]), bool)
        wanted[repeats] = False
        columns, parts = select(columns, parts, wanted)
        tallies = [tally(column) for column in columns]
        excluded, overruled = exclusions(survey, suspected, columns, tallies, target)

    features = [i for i in range(len(columns)) if i not in excluded and i != target]
    used = [column for i, column in enumerate(columns) if i not in excluded]
    decisions = [*survey.grid.decisions, *(decision for column in used for decision in column.decisions)]
    decisions += [Decision("kept", [columns[position].name]) for position in overruled]
    is_test, is_validation = parts
    return Cleaned(
        columns,
        tallies,
        excluded,
        features,
        target,
        is_test,
        is_validation,
        rows_without_target,
        len(repeats),
        merged(decisions),
    )


def select(
    columns: list[Column], parts: list[np.ndarray | None], rows: np.ndarray
) -> tuple[list[Column], list[np.ndarray | None]]:
    return [rows_of(column, rows) for column in columns], [p if p is None else p[rows] for p in parts]


def rows_of(column: Column, rows: np.ndarray) -> Column:
    values = column.values[rows]
    if column.levels is None:
        return replace(column, values=values)
    occurs = np.bincount(values + 1, minlength=len(column.levels) + 1)[1:] > 0
    levels = [level for level, is_used in zip(column.levels, occurs, strict=True) if is_used]
    return replace(column, values=np.append(occurs.cumsum() - 1, -1)[values], levels=levels)


def exclusions(
    survey: Survey, suspected: dict[int, str], columns: list[Column], tallies: list[Tally], target: int | None
) -> tuple[dict[int, str], list[int]]:
    """The reason for each column that is left out, and the columns that the user saved from one."""
    excluded, overruled = {}, []
    for position, (column, counts) in enumerate(zip(columns, tallies, strict=True)):
        if position == target:
            continue
        by_content = reason_by_content(column, len(column.values), counts.gaps, counts.is_constant)
        reason = by_content if by_content in USELESS else suspected.get(position, by_content)
        if position in survey.ruled_out:
            excluded[position] = survey.ruled_out[position]
        elif position in survey.absent_from_test:
            excluded[position] = suspected.get(position, "not_in_test_file")
        elif reason and position in survey.kept and reason not in USELESS and not counts.is_constant:
            overruled.append(position)
        elif reason:
            excluded[position] = reason
    if len(excluded) == len(columns) - (target is not None):
        counters = [
            i for i, reason in excluded.items() if reason == "row_number" and may_be_measurement(columns[i])
        ]
        counters = [i for i in counters if columns[i].heading.named or not survey.grid.has_header]
        if counters:
            del excluded[counters[-1]]
    return excluded, overruled


def merged(decisions: list[Decision]) -> list[Decision]:
    """One decision for all the columns that it concerns."""
    groups: dict[tuple[str, str], list[Decision]] = {}
    for decision in decisions:
        detail = "" if decision.kind == "strays" else decision.detail  # there it is only an example
        groups.setdefault((decision.kind, detail), []).append(decision)
    return [
        Decision(
            kind, [name for d in group for name in d.columns], sum(d.count for d in group), group[0].detail
        )
        for (kind, _), group in groups.items()
    ]
