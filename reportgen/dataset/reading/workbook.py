"""Reading a sheet of an xlsx, xls, xlsb or ods workbook."""

import io
import warnings
from dataclasses import replace
from datetime import timedelta
from typing import Any

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from reportgen.dataset.reading.delimited import read_delimited
from reportgen.dataset.reading.formats import damaged, locked
from reportgen.dataset.reading.grid import MIN_ROWS, Grid, Heading, check_size
from reportgen.dataset.reading.headings import laid_out_grid, matches, read_headings
from reportgen.dataset.reading.hidden import Hidden, as_mask, find_hidden
from reportgen.dataset.reading.layout import SAMPLE_ROWS, Layout, count_notes, find_layout
from reportgen.dataset.reading.shapes import Row, spread
from reportgen.dataset.reading.spelling import decimal_mark, parse_quantity, text_of
from reportgen.dataset.record import Decision
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings


class Sheet:
    def __init__(self, book: CalamineWorkbook, name: str, header_line: int | None, source: str) -> None:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            ranges = sheet.merged_cell_ranges or []
        except MergedCellsNotSupported:  # an ods file
            sheet, ranges = book.get_sheet_by_name(name, load_merged_cells=False), []
        check_size(sheet.height, sheet.width, source)
        self.name = name
        try:
            self.values: list[list[Any]] = sheet.to_python()
        except OverflowError:
            raise UserError(
                f'{source}, sheet "{name}": a cell is formatted as a time but is far too large for one. '
                "Give its column the format General.",
                f"{source} 的工作表“{name}”中，有单元格设为时间格式，但数值过大。请把该列的格式改为“常规”。",
            ) from None
        top, left = sheet.start or (0, 0)
        self.first_line, self.left = top + 1, left
        self.merged: list[tuple[int, int, int]] = []  # first row, last row and column, within `values`
        for (first, column), (last, _) in ranges:
            if 0 <= column - left < sheet.width:
                self.merged.append((first - top, last - top, column - left))
        self.sample = max(2 * MIN_ROWS, min(SAMPLE_ROWS, 20_000 // max(1, sheet.width)))
        head = self.rows(0, self.sample + (header_line or 0))
        self.layout = find_layout(head, header_line) if head else None
        self.data_rows = sum(map(self.layout.shapes.is_data, head)) if self.layout else 0

    def rows(self, start: int, stop: int) -> list[Row]:
        """Those in the range that are not blank, as text."""
        rows = (
            Row(self.first_line + index, [text_of(cell) for cell in cells])
            for index, cells in enumerate(self.values[start:stop], start)
        )
        return [row for row in rows if any(row.cells)]

    def end_of_values(self, stop: int) -> int:
        """Without the blank rows at the end, of which a stray cell can leave a million."""
        for index in reversed(range(stop)):
            cells = self.values[index]
            if cells.count("") < len(cells) and any(map(text_of, cells)):
                return index + 1
        return 0

    def has_column(self, wanted: str) -> bool:
        headings = read_headings(self.layout, self.layout.width) if self.layout else []
        return bool(matches(wanted, headings))

    def fill_merged(self, start: int, stop: int) -> int:
        """A cell merged down several rows holds its value in the first alone. Returns how many gained it."""
        filled = 0
        for first, last, column in self.merged:
            if start <= first < stop and (value := self.values[first][column]) != "":
                for cells in self.values[first + 1 : min(last + 1, stop)]:
                    if cells[column] == "" and cells.count("") < len(cells):
                        cells[column] = value
                        filled += 1
        return filled

    def hidden_rows(
        self, is_hidden: np.ndarray, body: range, data: DataSettings, source: str
    ) -> tuple[np.ndarray, list[Decision]]:
        """Those to leave out. A filter may be a choice of rows or only a view, so the user must say."""
        within = is_hidden[body.start : body.stop]
        rows = [body[i] for i in np.flatnonzero(within) if any(map(text_of, self.values[body[i]]))]
        if rows and data.hidden is None:
            first = self.first_line + rows[0]
            raise UserError(
                f"{source} has hidden or filtered rows ({len(rows):,}, from row {first}). To use them add "
                "--set data.hidden=keep; to leave them out, --set data.hidden=drop.",
                f"{source} 中有 {len(rows):,} 行被隐藏或筛选掉（从第 {first} 行起）。"
                "要使用这些行，请加上 --set data.hidden=keep；要排除它们，请加上 --set data.hidden=drop。",
            )
        kind = "hidden_dropped" if data.hidden == "drop" else "hidden_kept"
        return within & (data.hidden == "drop"), [Decision(kind, count=len(rows))] if rows else []

    def grid(
        self, layout: Layout, hidden: Hidden, data: DataSettings, source: str, may_be_lone: bool
    ) -> Grid:
        is_hidden = as_mask(hidden.rows, self.first_line - 1, len(self.values))
        if layout.width == 1:  # a text table that Excel opened without splitting it
            rows, _ = self.hidden_rows(is_hidden, range(len(self.values)), data, source)
            shown = (cell for (cell,), is_left_out in zip(self.values, rows, strict=True) if not is_left_out)
            text = "".join(f"{cell}\n" for cell in shown)
            return read_delimited(text.encode(), data, source, may_be_lone)
        start = layout.first_line - self.first_line
        stop = self.end_of_values(len(self.values))
        tail = self.rows(max(start, stop - self.sample - (data.footer or 0)), stop)
        notes = count_notes(tail, layout, data.footer)
        if notes:
            stop = self.end_of_values(tail[-notes].line - self.first_line)
        merged = self.fill_merged(start, stop)
        body = self.values[start:stop]
        columns = zip(*body, strict=True) if body else [()] * layout.width
        cells = [
            np.array(column, float if set(map(type, column)) <= {float, int} else object)
            for column in columns
        ]
        headings = [
            replace(heading, is_hidden=is_column_hidden, is_duration=timedelta in map(type, column[:20]))
            for heading, column, is_column_hidden in zip(
                read_headings(layout, len(cells)),
                cells,
                as_mask(hidden.columns, self.left, len(cells)).tolist(),
                strict=True,
            )
        ]
        grid = laid_out_grid(layout, headings, cells, notes)
        grid.hidden, decisions = self.hidden_rows(is_hidden, range(start, stop), data, source)
        grid.decisions += decisions
        if merged:
            grid.decisions.append(Decision("merged", count=merged))
        typed = (row[i] for row in body[:150] for i in spread(layout.width) if isinstance(row[i], str))
        grid.decimal = data.decimal or decimal_mark((parse_quantity(text_of(cell)) for cell in typed), ".")
        return grid


def read_workbook(content: bytes, data: DataSettings, source: str, may_be_lone: bool) -> Grid:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # calamine announces changes to options that are not used here
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheets = [meta for meta in book.sheets_metadata if meta.typ == SheetTypeEnum.WorkSheet]
            names = [meta.name for meta in sheets]
            hidden = {meta.name for meta in sheets if meta.visible != SheetVisibleEnum.Visible}
            wanted = [named_sheet(data.sheet, names, source)] if data.sheet else names
            sheet = first_with_data(book, sorted(wanted, key=hidden.__contains__), data, source)
    except PasswordError:
        raise locked(source) from None
    except CalamineError:
        raise damaged(source) from None
    if sheet is None or sheet.layout is None:
        place = f"{source} [{wanted[0]}]" if data.sheet else source
        raise UserError(
            f"{place} is empty. Choose a sheet with data.", f"{place} 是空的，请选择有数据的工作表。"
        )
    grid = sheet.grid(
        sheet.layout, find_hidden(content, book.sheet_names.index(sheet.name)), data, source, may_be_lone
    )
    if len(names) > 1:
        grid.decisions.insert(0, Decision("sheet", count=len(names), detail=sheet.name))
        grid.other_sheets = [name for name in names if name != sheet.name]
    return grid


def named_sheet(wanted: str, names: list[str], source: str) -> str:
    if found := matches(wanted, [Heading(name) for name in names]):
        return names[found[0]]
    raise UserError(
        f'{source} has no sheet "{wanted}". Give --sheet one of: {", ".join(names)}.',
        f"{source} 中没有工作表“{wanted}”。--sheet 可选：{', '.join(names)}。",
    )


def first_with_data(
    book: CalamineWorkbook, names: list[str], data: DataSettings, source: str
) -> Sheet | None:
    """A cover, a list of variables or Excel's own regression output may come before the table."""
    first = longest = None
    for name in names:
        sheet = Sheet(book, name, data.header, source)
        if sheet.layout and sheet.data_rows >= MIN_ROWS and len(sheet.layout.shapes.usual) > 1:
            if not data.target or sheet.has_column(data.target):
                return sheet
            first = first or sheet
        elif sheet.layout and (longest is None or sheet.data_rows > longest.data_rows):
            longest = sheet
    return first or longest
