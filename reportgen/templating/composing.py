"""Composes the report: the outline's sections, their parts, and the cover."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from reportgen.document import (
    OPENING,
    Figure,
    Question,
    Report,
    Requests,
    Section,
    Wording,
)
from reportgen.errors import Language, UserError, say, suggestion
from reportgen.exhibits import Drawing, Subject
from reportgen.files import read_text
from reportgen.settings.schema import ReportSettings
from reportgen.settings.toml import locate
from reportgen.templating.cues import load_cues
from reportgen.templating.limits import too_much
from reportgen.templating.linking import link
from reportgen.templating.literal import Markdown
from reportgen.templating.notes import Notes
from reportgen.templating.packs import SECTION_KEY, Pack
from reportgen.templating.pictures import read_picture
from reportgen.templating.placing import Part, Placer
from reportgen.templating.questions import ask, still_open
from reportgen.templating.rendering import Recall, Renderer
from reportgen.templating.tokens import as_text, token

DEEPEST_PART = 4
PART_CALL = re.compile(r"""part\(["']([^"']+)["']\)""")
TITLE_LINE = re.compile(r"\A\s*# +(.+)\n?")


class Composer:
    def __init__(
        self, pack: Pack, language: Language, subject: Subject, recall: Recall = lambda *inputs: {}
    ) -> None:
        self.pack, self.language = pack, language
        self.keys = sorted({*pack.section_keys(), *pack.own("outline")[0]})
        self.renderer = Renderer(pack, language, subject, partial(recall, self.keys))
        self.placer = self.make_placer()
        self.renderer.offer(self.placer.functions() | {"part": self.part})
        cover = subject.names["cover"]
        cover |= {key: cover[key] or self.renderer.words(f"document.{key}") for key in ("title", "date")}
        self.outline = self.listed("outline")
        self.left_out = {*self.listed("without")}
        self.cues = load_cues(pack)
        self.placed: dict[str, Section] = {}
        self.about_notes: list[str] = []
        self.unanswered: dict[str, Question] = {}

    def make_placer(self) -> Placer:
        return Placer(self.renderer)

    @property
    def images(self) -> dict[str, bytes]:
        """The figures that came ready drawn, by name."""
        return {}

    @property
    def notices(self) -> list[str]:
        """Read them once the report is written, which numbers its questions."""
        return self.about_notes + still_open(self, self.unanswered)

    def listed(self, name: str) -> list[str]:
        keys, manifest = self.pack.own(name)
        for key in keys:
            if not SECTION_KEY.fullmatch(key) or not (
                self.pack.section_file(self.language, key) or f"title.{key}" in self.renderer.phrases
            ):
                hint = suggestion(key, self.pack.section_keys())
                raise UserError(
                    f'There is no section "{key}". To add it, write {self.language}/{key}.md.{hint}',
                    f"没有“{key}”这一节。若要新增，请编写 {self.language}/{key}.md。{hint}",
                ).at(locate(manifest, name))
        return list(dict.fromkeys(keys))

    def compose(
        self,
        settings: ReportSettings,
        notes_folder: Path,
        draw: Callable[[Drawing], None],
        form: Requests | None = None,
    ) -> Report:
        self.placer.draw = draw
        sections = self.sections()
        notes = Notes(self, notes_folder)
        answers = notes.add(sections, form.has_heading if form else lambda name: False)
        self.settle()
        self.unanswered = ask(self, notes.written)
        for section in list(self.placed.values()):
            section.parts = [part for part in section.parts if not part.is_empty()]
        sections = [section for section in sections if not section.is_empty()]
        targets = link(self.placer, sections + answers, {})
        if form:  # last of all: neither a note nor a reference may lead into a part that may be left out
            for whole, key in self.on_request(sections):
                if form.mentions(key):
                    whole.parts.append(part := replace(self.section(key), on_request=True))
                    link(self.placer, [part], targets)
        self.placer.draw = None
        words = self.renderer.words
        labels = {
            key.removeprefix("cover."): words(key)
            for key in self.renderer.phrases
            if key.startswith("cover.")
        }
        fixed = {key: words(f"document.{key}") for key in Wording.__struct_fields__ if key != "cover_labels"}
        logo = None
        if settings.logo:
            image, width, height = read_picture(Path(settings.logo))
            logo = Figure(image, [], words("document.logo"), "logo", width, height)
        self.about_notes = notes.notices(
            [*self.placer.pictures, *([Path(settings.logo)] if settings.logo else [])]
        )
        wording = Wording(**fixed, cover_labels=labels)
        return Report(self.language, wording, self.cover(), sections, settings.contents, logo, answers)

    def sections(self) -> list[Section]:
        return [self.section(key) for key in self.outline if key not in self.left_out]

    def settle(self) -> None:
        """Called once every text has been read."""

    def cover(self) -> dict[str, str]:
        return {key: value for key, value in self.renderer.names["cover"].items() if value}

    def skeleton(self) -> list[Section]:
        """The sections and the parts that their files name, with no content, so that no data is needed."""
        sections = [self.empty_section(key) for key in self.outline if key not in self.left_out]
        for section in sections:
            path = self.pack.section_file(self.language, section.key)
            keys = PART_CALL.findall(read_text(path)) if path else []
            section.parts = [
                self.bare_part(key) for key in keys if key not in {*self.outline, *self.left_out}
            ]
        for whole, key in self.on_request(sections):
            whole.parts.append(replace(self.bare_part(key), on_request=True))
        return sections

    def bare_part(self, key: str) -> Section:
        try:
            return self.empty_section(key)
        except UserError:  # its title depends on the results
            return Section(key, key, cues=self.cues.get(key))

    def on_request(self, sections: list[Section]) -> Iterator[tuple[Section, str]]:
        """The parts that only a form can bring in, each with its section."""
        given = {unit.key: unit for section in sections for unit in (section, *section.parts)}
        for key in self.listed("on_request"):
            whole = given.get(key.partition(".")[0])
            # The opening stands in for the abstract, but not for one that a course has reworded.
            is_outdated = key == OPENING and self.pack.is_newer(self.language, "abstract", key)
            if whole and key not in {*given, *self.placed, *self.left_out} and not is_outdated:
                yield whole, key

    def render_tag(self, tag: str) -> str:
        """The text of a Jinja tag typed in a school's form."""
        return as_text(self.renderer.text(tag, f"tag {tag}", lambda line: tag))

    def title(self, key: str) -> str:
        return self.renderer.words(f"title.{key}") if f"title.{key}" in self.renderer.phrases else key

    def part(self, key: str) -> Markdown:
        if key not in self.keys:
            hint = suggestion(key, self.keys)
            raise UserError(f'There is no part "{key}".{hint}', f"没有“{key}”这一小节。{hint}")
        return token("part", str(key))

    def section(self, key: str, depth: int = 0) -> Section:
        section = self.placed[key] = self.empty_section(key)
        if not (path := self.pack.section_file(self.language, key)):
            return section
        if depth > DEEPEST_PART:
            raise too_much().at(str(path))
        text = self.renderer.file(path)
        if titled := TITLE_LINE.match(text):
            section.title, text = as_text(titled[1]).strip(), text[titled.end() :]
        last = section
        for block in self.placer.read(text, path, is_note=False):
            if not isinstance(block, Part):
                last.blocks.append(block)  # what follows a part carries on from it
            elif block.key == key:
                raise too_much().at(self.placer.place_of(key, path))
            elif block.key not in {*self.placed, *self.outline, *self.left_out}:
                last = self.section(block.key, depth + 1)
                section.parts.append(last)
        return section

    def empty_section(self, key: str) -> Section:
        is_numbered = key not in self.pack.own("unnumbered")[0]
        return Section(key, self.title(key), numbered=is_numbered, cues=self.cues.get(key))

    def reflection_reminder(self) -> list[str]:
        if "reflection" not in self.placed or self.placed["reflection"].notes:
            return []
        return [
            say(
                "The reflection is still unwritten: put it in notes/reflection.md and build again.",
                "实验心得尚未填写：写在 notes/reflection.md 中，再重新生成即可。",
            )
        ]
