"""Reading a sheet of an xlsx, xls, xlsb or ods workbook."""

import io
import warnings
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
        self.values: list[list[Any]] = sheet.to_python()
        top, left = sheet.start or (0, 0)
        self.first_line = top + 1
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

    def grid(self, layout: Layout, data: DataSettings, source: str, may_be_lone: bool) -> Grid:
        if layout.width == 1:  # a text table that Excel opened without splitting it
            text = "".join(f"{cell}\n" for (cell,) in self.values)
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
        grid = laid_out_grid(layout, cells, notes)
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
    grid = sheet.grid(sheet.layout, data, source, may_be_lone)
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
