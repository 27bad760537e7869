"""The form's outline: which candidates are headings, how they nest, and what lies under each."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import dropwhile, pairwise, takewhile

from reportgen.widths import half_widths
from reportgen.word.forms import pruning
from reportgen.word.forms.candidates import candidates
from reportgen.word.forms.guessing import OTHER, OWN
from reportgen.word.forms.headings import COLON_ONLY, PLAIN, HeadingReader, Slot
from reportgen.word.forms.labels import core
from reportgen.word.forms.line import text_of
from reportgen.word.forms.lists import (
    later_copies,
    repeat_headings_of_line,
    repeat_listed_headings,
    separate_headings,
    separate_run_in_headings,
    without_contents,
    without_rules_pages,
    without_typed_contents,
)
from reportgen.word.forms.naming import LIKELY, find_outline, guesses, name_headings
from reportgen.word.forms.nesting import mark_regions, nest
from reportgen.word.forms.questions import with_questions
from reportgen.word.forms.strays import adopt_strays
from reportgen.word.forms.terms import says
from reportgen.word.forms.vocabulary import Meaning, Vocabulary
from reportgen.word.sheet.elements import TBL, TC, Element, P


def read_outline(body: Element, reader: HeadingReader) -> list[Slot]:
    """The slots in reading order."""
    separate_headings(body, reader)
    separate_run_in_headings(body, reader)
    repeat_listed_headings(body, reader)
    repeat_headings_of_line(body, reader)
    found = without_rules_pages(body, list(candidates(body, reader)))
    found = pruning.without_restarted_lists(without_contents(without_typed_contents(found)))
    labels = pruning.without_cover_lines([slot for slot in found if not pruning.is_sentence(slot)])
    found = with_questions(labels, body, reader)
    find_outline(found)
    ranks = Counter(slot.rank for slot in found if slot.is_understood and slot.kind != "tag")
    if ranks[PLAIN] < max(2, ranks.total() - ranks[PLAIN]):
        del ranks[PLAIN]
    if max(ranks.values(), default=0) > 1:
        # Beside real headings, a lone line of vague words in a type of its own is none.
        lone = [slot for slot in found if slot.is_understood and ranks[slot.rank] == 1 and not slot.level]
        for slot in (slot for slot in lone if _is_no_heading(slot, found)):
            del ranks[slot.rank]
    main_rank = max(ranks, key=lambda rank: ranks[rank], default=None)
    for slot in found[1:]:  # a journal's style sets these with no number and no weight
        if slot.rank == PLAIN and slot.container.tag != TC and says("back_matter", slot.label):
            slot.rank = main_rank
    adopt_strays(found, main_rank, reader.looks)
    slots = _headings(found, set(ranks), reader.vocabulary)
    nest(slots, main_rank, body)
    slots = pruning.without_teachers_text(slots, main_rank)
    nest(slots, main_rank, body)
    for slot in later_copies(slots):
        slot.kind, slot.meaning = "copy", Meaning()
    _hand_to_teacher(slots)
    name_headings(slots)
    mark_regions(slots)
    for slot, below in pairwise(slots):
        if _is_banner(slot, below):
            slot.meaning = Meaning()
    return slots


def _is_banner(slot: Slot, below: Slot) -> bool:
    """A row such as 第二部分 实验过程 only groups the labelled rows below it."""
    is_row = slot.container.tag == TC and not (slot.region or slot.meaning.forced) and "部分" in slot.number
    return is_row and below.is_understood and below.label_cell is not None


def _is_no_heading(lone: Slot, found: list[Slot]) -> bool:
    """In a type of its own, it may be the title above the details, a notice, or only vague."""
    below = takewhile(lambda slot: not slot.is_understood, found[1:3])
    is_title = lone is found[0] and lone.label_cell is None and any(slot.kind == "field" for slot in below)
    is_first = not any(slot.is_understood and slot.meaning.named for slot in found[: found.index(lone)])
    is_notice = is_first and lone.rank == COLON_ONLY and bool(lone.rest)
    return is_title or (not lone.meaning.named and (is_notice or lone.meaning.coverage < 1))


def _hand_to_teacher(slots: list[Slot]) -> None:
    """All that stands under a label of theirs or below 评语 in its cell, and closing rules for handing in."""
    for last in slots[-1:]:
        if last.meaning.broad == ("aim",) and says("delivery", last.rest):
            last.kind, last.meaning = "teacher", Meaning()
    opening = (s for s in slots if s.container.tag == TC and s.container.find(P) is s.paragraph)
    cells = {slot.container for slot in opening if slot.kind == "teacher" and says("comments", slot.label)}
    for slot in (slot for slot in slots if slot.kind != "tag"):
        is_in_cell = slot.container in cells and not (slot.is_numbered or slot.meaning.forced)
        theirs = (above for above in slot.ancestors() if above.kind == "teacher")
        if is_in_cell or not all(_shares(above, slot) for above in theirs):
            slot.kind, slot.meaning = "teacher", Meaning()


def _shares(above: Slot, slot: Slot) -> bool:
    """Under 心得体会及教师评阅, 心得体会 is still the student's."""
    return slot.is_understood and core(slot.label) in re.split("[及与和、/&]| and ", core(above.label))[:-1]


def _headings(found: list[Slot], ranks: set[Hashable], vocabulary: Vocabulary) -> list[Slot]:
    """Labels that the vocabulary knows, and those set just like them."""
    slots: list[Slot] = []
    has_begun = False
    unanswered = _unanswered(found)
    inner = set(dropwhile(lambda slot: not slot.is_understood, reversed(found)))
    for slot in found:
        if has_begun:
            _reconsider(slot, vocabulary, is_peer=slot.rank in ranks, is_inner=slot in inner)
        if slot.kind == "tag" or slot.meaning.forced:
            is_heading = True
        elif slot.kind == "teacher":
            is_heading = slot.rank != PLAIN or len(slot.label) < 30
        elif slot.kind == "field":
            is_heading = slot.rank in ranks or (
                has_begun and (slot.rank != PLAIN or _lacks_colon(slot, ranks, vocabulary))
            )
        elif slot.is_understood:
            is_heading = slot.rank in ranks
        else:
            is_outlined = bool(slot.level) or (
                slot.is_emphasised and ("部分" in slot.number or slot.is_appendix)
            )
            is_sentence = (slot.rank == COLON_ONLY and slot.rest) or _is_hint(slot)
            is_like_one = slot.rank in ranks and slot.rank != PLAIN and not is_sentence
            is_heading = (is_outlined or is_like_one or slot in unanswered) and (
                has_begun or (is_like_one and (slot.is_numbered or _may_open(slot)))
            )
        if is_heading:
            slots.append(slot)
            has_begun = has_begun or slot.is_understood
    return slots


def _may_open(slot: Slot) -> bool:
    """Ahead of every known heading, a line in the same type may as well be a title."""
    is_among_details = slot.label_cell is not None and len(slot.label_cell.getparent().findall(TC)) > 2
    likely = set(guesses(slot, LIKELY)) - {OWN, OTHER}
    return not is_among_details and (bool(likely) if slot.level else "aim" in likely)


def _lacks_colon(slot: Slot, ranks: set[Hashable], vocabulary: Vocabulary) -> bool:
    """Among headings that only a colon marks, a bare label is one too."""
    return (
        ranks == {COLON_ONLY}
        and slot.container.tag != TC
        and vocabulary.field(text_of(slot.paragraph)) is not None
    )


def _reconsider(slot: Slot, vocabulary: Vocabulary, is_peer: bool, is_inner: bool) -> None:
    """Among the sections, "Program:" asks for code and no degree, and "c) Comments" are the student's."""
    meaning = vocabulary.meaning(slot.label)
    is_code = slot.kind == "field" and is_peer and (is_inner or not slot.rest) and _is_code(meaning)
    is_comment = slot.kind == "teacher" and is_inner and slot.is_numbered and meaning.broad == ("discussion",)
    if meaning.coverage == 1 and (is_code or is_comment):
        slot.kind, slot.meaning = "content", meaning
    elif is_peer and is_inner and slot.is_numbered and core(slot.label).lower() == "feedback":
        slot.kind, slot.meaning = "content", Meaning(coverage=1, own_words=True)
    elif is_peer and is_inner and core(slot.label) == "实验项目" and not slot.rest:  # too late for a title
        slot.kind, slot.meaning = "content", vocabulary.meaning("实验内容")


def _is_code(meaning: Meaning) -> bool:
    return "code" in (*meaning.named, *meaning.broad) or meaning.spare == ("steps.modules",)


def _unanswered(found: list[Slot]) -> set[Slot]:
    """Short bold lines in a row with nothing between them are sub-headings, even in unknown words."""

    def is_bare(slot: Slot) -> bool:
        is_short = half_widths(core(slot.label)) <= 24
        is_hint = says("about_writing", slot.label)
        return slot.is_emphasised and is_short and not (slot.rest or slot.is_numbered or is_hint)

    def is_next(slot: Slot, later: Slot) -> bool:
        written = (block for block in slot.paragraph.itersiblings(P, TBL) if text_of(block).strip())
        return slot.rank == later.rank and next(written, None) is later.paragraph

    return {slot for pair in pairwise(found) if all(map(is_bare, pair)) and is_next(*pair) for slot in pair}


def _is_hint(slot: Slot) -> bool:
    patterns = ("about_writing", "sample", "imperative")
    return not slot.is_numbered and any(says(name, slot.label) for name in patterns)
