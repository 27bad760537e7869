"""Headings that a form only lists, or gives more than once."""

import re
from copy import deepcopy
from itertools import dropwhile, pairwise, takewhile

from reportgen.word.forms import grid
from reportgen.word.forms.headings import CONTENTS_ENTRY, HeadingReader, Slot
from reportgen.word.forms.labels import CHINESE_DIGITS, colons, core, next_number, split_colon, split_number
from reportgen.word.forms.line import Line, make_run, text_of
from reportgen.word.forms.room import beyond_spacers, has_room_below, is_spacer
from reportgen.word.forms.terms import says
from reportgen.word.sheet.elements import (
    TBL,
    TR,
    Element,
    P,
    R,
    W,
    drop,
    following,
    has_contents,
    is_on,
    new,
    paragraphs_in,
    put,
    until_page_end,
)

CONTENTS_TITLES = ("目录", "contents", "table of contents", "list of figures", "list of tables")
FEWEST_LISTED = 3
HEADING_SPACE = 160
# A line, or one of several numbered items that a line sets in columns.
PIECE = re.compile(rf"[^\n]+?(?:[\t\u3000 ]+(?=[{CHINESE_DIGITS}]+、)|$)", re.MULTILINE)
LISTED = re.compile(r"\d[、.．] ?[一-鿿]+")
RUN_IN = re.compile(r"( *(?:\d{1,2}\. *)?[A-Z][^.:\n]{2,50}\.) +(?=\[?[A-Z])")


def separate_headings(body: Element, reader: HeadingReader) -> None:
    """Headings that share a paragraph each get their own, so that content can follow."""
    for paragraph in [p for p in body.iter(P) if len(PIECE.findall(text_of(p))) > 1]:
        line = Line(paragraph)
        pieces = PIECE.finditer(line.text)
        starts = [found.start() for found in pieces if _is_marked_heading(found[0], reader)]
        for start in reversed(starts if len(starts) > 1 else []):
            if line.text[:start].strip():
                line.split(len(line.text[:start].rstrip("\n\t \u3000")), start)


def separate_run_in_headings(body: Element, reader: HeadingReader) -> None:
    """So do marked headings that a sentence follows: "Purpose. State what the lab is to show"."""
    found = [(p, opening) for p in body.iter(P) if (opening := RUN_IN.match(text_of(p)))]
    found = [(p, opening) for p, opening in found if _is_run_in(p, opening[1], reader)]
    known = sum(reader.vocabulary.meaning(opening[1]).coverage == 1 for _, opening in found)
    for paragraph, opening in found if known >= FEWEST_LISTED else []:
        Line(paragraph).split(opening.end(1), opening.end())
        drop(following(paragraph), "pPr/numPr")


def _is_run_in(paragraph: Element, label: str, reader: HeadingReader) -> bool:
    runs = Line(paragraph).runs
    own, rest = (
        [is_on(reader.looks.of_run(run, mark)) for mark in "bu"]
        for run in (runs[len(label) - len(split_number(label)[1].lstrip())], runs[-1])
    )
    is_marked = own[0] or own > rest
    is_bullet = reader.looks.automatic_number(paragraph) == "•"
    return is_marked and not is_bullet and len(core(label).split()) <= 5


def _is_marked_heading(text: str, reader: HeadingReader) -> bool:
    label = split_colon(text)[0]
    is_known = reader.vocabulary.meaning(label).is_understood or reader.kind(label) == "teacher"
    return is_known and bool(split_number(text)[0] or colons(text))


def repeat_listed_headings(body: Element, reader: HeadingReader) -> None:
    """Headings set side by side in a table have no room there, so they are given again below it."""
    for table in body.findall(TBL):
        rows = [grid.cells(row) for row in table.iterchildren(TR)]
        if not rows or any(len(cells) < 2 or len(cell.findall(P)) != 1 for cells in rows for cell in cells):
            continue
        listed = [p for p in table.iter(P) if text_of(p).strip()]
        if len(listed) < FEWEST_LISTED or not all(text_of(cell).strip() for cell in rows[0]):
            continue
        if all(split_number(text_of(p))[0] and _is_marked_heading(text_of(p), reader) for p in listed):
            if next_number(split_number(text_of(listed[0]))[0]) != split_number(text_of(listed[1]))[0]:
                listed.sort(key=lambda p: grid.columns(p.getparent()).start)  # down, then across
            later = {core(text_of(block)) for block in table.itersiblings(P)}
            for paragraph in reversed(listed) if core(text_of(listed[0])) not in later else []:
                table.addnext(_as_heading(paragraph))


def repeat_headings_of_line(body: Element, reader: HeadingReader) -> None:
    """So are those that one line lists above the room for them all: 要求  1．实验目的  2．实验原理."""
    for paragraph in filter(has_room_below, body.findall(P)):
        line = Line(paragraph)
        items = list(LISTED.finditer(line.text))
        if len(items) < FEWEST_LISTED or not all(_is_marked_heading(item[0], reader) for item in items):
            continue
        if not any(reader.vocabulary.meaning(text_of(p)).named for p in paragraph.itersiblings(P)):
            for item in reversed(items):
                listed = new("p")
                listed.append(make_run(item[0], line.properties(item.start())))
                paragraph.addnext(_as_heading(listed))


def _as_heading(item: Element) -> Element:
    heading = new("p")
    heading.extend(map(deepcopy, item.iterchildren(W + "pPr", R)))
    put(heading, "pPr", "spacing", before=HEADING_SPACE, after=HEADING_SPACE // 2)
    for run in heading.iterchildren(R):
        put(run, "rPr", "b")
    return heading


def opens_contents(block: Element) -> bool:
    return has_contents(block) or core(text_of(block)).lower() in CONTENTS_TITLES


def heads_entries(title: Element) -> bool:
    """Elsewhere "Contents" asks what the lab consists of."""
    below = beyond_spacers(title)
    return below is not None and (has_contents(below) or bool(CONTENTS_ENTRY.search(text_of(below))))


def is_contents_table(table: Element) -> bool:
    above = (block for block in table.itersiblings(P, TBL, preceding=True) if text_of(block).strip())
    return core(text_of(next(above, table))).lower() in CONTENTS_TITLES


def _names(slots: list[Slot]) -> list[str]:
    return [core(slot.label).lower() for slot in slots]


def without_contents(found: list[Slot]) -> list[Slot]:
    """Headings that all come again were a contents list, if titled so, set differently or left no room."""
    labels = _names(found)
    last = {label: index for index, label in enumerate(labels)}
    repeated = [i for i, label in enumerate(labels) if found[i].is_understood and last[label] > i]
    if len({labels[index] for index in repeated}) < FEWEST_LISTED:
        return found
    first, again = repeated[0], min(last[labels[index]] for index in repeated)
    while first and labels[first - 1] == labels[again - 1]:  # headings in unknown words
        first, again = first - 1, again - 1
    listed, heading = found[first], found[last[labels[first]]]
    is_titled = any(label in CONTENTS_TITLES for label in labels[:first])
    differs = (listed.is_emphasised, listed.container.tag) != (heading.is_emphasised, heading.container.tag)
    lines = [slot.paragraph for slot in found[first : repeated[-1] + 1]]
    is_tight = all(following(line) is below for line, below in pairwise(lines))
    if not (is_titled or is_tight or (differs and not (heading.rest and has_room_below(listed.paragraph)))):
        return found
    has_caption = first > 0 and following(found[first - 1].paragraph) is listed.paragraph
    has_caption = has_caption and found[first - 1].kind == "content" and not found[first - 1].meaning.named
    return found[: first - has_caption] + found[again:]


def without_typed_contents(found: list[Slot]) -> list[Slot]:
    """The lines that follow a title such as 目录 without a gap are its entries, however they are worded."""
    for index, title in enumerate(found[:-1]):
        if core(title.label).lower() not in CONTENTS_TITLES or title.label_cell is not None:
            continue
        blocks = dropwhile(is_spacer, title.paragraph.itersiblings(P, TBL))
        run = takewhile(
            lambda pair: pair[0].paragraph is pair[1], zip(found[index + 1 :], blocks, strict=False)
        )
        entries = list(takewhile(lambda slot: not slot.level, (slot for slot, _ in run)))
        rest = found[index + 1 + len(entries) :]
        if len(entries) >= FEWEST_LISTED and any(slot.level for slot in rest):
            return found[:index] + rest
    return found


def without_rules_pages(body: Element, found: list[Slot]) -> list[Slot]:
    """The lines under 填写说明 or 任务书 speak of the sections, and are none."""
    ruled: set[Element] = set()
    bare = {slot.paragraph for slot in found if slot.is_understood and _is_bare(slot)}
    named = {slot.paragraph for slot in found if slot.meaning.named and slot.paragraph in bare}
    for slot in found:
        is_note = slot.container is body and says("footnotes", text_of(slot.paragraph))
        if is_note or (
            slot.kind == "teacher" and slot.label_cell is None and says("rules", core(slot.label))
        ):
            page = until_page_end(slot.paragraph.itersiblings(P, TBL))
            lines = list(takewhile(lambda block: block.tag == P, page))
            # Where the report goes on below the rules, they end at its first heading.
            has_report = not named.isdisjoint(lines)
            ruled.update(takewhile(lambda line: line not in bare, lines) if has_report else lines)
    for title in (block for block in body.iterchildren(P) if says("task_sheet", core(text_of(block)))):
        sheet = set(paragraphs_in(*until_page_end(title.itersiblings(P, TBL))))
        if sum(slot.is_understood and slot.paragraph not in sheet for slot in found) >= FEWEST_LISTED:
            ruled |= sheet - {slot.paragraph for slot in found if slot.kind == "teacher"}
    return [s for s in found if s.paragraph not in ruled or s.kind == "tag" or s.meaning.forced]


def _is_bare(slot: Slot) -> bool:
    is_sentence = slot.rest or text_of(slot.paragraph).rstrip().endswith(("；", "。"))
    return (slot.meaning.coverage == 1 or slot.is_emphasised) and not is_sentence


def later_copies(slots: list[Slot]) -> list[Slot]:
    """A booklet repeats its sheet for each lab of the term. The report takes the first."""
    seen: set[str] = set()
    copies = []
    for slot, label in zip(slots, _names(slots), strict=True):
        if slot.kind == "content" and label in seen and not slot.meaning.forced:
            copies.append(slot)
        seen.add(label)
    return copies if len(set(_names(copies))) >= FEWEST_LISTED else []
