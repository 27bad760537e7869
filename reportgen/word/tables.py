"""Tables of results: three rules or a grid, with aligned digits."""

from math import ceil

from reportgen.document import Cell, Table
from reportgen.word import markup
from reportgen.word.columns import Column, lay_out, measure
from reportgen.word.inlines import InlineWriter
from reportgen.word.look import Look
from reportgen.word.markup import KEEP_NEXT, TWIPS_PER_POINT, Properties, font_size, rule, setting
from reportgen.word.styles import Styles

_SHORT_TABLE = 16  # rows; up to this many stay on one page
_ROWS_KEPT_TOGETHER = 3  # at each end of a longer table
_SMALLER = 1.5  # points by which the type may shrink before a table is cut in two
_WIDEST_WORD, _PADDING = 9, 0.8  # ems


def table(block: Table, inlines: InlineWriter, styles: Styles, look: Look, left: int, width: int) -> str:
    """The table and the paragraph that closes it: its note, or a small gap."""
    count = max(1, *(len(cells) for cells in [block.header, *block.rows]))
    header, *rows = ([*cells, *[[]] * (count - len(cells))] for cells in [block.header, *block.rows])
    alignments = [*block.alignments, *["left"] * count][:count]
    columns = [
        measure(header[index], [cells[index] for cells in rows], alignment == "decimal", look.font)
        for index, alignment in enumerate(alignments)
    ]
    groups = _fitting_groups(columns, block.stub, width, look.table_size)
    if groups[1:]:
        return "".join(
            table(_columns_of(block, group, group is groups[-1]), inlines, styles, look, left, width)
            for group in groups
        )
    layout = lay_out(columns, width, look.table_size)
    base = font_size(layout.size) if layout.size != look.table_size else {}
    mark = markup.paragraph_mark(layout.size) if base else {}

    def write_row(cells: list[Cell], number: int | None, keep: bool) -> str:
        style = "Report Table Heading" if number is None else "Report Table"
        below = rule("bottom", 0.75, look.accent) if number is None else ""
        written = []
        for cell, column, alignment, cell_width in zip(
            cells, columns, alignments, layout.widths, strict=True
        ):
            position = _position(column, alignment, number, cell_width - 2 * layout.padding, layout.size)
            content = inlines.write(cell, base, layout.size)
            paragraph = styles.paragraph(style, content, position | mark | (KEEP_NEXT if keep else {}))
            written.append(markup.cell(paragraph, cell_width, below))
        return markup.row("".join(written), "<w:tblHeader/>" if number is None else "")

    written = [write_row(header, None, bool(rows))] if any(header) or not rows else []
    written += [
        write_row(cells, n, _keeps_next(n, len(rows), bool(block.note))) for n, cells in enumerate(rows)
    ]
    spare = (width - sum(layout.widths)) // 2
    xml = markup.table("".join(written), layout.widths, _rules(look), layout.padding, left and left + spare)
    if not block.note:
        return xml + styles.paragraph("Report Gap", "")
    note = inlines.write(block.note, size=look.note_size)
    return xml + styles.paragraph("Report Table Note", note, markup.indent(left + spare, right=spare))


def _fitting_groups(columns: list[Column], stub: int | None, width: int, size: float) -> list[list[int]]:
    """The fewest groups of columns, of like length, that each fit in readable type beside the stub."""
    if stub is None:
        return [[]]
    others = range(stub, len(columns))

    def fits(group: list[int]) -> bool:
        ems = sum(min(columns[index].whole_words, _WIDEST_WORD) + _PADDING for index in group)
        return ems * (size - _SMALLER) * TWIPS_PER_POINT <= width

    groups: list[list[int]] = [[]]
    for count in range(1, len(others) + 1):
        length = ceil(len(others) / count)
        groups = [[*range(stub), *others[start : start + length]] for start in range(0, len(others), length)]
        if all(map(fits, groups)):
            break
    return groups


def _columns_of(block: Table, group: list[int], is_last: bool) -> Table:
    header, *rows = ([cells[index] for index in group] for cells in [block.header, *block.rows])
    alignments = [block.alignments[index] for index in group]
    return Table(header, rows, alignments, [], block.label, block.note if is_last else [])


def _keeps_next(number: int, rows: int, has_note: bool) -> bool:
    if number == rows - 1:
        return has_note
    return rows <= _SHORT_TABLE or min(number + 1, rows - 1 - number) < _ROWS_KEPT_TOGETHER


def _position(column: Column, alignment: str, row: int | None, width: int, size: float) -> Properties:
    """Numbers are set flush right and indented until their points line up in the column's middle.

    A decimal tab would do in Word, but programs differ over a number with no point or with an exponent.
    """
    if alignment != "decimal":
        return setting("jc", alignment)
    fraction = None if row is None else column.fractions[row]
    if fraction is None:
        return setting("jc", "center")
    em = size * TWIPS_PER_POINT
    # In a tight column the spare room goes to the left, where a missing font's wider stand-in can use it.
    beside = min((width - column.numbers * em) / 2, max(width - 1.25 * column.numbers * em, 0))
    right = beside + (column.longest_fraction - fraction) * em
    return setting("jc", "right") | setting("ind", right=max(round(right), 0))


def _rules(look: Look) -> str:
    if look.grid_tables:
        sides = ("top", "left", "bottom", "right", "insideH", "insideV")
        return "".join(rule(side, 0.5, look.accent) for side in sides)
    return rule("top", 1.5, look.accent) + rule("bottom", 1.5, look.accent)
