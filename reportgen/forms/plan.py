"""What is to be done to a form. Writing it takes no more judgement."""

from msgspec import Struct

from reportgen.document import Block
from reportgen.forms.headings import Layout


class Edit(Struct, frozen=True):
    line: int
    start: int
    end: int
    text: str
    keeps_room: bool = False  # the stretch is a rule or a gap, whose length holds the layout
    is_tag: bool = False  # `text` is Jinja
    shorter: str = ""  # to be written instead where `text` would wrap


class Subheading(Struct, frozen=True):
    title: str
    depth: int  # from 1, below the heading of its passage
    number: str = ""


class NewHeading(Struct, frozen=True):
    title: str
    number: str = ""  # typed; with the spaces after it
    model: int | None = None  # the line of the form's heading that it is to look like
    label: range = range(0)  # the model's own title, in that line
    ending: str = ""  # a colon, if the model has one
    is_counted: bool = False  # it joins the model's automatic numbering


class Passage(Struct, frozen=True):
    """Text that goes under one heading."""

    content: tuple[Subheading | list[Block], ...]
    anchor: int  # the line that it follows
    room: int  # a line of the cell, or of the body, that takes it
    heading: int | None = None  # the line of the form's heading
    layout: Layout = "flow"
    level: int = 1  # of that heading
    new: NewHeading | None = None
    is_before: bool = False  # it precedes its anchor
    starts_page: bool = False


class Title(Struct, frozen=True):
    """What a form that has no blank for them gets below its own title, or at its top."""

    title: str
    byline: str
    anchor: int  # a line; -1 for the first new heading
    is_before: bool
    is_centred: bool = True


class Typeface(Struct, frozen=True):
    """Of running text, as the form prescribes or uses it."""

    size: float | str | None = None
    font: str | None = None
    chinese_font: str | None = None
    line_spacing: float | None = None


class Plan(Struct, frozen=True):
    edits: tuple[Edit, ...]
    removed: frozenset[int]  # lines
    passages: tuple[Passage, ...]  # in reading order
    title: Title | None
    page_starts: tuple[int, ...]  # lines that are to begin a page
    fixed_numbers: dict[int, str]  # automatic ones that must not change when lines above them go
    headings: tuple[int, ...]  # lines that must stay with the text below them
    plain_headings: tuple[int, ...]  # sub-headings that would pass for items of our lists
    typeface: Typeface
    contents: tuple[int, ...]  # the lines of the form's contents list
    next_sheet: int | None  # its first line: labs that are still to come are not listed
    outline: dict[int, int]  # the level of each line that this list is to name
    notices: tuple[str, ...]
    description: tuple[str, ...]
    settles_reflection: bool  # the notices ask for it already, or the form wants none
