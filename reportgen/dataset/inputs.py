"""New rows to predict for, typed as the table's features are."""

from pathlib import Path

import numpy as np
import pandas as pd
from msgspec.structs import replace

from reportgen.dataset.cleaning.columns import CellReader, spelling_key
from reportgen.dataset.cleaning.dates import readings_in_days
from reportgen.dataset.cleaning.durations import length_of
from reportgen.dataset.reading.grid import Grid, Heading
from reportgen.dataset.reading.headings import bare, key, matches
from reportgen.dataset.reading.reshaping import remove_blank_rows
from reportgen.dataset.reading.source import read_file
from reportgen.dataset.reading.spelling import decimal_mark, parse_quantity, text_of
from reportgen.dataset.table import MAX_MAGNITUDE, CleanTable
from reportgen.errors import UserError, suggestion
from reportgen.settings.data import DataSettings


def read_inputs(path: Path, table: CleanTable, data: DataSettings) -> pd.DataFrame:
    """Columns are matched by name, or by position where the file has no header."""
    grid = read_rows(path, table, data)
    # One column is too little to tell the decimal mark by.
    decimal = grid.decimal if len(grid.cells) > 1 else table.notation.decimal
    columns = {}
    for name, position in locate_features(grid, table, path.name).items():
        feature = Feature(name, table, CellReader(data, decimal), path.name)
        columns[name] = feature.typed(grid.cells[position])
    return pd.DataFrame({name: columns[name] for name in table.features.columns})


def read_rows(path: Path, table: CleanTable, data: DataSettings) -> Grid:
    # Settings that describe the main file's layout need not hold for this one.
    settings = DataSettings(missing=data.missing, not_missing=data.not_missing, hidden=data.hidden)
    names = list(table.features.columns)
    grid, _ = read_file(path, replace(settings, decimal=data.decimal), may_be_lone=True)
    if len(names) == 1 and not grid.has_header and len(grid.cells) == 2 and table.notation.decimal == ",":
        grid, _ = read_file(path, replace(settings, decimal=","), may_be_lone=True)
    if not grid.has_header and any(decision.kind == "titles" for decision in grid.decisions):
        grid, _ = read_file(path, replace(settings, header=1), may_be_lone=True)
    if grid.omits_zeros:
        headings = [Heading(name) for name in names]
        grid = Grid(headings, grid.cells_named(headings))
    grid.remove_hidden_rows()
    remove_blank_rows(grid)
    if not grid.height:
        raise UserError(
            f"{path.name} (predict.path) has no rows. Write the names {', '.join(names[:10])}, and one row "
            "under them for each prediction.",
            f"{path.name}（predict.path）中没有数据行。"
            f"请在第一行写列名 {', '.join(names[:10])}，其下每行一个样本。",
        )
    return grid


def locate_features(grid: Grid, table: CleanTable, source: str) -> dict[str, int]:
    written = table.notation.columns or list(table.features.columns)
    names = [name for name in written if name in table.features]
    listed = ", ".join(names[:20]) + ", ..." * (len(names) > 20)
    if not grid.has_header:
        for order in (names, [name for name in written if name != table.record.target], written):
            if len(order) == len(grid.cells):
                return {name: position for position, name in enumerate(order) if name in table.features}
        raise UserError(
            f"{source} (predict.path) has {len(grid.cells)} columns, but the model has {len(names)} "
            f"features. Give one row for each prediction, with the columns {listed}.",
            f"{source}（predict.path）有 {len(grid.cells)} 列，而模型有 {len(names)} 个特征。"
            f"请每行写一个样本，各列依次为 {listed}。",
        )
    positions = {heading.name: position for position, heading in enumerate(grid.headings)}
    for name in names:
        found = [positions[name]] if name in positions else matches(name, grid.headings, by_position=False)
        found = found or [i for i, heading in enumerate(grid.headings) if is_short_for(heading.name, name)]
        if len(found) != 1:
            raise UserError(
                f'{source} (predict.path) has no column "{name}". Its first row must name {listed}.',
                f"{source}（predict.path）中没有“{name}”这一列。第一行应写出列名：{listed}。",
            )
        positions[name] = found[0]
    return {name: positions[name] for name in names}


def is_short_for(given: str, name: str) -> bool:
    return key(given) == key(bare(name))


class Feature:
    """Reads a feature's new cells. Unlike in cleaning, none is passed over: each is a prediction's input."""

    def __init__(self, name: str, table: CleanTable, reader: CellReader, source: str) -> None:
        self.name, self.table, self.reader, self.source = name, table, reader, source

    def typed(self, cells: np.ndarray) -> np.ndarray | pd.Categorical:
        codes, distinct = pd.factorize(np.array([text_of(cell) for cell in cells], object))
        texts = distinct.tolist()
        known = self.table.features[self.name]
        is_category = isinstance(known.dtype, pd.CategoricalDtype)
        values = self.level_codes(texts, list(known.cat.categories)) if is_category else self.numbers(texts)
        for index in np.flatnonzero(np.isnan(values)):
            self.check_gap(texts[index], int(np.argmax(codes == index)) + 1, known)
        if is_category:
            return pd.Categorical.from_codes(
                np.nan_to_num(values, nan=-1).astype(int)[codes], dtype=known.dtype
            )
        return values[codes]

    def level_codes(self, texts: list[str], levels: list[str]) -> np.ndarray:
        loose = {spelling_key(level): code for code, level in enumerate(levels)}
        exact = {level: code for code, level in enumerate(levels)}
        return np.array([exact.get(text, loose.get(spelling_key(text), np.nan)) for text in texts], float)

    def numbers(self, texts: list[str]) -> np.ndarray:
        notation = self.table.notation
        if self.name in notation.durations:
            return np.array([length_of(text) for text in texts])
        if dates := notation.dates.get(self.name):
            return np.array([days_after(dates, text) for text in texts])
        quantities = [None if self.is_gap(text) else parse_quantity(text) for text in texts]
        decimal = decimal_mark(quantities, self.reader.decimal)
        factors = {"": 1.0} | notation.factors.get(self.name, {})
        values = np.array(
            [q.value(decimal) * factors.get(q.unit, np.nan) if q else np.nan for q in quantities]
        )
        return np.where(np.abs(values) <= MAX_MAGNITUDE, values, np.nan)

    def is_gap(self, text: str) -> bool:
        return self.reader.is_gap_among_numbers(text) or any(
            decision.kind == "missing_code" and decision.detail == text and self.name in decision.columns
            for decision in self.table.record.decisions
        )

    def check_gap(self, text: str, row: int, known: pd.Series) -> None:
        """A gap passes only where the table has some too, and so a rule for filling them."""
        name = self.name
        english, chinese = f"{self.source}, row {row} of the data:", f"{self.source} 的第 {row} 个数据行："
        if self.is_gap(text):
            if name in self.table.record.missing:
                return
            raise UserError(
                f'{english} "{name}" has no value. Fill it in.', f"{chinese}“{name}”缺少取值，请补上。"
            )
        if isinstance(known.dtype, pd.CategoricalDtype):
            hint = suggestion(text, known.cat.categories)
            raise UserError(
                f'{english} "{name}" is "{text[:40]}", which the table never has.{hint}',
                f"{chinese}“{name}”的取值“{text[:40]}”在原表中没有出现过。{hint}",
            )
        raise UserError(
            f'{english} cannot read "{text[:40]}" as a value of "{name}". Write it as the table does.',
            f"{chinese}“{text[:40]}”不是“{name}”的有效数值，请按原表的写法填写。",
        )


def days_after(dates: list[str], text: str) -> float:
    """Read beside the table's own dates, which settle the order of day and month, and the first day."""
    readings = readings_in_days([*dates, text])
    return float(readings[0][-1] - readings[0][:-1].min()) if len(readings) == 1 else np.nan
