"""Which heading stands under which, and which blocks under each."""

from collections import Counter
from collections.abc import Hashable
from itertools import takewhile

from reportgen.word.forms.headings import COLON_ONLY, PLAIN, Slot
from reportgen.word.forms.labels import number_shape
from reportgen.word.forms.line import text_of
from reportgen.word.forms.lists import opens_contents
from reportgen.word.forms.plan import BACK_MATTER, chief_wants
from reportgen.word.sheet.elements import SDT, TBL, TC, Element, P, blocks_in, ends_page


def nest(slots: list[Slot], main_rank: Hashable, body: Element) -> None:
    pages: dict[Element, int] = {}
    page = 0
    for block in blocks_in(body):
        pages |= dict.fromkeys(block.iter(P), page)
        page += ends_page(block)
    opening = set(takewhile(lambda slot: not slot.is_understood, slots))

    def ends_marking(above: Slot, slot: Slot) -> bool:
        """The teacher's area ends with its page or at a main heading; on the cover, at any."""
        if above.kind != "teacher" or above.label_cell is not None:
            return False
        is_on_cover = above in opening and slot.is_understood and slot.rank != PLAIN and slot.is_emphasised
        return is_on_cover or slot.rank == main_rank or pages[above.paragraph] < pages[slot.paragraph]

    stack: list[Slot] = []
    for slot in slots:
        around = set(slot.paragraph.iterancestors())
        stack = [above for above in stack if above.container in around and above.kind != "tag"]
        while stack and (stack[-1].kind == "field" or ends_marking(stack[-1], slot)):
            stack.pop()
        if slot.rank == main_rank and slot.is_emphasised:  # a plain 要求： does not head the whole report
            stack = [above for above in stack if not _is_plain_line(above, slot)]
        own = [above for above in stack if above.label_cell is None and above.container is slot.container]
        if peer := next((above for above in own if _is_peer(slot, above) or _outranks(slot, above)), None):
            del stack[stack.index(peer) :]
        slot.parent, slot.children = stack[-1] if stack else None, []
        if slot.parent:
            slot.parent.children.append(slot)
        stack.append(slot)


def _is_plain_line(above: Slot, slot: Slot) -> bool:
    return above.rank == COLON_ONLY and above.container is slot.container and above.kind == "content"


def _is_peer(slot: Slot, above: Slot) -> bool:
    """ "I." and "A." are numbered alike, and only their styles may tell them apart."""
    is_lower = bool(slot.level and above.level and slot.level > above.level and slot.size <= above.size)
    return slot.rank == above.rank and not (is_lower and not (slot.number and above.number))


def _outranks(slot: Slot, above: Slot) -> bool:
    if slot.kind == "tag":
        return False
    if slot.level and above.level:
        return slot.level <= above.level
    is_annexed = slot.number.lstrip().startswith("附")
    is_outside_count = slot.is_emphasised and (not slot.is_numbered or slot.is_appendix)
    if set(chief_wants(slot)) & set(BACK_MATTER) and (is_annexed or is_outside_count):
        is_as_large = is_annexed or slot.size >= above.size
        is_apart = above.is_numbered or (slot.is_numbered and above.meaning.named != ("code",))
        return is_apart and is_as_large and slot.kind == above.kind and not above.rest
    if slot.kind == "content" and slot.is_numbered and not above.is_numbered and slot.is_emphasised:
        ends_questions = above.meaning.own_words and "一" in number_shape(slot.number)
        is_closed = ends_questions or "abstract" in above.meaning.named
        return (slot.size >= above.size and is_closed) or slot.size > above.size
    return slot.kind == "content" and slot.size > above.size and not above.is_numbered


def mark_regions(slots: list[Slot]) -> None:
    labels = {element for slot in slots for element in (slot.paragraph, *slot.paragraph.iterancestors())}
    sharing = Counter((slot.container, slot.rank) for slot in slots)
    for slot in slots:
        slot.is_alone = sharing[slot.container, slot.rank] == 1
        after = slot.paragraph.itersiblings(P, TBL, SDT)
        blocks = after if slot.label_cell is None else blocks_in(slot.container)
        slot.region = list(takewhile(lambda block: block not in labels and not opens_contents(block), blocks))
        tables = [block for block in slot.region if block.tag == TBL]
        cells = list(tables[0].iter(TC)) if len(tables) == 1 else []
        if len(cells) == 1 and len(text_of(cells[0])) < 200:
            slot.box = cells[0]
