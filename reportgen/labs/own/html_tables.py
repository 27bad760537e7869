"""The tables in a stored HTML output, as pandas and its kin write them."""

import re
from html.parser import HTMLParser
from itertools import takewhile
from typing import NamedTuple

from reportgen.document import Alignment
from reportgen.exhibits import Exhibit, Grid
from reportgen.labs.own.printouts import HOME

NUMERIC = re.compile(r"[-+]?(?:\d[\d,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?%?")
GAPS = {"", "…", "NaN", "nan", "None", "<NA>", "inf", "-inf"}
SHAPE = re.compile(r"<p>(\d+) rows (?:×|&times;|x) (\d+) columns</p>")
WIDEST_SPAN = 1000
MOST_COLUMNS = 60


class Entry(NamedTuple):
    text: str
    is_heading: bool


Row = list[Entry]


class Sheet:
    def __init__(self) -> None:
        self.caption = ""
        self.head: list[Row] = []
        self.body: list[Row] = []
        self.covered: dict[int, int] = {}  # by column: rows still under a cell from above


class Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sheets: list[Sheet] = []
        self.row: Row = []
        self.in_head = False
        self.text: list[str] = []
        self.cell: tuple[str, dict[str, str | None]] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.sheets.append(Sheet())
        if not self.sheets:
            return
        if tag in ("tr", "td", "th", "caption", "thead", "tbody"):
            self.close_cell()  # HTML lets its end tag be left out
        if tag in ("thead", "tbody", "table"):
            self.in_head = tag == "thead"
        elif tag == "tr":
            self.row = []
            (self.sheets[-1].head if self.in_head else self.sheets[-1].body).append(self.row)
        elif tag in ("td", "th", "caption"):
            self.cell, self.text = (tag, dict(attrs)), []
        elif tag == "br":
            self.text.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "caption", "table"):
            self.close_cell()
        self.in_head = self.in_head and tag != "thead"

    def handle_data(self, data: str) -> None:
        if self.cell:
            self.text.append(data)

    def close_cell(self) -> None:
        if not self.cell:
            return
        (tag, attributes), self.cell, sheet = self.cell, None, self.sheets[-1]
        text = HOME.sub("~", " ".join("".join(self.text).split()))
        if tag == "caption":
            sheet.caption = text
            return
        while sheet.covered.get(len(self.row)):
            sheet.covered[len(self.row)] -= 1
            self.row.append(Entry("", True))
        for place in range(span(attributes.get("colspan"))):
            sheet.covered[len(self.row)] = span(attributes.get("rowspan")) - 1
            shown = "…" if text == "..." else text if self.in_head or not place else ""
            self.row.append(Entry(shown, tag == "th"))


def span(written: str | None) -> int:
    return (
        min(int(written), WIDEST_SPAN) or 1 if re.fullmatch(r"[0-9]{1,9}", written or "") and written else 1
    )


def tables_in(html: str, most_rows: int) -> list[Exhibit]:
    reader = Reader()
    reader.feed(html)
    reader.close_cell()
    shape = SHAPE.search(html)
    return [
        Exhibit(grid, sheet.caption, shape=(int(shape[1]), int(shape[2])) if shape else whole)
        for sheet in reader.sheets
        if any(sheet.head + sheet.body)
        for grid, whole in [as_grid(sheet, most_rows)]
    ]


def as_grid(sheet: Sheet, most_rows: int) -> tuple[Grid, tuple[int, int] | None]:
    """With the table's whole size, if some of it is left out."""
    head, body = sheet.head, [row for row in sheet.body if row]
    if not head and body[1:] and all(entry.is_heading for entry in body[0]):
        head, body = body[:1], body[1:]
    width = max(map(len, head + body))
    stub = min((len(list(takewhile(lambda entry: entry.is_heading, row))) for row in body), default=0)
    levels, rows = (
        [[e.text for e in row] + [""] * (width - len(row)) for row in part] for part in (head, body)
    )
    header = ["\n".join(filter(None, dedupe([level[place] for level in levels]))) for place in range(width)]
    if levels[1:] and 0 < stub < width and not any(levels[-1][stub:]):
        header[:stub] = index_names(levels, stub)
    whole = None
    if (most_rows and len(rows) > most_rows + 1) or width > MOST_COLUMNS + 1:
        whole, half = (len(rows), width - stub), MOST_COLUMNS // 2
        if most_rows and len(rows) > most_rows + 1:
            rows = [*rows[: (most_rows + 1) // 2], ["…"] * width, *rows[len(rows) - most_rows // 2 :]]
        if width > MOST_COLUMNS + 1:
            header, *rows = ([*row[:half], "…", *row[-half:]] for row in (header, *rows))
    alignments: list[Alignment] = [
        "decimal" if place >= stub and all(is_number(row[place]) for row in rows) else "left"
        for place in range(len(header))
    ]
    rows = [[re.sub("^-", "−", text) if NUMERIC.fullmatch(text) else text for text in row] for row in rows]
    return Grid(header, rows, alignments, stub=stub), whole


def dedupe(levels: list[str]) -> list[str]:
    return ["…"] if "…" in levels else levels


def index_names(levels: list[list[str]], stub: int) -> list[str]:
    """pandas names the index on a line of its own, and the columns above that: "actual \\ predicted"."""
    names, above = levels[-1][:stub], ", ".join(filter(None, (level[stub - 1] for level in levels[:-1])))
    return [*names[:-1], " \\ ".join(filter(None, (names[-1], above)))]


def is_number(text: str) -> bool:
    return text in GAPS or bool(NUMERIC.fullmatch(text))
