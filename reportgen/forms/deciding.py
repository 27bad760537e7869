"""From what is found on a form, and the report, to one plan."""

import re
from collections.abc import Collection, Iterator, Sequence

from reportgen.counters import numeral
from reportgen.document import OPENING, Paragraph, Section, Text
from reportgen.errors import say
from reportgen.forms import tags
from reportgen.forms.blanks import names_lab
from reportgen.forms.description import description
from reportgen.forms.finding import Findings, is_title_of_sheet
from reportgen.forms.headings import Heading
from reportgen.forms.lines import Line
from reportgen.forms.numbers import lab_number, split_number
from reportgen.forms.passages import passages_of, under
from reportgen.forms.places import places_of
from reportgen.forms.placing import place
from reportgen.forms.plan import Edit, Passage, Plan, Title
from reportgen.forms.summary import REFLECTION_NOTE, Summary
from reportgen.forms.typeface import typeface_of
from reportgen.forms.values import NAMES, Answer, answers_to, echoes, edits_of
from reportgen.forms.words import has_chinese, says, tidy

FULL_PAGE = 0.7  # what fills this much above the first heading is a cover
FULLEST_COVER = 0.88  # of a page, down to its last line
TITLE_DEPTH = 0.07


def decide(
    found: Findings,
    sections: list[Section],
    cover: dict[str, str],
    given: Collection[str],
    notes: Sequence[Section] = (),
    is_written: bool = True,
) -> Plan:
    """`given` are the cover keys that the user has set. `notes` are for the form's own headings.

    Unless `is_written`, the sections are only an outline.
    """
    if found.wants_number_in_title and (number := lab_number(cover.get("lab_number", ""))):
        cover = cover | {"title": _numbered_title(cover.get("title", ""), number)}
    answers = answers_to(found, cover, given)
    placement = place(found, sections, notes)
    passages = list(passages_of(found, placement, is_written))
    first = passages[0] if passages else None
    passages += _values_below(found, answers)
    passages.sort(key=lambda passage: passage.anchor - 0.5 * passage.is_before)
    edits = _edits(found, answers)
    title = _title(found, cover, answers, first)
    removed = {*found.hints, *_spare_lines(found, passages, edits, title)}
    removed.update(*found.dropped_sheets)
    opening = found.form.lines[found.scope.start]
    summary = Summary(found, answers, placement, passages, title)
    notices = summary.notices() + list(_unasked(found, cover, answers, title))
    written = {passage.heading for passage in passages if not passage.new}
    return Plan(
        edits=tuple(edit for edit in edits if edit.line not in removed),
        removed=frozenset(removed),
        passages=tuple(passages),
        title=title,
        page_starts=tuple(line for line in _page_starts(found) if line not in removed),
        fixed_numbers={opening.index: opening.number} if found.dropped_sheets and opening.number else {},
        headings=tuple(
            h.line for h in found.headings if h.line in written or h.end > max(h.region.stop, h.line + 1)
        ),
        plain_headings=tuple(h.line for h in found.headings if _is_plain(found, h)),
        typeface=typeface_of(found),
        contents=tuple(line.index for line in found.form.lines if line.area == "contents"),
        next_sheet=found.scope.stop if found.scope.stop in found.form.body else None,
        outline=_outline(found) if summary.has_contents else {},
        notices=tuple(notices),
        description=tuple(description(found, answers, placement)),
        settles_reflection=any(REFLECTION_NOTE in notice for notice in notices) or summary.waives_reflection,
    )


def wanted_parts(found: Findings) -> set[str]:
    """The parts on request that this form could take. The others need not be composed."""
    wanted = {OPENING}
    for each in places_of(found):
        if each.heading and not each.is_new:
            meaning = each.heading.meaning
            wanted.update(meaning.named, meaning.suited, each.asked, each.heading.forced or ())
    return wanted


def _edits(found: Findings, answers: list[Answer]) -> list[Edit]:
    edits = [edit for answer in answers for edit in edits_of(found, answer)]
    edits += list(echoes(found, answers, edits))
    for heading in (each for each in found.headings if not found.form.lines[each.line].number):
        typed = split_number(found.form.lines[heading.line].text)[0].rstrip()
        if heading.number.value and typed.strip() != heading.number.text:
            edits.append(Edit(heading.line, len(typed) - len(typed.strip()), len(typed), heading.number.text))
    for line in found.form.lines:
        for tag in tags.TAG.finditer(line.text):
            is_value = not tags.section_key(tag[0])
            edits.append(Edit(line.index, *tag.span(), tag[0] * is_value, is_tag=is_value))
    taken = {(edit.line, at) for edit in edits for at in range(edit.start, edit.end)}
    for span in found.remarks:
        stretch = {(span.line, at) for at in range(span.start, span.end)}
        if taken.isdisjoint(stretch):
            taken |= stretch
            edits.append(Edit(span.line, span.start, span.end, ""))
    return edits


def _numbered_title(title: str, number: int) -> str:
    if names_lab(Line(0, title)):
        return title
    return f"实验{numeral(number, '一')} {title}" if has_chinese(title) else f"Lab {number}: {title}"


def _is_plain(found: Findings, heading: Heading) -> bool:
    line = found.form.lines[heading.line]
    is_item = heading.kind == "content" and heading.parent is not None and heading.number.value
    return bool(is_item) and not (line.type.bold or heading.rest or line.type.size > 12)


def _outline(found: Findings) -> dict[int, int]:
    titles = {sheet.start: 1 for sheet in found.sheets if is_title_of_sheet(found.form.lines[sheet.start])}
    content = (heading for heading in found.headings if heading.kind == "content")
    return titles | {h.line: 1 + bool(titles) + (h.parent is not None) for h in content}


def _values_below(found: Findings, answers: list[Answer]) -> Iterator[Passage]:
    headings = {heading.line: heading for heading in found.headings}
    for answer in answers:
        if answer.blank.spans[0].piece == "below" and answer.value:
            yield under(found, headings[answer.blank.line], ([Paragraph([Text(answer.value)])],))


def _title(
    found: Findings, cover: dict[str, str], answers: list[Answer], first: Passage | None
) -> Title | None:
    """A form that asks only for a number stays anonymous."""
    keys = {key for answer in answers for key in answer.blank.keys}
    tagged = " ".join(tag for line in found.form.lines for tag in tags.TAG.findall(line.text))
    title = "" if "title" in keys or "title" in tagged else cover.get("title", "")
    is_asked = not keys.isdisjoint((*NAMES, "student_id")) or re.search("name|student_id", tagged)
    student = (cover[key] for key in ("name", "student_id") if key in cover and not is_asked)
    if not (byline := "    ".join(student)) and not title:
        return None
    front = [
        line for line in found.form.within(found.front) if line.index not in found.hints and not line.cell
    ]
    titled = {
        answer.blank.line for answer in answers if answer.blank.key == "title" and answer.blank.is_placeholder
    }
    heads = [o for o in front if o.index in titled or (o.is_centred and _names_document(o))]
    if not heads:
        is_covered = first is not None and first.starts_page
        top = next((line.index for line in found.form.lines if line.index not in found.hints), 0)
        return Title(title, byline, -1 if is_covered else top, is_before=True)
    last, with_blanks = heads[0].index, {answer.blank.line for answer in answers}
    for line in found.form.lines[last + 1 : found.front.stop]:
        if (
            not line.text.strip()
            or line.cell
            or not line.is_centred
            or line.index in with_blanks
            or line.ends_page
        ):
            break
        last = line.index
    return Title(title, byline, last, is_before=False, is_centred=heads[0].is_centred)


def _unasked(
    found: Findings, cover: dict[str, str], answers: list[Answer], title: Title | None
) -> Iterator[str]:
    keys = {"name" if key in NAMES else key for answer in answers for key in answer.blank.keys}
    if found.wants_number_in_title and "lab_number" not in cover:
        yield say(
            "The form wants the lab's number in the title: set cover.lab_number.",
            "模板要求题目带实验序号，请设置 cover.lab_number。",
        )
    for key in ("name", "student_id"):
        is_tagged = any(key in tag for line in found.form.lines for tag in tags.TAG.findall(line.text))
        if key in cover and key not in keys and not is_tagged and not (title and title.byline):
            tag = f"{{{{ cover.{key} }}}}"
            yield say(
                f"The form has no blank for cover.{key}. If it is wanted, type {tag} in the form.",
                f"模板中没有填写 cover.{key} 的位置。如有需要，可在模板中输入 {tag}。",
            )


def _names_document(line: Line) -> bool:
    return len(tidy(line.text)) < 60 and says("kind_of_document", line.text)


def _spare_lines(
    found: Findings, passages: list[Passage], edits: list[Edit], title: Title | None
) -> Iterator[int]:
    """Room for handwriting that is not needed now, and lines that held only a tag or a placeholder."""
    form = found.form
    written = {passage.heading for passage in passages if not passage.new}
    tables = {
        cell.table for passage in passages if passage.room >= 0 and (cell := form.lines[passage.room].cell)
    }
    for heading in found.headings:
        if heading.kind != "teacher" and heading.region:
            room = form.lines[
                heading.region.start if heading.layout in ("side", "above") else heading.line
            ].cell
            spacers = [o.index for o in form.within(heading.region) if o.is_empty and o.cell == room]
            yield from spacers[0 if heading.line in written or heading.end > heading.region.stop else 2 :]
    for line in {edit.line for edit in edits}:
        cell, text = form.lines[line].cell, form.lines[line].text
        if cell and cell.table in tables and all(o.is_empty for o in form.lines[line + 1 : cell.lines.stop]):
            yield from range(line + 1, cell.lines.stop)
        for edit in sorted((e for e in edits if e.line == line), key=lambda edit: -edit.start):
            text = text[: edit.start] + (edit.text or "_" * edit.keeps_room) + text[edit.end :]
        if not text.strip(" ,，\t") and not form.lines[line].has_picture:
            yield line
    yield from _overflow_of_cover(found, TITLE_DEPTH if title and not title.is_before else 0)


def _overflow_of_cover(found: Findings, added: float) -> Iterator[int]:
    """The empty lines without which the cover would stay on one page. Those in a row of several go first."""
    front = found.form.within(found.front)
    end = next((line.index for line in front if line.ends_page and line.index not in found.hints), len(front))
    if (last := next((line for line in reversed(front[: end + 1]) if not line.is_empty), None)) is None:
        return
    excess = max(last.depth + added - FULLEST_COVER, added * (last.depth > FULL_PAGE))
    page = [line for line in front[: last.index] if line.index not in found.hints]
    # Empty lines make the room for a floating picture, so all stay down to the first text below one.
    floats = max((line.index for line in page if line.has_float), default=-1)
    start = (
        0 if floats < 0 else next((o.index for o in page if o.index > floats and o.text.strip()), last.index)
    )
    spacers = {o.index for o in page if o.index >= start and o.is_empty and not (o.cell or o.ends_page)}
    heights = {index: front[index + 1].depth - front[index].depth for index in spacers}
    if excess > sum(heights.values()) + 0.1:  # it is meant to be longer
        return
    for index in sorted(spacers, key=lambda index: (index - 1 not in spacers, -index)):
        if 0 < excess < 0.45:
            excess -= heights[index]
            yield index


def _page_starts(found: Findings) -> Iterator[int]:
    """Where only empty lines or the height of rows had begun a new page."""
    if found.sheets:
        yield from (
            sheet.start for sheet in found.sheets[1:] if sheet.start in (found.scope.start, found.scope.stop)
        )
    elif found.front.stop in found.scope and (first := found.form.lines[found.front.stop]).depth > FULL_PAGE:
        opens_table = first.cell is None or found.form.table_lines(first.cell).start == first.index
        if opens_table and not any(h.kind == "detail" and h.line < first.index for h in found.headings):
            yield first.index
