"""A school's Word form, and the report filled into it."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from docx.document import Document

from reportgen.document import Paragraph, Report, Requests, Section, Text, blocks_of, number, sort_sources
from reportgen.errors import Language, UserError
from reportgen.settings.form import FormSettings
from reportgen.settings.style import StyleSettings
from reportgen.word.blocks import BlockWriter
from reportgen.word.forms import summary, tags
from reportgen.word.forms.blanks import Blank
from reportgen.word.forms.byline import add_byline, add_title, first_heading_of_page
from reportgen.word.forms.description import description
from reportgen.word.forms.dummies import is_half_filled
from reportgen.word.forms.erasing import erase, trim_headings, trim_remarks
from reportgen.word.forms.inking import Pen
from reportgen.word.forms.layout import Filling
from reportgen.word.forms.line import text_of
from reportgen.word.forms.placing import Entry, heading_named
from reportgen.word.forms.reading import Reading
from reportgen.word.forms.requests import unmentioned_parts
from reportgen.word.forms.terms import says
from reportgen.word.forms.typeface import form_look
from reportgen.word.forms.writing import SlotWriter
from reportgen.word.saving import to_bytes
from reportgen.word.sheet.elements import Element, drop, new, paragraphs_in
from reportgen.word.sheet.opening import load, read_package
from reportgen.word.sheet.traces import drop_unused_links, sign

REFLECTION_NOTE = "notes/reflection.md"
# The children of w:settings that follow w:updateFields.
LATER_SETTINGS = re.compile(
    r"}(hdrShapeDefaults|footnotePr|endnotePr|compat|docVars|rsids|mathPr|attachedSchema|themeFontLang"
    r"|clrSchemeMapping|doNotIncludeSubdocsInStats|doNotAutoCompressPictures|forceUpgrade|captions"
    r"|readModeInkLockDown|smartTagType|schemaLibrary|shapeDefaults|doNotEmbedSmartTags|decimalSymbol"
    r"|listSeparator|docId|chartTrackingRefBased|defaultImageDpi|discardImageEditingData)$"
)


@dataclass(frozen=True)
class FilledForm:
    content: bytes
    notices: list[str]
    settles_reflection: bool  # the notices ask for it already, or the form wants none


@dataclass(frozen=True)
class Form:
    path: Path
    language: Language
    package: bytes
    text: str
    settings: FormSettings

    def describe(self, sections: list[Section], cover: dict[str, str]) -> list[str]:
        """What goes where, what stays empty, and how to overrule it."""
        return description(Reading(load(self.package), self.settings, sections, cover))

    def requests(self, sections: Callable[[], list[Section]]) -> Requests:
        """The form is read only if a note needs a heading. Its words alone rule out most parts on request."""
        slots = cache(lambda: Reading(load(self.package), self.settings, sections(), {}).slots)
        unwanted = unmentioned_parts(f"{self.text} {self.settings}")
        return Requests(
            lambda name: heading_named(slots(), name) is not None, lambda key: key not in unwanted
        )

    def fill(self, report: Report, style: StyleSettings, render: Callable[[str], str]) -> FilledForm:
        """`render` evaluates the Jinja tags that are typed in the form."""
        document = load(self.package)
        reading = Reading(document, self.settings, report.sections, report.cover, report.answers)
        notices = summary.notices(reading) + summary.page_limit(self.text)
        look = form_look(reading.slots, reading.looks, style, report.language)
        placed = [section for filling in reading.fillings for section in filling.sections()]
        placed += reading.placement.unplaced
        sort_sources(report.sections, placed)
        number(blocks_of(placed))

        _remove_hints(reading)
        self._fill_lines(reading, render)
        blocks = BlockWriter(document, look, report.wording)
        opening = first_heading_of_page(reading) if reading.lacks_title else None
        if opening is not None:
            add_title(opening, reading, report, blocks)
        if reading.needs_byline:
            add_byline(reading, report, blocks)
        writer = SlotWriter(blocks, reading.looks)
        for filling in _answers(reading) + reading.fillings:
            writer.fill(filling)
        writer.tighten(reading.slots, reading.body)
        writer.divide_rows()
        if reading.placement.unplaced:
            first = writer.append(reading.body, reading.placement.unplaced, reading.closing_page())
            if reading.lacks_title and opening is None:
                add_title(first, reading, report, blocks)
        if reading.has_contents:
            _ask_to_update_fields(document)
        drop_unused_links(document)
        sign(document, report)
        is_settled = any(REFLECTION_NOTE in notice for notice in notices)
        return FilledForm(to_bytes(document), notices, is_settled or says("waives_reflection", self.text))

    def _fill_lines(self, reading: Reading, render: Callable[[str], str]) -> None:
        """Blanks and tags in one pass, so that no value is ever read as a tag."""
        blanks: dict[Element, list[Blank]] = defaultdict(list)
        for blank in reading.blanks:
            is_overruled = reading.vocabulary.is_forced_field(blank.label) and reading.values.of(blank)
            if blank.heading is None and (blank.state != "written" or is_overruled):
                blanks[blank.paragraph].append(blank)
        for paragraph in list(paragraphs_in(*reading.roots)):
            found = list(tags.TAG.finditer(text_of(paragraph)))
            if not found and paragraph not in blanks:
                continue
            pen = Pen(reading.looks, paragraph)
            edits: list[Blank | re.Match[str]] = [*blanks[paragraph], *found]
            for edit in sorted(edits, key=lambda e: -(e.start if isinstance(e, Blank) else e.start())):
                if not isinstance(edit, Blank):
                    pen.line.rewrite(*edit.span(), self._evaluate(edit[0], render))
                elif (value := reading.values.of(edit) or (edit.tag and render(edit.tag))) or (
                    edit.state == "dummy" and not (is_half_filled(edit.text) or _is_choice(edit))
                ):
                    pen.write(edit, value)
                elif edit.state == "dummy":
                    pen.rub_out_crosses(edit)
            pen.finish()

    def _evaluate(self, tag: str, render: Callable[[str], str]) -> str:
        try:
            return "" if tags.section_key(tag) else render(tags.source(tag))
        except UserError as error:
            raise error.at(f"{self.path.name}, {tag}") from None


def open_form(path: Path, settings: FormSettings) -> Form:
    package, document = read_package(path)
    lines = [text_of(paragraph) for paragraph in paragraphs_in(document.element)]
    untagged = "\n".join(tags.TAG.sub(" ", line) for line in lines)
    chinese, english = (len(re.findall(word, untagged)) for word in ("[一-鿿]", "[A-Za-z]+"))
    return Form(path, "zh" if chinese > english else "en", package, "\n".join(lines), settings)


def _is_choice(blank: Blank) -> bool:
    """After a label that is not ours to fill, （订正、重做） is for someone else to mark."""
    return blank.key is None and "、" in blank.text


def _remove_hints(reading: Reading) -> None:
    for paragraph in reading.hints:
        erase(paragraph)
    with_blanks = {blank.paragraph for blank in reading.blanks}
    trim_headings([slot for slot in reading.slots if slot.paragraph not in with_blanks], reading.hint_finder)
    trim_remarks(reading.body, reading.hint_finder, reading.blanks)


def _answers(reading: Reading) -> list[Filling]:
    """The values that stand in a paragraph under their heading."""
    return [
        Filling(blank.heading, [Entry(Section("", "", [Paragraph([Text(value)])]), is_named=True)])
        for blank in reading.blanks
        if blank.heading and (value := reading.values.of(blank))
    ]


def _ask_to_update_fields(document: Document) -> None:
    settings = document.settings.element
    drop(settings, "updateFields")
    later = (index for index, child in enumerate(settings) if LATER_SETTINGS.search(str(child.tag)))
    settings.insert(next(later, len(settings)), new("updateFields", val="true"))
