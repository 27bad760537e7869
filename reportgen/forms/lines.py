"""A form as plain data: its paragraphs in reading order, and the cells that hold them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

Area = Literal["body", "contents", "box", "margin"]  # a box is a text box; margins hold headers and footers


class Cell(Struct, frozen=True):
    table: int
    row: int
    columns: range
    share: float  # of its table's width
    lines: range  # with those of the tables inside it


class Type(Struct, frozen=True):
    size: float = 10.5
    bold: bool = False
    font: str = ""
    chinese_font: str = ""


class Line(Struct, frozen=True):
    index: int  # its address
    text: str
    type: Type = Type()  # of its first character
    area: Area = "body"
    cell: Cell | None = None
    underlined: frozenset[int] = frozenset()  # positions in the text
    prompts: tuple[tuple[int, int, str], ...] = ()  # each unfilled content control: start, end and name
    bold_length: int = 0  # of the bold text that opens it
    is_italic: bool = False  # throughout
    is_coloured: bool = False  # throughout, or highlighted
    is_centred: bool = False
    outline_level: int = 0  # from 1, for a heading in Word's own sense
    number: str = ""  # the automatic number or bullet, as shown
    list_id: str = ""
    has_picture: bool = False
    has_float: bool = False  # a picture or box that the text does not make room for
    starts_page: bool = False
    ends_page: bool = False
    depth: float = 0  # pages from the last page break to its top, roughly

    @property
    def is_empty(self) -> bool:
        return not (self.text.strip() or self.has_picture)


class FormText(Struct, frozen=True):
    lines: tuple[Line, ...]  # the body's first
    tables: tuple[
        tuple[tuple[Cell, ...], ...], ...
    ] = ()  # rows of cells, less the lower parts of merged ones
    comments: tuple[str, ...] = ()

    @property
    def body(self) -> range:
        return range(sum(line.area in ("body", "contents") for line in self.lines))

    def cells(self) -> Iterator[Cell]:
        return (cell for table in self.tables for row in table for cell in row)

    def within(self, span: range) -> tuple[Line, ...]:
        return self.lines[span.start : span.stop]

    def text_of(self, cell: Cell) -> str:
        return "\n".join(line.text for line in self.within(cell.lines))

    def row(self, cell: Cell, down: int = 0) -> tuple[Cell, ...]:
        rows = self.tables[cell.table]
        return rows[cell.row + down] if 0 <= cell.row + down < len(rows) else ()

    def after(self, cell: Cell) -> list[Cell]:
        """The cells to its right."""
        return [other for other in self.row(cell) if other.columns.start > cell.columns.start]

    def beside(self, cell: Cell) -> Cell | None:
        return next(iter(self.after(cell)), None)

    def below(self, cell: Cell) -> Cell | None:
        return next((other for other in self.row(cell, 1) if other.columns == cell.columns), None)

    def table_lines(self, cell: Cell) -> range:
        rows = [row for row in self.tables[cell.table] if row]
        return range(rows[0][0].lines.start, rows[-1][-1].lines.stop)
