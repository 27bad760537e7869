"""Giving each column one name of its own, and finding the column that the user means."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.dataset.reading.grid import Grid, Heading
from reportgen.dataset.reading.layout import UNIT, Layout
from reportgen.dataset.reading.shapes import Row
from reportgen.dataset.reading.spelling import is_gap, narrow, text_of, tidy
from reportgen.dataset.record import Decision
from reportgen.errors import UserError, nearest, say

BRACKETED = re.compile(r"\s*[(\[（【].*[)\]）】]$")


def key(name: str) -> str:
    """Names match whatever their case, spacing and width."""
    return "".join(narrow(name).casefold().replace("_", " ").split())


def words_of(name: str) -> str:
    """PassengerId and passenger_id as "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_|(?<=\w)[.-]", " ", narrow(name))
    return " ".join(spaced.lower().split())


def bare(name: str) -> str:
    """Without its unit, as in "y (kg)" and "y/kg"."""
    stem, _, unit = name.partition("/")
    if stem and UNIT.fullmatch(unit.strip()) and not BRACKETED.search(name):
        return stem
    return BRACKETED.sub("", name) or name


def is_empty(cells: np.ndarray) -> bool:
    return bool(np.isnan(cells).all()) if cells.dtype == float else not any(map(text_of, cells))


def read_headings(layout: Layout, width: int) -> list[Heading]:
    def padded(row: Row | None) -> list[str]:
        return [*map(tidy, row.cells if row else []), *[""] * width][:width]

    names = padded(layout.header)
    repeats = Counter(names)
    headings, group = [], ""
    for name, upper, unit in zip(names, padded(layout.above), padded(layout.units), strict=True):
        group = upper or group  # a merged cell holds its text in its first column
        full_name = f"{group} {name}".strip() if name and repeats[name] > 1 else name or upper
        unit = "" if is_gap(unit) else unit.strip("()[]（）")
        headings.append(Heading(full_name, unit=unit, aliases=tuple(filter(None, [upper]))))
    return headings


def make_grid(headings: list[Heading], cells: list[np.ndarray], has_header: bool = True) -> Grid:
    """Trims the blank columns at either side, then names the nameless and numbers the doubled."""
    real = [i for i, heading in enumerate(headings) if heading.name or not is_empty(cells[i])]
    span = slice(real[0], real[-1] + 1) if real else slice(0)
    taken = {heading.name for heading in headings}
    seen: set[str] = set()
    copies: Counter[str] = Counter()
    unique, renamed = [], []
    for position, heading in enumerate(headings[span], 1):
        name = stem = heading.name or f"V{position}"
        while name in seen or (name != heading.name and name in taken):
            copies[stem] += 1
            name = f"{stem}_{copies[stem] + 1}"
        seen.add(name)
        if not heading.name:
            heading = replace(heading, name=name, named=False)
        elif name != heading.name:
            heading = replace(heading, name=name, aliases=(*heading.aliases, stem))
            renamed.append(name)
        unique.append(heading)
    decisions = [Decision("renamed", renamed)] if renamed else []
    return Grid(unique, cells[span], decisions=decisions, has_header=has_header)


def laid_out_grid(layout: Layout, headings: list[Heading], cells: list[np.ndarray], notes: int) -> Grid:
    grid = make_grid(headings, cells, layout.header is not None)
    found = [
        Decision("titles", count=layout.titles) if layout.titles else None,
        Decision("no_header") if layout.header is None else None,
        Decision("two_header_rows") if layout.above else None,
        Decision("unit_row") if layout.units else None,
        Decision("notes", count=notes) if notes else None,
    ]
    grid.decisions[:0] = filter(None, found)
    return grid


def matches(wanted: str, headings: Sequence[Heading], by_position: bool = True) -> list[int]:
    """The positions that fit best: by exact name, loose name, other header row, then position."""
    loose = key(wanted)
    for fits in (
        lambda heading: heading.name == tidy(wanted),
        lambda heading: key(heading.name) == loose,
        lambda heading: (
            loose in map(key, (bare(heading.name), *heading.aliases, *map(bare, heading.aliases)))
        ),
    ):
        if found := [position for position, heading in enumerate(headings) if fits(heading)]:
            return found
    is_position = loose.isdecimal() and len(loose) < 9 and 1 <= int(loose) <= len(headings)
    return [int(loose) - 1] if by_position and is_position else []


def listing(names: Sequence[str], limit: int = 40) -> str:
    """Numbered, so that a long name can be given by its position. Targets are often last."""
    numbered = [f"{position} {name}" for position, name in enumerate(names, 1)]
    return ", ".join(numbered if len(names) <= limit else [*numbered[: limit - 10], "...", *numbered[-5:]])


def reading_hint(grid: Grid) -> str:
    """Why the column that the user wants may not be among those listed."""
    hint = ""
    if sheets := ", ".join(grid.other_sheets[:20]):
        hint += say(f" Other sheets (--sheet): {sheets}.", f"其他工作表（--sheet）：{sheets}。")
    if any(decision.kind == "encoding" for decision in grid.decisions):
        hint += say(" If the names are garbled, set data.encoding.", "若列名是乱码，请设置 data.encoding。")
    if not grid.has_header:
        hint += say(" No header was found (data.header).", "未找到表头（data.header）。")
    return hint


def find_column(wanted: str, grid: Grid, setting: str, source: str) -> int:
    found = matches(wanted, grid.headings)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(wanted, found, setting, source)
    names = [heading.name for heading in grid.headings]
    close = nearest(wanted, names)
    hint = say(f' Did you mean "{close}"?', f"是否应为“{close}”？") if close else ""
    raise UserError(
        f'{source} has no column "{wanted}" ({setting}).{hint} '
        f"Its columns: {listing(names)}.{reading_hint(grid)}",
        f"{source} 中没有“{wanted}”这一列（{setting}）。{hint}"
        f"现有的列：{listing(names)}。{reading_hint(grid)}",
    )


def ambiguous(wanted: str, positions: list[int], setting: str, source: str) -> UserError:
    places = ", ".join(str(position + 1) for position in positions[:20])
    return UserError(
        f'Columns {places} of {source} are all called "{wanted}". Give {setting} one of these positions.',
        f"{source} 的第 {places} 列都叫“{wanted}”，请在 {setting} 中改用列的序号。",
    )
