"""Prompts under the environment's heading that the run itself can answer, such as 操作系统：."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache

from reportgen.word.forms import grid
from reportgen.word.forms.blanks import Blank, read_blank
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.labels import colons, core, split_colon
from reportgen.word.forms.line import text_of
from reportgen.word.forms.regions import blocks_under
from reportgen.word.forms.terms import Words, bundled, terms_in, words
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import TC, Element, P, paragraphs_in


@cache
def _tags() -> dict[Words, str]:
    listed = bundled("vocabulary")["facts"]
    return {term: tag for terms, tag in listed.items() for term in terms_in(terms)}


def fact_blanks(slots: list[Slot], hints: Container[Element], vocabulary: Vocabulary) -> Iterator[Blank]:
    for slot in (slot for slot in slots if "environment" in slot.meaning.named):
        for paragraph in paragraphs_in(*blocks_under(slot)):
            label = split_colon(text_of(paragraph))[0]
            tag = _tags().get(words(core(label)))
            if tag and paragraph not in hints and not vocabulary.is_forced_field(label):
                blank = _after(label, paragraph, vocabulary)
                if blank and blank.state != "written":
                    yield replace(blank, tag=tag)


def _after(label: str, paragraph: Element, vocabulary: Vocabulary) -> Blank | None:
    cell = paragraph.getparent()
    is_label_cell = cell.tag == TC and text_of(cell).strip() == label.strip()
    if is_label_cell and (beside := grid.next_cell(cell)) is not None and beside.find(P) is not None:
        return read_blank(vocabulary, label, beside.find(P))
    return read_blank(vocabulary, label, paragraph, len(label)) if colons(label) else None
