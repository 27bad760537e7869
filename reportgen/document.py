"""The document tree: what the templates produce and the Word writer consumes.

Every string in it is literal text. Numbers are filled in by `number`, once the sections have
their final order.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from reportgen.cues import Cues
from reportgen.errors import Language

OPENING = "abstract.opening"  # the part that stands in for an abstract which must open the conclusion


class Text(Struct):
    text: str
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    underline: bool = False
    superscript: bool = False
    subscript: bool = False
    link: str | None = None


class Math(Struct):
    tex: str
    origin: str = ""  # "file:line", for the message if the TeX is wrong


class Reference(Struct):
    """Points at the numbered block with this label."""

    label: str
    target: Numbered | None = None


class LineBreak(Struct):
    pass


class Footnote(Struct):
    """Stands where its mark does. It holds no other footnote."""

    paragraphs: list[list[Inline]]


Inline = Text | Math | Reference | LineBreak | Footnote
Cell = list[Inline]
Alignment = Literal["left", "center", "right", "decimal"]


class Paragraph(Struct):
    inlines: list[Inline]
    # "continued" carries on the sentence of an equation and "keywords" follows an abstract: no indent.
    role: Literal["body", "continued", "keywords"] = "body"


class Question(Paragraph):
    """A template's question. It opens its section's `notes`, so that the answer stands under it."""

    number: int = 0


class Heading(Struct):
    """An unnumbered heading typed inside a section. Depth 1 is one level below that section."""

    depth: int
    inlines: list[Inline]


class Equation(Struct):
    tex: str
    label: str
    origin: str = ""
    number: int = 0


class Figure(Struct):
    image: bytes  # PNG or JPEG
    caption: list[Inline]  # empty: neither caption nor number
    description: str  # alternative text
    label: str
    width_cm: float  # natural size; narrower where the place is
    height_cm: float
    number: int = 0


class Table(Struct):
    header: list[Cell]
    rows: list[list[Cell]]
    alignments: list[Alignment]
    caption: list[Inline]  # empty: neither caption nor number
    label: str
    note: list[Inline] = []
    number: int = 0
    stub: int | None = None  # if set, a table too wide is cut into several, each with so many first columns


class Source(Struct):
    """One entry of the reference list, cited as [number]."""

    inlines: list[Inline]
    label: str
    number: int = 0


class Code(Struct):
    text: str
    language: str = ""
    is_output: bool = False  # what a program printed


class ItemList(Struct):
    items: list[list[Block]]
    ordered: bool
    start: int = 1
    tasks: dict[int, bool] = {}  # by the index of an item with a check box: whether it is ticked


class Quote(Struct):
    blocks: list[Block]


Numbered = Equation | Figure | Table | Source
Block = Paragraph | Heading | Numbered | Code | ItemList | Quote


class Section(Struct):
    """Written as: heading, `blocks`, each of `parts`, then the student's `notes`."""

    key: str  # "results", or "results.trace" for one of its parts
    title: str
    blocks: list[Block] = []
    parts: list[Section] = []
    notes: list[Block] = []
    numbered: bool = True
    on_request: bool = False  # a part that appears only under a form's heading for it
    cues: Cues | None = None

    def is_empty(self) -> bool:
        return not (self.blocks or self.notes) and all(part.is_empty() for part in self.parts)


class Wording(Struct):
    """The template's words that the writer needs. `{n}` stands for a number."""

    contents: str  # 目录
    figure: str  # 图 {n}, Figure {n}: in captions and in references
    table: str
    equation: str  # 式({n}), Equation ({n}): in references
    caption_separator: str  # between "Figure 1" and the caption
    document_kind: str  # 实验报告, Lab Report
    cover_labels: dict[str, str]  # by cover key; other keys are their own label
    question: str = "{n}"  # 问题 {n}, Question {n}


class Report(Struct):
    language: Language
    wording: Wording
    cover: dict[str, str]  # no empty values; always has title and date
    sections: list[Section]  # no empty ones
    contents: bool = True
    logo: Figure | None = None
    answers: list[Section] = []  # notes for a form's own headings, which their titles name


class Requests(NamedTuple):
    """What composing needs to know of a form."""

    has_heading: Callable[[str], bool]  # for a note of this name
    mentions: Callable[[str], bool]  # whether the part on request with this key could be wanted


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, ItemList):
            for item in block.items:
                yield from walk(item)
        elif isinstance(block, Quote):
            yield from walk(block.blocks)


def block_lists(sections: Iterable[Section]) -> Iterator[list[Block]]:
    """The one walk over sections: their own lists of blocks, in reading order."""
    for section in sections:
        yield section.blocks
        yield from block_lists(section.parts)
        yield section.notes


def blocks_of(sections: Iterable[Section]) -> Iterator[Block]:
    """Every block in reading order, nested ones included."""
    return walk(chain.from_iterable(block_lists(sections)))


def inline_lists(blocks: Iterable[Block]) -> Iterator[list[Inline]]:
    """Every line of text, each followed by the paragraphs of its footnotes."""
    for line in chain.from_iterable(map(_lines, walk(blocks))):
        yield line
        for node in line:
            if isinstance(node, Footnote):
                yield from node.paragraphs


def lines_of(sections: Iterable[Section]) -> Iterator[list[Inline]]:
    return inline_lists(chain.from_iterable(block_lists(sections)))


def _lines(block: Block) -> list[list[Inline]]:
    if isinstance(block, Table):
        return [block.caption, block.note, *block.header, *chain.from_iterable(block.rows)]
    if isinstance(block, Figure):
        return [block.caption]
    return [block.inlines] if isinstance(block, Paragraph | Heading | Source) else []


def sort_sources(sections: list[Section], reordered: list[Section]) -> None:
    """A reference list in the order of first citation stays so. Entries that nothing cites do not move."""
    listed = [block.label for block in blocks_of(sections) if isinstance(block, Source)]
    usual = [replace(each, parts=[part for part in each.parts if not part.on_request]) for each in sections]
    before, after = _cited(usual), _cited(reordered)
    if list(before) != [label for label in listed if label in before]:
        return
    places = [
        (blocks, index)
        for blocks in block_lists(reordered)
        for index, block in enumerate(blocks)
        if isinstance(block, Source) and block.label in after
    ]
    for (blocks, index), source in zip(places, after.values(), strict=False):
        blocks[index] = source


def _cited(sections: list[Section]) -> dict[str, Source]:
    targets = (node.target for line in lines_of(sections) for node in line if isinstance(node, Reference))
    return {target.label: target for target in targets if isinstance(target, Source)}


def number(blocks: Iterable[Block]) -> None:
    """Count figures, tables, equations, sources and questions in the order given."""
    counts: Counter[type] = Counter()
    for block in blocks:
        if isinstance(block, Equation | Source | Question) or (
            isinstance(block, Figure | Table) and block.caption
        ):
            counts[type(block)] += 1
            block.number = counts[type(block)]
