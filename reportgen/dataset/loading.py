"""From a file or a DataFrame to a cleaned table."""

from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.dataset import sine
from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.cleaning.dependence import find_groups, find_times
from reportgen.dataset.cleaning.selection import Cleaned, clean
from reportgen.dataset.cleaning.survey import Survey, survey_table
from reportgen.dataset.cleaning.targeting import Need, check_parts, check_rows, choose_target
from reportgen.dataset.inputs import read_inputs
from reportgen.dataset.reading.grid import MIN_ROWS, Heading
from reportgen.dataset.reading.headings import find_column, key
from reportgen.dataset.reading.source import name_of
from reportgen.dataset.record import DataRecord, Decision, TargetKind
from reportgen.dataset.table import MAX_MAGNITUDE, CleanTable, Notation
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings, SplitSettings

__all__ = ["load_table", "read_inputs"]


def load_table(
    source: Path | pd.DataFrame,
    data: DataSettings,
    split: SplitSettings,
    target: TargetKind = "number",
    class_lab: str = "",
    number_lab: str = "",
) -> CleanTable:
    """`class_lab` and `number_lab` are what to give --lab for a target of the other kind."""
    try:
        survey = survey_table(source, data, split, target)
        position = choose_target(survey, data.target, Need(target, class_lab, number_lab))
        cleaned = clean(survey, position, data.duplicates == "drop")
        decisions = check_usable(survey, cleaned, target) + guessed_target(cleaned, data)
        groups, times = find_groups(survey, cleaned), find_times(survey, cleaned)
        features = [cleaned.columns[position] for position in cleaned.features]
        frame = feature_frame(features, isinstance(source, Path))
    except MemoryError:
        raise out_of_memory(name_of(source)) from None
    tallies = {cleaned.columns[position].name: cleaned.tallies[position] for position in cleaned.features}
    goal = Column(Heading(""), np.zeros(len(frame))) if position is None else cleaned.columns[position]
    values = np.array(goal.values, float)
    is_generated = sine.is_source(source)
    record = DataRecord(
        source=source.name if isinstance(source, Path) else "",
        checksum=survey.checksum,
        rows_read=survey.grid.height,
        columns_read=len(survey.columns),
        rows_used=len(values),
        target=goal.name,
        target_mean=float(values.mean()),
        numeric=[column.name for column in features if column.levels is None],
        categorical=[column.name for column in features if column.levels is not None],
        excluded={cleaned.columns[position].name: reason for position, reason in cleaned.excluded.items()},
        rows_without_target=cleaned.rows_without_target,
        duplicates=cleaned.duplicates,
        duplicates_dropped=data.duplicates == "drop",
        missing={name: counts.gaps for name, counts in tallies.items() if counts.gaps},
        outliers={name: counts.outliers for name, counts in tallies.items() if counts.outliers},
        decisions=cleaned.decisions + decisions,
        labels=display_names(survey, data.labels),
        classes=goal.levels or [],
        group_column=groups.column,
        time_column=times.column,
        suspect_zeros={name: counts.odd_zeros for name, counts in tallies.items() if counts.odd_zeros},
        generated="sine" if is_generated else "",
        noise=sine.noise_of(data) if is_generated else 0.0,
    )
    notation = Notation(
        [column.name for column in survey.columns],
        survey.grid.decimal,
        {column.name: column.factors for column in features if column.factors},
        {column.name: column.dates for column in features if column.dates},
        [column.name for column in features if column.is_duration],
    )
    return CleanTable(
        frame, values, cleaned.is_test, record, cleaned.is_validation, groups.values, times.values, notation
    )


def guessed_target(cleaned: Cleaned, data: DataSettings) -> list[Decision]:
    if data.target or cleaned.target is None or cleaned.columns[cleaned.target].heading.is_target:
        return []
    return [Decision("target", [cleaned.columns[cleaned.target].name])]


def out_of_memory(source: str) -> UserError:
    return UserError(
        f"There is not enough memory to read {source}. Close other programs, or use a sample of its rows.",
        f"内存不足，无法读取 {source}。请关闭其他程序，或抽取部分行后再用。",
    )


def check_usable(survey: Survey, cleaned: Cleaned, kind: TargetKind) -> list[Decision]:
    """Refuses a table that cannot be fitted, and returns what the user was allowed to overrule."""
    columns, source, target = cleaned.columns, survey.source, cleaned.target
    if target is not None:
        check_rows(columns[target], cleaned.is_test, source)
    elif (rows := len(columns[0].values)) < MIN_ROWS:
        raise UserError(
            f"{source} has too few rows: {rows}, and at least {MIN_ROWS} are needed. Use a longer table.",
            f"{source} 的数据太少：只有 {rows} 行，至少需要 {MIN_ROWS} 行。请换用更长的表格。",
        )
    if not cleaned.features:
        others = ", ".join(columns[position].name for position in list(cleaned.excluded)[:10]) or "-"
        raise UserError(
            f"{source} has no feature left. Set aside: {others}. "
            "`reportgen inspect` gives the reasons, and --keep brings a column back.",
            f"{source} 中没有可用的特征。已排除：{others}。"
            "可用 reportgen inspect 查看原因，用 --keep 保留某一列。",
        )
    for position in cleaned.features if target is None else (target, *cleaned.features):
        if (size := cleaned.tallies[position].magnitude) > MAX_MAGNITUDE:
            raise UserError(
                f'{source}: "{columns[position].name}" reaches {size:g}, too large to compute with. '
                "Rescale it, or name that value in data.missing.",
                f"{source}：“{columns[position].name}”的数值达到 {size:g}，过大而无法计算。"
                "请换用更大的单位，或把该值写入 data.missing。",
            )
    if target is None or kind != "number":
        return []
    numeric = [columns[position] for position in cleaned.features if columns[position].levels is None]
    parts = check_parts(
        numeric, columns[target], {columns[position].name for position in survey.kept}, source
    )
    return [Decision("parts_kept", parts)] if parts else []


def feature_frame(features: list[Column], may_share: bool) -> pd.DataFrame:
    numeric = [column for column in features if column.levels is None]
    rows = [column.values for column in numeric]
    matrix = matrix_under(rows) if may_share and rows else None
    if matrix is None:
        matrix = np.array(rows).reshape(len(rows), len(features[0].values))
    frame = pd.DataFrame(matrix.T, columns=[column.name for column in numeric], copy=False)
    categories = {
        column.name: pd.Categorical.from_codes(column.values, column.levels).reorder_categories(
            sorted(column.levels)
        )
        for column in features
        if column.levels is not None
    }
    return pd.concat([frame, pd.DataFrame(categories)], axis=1) if categories else frame


def matrix_under(rows: list[np.ndarray]) -> np.ndarray | None:
    """The matrix that a long file was parsed into, if these are still a run of its rows. It saves a copy."""
    base = rows[0].base
    if not isinstance(base, np.ndarray) or base.shape[1:] != rows[0].shape or not base.flags.c_contiguous:
        return None
    first = (rows[0].ctypes.data - base.ctypes.data) // base.strides[0]
    matrix = base[first : first + len(rows)]
    return (
        matrix
        if [row.__array_interface__ for row in matrix] == [row.__array_interface__ for row in rows]
        else None
    )


def display_names(survey: Survey, given: dict[str, str]) -> dict[str, str]:
    """The user's labels; else the name with the unit that its cells or the unit row gave."""
    labels = {
        column.name: f"{column.name} ({unit})" if column.name.isascii() else f"{column.name}（{unit}）"
        for column in survey.columns
        if (unit := column.unit or column.heading.unit) and f"({key(unit)})" not in key(column.name)
    }
    for wanted, label in given.items():
        labels[survey.columns[find_column(wanted, survey.grid, "data.labels", survey.source)].name] = label
    return labels
