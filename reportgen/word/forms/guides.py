"""A form that says how to write most of its sections. There even a plain list of topics is a hint."""

import re
from collections.abc import Container, Iterator

from reportgen.word.forms.headings import Slot
from reportgen.word.forms.hints import BRACKETED, Hints
from reportgen.word.forms.labels import number_shape, split_number
from reportgen.word.forms.line import text_of
from reportgen.word.forms.regions import body_text, is_students_own, is_to_reflect_on, sets_tasks
from reportgen.word.forms.stock import is_general
from reportgen.word.forms.terms import says
from reportgen.word.sheet.elements import Element

FEWEST_ADVISED, ADVISED_SHARE = 3, 0.6


def guidance(filled: list[Slot], known: Container[Element], hints: Hints) -> Iterator[Element]:
    """The blocks to remove from the slots that the report fills, beyond the `known` hints."""
    written = {
        slot: paragraphs for slot in filled if (paragraphs := body_text(slot)) and not sets_tasks(slot)
    }
    advised = {slot for slot, paragraphs in written.items() if _opens_with_advice(paragraphs, known)}
    # Nor can a teacher have written the results or the conclusion beforehand.
    advised |= {slot for slot in written if is_students_own(slot) and slot.label.isascii()}
    if len(advised) < max(FEWEST_ADVISED, ADVISED_SHARE * len(written)):
        return
    for slot, paragraphs in written.items():
        if slot in advised or is_students_own(slot) or _is_general_english(paragraphs):
            yield from (p for p in paragraphs if hints.may_go(text_of(p)) and not _stays(p, slot, hints))


def _is_general_english(paragraphs: list[Element]) -> bool:
    text = "\n".join(map(text_of, paragraphs)).strip()
    return not re.search("[一-鿿]", text) and is_general(text) and not says("objective", text)


def _opens_with_advice(paragraphs: list[Element], known: Container[Element]) -> bool:
    """A hint in brackets ends where they do, and says nothing of what follows it."""
    first = text_of(paragraphs[0]).strip()
    if BRACKETED.fullmatch(first):
        return all(paragraph in known or says("advice", text_of(paragraph)) for paragraph in paragraphs[:2])
    return paragraphs[0] in known or says("advice", first)


def _stays(paragraph: Element, slot: Slot, hints: Hints) -> bool:
    text = text_of(paragraph)
    number = split_number(text)[0]
    is_question = is_to_reflect_on(text, slot) or hints.is_numbered_question(paragraph)
    is_missed_heading = slot.number and number_shape(number) == number_shape(slot.number)
    return bool(is_question or is_missed_heading) or says("this_lab", text) or text.startswith("Thus ")
