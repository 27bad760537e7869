"""What a lab offers to the templates. It is all that the two know of each other."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from reportgen.document import Alignment, Figure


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


class Subject(NamedTuple):
    names: dict[str, Any]  # what templates and notes can quote
    label: Callable[[str, Words], str]  # a column's or feature's display name
    tables: Mapping[str, Callable[[Words], Grid]]
    figures: Mapping[str, Sketch | None]
    listings: Mapping[str, str]
    absent: list[str]  # figures, tables and listings that this run has no data for
