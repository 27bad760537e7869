"""Choosing the target, and refusing one of the wrong kind."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from reportgen.dataset.cleaning.classes import as_classes, looks_like_classes
from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.cleaning.leakage import parts_of_target
from reportgen.dataset.cleaning.roles import plain_target
from reportgen.dataset.cleaning.survey import Survey
from reportgen.dataset.reading.grid import MIN_ROWS
from reportgen.dataset.reading.headings import ambiguous, find_column, listing, reading_hint
from reportgen.dataset.reading.spelling import parse_quantity, tidy
from reportgen.dataset.record import TargetKind, TargetNeeded
from reportgen.errors import UserError, say


class Need(NamedTuple):
    """The target that a lab takes, and the labs to point to for one of the other kind."""

    kind: TargetKind
    class_lab: str
    number_lab: str


def choose_target(survey: Survey, wanted: str | None, need: Need) -> int | None:
    """Its position. A target of classes is coded there."""
    names, source = [column.name for column in survey.columns], survey.source
    position = (
        find_column(wanted, survey.grid, "--target", source)
        if wanted
        else plain_target(survey.columns, need.kind)
    )
    if position is None and need.kind == "none":
        return None
    if position is None:
        hint = reading_hint(survey.grid)
        raise TargetNeeded(
            f"Which column of {source} is to be predicted? Give --target a name or a position: "
            f"{listing(names)}.{hint}",
            f"要预测 {source} 的哪一列？请用 --target 给出列名或序号：{listing(names)}。{hint}",
            names,
        )
    name = names[position]
    renamed = {
        name for decision in survey.grid.decisions if decision.kind == "renamed" for name in decision.columns
    }
    twins = [
        i
        for i, column in enumerate(survey.columns)
        if column.name in renamed and column.heading.aliases[-1] == name and i not in survey.ruled_out
    ]
    if twins and not tidy(wanted or "").isdecimal():
        raise ambiguous(name, [position, *twins], "--target", source)
    if position in survey.ruled_out:
        raise UserError(
            f'"{name}" is the target, so it cannot also be dropped or be the split column.',
            f"“{name}”是目标列，不能同时被删除或用作划分列。",
        )
    survey.columns[position] = typed_target(survey.columns[position], need, source)
    if survey.test_file and survey.columns[position].gaps[survey.is_test].all():
        raise UserError(
            f'The test file {survey.test_file} has no values of the target "{name}", so it cannot be scored. '
            "Give them in split.test_target_path, or remove split.test_path to split the main file.",
            f"测试文件 {survey.test_file} 中没有目标列“{name}”的值，无法评分。"
            "请用 split.test_target_path 给出，或去掉 split.test_path，改从主文件中留出测试集。",
        )
    return position


def typed_target(target: Column, need: Need, source: str) -> Column:
    if target.gaps.all() or (need.kind == "number" and target.levels is None):
        return target
    is_classes = looks_like_classes(target)
    if need.kind == "number":
        raise not_numbers(target, need.class_lab if is_classes else "", source)
    if is_classes:
        return as_classes(target)
    if need.kind == "none" and target.levels is None:
        return target
    raise not_classes(target, need.number_lab, source)


def not_numbers(target: Column, class_lab: str, source: str) -> UserError:
    levels = target.levels or []
    common = [levels[code] for code, _ in Counter(target.values[:5000]).most_common(50) if code >= 0]
    examples = ", ".join(f'"{text[:30]}"' for text in sorted(common, key=is_plain_number)[:3])
    remedy = say(
        "Choose another --target, or write this one as numbers in one unit.",
        "请用 --target 另选一列，或把该列改为单位一致的数值。",
    )
    if class_lab:
        remedy = say(
            f"To predict a class, use --lab {class_lab}; else choose another --target.",
            f"要预测类别，请使用 --lab {class_lab}；否则请用 --target 另选一列。",
        )
    return UserError(
        f'{source}: the target "{target.name}" holds text or categories ({examples}), and regression '
        f"predicts a number. {remedy}",
        f"{source}：目标列“{target.name}”是文字或类别（{examples}），而回归预测的是数值。{remedy}",
    )


def not_classes(target: Column, number_lab: str, source: str) -> UserError:
    known = target.values[~target.gaps]
    distinct, remedy = len(np.unique(known)), ""
    if target.levels is None:
        lab = f"--lab {number_lab}" if number_lab else "--lab"
        remedy = say(
            f" To predict a number, use a regression lab ({lab}).", f"要预测数值，请改用回归实验（{lab}）。"
        )
    return UserError(
        f'{source}: the target "{target.name}" has {distinct:,} different values in {len(known):,} rows, '
        f"so it holds no classes. Choose another --target.{remedy}",
        f"{source}：目标列“{target.name}”在 {len(known):,} 行中有 {distinct:,} 种取值，不是类别。"
        f"请用 --target 另选一列。{remedy}",
    )


def is_plain_number(text: str) -> bool:
    quantity = parse_quantity(text)
    return quantity is not None and not quantity.unit


def check_rows(target: Column, is_test: np.ndarray | None, source: str) -> None:
    """`target` holds the usable rows only."""
    rows, name = len(target.values), target.name
    if rows == 0:
        raise UserError(
            f'{source}: the target "{name}" is empty in every row. Choose another --target; if it holds '
            "formulas, open the file in a spreadsheet program and save it.",
            f"{source}：目标列“{name}”整列为空。请用 --target 另选一列；"
            "若该列是公式，请用 Excel 或 WPS 打开并保存一次。",
        )
    if rows < MIN_ROWS:
        raise UserError(
            f'{source} has too few usable rows: {rows} with a value of "{name}", and at least {MIN_ROWS} '
            "are needed. Use a longer table.",
            f"{source} 的可用数据太少：“{name}”有值的只有 {rows} 行，至少需要 {MIN_ROWS} 行。"
            "请换用更长的表格。",
        )
    if target.values.min() == target.values.max():
        value = target.levels[0] if target.levels else f"{target.values[0]:g}"
        raise UserError(
            f'{source}: the target "{name}" is {value} in every row, so there is nothing to '
            "predict. Choose another --target.",
            f"{source}：目标列“{name}”每一行都是 {value}，无从预测。请用 --target 另选一列。",
        )
    if is_test is not None and is_test.sum() in (0, rows):
        raise UserError(
            f"{source}: the split leaves {rows - is_test.sum()} training rows and {is_test.sum()} test rows "
            f'with a value of "{name}". Both are needed; check split.column or split.test_path.',
            f"{source}：划分后“{name}”有值的训练行有 {rows - is_test.sum()} 行，"
            f"测试行有 {is_test.sum()} 行，两者缺一不可。请检查 split.column 或 split.test_path。",
        )


def check_parts(features: list[Column], target: Column, kept: set[str], source: str) -> list[str]:
    """The columns that add up to the target, where the user has chosen to keep them."""
    parts = [features[i].name for i in parts_of_target([column.values for column in features], target.values)]
    if not parts or kept.intersection(parts):
        return parts
    equation = f"{target.name} = {' + '.join(parts)}"
    drops = " ".join(f'--drop "{name}"' for name in parts)
    raise UserError(
        f"{source}: {equation} exactly, so the model would be handed the answer. "
        f'Add {drops}, or --keep "{parts[0]}" if that is meant.',
        f"{source}：恰好有 {equation}，模型等于直接看到了答案。请加上 {drops}；"
        f'若确需保留，请加上 --keep "{parts[0]}"。',
    )
