"""A form that has a sheet for each lab of the course."""

import re
from collections import defaultdict
from itertools import pairwise

from reportgen.forms.blanks import names_lab
from reportgen.forms.headings import Heading
from reportgen.forms.lines import FormText, Line
from reportgen.forms.numbers import NUMERAL, Number, core, lab_number, split_number
from reportgen.forms.words import Words, words


def find_sheets(form: FormText, headings: list[Heading], details: set[int]) -> list[range]:
    """The lines of each. They need not be quite alike, and none is found in a form for one lab."""
    content = [heading for heading in headings if heading.kind == "content" and heading.meaning]
    lines = [line for line in form.within(form.body) if line.area == "body" and line.text.strip()]
    front = content[0].line if content else len(form.lines)
    starts = _numbered(lines, {heading.line for heading in content} | details, front)
    starts = starts or _repeated(form, lines, content, front)
    return [range(start, stop) for start, stop in pairwise([*starts, form.body.stop])] if starts else []


def _numbered(lines: list[Line], marks: set[int], front: int) -> list[int]:
    """实验一, 实验二 and so on, each with headings or details of its own."""
    labs = [line for line in lines if names_lab(line)]
    filled = [
        line
        for line, stop in zip(labs, [*(other.index for other in labs[1:]), lines[-1].index + 1], strict=False)
        if not marks.isdisjoint(range(line.index + 1, stop))
    ] if lines else []  # fmt: skip
    by_number = {number: line for line in filled if (number := lab_number(line.number + line.text))}
    starts = sorted(line.index for line in by_number.values())
    if len(starts) < 2 or starts[0] > front:
        return []
    # Their list may go on with a sheet of another name, such as 扩展尝试.
    last = next(line for line in filled if line.index == starts[-1])
    return starts + [o.index for o in lines if o.index > last.index and last.list_id == o.list_id != ""]


def _repeated(form: FormText, lines: list[Line], content: list[Heading], front: int) -> list[int]:
    """From a line that comes again, with most of the same headings after it."""
    places: dict[tuple[Words, str], list[int]] = defaultdict(list)
    for line in lines:
        places[
            words(re.sub(NUMERAL, "", core(line.text))),
            Number(line.number or split_number(line.text)[0]).shape,
        ].append(line.index)
    names = {heading.line: words(heading.name) for heading in content}
    found = []
    for starts in (each for (text, _), each in places.items() if text and len(each) > 1 and each[0] <= front):
        stretches = (range(start, stop) for start, stop in pairwise([*starts, form.body.stop]))
        held = {each.start: {names[i] for i in each if i in names} for each in stretches}
        sheets = {start: named for start, named in held.items() if named}
        if len(sheets) > 1:
            first, second, *_ = sheets.values()
            if len(first & second) >= max(2, len(first) / 2):
                found.append(list(sheets))
    return min(found, key=lambda starts: starts[1], default=[])
