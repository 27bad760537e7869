"""A school's Word form, and the report filled into it: read, find, decide, write."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from docx.document import Document
from msgspec.structs import asdict, replace

from reportgen.document import Report, Requests, Section, number, sort_sources, walk
from reportgen.errors import Language, UserError
from reportgen.forms import tags
from reportgen.forms.deciding import decide, wanted_parts
from reportgen.forms.finding import Findings, find
from reportgen.forms.lines import FormText
from reportgen.forms.numbers import lab_number
from reportgen.forms.places import heading_named
from reportgen.forms.plan import Edit, Plan
from reportgen.forms.vocabulary import Vocabulary
from reportgen.settings.form import FormSettings
from reportgen.settings.style import StyleSettings
from reportgen.word.look import HEADING_LEVELS, Look, look_of
from reportgen.word.markup import add_setting
from reportgen.word.saving import to_bytes
from reportgen.word.sheet.elements import drop, new
from reportgen.word.sheet.mending import free_page_numbers, mend, mend_defaults
from reportgen.word.sheet.opening import load, read_package
from reportgen.word.sheet.reading import read, roots_of
from reportgen.word.sheet.traces import comments_in, drop_unused_links, sign
from reportgen.word.sheet.writing import write

# The children of w:settings that follow w:updateFields.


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
    text: FormText
    settings: FormSettings
    given: dict[str, str]  # the cover as the user has set it

    def describe(self, sections: list[Section], cover: dict[str, str]) -> list[str]:
        """What goes where, what stays empty, and how to overrule it."""
        return list(
            decide(self._find(sections), sections, cover, self._given(), is_written=False).description
        )

    def requests(self, sections: Callable[[], list[Section]]) -> Requests:
        found = cache(lambda: self._find(sections()))
        wanted = cache(lambda: wanted_parts(found()))
        return Requests(lambda name: heading_named(found(), name) is not None, lambda key: key in wanted())

    def plan(self, report: Report) -> Plan:
        return decide(
            self._find(report.sections), report.sections, report.cover, self._given(), report.answers
        )

    def fill(self, report: Report, style: StyleSettings, render: Callable[[str], str]) -> FilledForm:
        """`render` evaluates the Jinja tags that are typed in the form."""
        plan = self.plan(report)
        plan = replace(plan, edits=tuple(self._evaluated(edit, render) for edit in plan.edits))
        placed = [item for passage in plan.passages for item in passage.content if isinstance(item, list)]
        sort_sources(report.sections, [Section("", "", blocks) for blocks in placed])
        number(block for blocks in placed for block in walk(blocks))

        document = _mended(load(self.package))
        write(document, plan, _look(plan, style, report.language), report.wording)
        if plan.contents:
            _ask_to_update_fields(document)
        drop_unused_links(document)
        sign(document, report)
        return FilledForm(to_bytes(document), list(plan.notices), plan.settles_reflection)

    def _given(self) -> Collection[str]:
        return {key for key, value in self.given.items() if value.strip()}

    def _find(self, sections: list[Section]) -> Findings:
        vocabulary = Vocabulary(self.settings, sections)
        chosen = (value for key, value in self.given.items() if "lab_number" in (key, *vocabulary.field(key)))
        return find(self.text, vocabulary, lab_number(next(chosen, "")))

    def _evaluated(self, edit: Edit, render: Callable[[str], str]) -> Edit:
        try:
            return replace(edit, text=render(tags.source(edit.text))) if edit.is_tag else edit
        except UserError as error:
            if edit.keeps_room:  # our own answer to a blank such as 操作系统, which this report cannot give
                return replace(edit, text="")
            raise error.at(f"{self.path.name}, {edit.text}") from None


def open_form(path: Path, settings: FormSettings, cover: dict[str, str] | None = None) -> Form:
    """`cover` is what the user has set. Only that replaces a title or a date that the form has typed."""
    package, document = read_package(path)
    text = read(_mended(document), comments_in(package))
    untagged = "\n".join(tags.TAG.sub(" ", line.text) for line in text.within(text.body))
    chinese, english = (len(re.findall(word, untagged)) for word in ("[一-鿿]", "[A-Za-z]+"))
    return Form(path, "zh" if chinese > english else "en", package, text, settings, cover or {})


def _mended(document: Document) -> Document:
    for root in roots_of(document):
        mend(root)
        free_page_numbers(root)
    mend_defaults(document.styles.element)
    if not document.element.body.findall("{*}p"):
        document.add_paragraph()
    return document


def _look(plan: Plan, style: StyleSettings, language: Language) -> Look:
    """What the student has set wins over the form's type. Our headings must not outweigh the form's."""
    defaults = StyleSettings()
    taken = {
        k: v for k, v in asdict(plan.typeface).items() if v and getattr(style, k) == getattr(defaults, k)
    }
    look = look_of(replace(style, **taken), language)
    if style.heading_sizes or all(passage.heading is None for passage in plan.passages):
        return look
    return replace(look, heading_sizes=(look.size,) * HEADING_LEVELS, chinese_heading_font=look.chinese_font)


def _ask_to_update_fields(document: Document) -> None:
    settings = document.settings.element
    drop(settings, "updateFields")
    add_setting(settings, "updateFields", new("updateFields", val="true"))
