"""The final order of everything, and which sections get a heading made like the form's own."""

from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import replace

from reportgen.document import Paragraph, Section
from reportgen.word.forms import grid
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.labels import counts_on
from reportgen.word.forms.line import text_of
from reportgen.word.forms.peers import can_have_peers
from reportgen.word.forms.placing import Entry, Placement
from reportgen.word.forms.plan import BACK_MATTER, METHOD
from reportgen.word.forms.terms import says
from reportgen.word.sheet.elements import TBL, TC, P, W, ancestor, ends_page


@dataclass
class Filling:
    """What goes in one slot, and the sections that get a heading of their own before and after it."""

    slot: Slot
    inside: list[Entry] = field(default_factory=list)
    before: list[Section] = field(default_factory=list)
    after: list[Section] = field(default_factory=list)
    model: Slot | None = None  # the heading that those after it copy
    continues_count: bool = False

    def sections(self) -> list[Section]:
        return [*self.before, *(entry.section for entry in self.inside), *self.after]


def lay_out(placement: Placement, slots: list[Slot]) -> list[Filling]:
    """A new heading among numbered ones would upset the form's numbers, so there a guest goes inside."""
    fillings = {slot: Filling(slot, list(placement.entries.get(slot, []))) for slot in slots}
    content = [slot for slot in slots if slot.kind in ("content", "tag")]
    opening = (
        s for s in content if not (_is_preliminary(s) and placement.is_empty(s)) and not _shares_row(s)
    )
    if first := next(opening, None):
        has_room = _has_room_before(first, slots) and not _follows_marks(first)
        _place_abstract(fillings, first, has_room, placement.opening)
    for slot in content:
        filling, top = fillings[slot], _section_level(slot)
        if not can_have_peers(top) or not filling.inside:
            continue
        is_last = _ends_count(top, slots)
        later = content[content.index(slot) + 1 : content.index(_last_below(top)) + 1]
        would_overtake = any(fillings[each].inside for each in later if slot not in each.ancestors())
        if filling.inside[-1].section.key in METHOD:  # it must not follow the results under a sub-heading
            below = (entry.section.key for each in later for entry in fillings[each].inside)
            would_overtake = would_overtake or "results" in below
        must_stay_inside = would_overtake or (top.is_numbered and not is_last)
        trailing = []
        while filling.inside and filling.inside[-1].is_guest:
            if must_stay_inside and filling.inside[-1].section.key not in BACK_MATTER:
                break
            trailing.append(filling.inside.pop().section)
        end = fillings[_last_below(top)]
        end.after += reversed(trailing)
        end.model, end.continues_count = top, is_last
        has_room_before = _has_room_before(slot, slots)
        while has_room_before and filling.inside and filling.inside[0].is_guest:
            filling.before.append(filling.inside.pop(0).section)
    if content:
        _close_with_back_matter(fillings, content[-1], slots)
    return [filling for filling in fillings.values() if filling.sections()]


def _is_preliminary(slot: Slot) -> bool:
    """A line of instructions, or a declaration or self-assessment on the cover, does not open the report."""
    is_own = slot.meaning.is_personal or (slot.meaning.own_words and slot.container.tag == TC)
    return bool(slot.rest) or says("declaration", slot.label) or is_own


def _shares_row(slot: Slot) -> bool:
    return (
        slot.label_cell is None
        and slot.container.tag == TC
        and len(grid.cells(slot.container.getparent())) > 1
    )


def _ends_count(slot: Slot, slots: list[Slot]) -> bool:
    later = (other for other in slots[slots.index(slot) + 1 :] if other.is_numbered)
    return not any(
        other.rank == slot.rank or (counts_on(slot.number, other.number) and other.parent is slot.parent)
        for other in later
    )


def _close_with_back_matter(fillings: dict[Slot, Filling], last: Slot, slots: list[Slot]) -> None:
    """References and code also follow the closing slots that are left for the student."""
    end, top = fillings[last], _section_level(last)
    is_last = _last_below(top) is last and not says("declaration", last.label)
    if end.sections() or not (is_last and can_have_peers(top)):
        return
    for filling in fillings.values():
        if filling is not end and filling.model and filling.model.rank == top.rank:
            end.after += [section for section in filling.after if section.key in BACK_MATTER]
            filling.after = [section for section in filling.after if section.key not in BACK_MATTER]
    end.model, end.continues_count = top, _ends_count(top, slots)


def _has_room_before(slot: Slot, slots: list[Slot]) -> bool:
    """Text between the teacher's area and the next heading would seem to belong to that area."""
    earlier = slots[: slots.index(slot)]
    follows_teacher = (
        earlier and earlier[-1].kind == "teacher" and not any(map(ends_page, earlier[-1].region))
    )
    if follows_teacher or not can_have_peers(slot):
        return False
    has_numbered_peer = slot.is_numbered and any(other.rank == slot.rank for other in earlier)
    return slot is _section_level(slot) and not has_numbered_peer


def _follows_marks(slot: Slot) -> bool:
    """The teacher's area may end in a line or a cell that is no slot."""
    ahead = takewhile(
        lambda paragraph: paragraph is not slot.paragraph, ancestor(slot.paragraph, W + "body").iter(P)
    )
    last = next((text for paragraph in reversed(list(ahead)) if (text := text_of(paragraph).strip())), "")
    return says("marks", last) or says("reserved", last)


def _place_abstract(
    fillings: dict[Slot, Filling], first: Slot, has_room_before: bool, opening: Section | None
) -> None:
    """Unasked for, it opens the report. Under another heading it reads well only as a summary."""
    entries = {
        entry.section.key: (entry, filling) for filling in fillings.values() for entry in filling.inside
    }
    if "abstract" not in entries or not entries["abstract"][0].is_guest:
        return
    abstract, host = entries["abstract"]
    if has_room_before:
        fillings[first].before.append(abstract.section)
    elif "conclusion" in entries and not abstract.section.parts:
        conclusion = entries["conclusion"][0]
        summary = [*(opening or abstract.section).blocks, *abstract.section.notes]
        summary = [b for b in summary if not (isinstance(b, Paragraph) and b.role == "keywords")]
        conclusion.section = replace(conclusion.section, blocks=[*summary, *conclusion.section.blocks])
    else:
        return
    host.inside.remove(abstract)


def _section_level(slot: Slot) -> Slot:
    """The outermost heading above this one that still stands for a section."""
    around = [above for above in slot.ancestors() if above.is_understood and not _heads_table(above)]
    return around[-1] if around else slot


def _heads_table(slot: Slot) -> bool:
    """Its sections are the rows of a table that ends with the teacher's, so new ones are rows too."""
    return _last_below(slot) is slot and sum(child.kind == "content" for child in slot.children) > 1


def _last_below(slot: Slot) -> Slot:
    """Not a declaration, nor one in a table that goes on to the teacher's area: nothing follows those."""
    closing = {ancestor(child.container, TBL) for child in slot.children if child.kind == "teacher"}
    closing -= {ancestor(slot.container, TBL)}
    below = [
        child
        for child in slot.children
        if child.kind in ("content", "tag")
        and ancestor(child.container, TBL) not in closing
        and not (says("declaration", child.label) and not child.meaning.named)
    ]
    return _last_below(below[-1]) if below else slot
