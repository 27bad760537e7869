"""Which rows and columns of a sheet are hidden or filtered out. calamine does not tell."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from reportgen.dataset.reading.extent import OdsSheets, chunks

HIDDEN_TAG = re.compile(rb"<(?:\w+:)?(row|col) ([^>]*?\bhidden=[\"'](?:1|true)[\"'][^>]*)>")
PLACE = re.compile(rb"\b(r|min|max)=[\"'](\d+)")
BOUNDSHEET, END, ROW, COLINFO = 0x85, 0x0A, 0x208, 0x7D  # the records of an xls file
LAST_SECTOR = 0xFFFFFFFA


class Hidden(NamedTuple):
    """Counted from 0."""

    rows: list[range]
    columns: list[range]


def as_mask(spans: list[range], start: int, length: int) -> np.ndarray:
    mask = np.zeros(length, bool)
    for span in spans:
        mask[max(0, span.start - start) : max(0, span.stop - start)] = True
    return mask


def find_hidden(content: bytes, position: int) -> Hidden:
    """Of the sheet at `position` among all the workbook's."""
    try:
        if not content.startswith(b"PK"):
            return hidden_in_xls(workbook_stream(content), position)
        archive = zipfile.ZipFile(io.BytesIO(content))
        if "content.xml" in archive.namelist():
            sheet = OdsSheets(archive.open("content.xml")).sheets[position]
            return Hidden(sheet.hidden_rows, sheet.hidden_columns)
        return hidden_in_xlsx(archive, position)
    except (LookupError, ValueError, struct.error, ElementTree.ParseError):  # xlsb, or older than Excel 95
        return Hidden([], [])


def hidden_in_xlsx(archive: zipfile.ZipFile, position: int) -> Hidden:
    names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    book, links = (
        ElementTree.fromstring(archive.read(names[f"xl/{part}"]))
        for part in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    sheet = book.findall("{*}sheets/{*}sheet")[position]
    link = [value for name, value in sheet.items() if name.endswith("}id")]
    targets = {each.get("Id"): each.get("Target", "").lower() for each in links}
    hidden = Hidden([], [])
    for chunk in chunks(archive.open(names["xl/" + targets[link[0]].lstrip("/").removeprefix("xl/")])):
        for tag, attributes in HIDDEN_TAG.findall(chunk) if b"hidden=" in chunk else ():
            if places := [int(number) for _, number in PLACE.findall(attributes)]:
                (hidden.rows if tag == b"row" else hidden.columns).append(range(min(places) - 1, max(places)))
    return hidden


def hidden_in_xls(stream: bytes, position: int) -> Hidden:
    starts = [
        struct.unpack_from("<I", stream, at)[0] for kind, at in records(stream, 0) if kind == BOUNDSHEET
    ]
    hidden = Hidden([], [])
    for kind, at in records(stream, starts[position]):
        if kind == ROW and stream[at + 12] & 0x20:
            (row,) = struct.unpack_from("<H", stream, at)
            hidden.rows.append(range(row, row + 1))
        elif kind == COLINFO and stream[at + 8] & 1:
            first, last = struct.unpack_from("<HH", stream, at)
            hidden.columns.append(range(first, last + 1))
    return hidden


def records(stream: bytes, at: int) -> Iterator[tuple[int, int]]:
    """The type of each, and where its data begins."""
    while (header := struct.unpack_from("<HH", stream, at))[0] != END:
        yield header[0], at + 4
        at += 4 + header[1]


def workbook_stream(content: bytes) -> bytes:
    """From the compound file, whose sectors are chained through a table."""
    size = 1 << content[30]
    directory, _, cutoff, small_table, _, extension = struct.unpack_from("<6I", content, 48)

    def sector(number: int) -> bytes:
        return content[(number + 1) * size : (number + 2) * size]

    def chain(number: int, links: bytes) -> Iterator[int]:
        table = np.frombuffer(links, "<u4")
        for _ in table:  # a damaged chain may loop
            if number >= LAST_SECTOR:
                return
            yield number
            number = int(table[number])

    listed = content[76:512]
    for _ in range(min(struct.unpack_from("<I", content, 72)[0], len(content) // size)):
        listed, extension = listed + sector(extension)[:-4], int.from_bytes(sector(extension)[-4:], "little")
    links = b"".join(sector(number) for (number,) in struct.iter_unpack("<I", listed) if number < LAST_SECTOR)

    def stream(start: int) -> bytes:
        return b"".join(map(sector, chain(start, links)))

    entries = list(struct.iter_unpack("<64s52xII4x", stream(directory)))
    places = {name.decode("utf-16-le", "replace").partition("\0")[0]: place for name, *place in entries}
    start, length = places.get("Workbook") or places["Book"]
    if length >= cutoff:
        return stream(start)
    small = stream(entries[0][1])  # short streams lie within the root's, in pieces of 64 bytes
    return b"".join(small[64 * number : 64 * number + 64] for number in chain(start, stream(small_table)))
