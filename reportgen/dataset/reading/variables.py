"""Making one table of named arrays: X and y, with Xval, yval, Xtest and ytest as its given split."""

import re

import numpy as np

from reportgen.dataset.reading.grid import (
    TEST_PART,
    TRAINING_PART,
    VALIDATION_PART,
    Grid,
    Heading,
    check_size,
)
from reportgen.dataset.reading.headings import key, make_grid
from reportgen.dataset.record import Decision
from reportgen.errors import UserError

ROLES = {"x": "x|features?", "y": "y|targets?|labels?"}
PARTS = {TRAINING_PART: "(train|tr)?", VALIDATION_PART: "(val|valid|validation|cv)", TEST_PART: "(test|te)"}
Arrays = dict[str, np.ndarray]


def grid_of_arrays(arrays: Arrays, wanted: str | None, source: str) -> Grid:
    """`wanted` names the one matrix to read."""
    arrays = {name: array for name, array in arrays.items() if array.size and array.dtype.kind != "c"}
    features = name_for("x", TRAINING_PART, arrays)
    # Beside other single columns, x and y are just two of them.
    others = [name for name in arrays if not any(name_for(r, p, [name]) for r in ROLES for p in PARTS)]
    if (
        features
        and is_vector(arrays[features])
        and any(arrays[n].size == arrays[features].size for n in others)
    ):
        features = None
    if features and wanted in (None, features):
        return supervised_grid(arrays, source)
    matrices = [name for name, array in arrays.items() if not is_vector(array)]
    main = wanted or (matrices[0] if len(matrices) == 1 else None)
    if not wanted and not matrices and arrays:
        main = max(arrays, key=lambda name: arrays[name].size)
    if main is None or main not in arrays:
        found = ", ".join(arrays) or "-"
        raise UserError(
            f"{source} has no array {wanted or 'X'}. Name the arrays X and y, give --sheet the one that is "
            f"the table, or save it as CSV. Its arrays of real numbers or text: {found}.",
            f"{source} 中没有名为 {wanted or 'X'} 的数组。请把数组命名为 X 和 y，"
            "或用 --sheet 指定作为表格的数组，"
            f"或另存为 CSV。其中的实数或文字数组：{found}。",
        )
    rows = arrays[main].size if is_vector(arrays[main]) else len(arrays[main])
    headings, cells = ([], []) if is_vector(arrays[main]) else columns_of(arrays[main], source)
    for name, array in arrays.items():
        if is_vector(array) and array.size == rows:
            headings.append(Heading(name, is_target=bool(matrices and name_for("y", TRAINING_PART, [name]))))
            cells += columns_of(array.ravel(), source)[1]
    return make_grid(headings, cells, has_header=all(heading.name for heading in headings))


def name_for(role: str, part: int, names: Arrays | list[str]) -> str | None:
    """Xtest, x_test or test_X."""
    pattern = f"({ROLES[role]}){PARTS[part]}|{PARTS[part]}({ROLES[role]})"
    return next((name for name in sorted(names) if re.fullmatch(pattern, key(name))), None)


def is_vector(array: np.ndarray) -> bool:
    return array.size == max(array.shape, default=1) and not array.dtype.names


def supervised_grid(arrays: Arrays, source: str) -> Grid:
    has_target = name_for("y", TRAINING_PART, arrays) is not None
    blocks: dict[int, list[np.ndarray]] = {}
    headings: list[Heading] = []
    for part in PARTS:
        x, y = name_for("x", part, arrays), name_for("y", part, arrays) if has_target else None
        if x is None or (has_target and y is None):  # rows without answers cannot be scored
            continue
        names, blocks[part] = paired_columns(arrays, x, y, source)
        headings = headings or names
        if len(names) != len(headings):
            raise UserError(
                f"{source}: {x} has other columns than the training rows have. Save the arrays again.",
                f"{source}：{x} 的列数与训练数据不一致，请检查后重新保存。",
            )
    heights = [len(block[0]) for block in blocks.values()]
    check_size(sum(heights), len(headings), source)
    cells = [np.concatenate(c) if len(c) > 1 else c[0] for c in zip(*blocks.values(), strict=True)]
    grid = make_grid(headings, cells, has_header=all(heading.name for heading in headings))
    if len(blocks) > 1:
        grid.parts = np.repeat(list(blocks), heights)
    for part, height in zip(blocks, heights, strict=True):
        if part != TRAINING_PART:
            kind = "test_array" if part == TEST_PART else "validation_array"
            grid.decisions.append(Decision(kind, count=height, detail=name_for("x", part, arrays) or ""))
    return grid


def paired_columns(
    arrays: Arrays, x: str, y: str | None, source: str
) -> tuple[list[Heading], list[np.ndarray]]:
    features = arrays[x]
    if y is None:
        return columns_of(features, source)
    target = arrays[y].ravel() if is_vector(arrays[y]) else arrays[y]
    if features.ndim == 2 and len(features) != len(target) == features.shape[1]:
        features = features.T  # one sample a column
    (headings, cells), (_, answers) = columns_of(features, source), columns_of(target, source)
    if len(cells[0]) != len(target):
        raise UserError(
            f"{source}: {x} has {len(cells[0]):,} rows, but {y} has {len(target):,}. They must be as many.",
            f"{source}：{x} 有 {len(cells[0]):,} 行，而 {y} 有 {len(target):,} 行，两者应当相等。",
        )
    if len(answers) == 1:
        return [*headings, Heading("y", is_target=True)], cells + answers
    return headings + [Heading(f"y{n}") for n in range(1, len(answers) + 1)], cells + answers


def columns_of(array: np.ndarray, source: str) -> tuple[list[Heading], list[np.ndarray]]:
    """A picture, or whatever else a row holds, is laid flat."""
    if fields := array.dtype.names:
        check_size(array.size, len(fields), source)
        parts = {name: columns_of(array.ravel()[name], source)[1] for name in fields}
        headings = [Heading(name) for name, cells in parts.items() for _ in cells]
        return headings, [column for cells in parts.values() for column in cells]
    matrix = array.reshape(len(array) if array.ndim else 1, -1)
    check_size(*matrix.shape, source)
    if matrix.dtype.kind in "biuf":
        cells = np.ascontiguousarray(matrix.T, float)
    else:
        cells = (np.char.decode(matrix, "utf-8", "replace") if matrix.dtype.kind == "S" else matrix).T
        cells = cells.astype(str).astype(object)
    return [Heading("")] * len(cells), list(cells)
