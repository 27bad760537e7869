"""The frame that the student gave one of our tables: its columns, widths and rules."""

from collections.abc import Callable

from reportgen.edits.blocks import Block
from reportgen.word.markup import Element
from reportgen.word.merging.importing import Importer
from reportgen.word.merging.splicing import take_properties
from reportgen.word.sheet.elements import TC, TR, drop, find, new

_FRAME = ["tcW", "gridSpan", "tcBorders"]


def reframe(
    importer: Importer, saved: Block, counterparts: dict[Block, Block], found: Callable[[Block], Element]
) -> None:
    """`found` gives the element that a block of the saved report is now."""
    table = found(saved)
    for name in ("tblGrid", "tblPr"):
        if (theirs := find(saved.source, name)) is not None:
            drop(table, name)
            table.insert(0, importer.copy(theirs))
    known = {found(row): row for row in saved.children}
    model = None
    for row in table.findall(TR):  # one that only the new results have follows the row above
        model = known.get(row, model)
        if model and row not in known:
            _match_columns(row, model, counterparts)
        for ours, cell in zip(row.findall(TC), model.children if model else (), strict=False):
            take_properties(importer, ours, cell.source, "tcPr", _FRAME)


def _match_columns(row: Element, model: Block, counterparts: dict[Block, Block]) -> None:
    """Leaves out the columns that the student deleted, and leaves empty those that they added."""
    cells = row.findall(TC)
    if model in counterparts and len(cells) == len(columns := counterparts[model].children):
        at = dict(zip(columns, cells, strict=True))
        drop(row, "tc")
        row.extend(
            at[found] if (found := counterparts.get(cell)) in at else new("tc") for cell in model.children
        )
