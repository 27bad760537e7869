"""Each place's sections as a passage, under headings that neither repeat the form's nor outweigh it."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from reportgen.document import Block, Section
from reportgen.forms.aligning import Place
from reportgen.forms.finding import Findings
from reportgen.forms.headings import BRACKETS, Heading
from reportgen.forms.numbers import Number
from reportgen.forms.placing import Entry, Placement
from reportgen.forms.plan import NewHeading, Passage, Subheading
from reportgen.forms.words import has_chinese, words

Content = Subheading | list[Block]
_APPENDIX = re.compile(r"^(附录|Appendix)[\s:：]+(?=\w)")


def passages_of(found: Findings, placement: Placement, is_written: bool = True) -> Iterator[Passage]:
    """Unless `is_written`, the sections are an outline, and count though they are empty."""
    shifts: Counter[Hashable] = Counter()  # how many headings have joined each automatic list
    for place, held in placement.items():
        entries = [e for e in held if not e.section.is_empty() or (e.section.title and not is_written)]
        if not entries:
            continue
        if place.heading is None:
            yield from _appended(found, entries)
        elif place.is_new:
            yield from _added(found, place, place.heading, entries, shifts)
        else:
            heading = place.heading
            number = heading.number.counting(heading.number.value + shifts[heading.group])
            is_clear = heading.parent is None and not place.has_children  # of the form's own numbers
            content = _numbered(
                list(_set_out(entries, heading)), _prefix(number, heading.label) if is_clear else None
            )
            yield under(found, heading, content)


def under(found: Findings, heading: Heading, content: tuple[Content, ...]) -> Passage:
    """After the teacher's text; in the box below the heading, if it has one."""
    lines, kept = found.form.within(heading.region), found.kept_under(heading)
    room = heading.region.start if heading.layout in ("side", "above") else heading.line
    cells = {line.cell for line in lines if line.cell} - {found.form.lines[room].cell}
    anchor = kept[-1].index if kept else room
    if len(cells) == 1 and (box := cells.pop()) and anchor < box.lines.stop:
        room = box.lines.start
        anchor = max(anchor, room)
    elif cells:
        anchor = max(anchor, *(cell.lines.stop - 1 for cell in cells))
    level = 1 if heading.parent is None and not found.sheets else 2
    is_before = anchor != heading.line and not kept and room == anchor
    return Passage(content, anchor, room, heading.line, heading.layout, level, is_before=is_before)


def _set_out(entries: list[Entry], heading: Heading) -> Iterator[Content]:
    shown = [entry for entry in entries if entry.section.title]
    for entry in entries:
        section = entry.section
        # Under 心得体会 nothing else must pass for the student's own thoughts.
        is_sole = (
            len(shown) == 1 and "reflection" not in heading.meaning.named and section.key != "references"
        )
        opens = entry is entries[0] and (is_sole or entry.is_named or section.key == "abstract")
        is_echo = words(section.title) == words(heading.name)
        is_only_parts = (entry.is_named or is_echo) and not section.blocks and bool(section.parts)
        # The tasks are a numbered list, which would run into the numbered headings after it.
        may_lead = "." not in section.key or (section.on_request and section.key != "aim.tasks")
        is_leading = opens and (len(shown) == 1 or may_lead or is_echo)
        if not section.title or is_leading or is_only_parts:
            yield from _body(section, 1)
        else:
            yield Subheading(_APPENDIX.sub("", section.title), 1)
            yield from _body(section, 2)


def _body(section: Section, depth: int) -> Iterator[Content]:
    yield section.blocks
    for part in section.parts:
        if not part.is_empty():
            yield Subheading(part.title, depth)
            yield from _body(part, depth + 1)
    yield section.notes


def _prefix(number: str, label: str) -> str | None:
    """What our sub-headings' numbers begin with under this heading; None where they get none."""
    if re.fullmatch(r"\d+(\.\d+)?[.、．]?", number.strip()):
        return number.strip(".、． ") + "."
    return "" if has_chinese(label) and not re.search(r"\d", number) else None


def _numbered(content: list[Content], prefix: str | None) -> tuple[Content, ...]:
    is_alone = sum(isinstance(item, Subheading) for item in content) < 2
    counts = [0, 0]
    numbered: list[Content] = []
    depths = iter([*(item.depth for item in content if isinstance(item, Subheading)), 1][1:])
    for item in filter(None, content):
        is_only_part = isinstance(item, Subheading) and (next(depths), item.depth, counts[1]) == (1, 2, 0)
        if isinstance(item, Subheading) and item.depth <= 2 and not (is_alone or is_only_part):
            counts = [counts[0] + 1, 0] if item.depth == 1 else [counts[0], counts[1] + 1]
            if prefix is not None:
                number = prefix + ".".join(map(str, counts[: item.depth]))
                item = replace(item, number=number if "." in number else f"{number}.")
            elif item.depth == 2 and has_chinese(item.title):  # which has no italics to set it apart
                item = replace(item, number=f"（{counts[1]}）")
        numbered.append(item)
    return tuple(numbered)


def _added(
    found: Findings, place: Place, model: Heading, entries: list[Entry], shifts: Counter[Hashable]
) -> Iterator[Passage]:
    """Under new headings like `model`, which carry on its numbers where they can."""
    line = found.form.lines[model.line]
    ending = re.findall(r"[】〗\]]?\s*[:：]?$", line.text[: model.rest.start or None].rstrip())[0].strip()
    number = Number(line.number or line.text[: model.span.start].lstrip())
    anchor = model.line if place.is_before else model.end - 1
    anchor -= anchor > model.line and found.form.lines[anchor].ends_page and not _is_kept(found, anchor)
    room = model.region.start if model.layout in ("side", "above") else model.line
    for entry in entries:
        is_counted = bool(model.number.value) and place.is_countable and entry.section.key != "abstract"
        shifts[model.group] += is_counted
        shown = number.counting(model.number.value - place.is_before + shifts[model.group]) * is_counted
        title = _APPENDIX.sub("", entry.section.title) if is_counted or ending else entry.section.title
        title = model.label[0] * model.label.startswith(BRACKETS) + title
        new = NewHeading(title, "" if line.number else shown, model.line, model.span, ending, is_counted)
        prefix = _prefix(shown, title) if is_counted or not model.number.value else None
        content = _numbered(list(_body(entry.section, 1)), prefix)
        yield Passage(
            content, anchor, room, model.line, model.layout, 1 + bool(found.sheets), new, place.is_before
        )


def _is_kept(found: Findings, line: int) -> bool:
    return line not in found.hints and not found.form.lines[line].is_empty


def _appended(found: Findings, entries: list[Entry]) -> Iterator[Passage]:
    """The report under its own headings, after a form that has none."""
    lines = [line for line in found.form.within(found.scope) if line.index not in found.hints]
    last = next((line for line in reversed(lines) if not line.is_empty or line.cell), found.form.lines[0])
    is_cover = not (found.sheets or found.headings) and last.depth > 0.3
    count = 0
    for entry in entries:
        section = entry.section
        count += section.numbered
        new = NewHeading(section.title, str(count) if section.numbered else "") if section.title else None
        content = _numbered(list(_body(section, 1)), f"{count}." if section.numbered else None)
        level = 2 if found.sheets else 1
        yield Passage(
            content, last.index, -1, level=level, new=new, starts_page=is_cover and entry is entries[0]
        )
