"""A split that the course supplies: a column that marks the test rows, or a second file."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.grid import TEST_PART, TRAINING_PART, Grid, check_size
from reportgen.dataset.reading.headings import key
from reportgen.dataset.reading.source import read_grid
from reportgen.dataset.reading.spelling import parse_quantity
from reportgen.dataset.record import Decision
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings, SplitSettings

TRAIN = re.compile(r"(train(ing)?|learn(ing)?|训练)(set|data|集|样本|数据)?")
TEST = re.compile(r"(test(ing)?|holdout|测试|检验)(set|data|集|样本|数据)?")
VALIDATION = re.compile(r"(val(id(ation)?)?|dev|验证)(set|data|集|样本|数据)?")
YES, NO = {"1", "t", "true", "y", "yes", "是"}, {"0", "f", "false", "n", "no", "否"}
FLAG_NAME = re.compile(rf"(is|in|是否为?)?({TRAIN.pattern}|{TEST.pattern})(flag)?")


def check_one_split(grid: Grid, split: SplitSettings, source: str) -> None:
    ways = ["split.column"] * bool(split.column) + ["split.test_path"] * bool(split.test_path)
    if len(ways) > 1:
        raise UserError(
            "split.column and split.test_path both choose the test rows. Set only one.",
            "split.column 与 split.test_path 都用于指定测试集，只能设置其中一个。",
        )
    if ways and grid.parts is not None and (split.column or TEST_PART in grid.parts):
        raise UserError(
            f"{source} holds its own split. Remove {ways[0]}.", f"{source} 已自带数据划分，请去掉 {ways[0]}。"
        )
    if split.test_target_path and not split.test_path:
        raise UserError(
            "split.test_target_path gives only the test rows' target. Set split.test_path to their features.",
            "split.test_target_path 只给出测试集的目标值，请再用 split.test_path 指定其特征文件。",
        )


def rows_of_part(grid: Grid, part: int) -> np.ndarray | None:
    return grid.parts == part if grid.parts is not None and part in grid.parts else None


def is_split_flag(column: Column) -> bool:
    if column.levels is not None and len(column.levels) in (2, 3):
        labels = list(map(key, column.levels))
        if all(any(part.fullmatch(label) for part in (TRAIN, TEST, VALIDATION)) for label in labels):
            return True
    if not FLAG_NAME.fullmatch(key(column.name)):
        return False
    return set(map(key, column.as_categories().levels or [])) <= YES | NO


def marked_test_rows(column: Column, source: str) -> tuple[np.ndarray, Decision]:
    column = column.as_categories()
    levels = column.levels or []
    labels, name = list(map(key, levels)), key(column.name)
    says_train, says_test = bool(TRAIN.search(name)), bool(TEST.search(name))
    if set(labels) <= YES | NO and says_train != says_test:
        is_test = [(label in YES) == says_test for label in labels]
    elif all(any(part.fullmatch(label) for part in (TRAIN, TEST, VALIDATION)) for label in labels):
        # Cross-validation does the validating, so those rows train, unless they alone are held out.
        held_out = TEST if any(map(TEST.fullmatch, labels)) else VALIDATION
        is_test = [bool(held_out.fullmatch(label)) for label in labels]
    else:
        raise UserError(
            f'{source}: split.column "{column.name}" holds {", ".join(levels[:5])}, which does not tell the '
            "test rows. Write train and test in it, or name a 1/0 column is_train or is_test.",
            f"{source}：split.column“{column.name}”的取值为 {', '.join(levels[:5])}，无法判断哪些是测试行。"
            "请改填“训练”和“测试”，或把 1/0 列命名为 is_train 或 is_test。",
        )
    if gaps := int(column.gaps.sum()):
        raise UserError(
            f'{source}: split.column "{column.name}" is empty in {gaps} of the rows. Mark every row.',
            f"{source}：split.column“{column.name}”有 {gaps} 行为空，请为每一行标明训练或测试。",
        )
    marks = [level for level, is_mark in zip(levels, is_test, strict=True) if is_mark]
    return np.array(is_test, bool)[column.values], Decision(
        "split_column", [column.name], detail="/".join(marks)
    )


def append_test_file(grid: Grid, split: SplitSettings, data: DataSettings, source: str) -> set[int]:
    """Adds the file's rows to the grid, and returns the positions of the columns that it lacks."""
    path = Path(split.test_path or "")
    test = read_test_file(grid, path, replace(data, target_path=split.test_target_path))
    matched: Sequence[np.ndarray | None]
    if test.omits_zeros:
        matched = test.cells_named(grid.headings)
    elif grid.has_header and test.has_header:
        exact = {heading.name: cells for heading, cells in zip(test.headings, test.cells, strict=True)}
        loose = {key(name): cells for name, cells in exact.items()}
        matched = [exact.get(heading.name, loose.get(key(heading.name))) for heading in grid.headings]
    elif len(test.cells) == len(grid.cells):
        matched = list(test.cells)
    else:
        raise UserError(
            f"The test file {path.name} has {len(test.cells)} columns and {source} has {len(grid.cells)}. "
            "Without headers they must have the same columns, the target included (split.test_target_path).",
            f"测试文件 {path.name} 有 {len(test.cells)} 列，{source} 有 {len(grid.cells)} 列。"
            "没有表头时两者的列必须一致，且都包含目标列（split.test_target_path）。",
        )
    check_size(grid.height + test.height, len(grid.cells), source)
    parts = np.full(grid.height, TRAINING_PART) if grid.parts is None else grid.parts
    if grid.hidden is not None or test.hidden is not None:
        masks = (np.zeros(each.height, bool) if each.hidden is None else each.hidden for each in (grid, test))
        grid.hidden = np.concatenate(list(masks))
    grid.parts = np.concatenate([parts, np.full(test.height, TEST_PART)])
    grid.cells = [
        np.concatenate([own, np.full(test.height, np.nan) if added is None else added])
        for own, added in zip(grid.cells, matched, strict=True)
    ]
    return {position for position, added in enumerate(matched) if added is None}


def read_test_file(grid: Grid, path: Path, data: DataSettings) -> Grid:
    is_sideways = any(decision.kind == "transposed" for decision in grid.decisions)
    # Counts of lines describe the main file alone, but 0 for "there is none" holds for both.
    header, footer = (0 if count == 0 else None for count in (data.header, data.footer))
    data = replace(data, transpose=is_sideways, header=header, footer=footer)
    try:
        test, _ = read_grid(path, data)
    except UserError:
        if data.sheet is None:
            raise
        test, _ = read_grid(path, replace(data, sheet=None))  # its sheets may differ
    if test.decimal != grid.decimal:
        test.cells = [cells if cells.dtype == float else with_marks_swapped(cells) for cells in test.cells]
    return test


def with_marks_swapped(cells: np.ndarray) -> np.ndarray:
    """The joined column is read with the main file's decimal mark."""
    swap = str.maketrans(".,", ",.")

    def swapped(cell: object) -> object:
        quantity = parse_quantity(cell) if isinstance(cell, str) else None
        return str(cell).replace(quantity.digits, quantity.digits.translate(swap)) if quantity else cell

    return np.array([swapped(cell) for cell in cells], object)
