"""How far each sheet reaches. calamine fills the whole rectangle, so one far cell can exhaust memory."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.parsers.expat import ParserCreate

import numpy as np

from reportgen.dataset.reading.grid import check_size

DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,7})"')
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>/]*?\br=["']([A-Z]+)(\d+)["'][^>/]*><(?!/)""")
CHUNK = 1 << 20
BYTES_PER_CELL = 48  # in calamine and in the lists that it returns
MAX_EMPTY_CELLS = 12_000_000  # a stray cell in Excel's last row, below a table of 11 columns


def check_extents(archive: zipfile.ZipFile, source: str) -> None:
    for part in archive.infolist():
        if re.fullmatch(r"xl[/\\]worksheets[/\\][^/\\]+\.xml", part.filename, re.I):
            extents = [stated_extent(archive.open(part), part.file_size) or xlsx_extent(archive.open(part))]
        elif part.filename == "content.xml":
            extents = [(sheet.rows, sheet.columns) for sheet in OdsSheets(archive.open(part)).sheets]
        else:
            continue
        for rows, columns in extents:
            check_size(rows, columns, source, MAX_EMPTY_CELLS + part.file_size // 20)
            # Short of memory, calamine ends the process. Asking first raises MemoryError instead.
            np.empty((rows, columns, BYTES_PER_CELL), np.uint8)


def chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """They overlap by more than a tag."""
    chunk = b""
    while more := stream.read(CHUNK):
        yield (chunk := chunk[-400:] + more)


def stated_extent(stream: IO[bytes], size: int) -> tuple[int, int] | None:
    """It counts cells that are only formatted, and may be stale. It serves a dense sheet within it."""
    if size <= CHUNK or not (stated := DIMENSION.search(stream.read(CHUNK))):
        return None
    rows, columns = int(stated[2]), column_number(stated[1])
    if rows * columns >= size / 20:
        return None
    further_right, further_down = later_than(stated[1], b"A-Z"), later_than(stated[2], b"0-9")
    beyond = re.compile(rb"r=(?:'|\"(?:%b|[A-Z]++(?:%b)))" % (further_right, further_down))
    stream.seek(0)
    return None if any(map(beyond.search, chunks(stream))) else (rows, columns)


def later_than(numeral: bytes, digits: bytes) -> bytes:
    """A pattern for the column letters or row numbers that come after these."""
    as_long = [
        b"%b[%c-%c][%b]{%d}" % (numeral[:place], digit + 1, digits[-1], digits, len(numeral) - place - 1)
        for place, digit in enumerate(numeral)
        if digit < digits[-1]
    ]
    return b"|".join([b"[%b]{%d}" % (digits, len(numeral) + 1), *as_long])


def xlsx_extent(stream: IO[bytes]) -> tuple[int, int]:
    rows = columns = 0
    for chunk in chunks(stream):
        if found := FILLED_CELL.findall(chunk):
            letters, numbers = map(set, zip(*found, strict=True))
            rows, columns = max(rows, *map(int, numbers)), max(columns, *map(column_number, letters))
    return rows, columns


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


@dataclass
class OdsSheet:
    rows: int = 0
    columns: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


class OdsSheets:
    """The format states no extent, and a few bytes can repeat a row or a cell a million times."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.sheets: list[OdsSheet] = []
        self.sheet = OdsSheet()
        self.row = self.column = 0
        parser = ParserCreate()
        parser.StartElementHandler = self.enter
        parser.ParseFile(stream)

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        sheet, row, column = self.sheet, self.row, self.column
        if tag in ("table:table-cell", "table:covered-table-cell", "table:table-column"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                sheet.rows, sheet.columns = row, max(self.column, sheet.columns)
            elif attributes.get("table:visibility", "visible") != "visible":
                sheet.hidden_columns.append(range(column, self.column))
        elif tag == "table:table-row":
            self.row, self.column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
            if attributes.get("table:visibility", "visible") != "visible":
                sheet.hidden_rows.append(range(row, self.row))
        elif tag == "table:table":
            self.sheet, self.row, self.column = OdsSheet(), 0, 0
            self.sheets.append(self.sheet)
