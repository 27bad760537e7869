"""How far each sheet reaches. calamine fills the whole rectangle, so one far cell can exhaust memory."""

import re
import zipfile
from typing import IO
from xml.parsers.expat import ParserCreate

import numpy as np

from reportgen.dataset.reading.grid import check_size

DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>/]*?\br="([A-Z]+)(\d+)"[^>/]*><(?!/)')
CHUNK = 1 << 20
BYTES_PER_CELL = 48  # in calamine and in the lists that it returns


def check_extents(archive: zipfile.ZipFile, source: str) -> None:
    for part in archive.infolist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part.filename):
            extents = [xlsx_extent(archive.open(part), part.file_size)]
        elif part.filename == "content.xml":
            extents = OdsExtents(archive.open(part)).sheets
        else:
            continue
        for rows, columns in extents:
            check_size(rows, columns, source)
            # Short of memory, calamine ends the process. Asking first raises MemoryError instead.
            np.empty((rows, columns, BYTES_PER_CELL), np.uint8)


def xlsx_extent(stream: IO[bytes], size: int) -> tuple[int, int]:
    chunk = stream.read(CHUNK)
    # The stated extent includes cells that are only formatted, so it serves only for a long, dense sheet.
    if size > CHUNK and (stated := DIMENSION.search(chunk)):
        rows, columns = int(stated[2]), column_number(stated[1])
        if rows * columns < size / 20:
            return rows, columns
    rows = columns = 0
    while chunk:
        if found := FILLED_CELL.findall(chunk):
            letters, numbers = map(set, zip(*found, strict=True))
            rows, columns = max(rows, *map(int, numbers)), max(columns, *map(column_number, letters))
        more = stream.read(CHUNK)
        chunk = chunk[-200:] + more if more else b""
    return rows, columns


def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


class OdsExtents:
    """The format states no extent, and a few bytes can repeat a row or a cell a million times."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.sheets = [(0, 0)]
        self.row = self.column = 0
        parser = ParserCreate()
        parser.StartElementHandler = self.enter
        parser.ParseFile(stream)

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self.sheets[-1] = self.row, max(self.column, self.sheets[-1][1])
        elif tag == "table:table-row":
            self.row, self.column = self.row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            self.sheets.append((0, 0))
            self.row = 0
