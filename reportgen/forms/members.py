"""What a blank's neighbours say of it: whose name it asks for, and which member's of a group."""

from msgspec.structs import replace

from reportgen.forms import dates
from reportgen.forms.blanks import Blank
from reportgen.forms.lines import FormText
from reportgen.forms.words import words

PEOPLE = ("name", "members", "leader", "partners", "student_id")


def in_context(form: FormText, blanks: list[Blank]) -> list[Blank]:
    days = {words(blank.label)[:-2] for blank in blanks if blank.label.endswith("日期")}
    settled: list[Blank] = []
    for blank in blanks:
        if settled and _is_caption(form, settled[-1], blank):
            settled.pop()
        if blank.key == "name" and words(blank.label)[-1:] != ("by",) and _is_addressee(form, blank):
            blank = replace(blank, keys=("teacher",))
        elif (
            blank.label.endswith("时间") and words(blank.label)[:-2] in days and not dates.is_open(blank.text)
        ):
            blank = replace(blank, keys=())  # the time of day
        settled.append(blank)
    return _with_members(form, settled)


def _is_caption(form: FormText, above: Blank, blank: Blank) -> bool:
    """As "Authors:" is above [Name], and "Submitted to:" above "Name:"."""
    is_next = above.state == "empty" and 0 < blank.line - above.line <= 2
    if not is_next or blank.key != "name" or form.lines[above.line].cell != form.lines[blank.line].cell:
        return False
    is_about_people = above.key in ("name", "members") or words(above.label) == ("submitted", "to")
    return is_about_people and (blank.is_placeholder or words(blank.label) == ("name",) != words(above.label))


def _is_addressee(form: FormText, blank: Blank) -> bool:
    """Whether it stands under "Submitted to", in the text or in its column."""
    cell = form.lines[blank.line].cell
    above = [
        o.text for o in form.lines[max(blank.line - 2, 0) : blank.line] if o.cell == cell and o.text.strip()
    ]
    heads = (
        [form.text_of(other) for other in form.row(cell, -1) if other.columns == cell.columns] if cell else []
    )
    return ("submitted", "to") in map(words, above[-1:] + heads)


def _with_members(form: FormText, blanks: list[Blank]) -> list[Blank]:
    """The same label on lines that follow each other is one for each member of a group."""
    latest: dict[tuple[str, ...], int] = {}
    for index, blank in enumerate(blanks):
        if blank.key not in PEOPLE or blank.member is not None or form.lines[blank.line].area != "body":
            continue
        label = tuple(word for word in words(blank.label) if not word.isdecimal())
        if label in latest and _is_next_line(form, blanks[latest[label]], blank):
            earlier = blanks[latest[label]] = replace(
                blanks[latest[label]], member=blanks[latest[label]].member or 0
            )
            blanks[index] = replace(blank, member=(earlier.member or 0) + 1)
        latest[label] = index
    return blanks


def _is_next_line(form: FormText, earlier: Blank, blank: Blank) -> bool:
    above, cell = form.lines[earlier.line].cell, form.lines[blank.line].cell
    if above and cell and above != cell:
        return above.table == cell.table and cell.row - above.row <= 1
    between = form.lines[earlier.line + 1 : blank.line]
    return len(between) < 2 and all(o.is_empty or "号" in o.text or "ID" in o.text for o in between)
