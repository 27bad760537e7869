"""What `reportgen inspect` says of a table: how it is read, and what becomes of each column."""

from pathlib import Path

from reportgen.dataset.cleaning.dependence import find_groups, find_times
from reportgen.dataset.cleaning.selection import Cleaned, clean
from reportgen.dataset.cleaning.survey import Survey, survey_table
from reportgen.dataset.cleaning.targeting import Need, choose_target
from reportgen.dataset.explanations import explain, explain_reason
from reportgen.dataset.loading import check_usable, guessed_target, out_of_memory
from reportgen.dataset.reading.headings import find_column
from reportgen.dataset.record import TargetKind
from reportgen.errors import UserError, say
from reportgen.settings.data import DataSettings, SplitSettings
from reportgen.widths import half_widths


def describe_table(
    path: Path,
    data: DataSettings,
    split: SplitSettings,
    target: TargetKind = "number",
    class_lab: str = "",
    number_lab: str = "",
) -> list[str]:
    """A file that cannot be read raises UserError. What would only stop a build is told in the last line."""
    try:
        survey = survey_table(path, data, split, target)
        position, refusal = usable_target(survey, data, Need(target, class_lab, number_lab))
        cleaned = clean(survey, position, data.duplicates == "drop")
    except MemoryError:
        raise out_of_memory(path.name) from None
    decisions, ties = cleaned.decisions + guessed_target(cleaned, data), []
    if not refusal:
        try:
            decisions += check_usable(survey, cleaned, target)
            ties = tie_notes(survey, cleaned)
            for wanted in data.labels:
                find_column(wanted, survey.grid, "data.labels", survey.source)
        except UserError as error:
            refusal = str(error)
    rows, columns = survey.grid.height, len(survey.columns)
    lines = [
        say(f"{path.name}: {rows:,} rows, {columns:,} columns", f"{path.name}：{rows:,} 行，{columns:,} 列"),
        "",
    ]
    lines += column_lines(cleaned)
    notes = [*map(explain, decisions), *row_notes(cleaned, data), *ties]
    if notes:
        lines += ["", *(f"- {note}" for note in notes)]
    return [*lines, "", say("Before a build: ", "生成报告前需要处理：") + refusal] if refusal else lines


def usable_target(survey: Survey, data: DataSettings, need: Need) -> tuple[int | None, str]:
    try:
        return choose_target(survey, data.target, need), ""
    except UserError as error:
        return None, str(error)


def column_lines(cleaned: Cleaned) -> list[str]:
    rows = [("#", say("Column", "列名"), say("Type", "类型"), say("Gaps", "缺失"), say("Use", "用途"))]
    for position, (column, counts) in enumerate(zip(cleaned.columns, cleaned.tallies, strict=True)):
        if column.levels is None:
            kind = say("number", "数值")
        else:
            kind = say(f"text ({len(column.levels):,} distinct)", f"文字（{len(column.levels):,} 种）")
        gaps = counts.gaps
        if position == cleaned.target:
            fate, gaps = say("target", "目标"), cleaned.rows_without_target
        elif position in cleaned.excluded:
            fate = explain_reason(cleaned.excluded[position])
        else:
            fate = say("feature", "特征")
        rows.append((str(position + 1), column.name, kind, f"{gaps:,}", fate))
    widths = [min(40, max(map(half_widths, cells))) for cells in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - half_widths(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def row_notes(cleaned: Cleaned, data: DataSettings) -> list[str]:
    notes = []
    if count := cleaned.rows_without_target:
        notes.append(
            say(f"Rows left out for having no target: {count:,}", f"因目标值缺失而删去的行：{count:,}")
        )
    if count := cleaned.duplicates:
        notes.append(
            say(f"Repeated rows, dropped: {count:,}", f"重复行（已删除）：{count:,}")
            + '  [data.duplicates = "keep"]'
            if data.duplicates == "drop"
            else say(f"Repeated rows, kept: {count:,}", f"重复行（保留）：{count:,}")
            + '  [data.duplicates = "drop"]'
        )
    if count := sum(cleaned.tallies[position].outliers for position in cleaned.features):
        notes.append(
            say(f"Feature values beyond 1.5 IQR: {count:,}", f"超出 1.5 倍四分位距的特征值：{count:,}")
            + '  [data.outliers = "keep" | "clip"]'
        )
    if names := ", ".join(cleaned.columns[i].name for i in cleaned.features if cleaned.tallies[i].odd_zeros):
        notes.append(
            say(f"Zeros that look like missing values, kept: {names}", f"疑似表示缺失的 0（保留）：{names}")
        )
    return notes


def tie_notes(survey: Survey, cleaned: Cleaned) -> list[str]:
    notes = []
    if name := find_groups(survey, cleaned).column:
        notes.append(say(f"Rows are grouped by {name}", f"各行按 {name} 分组") + "  [split.groups]")
    if name := find_times(survey, cleaned).column:
        notes.append(say(f"Rows are dated by {name}", f"各行的时间取自 {name}") + "  [split.time]")
    return notes
