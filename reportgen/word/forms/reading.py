"""All that is found in a form and decided about it, before anything is written."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from docx.document import Document
from docx.parts.hdrftr import FooterPart, HeaderPart

from reportgen.document import Section
from reportgen.errors import UserError, suggestion
from reportgen.settings.form import FormSettings
from reportgen.word.forms import tags
from reportgen.word.forms.blanks import OWN_NAME, Blank
from reportgen.word.forms.controls import unwrap_controls
from reportgen.word.forms.erasing import remove_instruction_pages, remove_named_headings
from reportgen.word.forms.facts import fact_blanks
from reportgen.word.forms.finding import BlankFinder, settle_title
from reportgen.word.forms.grid import join_merged_cells
from reportgen.word.forms.guides import guidance
from reportgen.word.forms.headings import HeadingReader, Slot, text_size
from reportgen.word.forms.hints import Hints
from reportgen.word.forms.labels import REMARK, colons, core
from reportgen.word.forms.layout import Filling, lay_out
from reportgen.word.forms.line import text_of
from reportgen.word.forms.lists import opens_contents
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.outline import read_outline
from reportgen.word.forms.placing import Placement, place
from reportgen.word.forms.regions import body_text, is_students_own, written_under
from reportgen.word.forms.requests import asked_in, hinted_in
from reportgen.word.forms.room import is_spacer
from reportgen.word.forms.samples import samples
from reportgen.word.forms.terms import says, words
from reportgen.word.forms.values import Values
from reportgen.word.forms.vocabulary import OUTLOOK, Vocabulary
from reportgen.word.forms.whose import students_blanks
from reportgen.word.sheet.elements import (
    TBL,
    Element,
    P,
    W,
    ancestor,
    blocks_in,
    ends_page,
    has_contents,
    new,
    paragraphs_in,
    preceding,
)


class Reading:
    """Reading unwraps the content controls of the document and removes its instruction pages."""

    def __init__(
        self,
        document: Document,
        settings: FormSettings,
        sections: list[Section],
        cover: dict[str, str],
        answers: Sequence[Section] = (),
    ) -> None:
        self.body = document.element.body
        parts = sorted(document.part.package.iter_parts(), key=lambda part: part.partname)
        margins = [part.element for part in parts if isinstance(part, HeaderPart | FooterPart)]
        self.roots = [self.body, *margins]
        self.looks = Looks(document)
        self.vocabulary = vocabulary = Vocabulary(settings, sections, cover)
        for root in self.roots:
            unwrap_controls(root, vocabulary)
            join_merged_cells(root)
        self.removed_pages = remove_instruction_pages(self.body, settings)
        self.has_contents = has_contents(self.body)
        self.has_typed_contents = (
            any(map(opens_contents, self.body.iterchildren(P))) and not self.has_contents
        )
        has_tags = any(tags.TAG.search(text_of(root)) for root in self.roots)

        reader = HeadingReader(self.looks, vocabulary, text_size(self.body, self.looks))
        self.slots = read_outline(self.body, reader)
        if remove_named_headings(self.slots, settings):
            self.slots = read_outline(self.body, reader)
        self._heading_ranks = {slot.rank for slot in self.slots if slot.is_understood}
        finder = BlankFinder(self.looks, vocabulary)
        found = [blank for root in self.roots for blank in finder.find(root)]
        self.blanks = settle_title(students_blanks(found, self.slots, vocabulary))
        _check_keys(self.slots, sections, vocabulary)
        self.hint_finder = Hints(self.looks, vocabulary)
        self.hints = self._find_hints()
        for slot in self.slots:
            tables = [block for block in slot.region if block.tag == TBL and slot.box is None]
            kept = [block for block in (*body_text(slot), *tables) if block not in self.hints]
            slot.is_answered = bool(slot.rest or kept)
            hints = self.hints_under(slot)
            slot.asked = asked_in([slot.label, slot.rest, *hints])
            slot.hinted = hinted_in([*REMARK.findall(slot.label), slot.rest, *hints])
        self._follow_hints()
        self.placement: Placement = place(sections, self.slots, answers)
        self._answer_field_headings()
        facts = {fact.paragraph: fact for fact in fact_blanks(self.slots, self.hints, vocabulary)}
        self.blanks = [*(blank for blank in self.blanks if blank.paragraph not in facts), *facts.values()]
        self.values = Values(cover, vocabulary, self.blanks)
        asked = {key for blank in found if not blank.member for key in blank.keys}
        self.lacks_name = "name" in cover and not has_tags and asked.isdisjoint(OWN_NAME)
        self.lacks_title = "title" in cover and "title" not in asked and not has_tags
        # A form that asks for a number but no name may be meant for anonymous marking.
        self.needs_byline = self.lacks_name and "student_id" not in asked

        self.fillings: list[Filling] = lay_out(self.placement, self.slots)
        labels = {words(blank.label) for blank in found} | {words(core(slot.label)) for slot in self.slots}
        self.unmatched = [
            key for key in (*settings.fields, *settings.sections) if words(core(key)) not in labels
        ]

    def hints_under(self, slot: Slot) -> list[str]:
        return [text_of(block) for block in written_under(slot) if block in self.hints]

    def closing_page(self) -> Element:
        """Where the teacher's last page begins, or else the end of the form."""
        if self.body.find(W + "sectPr") is None:
            self.body.append(new("sectPr"))
        blocks = list(blocks_in(self.body))
        last_break = max((index for index, block in enumerate(blocks) if ends_page(block)), default=None)
        page = set() if last_break is None else set(paragraphs_in(*blocks[last_break + 1 :]))
        if last_break is None or not any(s.kind == "teacher" and s.paragraph in page for s in self.slots):
            return self.body.find(W + "sectPr")
        written = (block for block in reversed(blocks[:last_break]) if not is_spacer(block))
        if not text_of(blocks[last_break]).strip() and ends_page(next(written, self.body)):
            return blocks[last_break]  # of the page that the form leaves open for the report
        blocks[last_break + 1].addprevious(page_break := new("p"))
        page_break.append(new("r"))
        page_break[0].append(new("br", type="page"))
        return page_break

    def kept_text(self, slot: Slot) -> list[Element]:
        return [block for block in slot.region if block not in self.hints and text_of(block).strip()]

    def _is_field_heading(self, slot: Slot) -> bool:
        is_peer = slot.rank in self._heading_ranks
        is_set_as_heading = (
            slot.is_numbered or slot.level is not None or (slot.is_emphasised and not colons(slot.label))
        )
        return slot.kind == "field" and slot.label_cell is None and is_peer and is_set_as_heading

    def _find_hints(self) -> dict[Element, None]:
        slots = [
            slot for slot in self.slots if slot.kind in ("content", "tag") or self._is_field_heading(slot)
        ]
        hints = [
            *self.hint_finder.anywhere(self.body),
            *(p for s in slots for p in self.hint_finder.under(s)),
        ]
        doomed = (s for s in self.slots if self._is_doomed_rule(s) and not s.rest)
        hints += [p for slot in doomed for p in body_text(slot) if self.hint_finder.may_go(text_of(p))]
        hints += guidance([slot for slot in slots if slot.is_understood], set(hints), self.hint_finder)
        known = set(hints)
        hints += [block for slot in slots for block in samples(slot, known)]
        if first := next((slot for slot in slots if slot.is_understood), None):
            hints += self.hint_finder.before_headings(first.paragraph.itersiblings(preceding=True))
        spared = {blank.paragraph for blank in self.blanks if blank.state != "written"}
        spared |= {slot.paragraph for slot in self.slots if not self._is_doomed_rule(slot)}
        rubrics = (ancestor(slot.rubric[0], TBL) for slot in self.slots if slot.rubric)
        titles = (preceding(table) for table in rubrics)
        spared |= {p for p in titles if p is not None and p.tag == P and self.looks.is_displayed(p)}
        return dict.fromkeys(paragraph for paragraph in hints if paragraph not in spared)

    def _is_doomed_rule(self, slot: Slot) -> bool:
        """排版要求（提交时删除）：… looks like one of the teacher's labels."""
        is_line = slot.kind == "teacher" and bool(slot.rest or says("delete_line", slot.label))
        is_line = is_line and slot.container is self.body
        return is_line and says("rules", core(slot.label))

    def _follow_hints(self) -> None:
        """The hint under a closing heading may ask for the problems that were met."""
        key = "discussion.problems"
        if any(key in slot.meaning.named for slot in self.slots):
            return
        for slot in filter(is_students_own, reversed(self.slots)):
            is_open = not slot.meaning.forced and OUTLOOK not in slot.meaning.named
            if is_open and any(says("asks_problems", hint) for hint in self.hints_under(slot)):
                slot.meaning = replace(slot.meaning, named=(*slot.meaning.named, key))
                return

    def _answer_field_headings(self) -> None:
        """ "一、实验题目" is answered on the line below it, unless the teacher has done so."""
        within, blanks = defaultdict(list), dict.fromkeys(self.blanks)
        for blank in self.blanks:
            within[blank.paragraph].append(blank)
        for slot in filter(self._is_field_heading, self.slots):
            inside = paragraphs_in(slot.paragraph, *slot.region)
            own = [blank for paragraph in inside for blank in within[paragraph]]
            key = self.vocabulary.field(slot.label)
            for blank in own:  # whatever a placeholder says, it stands for what its heading asks
                blank.key = blank.key if blank.is_labelled else blank.key or key
            if own[1:] or any(b.state != "empty" or b.paragraph is not slot.paragraph for b in own):
                continue
            given = [block for block in self.kept_text(slot) if block.tag == P]
            if given:
                text = text_of(given[0])
                answer = Blank(core(slot.label), key, given[0], 0, len(text), text, "written")
            elif not own and key:
                answer = Blank(core(slot.label), key, slot.paragraph, 0, 0, heading=slot)
            else:
                continue
            for blank in own:
                blanks.pop(blank, None)
            blanks[answer] = None
        self.blanks = list(blanks)


def _check_keys(slots: list[Slot], sections: list[Section], vocabulary: Vocabulary) -> None:
    known = {
        *vocabulary.section_keys,
        *(unit.key for section in sections for unit in (section, *section.parts)),
    }
    settings = vocabulary.settings
    asked = [(f"form.sections: {label}", keys) for label, keys in settings.sections.items()]
    asked += [("form.section_words", list(settings.section_words))]
    asked += [(slot.label, list(slot.meaning.named)) for slot in slots if slot.kind == "tag"]
    for place_of_key, keys in asked:
        for key in keys:
            if key not in known:
                hint = suggestion(key, sorted(known))
                raise UserError(
                    f'The report has no section "{key}".{hint}', f"报告中没有“{key}”这一节。{hint}"
                ).at(place_of_key)
