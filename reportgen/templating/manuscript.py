"""Composes a report whose sections are those of the student's script or notebook."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from reportgen.document import Block, Code, Figure, Heading, Section, Table, Text, block_lists
from reportgen.errors import Language, say
from reportgen.exhibits import Exhibit, Manuscript, Printed, Prose, Subject
from reportgen.templating.composing import Composer
from reportgen.templating.headings import KeyOf, as_title, divide, renumber, take_byline, take_title
from reportgen.templating.packs import Pack
from reportgen.templating.plain import CheckTex, read_markdown
from reportgen.templating.rendering import Recall
from reportgen.templating.stock import Stock

BODY = "results"  # where work with no headings goes, and where one of unknown meaning counts as being


class Knowledge(NamedTuple):
    """What the Word writer and the forms know, and a manuscript needs."""

    check_tex: CheckTex
    spell_tex: Callable[[str], str]
    key_of: KeyOf


class ManuscriptComposer(Composer):
    placer: Stock

    def __init__(
        self, pack: Pack, language: Language, subject: Subject, recall: Recall, knowledge: Knowledge
    ) -> None:
        assert subject.manuscript
        self.manuscript: Manuscript = subject.manuscript
        self.knowledge, self.about_work = knowledge, list(subject.manuscript.notices)
        # The text comes first, because it may fill the cover. Outputs keep their places meanwhile.
        blocks = [block for piece in self.manuscript.pieces for block in self.read(piece)]
        title = as_title(take_title(blocks, knowledge.key_of), knowledge.spell_tex)
        found = take_byline(blocks) | {"title": title or self.manuscript.title}
        cover = subject.names["cover"]
        cover |= {key: value for key, value in found.items() if not cover.get(key)}
        subject.names["has_headings"] = any(isinstance(block, Heading) for block in blocks)
        super().__init__(pack, language, subject, recall)
        self.untitled: list[str] = []  # the labels of the outputs that borrow a caption
        self.own = self.divided([made for block in blocks for made in self.set(block)])
        for exhibit in self.manuscript.spare:
            self.placer.add(exhibit, is_shown=False)

    def make_placer(self) -> Stock:
        return Stock(self.renderer, self.knowledge.check_tex)

    @property
    def notices(self) -> list[str]:
        count = len({*self.untitled} - self.placer.moved)
        borrowed = say(
            f"Figures and tables captioned by their heading, for want of a title: {count}. "
            'Use plt.title, or print a line such as "Scores:" before a table.',
            f"有 {count} 个图表没有标题，暂以所在章节为题。"
            "可用 plt.title，或在表格前打印一行“准确率：”之类的文字。",
        )
        return [*self.about_work, *self.placer.notices, *[borrowed] * bool(count), *super().notices]

    @property
    def images(self) -> dict[str, bytes]:
        return self.placer.images

    def read(self, piece: Prose | Code | Printed | Exhibit) -> list[Block]:
        if not isinstance(piece, Prose):
            return [piece]  # type: ignore[list-item]
        folders = [self.manuscript.folder]
        blocks, notices = read_markdown(
            piece.markdown, piece.origin, folders, self.knowledge.check_tex, piece.attachments
        )
        self.about_work += notices
        return blocks

    def set(self, block: Block | Printed | Exhibit) -> list[Block]:
        if isinstance(block, Exhibit):
            texts = (piece.markdown for piece in self.manuscript.pieces if isinstance(piece, Prose))
            is_in_text = any(f"{file})" in text for text in texts for file in block.files)
            return [] if is_in_text else self.placer.add(block)
        if isinstance(block, Printed):
            words = self.renderer.words
            lines = (words("output.left_out", count=n) if isinstance(n, int) else n for n in block.lines)
            return [Code("\n".join(lines), is_output=True)]
        return [block]

    def divided(self, blocks: list[Block]) -> list[Section]:
        lead, sections = divide(blocks, self.knowledge.spell_tex)
        renumber(sections)
        if sections and not any(
            isinstance(b, Figure | Table) or getattr(b, "is_output", False) for b in lead
        ):
            # The imports open the first section that has code, not a section of their own.
            setup: list[Block] = [block for block in lead if isinstance(block, Code)]
            coded = (
                (each, n) for each in block_lists(sections) for n, b in enumerate(each) if isinstance(b, Code)
            )
            if first := next(coded, None):
                first[0][first[1] : first[1]] = setup
                lead = [block for block in lead if not isinstance(block, Code)]
        self.give_keys(sections)
        if lead:
            key = "opening" if sections else BODY
            sections.insert(0, Section(key, self.title(key), lead, numbered=not sections))
        for blocks in block_lists(sections):
            blocks[:] = with_code_joined(blocks)
        for section in sections:
            self.caption(section)
        return sections

    def give_keys(self, sections: list[Section]) -> None:
        """One section takes each standard key, so that notes and forms find it. Others go by their titles."""
        taken = {"opening", *(["code"] if self.placer.subject.listings else [])}
        standard = {self.title(key).lower(): key for key in self.outline}
        for section in sorted(sections, key=lambda each: each.title.lower() not in standard):
            key = standard.get(section.title.lower()) or self.knowledge.key_of(section.title)
            if key and key not in taken:
                section.key, section.cues = key, self.cues.get(key)
                section.numbered &= key == "code" or key not in self.pack.own("unnumbered")[0]
                taken.add(key)
        for number, section in enumerate(sections, 1):
            section.key = section.key or f"section{number}"
            for place, part in enumerate(section.parts, 1):
                part.key = f"{section.key}.{place}"

    def caption(self, section: Section) -> None:
        """An output with no title of its own takes that of the heading above it."""
        has_headings = self.renderer.names["has_headings"]
        title, untitled = section.title if has_headings else self.renderer.words("output.untitled"), []
        for block in section.blocks:
            if isinstance(block, Heading):
                title = as_title(block.inlines, self.knowledge.spell_tex)
            elif (
                isinstance(block, Figure | Table)
                and block.label in self.placer.by_label
                and not block.caption
            ):
                untitled.append((block, (type(block), title)))
        totals, seen = Counter(kind for _, kind in untitled), Counter[tuple[type, str]]()
        for block, kind in untitled:
            seen[kind] += 1
            text = self.renderer.words("output.caption", title=kind[1], place=seen[kind], total=totals[kind])
            block.caption = [Text(text)]
            self.untitled += [block.label]
            if isinstance(block, Figure):
                block.description = text
        for part in section.parts:
            self.caption(part)

    def sections(self) -> list[Section]:
        """The student's, in their own order, with the template's others among them."""
        sections, own = list(self.own), {section.key: section for section in self.own}
        for given in super().sections():
            if given.key not in own:
                sections.insert(self.place_for(given.key, sections), given)
            elif given.key != "environment":  # the student's own account stands alone
                own[given.key].blocks[:0] = given.blocks
                own[given.key].parts[:0] = given.parts
        self.placed |= {unit.key: unit for unit in units(self.own)}
        return sections

    def place_for(self, key: str, sections: list[Section]) -> int:
        order = list(dict.fromkeys([*self.outline, BODY]))
        body = order.index(BODY)
        ranks = [
            order.index(each.key) if each.key in order else -1 if each.key == "opening" else body
            for each in sections
        ]
        rank = order.index(key)
        if rank < body:
            return next((place for place, other in enumerate(ranks) if other > rank), len(ranks))
        return max((place + 1 for place, other in enumerate(ranks) if other <= rank), default=0)

    def settle(self) -> None:
        """What a note has placed leaves the place where the work showed it."""
        moved = {id(self.placer.by_label[label]) for label in self.placer.moved}
        for blocks in block_lists(self.own):
            blocks[:] = [block for block in blocks if id(block) not in moved]

    def reflection_reminder(self) -> list[str]:
        closing = (self.placed[key] for key in ("reflection", "conclusion") if key in self.placed)
        is_written = not all(section.is_empty() for section in closing)
        return [] if is_written else super().reflection_reminder()

    def skeleton(self) -> list[Section]:
        sections = [
            Section(each.key, each.title, numbered=each.numbered, cues=each.cues) for each in self.own
        ]
        for given in super().skeleton():
            if given.key not in {each.key for each in self.own} and self.pack.section_file(
                self.language, given.key
            ):
                sections.insert(self.place_for(given.key, sections), given)
        return sections


def with_code_joined(blocks: list[Block]) -> Iterator[Block]:
    """Cells with nothing shown between them make one listing."""
    for kind, run in groupby(
        blocks, lambda block: isinstance(block, Code) and (block.language, block.is_output)
    ):
        texts = list(run)
        if kind:
            yield Code("\n\n".join(each.text for each in texts if isinstance(each, Code)), *kind)
        else:
            yield from texts


def units(sections: list[Section]) -> Iterator[Section]:
    for section in sections:
        yield section
        yield from units(section.parts)
