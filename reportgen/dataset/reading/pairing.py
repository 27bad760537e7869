"""Joining a target that has a file of its own to the features, row by row."""

from dataclasses import replace

import numpy as np

from reportgen.dataset.reading.grid import Grid, Heading
from reportgen.dataset.reading.headings import is_empty, key, listing, make_grid, matches
from reportgen.dataset.reading.spelling import parse_quantity, text_of
from reportgen.dataset.record import Decision
from reportgen.errors import UserError


def join_target(grid: Grid, targets: Grid, wanted: str | None, source: str, target_file: str) -> None:
    rows = filled_height(grid)
    if targets.height + targets.has_header == 1 and len(targets.cells) > 1:  # saved as one row
        line = [h.name for h in targets.headings] if targets.has_header else [c[0] for c in targets.cells]
        targets = make_grid([Heading("")], [np.array(line, object)], has_header=False)
    position = target_position(grid, targets, wanted, target_file)
    heading, cells = targets.headings[position], targets.cells[position]
    if len(targets.cells) == 1:
        heading, cells = settle_header(heading, cells, grid)
    if not rows <= len(cells) or not is_empty(cells[grid.height :]):
        raise UserError(
            f"{source} has {rows:,} rows, but its target file {target_file} has {len(cells):,} values. They "
            "are matched by place: check that the files belong together, and write NA for a missing value.",
            f"{source} 有 {rows:,} 行，而目标文件 {target_file} 有 {len(cells):,} 个值。"
            "两者按行对应：请确认是配套的文件，缺失值写作 NA。",
        )
    rows = min(grid.height, len(cells))
    check_same_order(grid, targets, position, rows, target_file)
    heading = replace(heading, name=heading.name if heading.named else "y", named=True, is_target=True)
    grid.remove_rows(range(rows, grid.height))
    joined = make_grid(
        [*(replace(own, is_target=False) for own in grid.headings), heading],
        [*grid.cells, cells[:rows]],
    )
    grid.headings, grid.cells = joined.headings, joined.cells
    grid.decisions.append(Decision("target_file", [grid.headings[-1].name], detail=target_file))


def filled_height(grid: Grid) -> int:
    """Without the empty rows that a spreadsheet leaves at the end."""
    rows = grid.height
    while rows and all(is_empty(cells[rows - 1 : rows]) for cells in grid.cells):
        rows -= 1
    return rows


def target_position(grid: Grid, targets: Grid, wanted: str | None, target_file: str) -> int:
    """Beside the target, the file may repeat an identifier or hold a saved index."""
    headings = targets.headings
    own = {key(heading.name) for heading in grid.headings if heading.named}
    named = [i for i, heading in enumerate(headings) if heading.named and key(heading.name) not in own]
    for found in (
        [0] if len(headings) == 1 else [],
        matches(wanted, headings) if wanted else [],
        [i for i, heading in enumerate(headings) if heading.is_target],
        named,
        [i for i in named if key(headings[i].name) == "y"],
        [i for i, cells in enumerate(targets.cells) if cells.dtype != float or (np.diff(cells) != 1).any()],
    ):
        if len(found) == 1:
            return found[0]
    names = listing([heading.name for heading in headings])
    raise UserError(
        f"The target file {target_file} has {len(headings)} columns. Give --target one of them: {names}.",
        f"目标文件 {target_file} 有 {len(headings)} 列，请用 --target 指定其中一列：{names}。",
    )


def settle_header(heading: Heading, cells: np.ndarray, grid: Grid) -> tuple[Heading, np.ndarray]:
    """The count of rows tells a name from a first value, where its spelling does not."""
    is_word = parse_quantity(heading.name) is None
    among_words = len(cells) > 0 and parse_quantity(text_of(cells[-1])) is None
    if heading.named and len(cells) == grid.height - 1 and is_word == among_words and not grid.has_header:
        return without_header(heading, cells, "y")
    # pandas heads a nameless column with 0.
    if not heading.named and len(cells) == grid.height + 1 and grid.has_header and text_of(cells[0]) == "0":
        return heading, cells[1:]
    return heading, cells


def without_header(heading: Heading, cells: np.ndarray, name: str) -> tuple[Heading, np.ndarray]:
    return Heading(name, named=False), np.array([heading.name, *cells], object)


def check_same_order(grid: Grid, targets: Grid, target: int, rows: int, target_file: str) -> None:
    """By the identifiers that both files have."""
    own = {key(heading.name): i for i, heading in enumerate(grid.headings) if heading.named}
    for position, heading in enumerate(targets.headings):
        if position != target and heading.named and key(heading.name) in own:
            pairs = zip(grid.cells[own[key(heading.name)]][:rows], targets.cells[position], strict=False)
            if row := next(
                (n for n, (a, b) in enumerate(pairs, 1) if a != b and text_of(a) != text_of(b)), 0
            ):
                raise UserError(
                    f'{target_file}: "{heading.name}" differs from that of the features in row {row} of the '
                    "data. Sort both files alike.",
                    f"{target_file}：第 {row} 个数据行的“{heading.name}”与特征文件不一致，"
                    "请把两个文件按同样的顺序排列。",
                )
