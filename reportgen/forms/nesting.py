"""Each heading's parent, and the lines where its text goes."""

from bisect import bisect_right

from msgspec.structs import replace

from reportgen.forms.headings import WIDE, Heading, Layout, room_beside
from reportgen.forms.lines import Cell, FormText
from reportgen.forms.words import says


def nest(form: FormText, headings: list[Heading], taken: set[int], stop: int) -> list[Heading]:
    """`taken` are the lines of details and the teacher's; nothing reaches past the line `stop`."""
    parented = _with_parents(form, headings)
    starts = [heading.line for heading in parented]
    placed = []
    for heading, following in zip(parented, [*parented[1:], None], strict=False):
        layout, room = _layout(form, heading, following, taken)
        lines = range(heading.line + 1, stop)
        if room:
            lines = range(max(room.lines.start, heading.line + 1), room.lines.stop)
        limit = min(lines.stop, *starts[bisect_right(starts, heading.line) :][:1], stop)
        region = _region(form, heading, range(lines.start, max(limit, lines.start)), room, taken)
        placed.append(replace(heading, layout=layout, region=region, end=max(region.stop, heading.line + 1)))
    ends: dict[int | None, int] = {}
    for index, heading in reversed(list(enumerate(placed))):
        placed[index] = replace(heading, end=max(heading.end, ends.get(heading.line, 0)))
        if heading.kind != "teacher":
            ends[heading.parent] = max(ends.get(heading.parent, 0), placed[index].end)
    return placed


def _with_parents(form: FormText, headings: list[Heading]) -> list[Heading]:
    open_headings: list[Heading] = []
    nested = []
    for heading in headings:
        siblings = [depth for depth, other in enumerate(open_headings) if _is_sibling(form, heading, other)]
        del open_headings[siblings[-1] if siblings else len(open_headings) :]
        while open_headings and not siblings and not _can_hold(form, open_headings[-1], heading):
            open_headings.pop()
        nested.append(replace(heading, parent=open_headings[-1].line if open_headings else None))
        open_headings.append(heading)
    return nested


def _is_sibling(form: FormText, heading: Heading, other: Heading) -> bool:
    line, model = form.lines[heading.line], form.lines[other.line]
    if heading.group == other.group:
        return True
    if (line.type.size, line.type.bold, line.outline_level) != (
        model.type.size,
        model.type.bold,
        model.outline_level,
    ):
        return False
    is_end_matter = not heading.number.value and {"references", "code"} & heading.meaning.named.keys()
    return bool(other.number.value) and (heading.number.shape == other.number.shape or bool(is_end_matter))


def _can_hold(form: FormText, parent: Heading, heading: Heading) -> bool:
    above, line = form.lines[parent.line], form.lines[heading.line]
    if parent.kind != "content" or {"abstract", "references"} & parent.meaning.named.keys():
        return False
    if heading.kind == "tag" or (
        above.cell and above.cell == line.cell and above.cell.lines.start == parent.line
    ):
        return True
    if above.cell and line.index not in form.table_lines(above.cell):
        return False
    if above.outline_level and line.outline_level:
        return above.outline_level <= line.outline_level
    return line.type.size <= above.type.size + 1 or not line.type.bold


def _layout(
    form: FormText, heading: Heading, following: Heading | None, taken: set[int]
) -> tuple[Layout, Cell | None]:
    cell = form.lines[heading.line].cell
    if cell is None:
        return "flow", None
    if beside := room_beside(form, cell):
        return "side", beside
    if any(line.text.strip() for line in form.lines[cell.lines.start : heading.line]):
        return "flow", cell
    if following and following.line in cell.lines:
        return ("cell" if following.parent == heading.line else "flow"), cell
    below = next((other for other in form.row(cell, 1) if other.share >= WIDE), None)
    if below is None or len(cell.lines) > 2 or heading.rest:
        return "cell", cell
    first = next((line.index for line in form.within(below.lines) if line.text.strip()), None)
    if following and following.line == first and following.parent == heading.line:
        return "banner", cell
    is_headed = following and any(following.line in other.lines for other in form.row(cell, 1))
    if first in taken or (following and is_headed and (first is None or following.line <= first)):
        return "cell", cell
    return "above", below


def _region(form: FormText, heading: Heading, lines: range, room: Cell | None, taken: set[int]) -> range:
    """It ends at a page break, at what closes the form, and before a table that is not wholly its own."""
    for line in form.within(lines):
        if line.cell != room and line.cell is not None:
            table = form.table_lines(line.cell)
            if table.start == line.index and (table.stop > lines.stop or not taken.isdisjoint(table)):
                return range(lines.start, line.index)
        elif (heading.kind != "teacher" and (line.index in taken or says("pledge", line.text))) or (
            line.starts_page and not line.is_empty
        ):
            return range(lines.start, line.index)
        elif line.ends_page:
            return range(lines.start, line.index + 1)
    return lines
