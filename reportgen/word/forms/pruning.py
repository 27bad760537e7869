"""Lines that have the words or the looks of a heading, and are none."""

import re
from collections import defaultdict
from collections.abc import Hashable
from itertools import takewhile

from reportgen.widths import half_widths
from reportgen.word.forms import grid
from reportgen.word.forms.headings import COLON_ONLY, PLAIN, Slot, is_stub
from reportgen.word.forms.labels import colons, core, counts_on
from reportgen.word.forms.line import text_of
from reportgen.word.forms.lists import heads_entries, opens_contents
from reportgen.word.forms.naming import sure_sections
from reportgen.word.forms.room import has_room_below
from reportgen.word.forms.terms import says, words
from reportgen.word.sheet.elements import TBL, TC, TR, ancestor, preceding

MOSTLY_KNOWN = 0.85


def without_restarted_lists(found: list[Slot]) -> list[Slot]:
    """Under "3. Steps", a second "1." in the same type opens a list."""
    kept: list[Slot] = []
    last: dict[Hashable, Slot] = {}
    seen: set[tuple[Hashable, str]] = set()
    expected = None
    for slot in found:
        digits = slot.number.strip(" .、．")
        if digits.isdigit():
            previous = last.get(slot.rank)
            restarts = digits == "1" and previous is not None and kept[-1] is previous
            resumes = previous and slot.is_understood and counts_on(previous.number, slot.number)
            is_repeat = (slot.rank, core(slot.label)) in seen  # as in the next lab of a booklet
            if (restarts or digits == expected) and not (resumes or is_repeat):
                expected = str(int(digits) + 1)
                continue
            last[slot.rank] = slot
            seen.add((slot.rank, core(slot.label)))
        expected = None
        if slot.rank != PLAIN or slot.is_understood or slot.kind != "content":
            kept.append(slot)
    return kept


def without_cover_lines(found: list[Slot]) -> list[Slot]:
    """Between "Course:" and "Name:", "Experiment:" asks for a detail too."""
    details = set()
    for index, slot in enumerate(found[1:], 1):
        below = 2 if slot.meaning.named else 1  # the name of a section needs more evidence
        around = [found[index - 1], *found[index + 1 : index + 1 + below]]
        is_among = len(around) > below and all((s.kind, s.rank) == ("field", slot.rank) for s in around)
        is_bare = not (slot.is_numbered or slot.meaning.forced) and slot.label_cell is None
        if slot.kind == "content" and is_among and is_bare:
            details.add(slot)
    first = next((slot for slot in found if slot.is_understood), None)
    if first and first.label_cell is None and not first.meaning.named and first.meaning.coverage < 1:
        under = takewhile(lambda slot: not slot.is_understood, found[found.index(first) + 1 :])
        if sum(slot.kind == "field" for slot in under) > 2:  # it heads the student's details
            details.add(first)
    if first and first.label_cell is not None and says("perhaps_title", core(first.label)):
        cells_below = grid.visible_cells(grid.next_row(first.label_cell.getparent()))
        later = next((slot for slot in found[found.index(first) + 1 :] if slot.is_understood), first)
        if len(cells_below) > 2 or (later.meaning.named == ("aim",) and first.label.isascii()):
            details.add(first)
    return [slot for slot in found if slot not in details]


def is_sentence(slot: Slot) -> bool:
    """ "Record the observations." and "Describe your data:" are made of a heading's words."""
    label = core(slot.label)
    if slot.kind != "content" or slot.meaning.forced:
        return False
    if says("keywords", label) or says("answer_line", slot.label):  # the abstract brings its own keywords
        return True
    is_weak = not slot.is_understood or (slot.rank == COLON_ONLY and not slot.meaning.named)
    if is_weak and says("delete_line", slot.label + slot.rest):
        return True
    if says("sets_aim", label) and not slot.is_emphasised and slot.meaning.coverage < MOSTLY_KNOWN:
        return True
    if opens_contents(slot.paragraph) and (label.lower() != "contents" or heads_entries(slot.paragraph)):
        return True
    if label == "实验" and not (slot.is_numbered or slot.level):  # it awaits its number
        return True
    if slot.label.startswith("【") and (
        says("about_writing", label) or (says("writing", label) and not slot.is_understood)
    ):
        return True
    only_opens_cell = slot.rank == COLON_ONLY and not colons(slot.label)
    is_vague = slot.meaning.coverage < 1 and not (slot.is_emphasised or slot.is_numbered)
    if (only_opens_cell or is_vague) and says("order", slot.label):
        return True
    if only_opens_cell and slot.meaning.coverage < 1 and says("about_writing", slot.label):
        return True
    count = len(label.split())
    is_long = count > 6 and not slot.level
    is_unmarked = not slot.is_emphasised and slot.container.tag != TC
    is_wordy = count > (2 if slot.rank == COLON_ONLY else 4) if is_unmarked else is_long
    if is_long and slot.rank == COLON_ONLY and not slot.is_understood:  # it leads into a list
        return True
    has_full_stop = count > 1 and bool(re.search(r"\.(\s|$)", label))
    return (is_wordy and says("imperative", label)) or (has_full_stop and (is_long or slot.rank == PLAIN))


def without_teachers_text(slots: list[Slot], main_rank: Hashable) -> list[Slot]:
    """Under a heading, "软件：Python" and a list of tasks are its text, whatever words they use."""
    lists: dict[tuple[Slot, Hashable], list[Slot]] = defaultdict(list)
    seen: set[tuple[Slot, str]] = set()
    text = {item for item in _opening_list(slots, main_rank) if not item.meaning.forced}
    for slot in slots:
        if slot.parent is None or slot.kind == "tag" or slot.meaning.forced:
            continue
        is_item = slot.is_numbered and not slot.is_emphasised
        is_task = is_item and slot.rank != main_rank and slot.parent.kind == "content"
        if slot.kind == "teacher" and (colons(slot.label) or not is_task):  # 4. 计算因子得分 is a task
            continue
        is_repeat = (slot.parent, core(slot.label)) in seen and not slot.is_numbered
        seen.add((slot.parent, core(slot.label)))
        if (slot.label_cell is None and (is_repeat or _is_prose(slot))) or _is_detail(slot, main_rank):
            text.add(slot)
        elif is_item:
            lists[slot.parent, slot.rank].append(slot)
    text.update(item for (parent, _), items in lists.items() if _is_list(items, parent) for item in items)
    return [slot for slot in slots if slot not in text]


def _opening_list(slots: list[Slot], main_rank: Hashable) -> list[Slot]:
    """What a report must achieve, listed in plain type above its headings."""
    content = (slot for slot in slots if slot.kind == "content")
    items = list(takewhile(lambda s: s.is_numbered and not s.is_emphasised and s.rank != main_rank, content))
    return items if items and _is_introduced(items[0]) else []


def _is_introduced(item: Slot) -> bool:
    above = preceding(item.paragraph)
    return above is not None and text_of(above).rstrip().endswith((":", "："))


def _is_prose(slot: Slot) -> bool:
    has_text = bool(slot.rest) and not re.fullmatch(r"[(（].*[)）]", slot.rest)
    parent = slot.parent or slot
    is_under_banner = not parent.meaning.named and slot.is_emphasised and slot.is_numbered  # 上机部分
    has_text = has_text and not (is_under_banner and slot.meaning.named and slot.meaning.coverage == 1)
    has_text = has_text and not _is_among_open_headings(slot)
    is_unmarked = not (colons(slot.label) or slot.is_numbered or slot.label.startswith(("【", "[")))
    if (
        parent.label_cell is not None
        and is_unmarked
        and (slot.rank == COLON_ONLY or len(parent.children) == 1)
    ):
        return True  # advice in the cell that a label leaves for its answer
    is_listed = parent.meaning.named == ("environment",) and not has_room_below(slot.paragraph)
    if is_listed and slot.rank == COLON_ONLY and not _parts_hardware(parent):
        return True  # 操作系统：, Python版本： are the teacher's list
    is_doubtful = slot.meaning.coverage < 1 or len(parent.children) == 1
    if slot.label.startswith("[") and not parent.label.startswith("[") and is_doubtful:
        return True
    is_order = says("order", slot.label) and not slot.is_emphasised
    is_clauses = "；" in core(slot.label) and not slot.is_emphasised
    return has_text or is_order or is_clauses or is_stub(slot.label) or _leads_in(slot)


def _leads_in(slot: Slot) -> bool:
    """To more advice; 运行结果如下 leads in to a section, and so is its heading."""
    is_announcement = says("leads_in", slot.label) and not (slot.meaning.named and slot.is_understood)
    return slot.rank == COLON_ONLY and (is_announcement or len(slot.label.split()) > 7)


def _is_among_open_headings(slot: Slot) -> bool:
    """The teacher has answered "3. 实验软件：Python" and left the headings before it to the student."""
    peers = [each for each in (slot.parent or slot).children if each.rank == slot.rank]
    is_known = all(peer.meaning.named and peer.meaning.coverage == 1 for peer in peers)
    return slot.is_numbered and is_known and sum(not peer.rest for peer in peers) > 1


def _parts_hardware(heading: Slot) -> bool:
    has_hardware = any("environment.hardware" in child.meaning.spare for child in heading.children)
    return has_hardware and all(child.is_understood for child in heading.children)


def _is_detail(slot: Slot, main_rank: Hashable) -> bool:
    """Such as "Preprocessing" in a table of who did what."""
    parent = slot.parent or slot
    is_only_own_words = parent.meaning.own_words and not (parent.meaning.named or parent.meaning.broad)
    if (
        is_only_own_words
        and not (slot.level and slot.is_understood)
        and (slot.rank != main_rank or parent.is_numbered)
    ):
        return True
    return any(above.meaning.named and _is_in_data_table(slot, above) for above in slot.ancestors())


def _is_list(items: list[Slot], heading: Slot) -> bool:
    is_below_label = preceding(items[0].paragraph) is heading.paragraph
    is_introduced = _is_introduced(items[0]) and (not is_below_label or _leads_in(heading))
    is_punctuated = any(text_of(item.paragraph).rstrip().endswith(("；", "。")) for item in items)
    has_room = all(item.kind == "content" and has_room_below(item.paragraph) for item in items)
    known = sum(item.is_understood or bool(has_room and sure_sections(item)) for item in items)
    is_foreign = known < (0.5 if has_room else 0.75) * max(2, len(items))
    is_outline = all(item.meaning.coverage == 1 and len(words(core(item.label))) <= 6 for item in items)
    is_outline = is_outline or (has_room and all(item.meaning.named for item in items))
    sets_tasks = ("aim" in heading.meaning.named or heading.meaning.own_words) and not is_outline
    return sets_tasks or is_introduced or is_punctuated or is_foreign


def _is_in_data_table(slot: Slot, heading: Slot) -> bool:
    """A table under a heading holds details if it has column titles (项目 | 配置) or asks for scores."""
    table = ancestor(slot.container, TBL)
    if table is None or table.getparent() is not heading.container:
        return False
    is_score = slot.label_cell is not None and all("." in key for key in slot.meaning.named)
    if is_score and heading.meaning.named[0].startswith("results"):
        return True
    titles = [text_of(cell).strip() for cell in grid.cells(table.find(TR))]
    return len(titles) > 1 and all(0 < half_widths(title) <= 20 and _is_bare(title) for title in titles)


def _is_bare(title: str) -> bool:
    return title.removesuffix("(%)").strip() == core(title)
