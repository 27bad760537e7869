"""What a lab offers to the templates. It is all that the two know of each other."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from reportgen.document import Alignment, Code, Figure


class Words(Protocol):
    """A phrase of the template, as plain text."""

    def __call__(self, key: str, /, **values: Any) -> str: ...


class Formula(str):
    """A cell that holds TeX."""


class Grid(NamedTuple):
    """A table's cells as literal text."""

    header: list[str]
    rows: list[list[str]]
    alignments: list[Alignment]
    omitted: int = 0  # rows left out of a long table
    stub: int | None = None  # the columns that name the rows, if it may be cut to fit the page


class Lettering(dict[str, str]):
    """A figure's phrases by key, and the display names of the columns that it shows."""

    labels: dict[str, str]


class Sketch(NamedTuple):
    """A figure before it is drawn: plain data, small enough to send to the second process."""

    painter: str  # "module:function", which takes a Lettering and then the content
    content: tuple[Any, ...] = ()
    names: Sequence[str] = ()  # the columns and features that it labels


class Drawing(NamedTuple):
    """A figure that a template asked for. Whoever draws it fills in the node."""

    name: str
    words: dict[str, str]
    node: Figure


class Prose(NamedTuple):
    """Markdown in which no Jinja runs."""

    markdown: str
    origin: str  # "lab.ipynb, cell 3"
    attachments: Mapping[str, str]  # pictures as base64


class Printed(NamedTuple):
    lines: list[str | int]  # a number stands for so many lines left out
    origin: str


class Exhibit(Struct):
    """A picture or a table that the student's code made."""

    content: bytes | Grid
    caption: str = ""
    names: list[str] = []  # by which notes know it, besides its number
    files: list[str] = []  # as which the script saved it
    width_cm: float = 0  # if the picture itself does not say
    shape: tuple[int, int] | None = None  # of the whole table, if this is a part of it
    origin: str = ""


Piece = Prose | Code | Printed | Exhibit


class Manuscript(Struct):
    """A student's own work, which gives the report its sections."""

    pieces: list[Piece]
    folder: Path  # where the pictures that its text shows are
    title: str = ""  # unless a heading gives one
    spare: list[Exhibit] = []  # shown only where a note asks for them
    notices: list[str] = []


class Subject(NamedTuple):
    names: dict[str, Any]  # what templates and notes can quote
    label: Callable[[str, Words], str]  # a column's or feature's display name
    tables: Mapping[str, Callable[[Words], Grid]]
    figures: Mapping[str, Sketch | None]
    listings: Mapping[str, str]
    absent: list[str]  # figures, tables and listings that this run has no data for
    manuscript: Manuscript | None = None
