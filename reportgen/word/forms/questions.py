"""Questions and instructions that do a heading's work, however long they are."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise

from reportgen.word.forms.headings import HeadingReader, Slot
from reportgen.word.forms.labels import colons, counts_on, split_number
from reportgen.word.forms.line import text_of
from reportgen.word.forms.lists import FEWEST_LISTED
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.plan import wants
from reportgen.word.forms.room import has_room_below
from reportgen.word.forms.terms import says
from reportgen.word.forms.vocabulary import UNDERSTOOD
from reportgen.word.sheet.elements import TBL, TC, Element, P, following

ASKING = re.compile(r"[.?。？]\s*$")


def with_questions(labels: list[Slot], body: Element, reader: HeadingReader) -> list[Slot]:
    """Adds those that share a count with the form's headings, or in a worksheet leave room for an answer."""
    slots = {slot.paragraph: slot for slot in labels}
    understood = {slot.paragraph for slot in labels if slot.is_understood}
    for run in _counts(body, reader) + _uncounted(body, reader):
        own = understood.intersection(question.paragraph for question in run)
        answered = [question for question in run if wants(question) and _awaits_answer(question.paragraph)]
        is_worksheet = len(understood - own) <= 1 and len(answered) >= max(FEWEST_LISTED, len(run) / 2)
        is_outline = len(own) >= max(2, len(run) / 2) and all(question.is_emphasised for question in run)
        for question in run if is_worksheet or is_outline else []:
            known = slots.get(question.paragraph)
            is_asked = known and known.rest.endswith(("?", "？"))
            if (
                not known
                or is_asked
                or (
                    is_worksheet and known.kind == "content" and known.meaning.coverage < 1 and not known.rest
                )
            ):
                guessed = replace(question.meaning, coverage=UNDERSTOOD if wants(question) else 0)
                question.meaning = known.meaning if known and known.meaning.coverage == 1 else guessed
                slots[question.paragraph] = question
    return [slots[paragraph] for paragraph in body.iter(P) if paragraph in slots]


def _counts(body: Element, reader: HeadingReader) -> list[list[Slot]]:
    """The paragraphs that are numbered alike, where their count runs through without a break."""
    runs: dict[tuple[Element, Hashable], list[Slot]] = defaultdict(list)
    numbered = (p for p in body.iter(P) if split_number(text_of(p))[0] or reader.looks.is_counted(p))
    for question in filter(None, map(reader.as_question, numbered)):
        runs[question.container, question.rank].append(question)
    return [
        run for run in runs.values() if all(is_next_in_count(*pair, reader.looks) for pair in pairwise(run))
    ]


def _uncounted(body: Element, reader: HeadingReader) -> list[list[Slot]]:
    """Questions and orders that are set alike."""
    runs: dict[Hashable, list[Slot]] = defaultdict(list)
    asking = (p for p in body.iterchildren(P) if ASKING.search(text := text_of(p)) and not colons(text))
    for question in filter(None, map(reader.as_question, asking)):
        if question.number.startswith("[") or (question.is_emphasised and not question.is_numbered):
            runs[question.size].append(question)
    return [[replace(question, rank=run[0].rank) for question in run] for run in runs.values()]


def is_next_in_count(above: Slot, slot: Slot, looks: Looks) -> bool:
    if slot.number or above.number:
        return counts_on(above.number, slot.number)
    return slot.is_numbered and looks.list_level(slot.paragraph) == looks.list_level(above.paragraph)


def _awaits_answer(paragraph: Element) -> bool:
    below = following(paragraph)
    if below is None:
        return False
    is_box = below.tag == TBL and len(list(below.iter(TC))) == 1
    return has_room_below(paragraph) or is_box or says("answer_line", text_of(below))
