"""The student's notes: found however the editor named them, and added to their sections."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from reportgen.document import Block, Heading, ItemList, Paragraph, Section, Source, Text
from reportgen.errors import UserError, nearest, say
from reportgen.templating.markdown import plain

if TYPE_CHECKING:
    from reportgen.templating.composing import Composer

SUFFIXES = (".md", ".txt", ".markdown")
SYSTEM_FILES = ("thumbs.db", "desktop.ini")


class Notes:
    def __init__(self, composer: Composer, folder: Path) -> None:
        self.composer, self.folder = composer, folder
        self.standard: list[str] = composer.pack.templates[0].own["outline"]
        self.files = [path for path in sorted(folder.rglob("*")) if is_users(path, folder)]
        self.used: list[Path] = []
        self.written: set[str] = set()  # the keys that have a note

    def add(self, sections: list[Section], form_asks: Callable[[str], bool]) -> list[Section]:
        """Returns those that are for the form's own headings."""
        composer = self.composer
        titles = {key: composer.title(key) for key in [*composer.keys, *self.standard]}
        titles |= {key: section.title for key, section in composer.placed.items()}
        answers = []
        for key, path in self.find(titles, form_asks):
            self.used.append(path)
            blocks = composer.placer.read(composer.renderer.file(path), path, is_note=True)
            if blocks and only_says(blocks[0], key, titles.get(key, key)):
                del blocks[0]
            if blocks and key in titles:
                self.written.add(key)
                self.home(key, sections).notes += self.as_sources(blocks) if key == "references" else blocks
            elif blocks:
                answers.append(Section("", key, notes=blocks))
        self.part_questions_from_answers()
        return answers

    def find(self, titles: dict[str, str], form_asks: Callable[[str], bool]) -> Iterator[tuple[str, Path]]:
        """Each note, after the key of its section or the name of its heading in the form."""
        keys = {title.lower(): key for key, title in titles.items()} | {key.lower(): key for key in titles}
        for path in sorted(self.files, key=lambda path: len(path.parts)):
            name = ".".join(path.relative_to(self.folder).parts).lower()
            if not name.endswith(SUFFIXES):
                continue
            while name.endswith(SUFFIXES):  # Notepad saves reflection.md.txt
                name = name.rpartition(".")[0]
            if name in keys or form_asks(name):
                yield keys.get(name, name), path
            elif (meant := nearest(name, keys, cutoff=0.8)) and not name.startswith(f"{meant} "):
                raise UserError(
                    f'{self.shown(path)} matches no section. Rename it to "{keys[meant]}.md".',
                    f"{self.shown(path)} 不对应任何章节。请改名为“{keys[meant]}.md”。",
                )

    def home(self, key: str, sections: list[Section]) -> Section:
        """If the course dropped the section, it comes back for the student's text."""
        placed, standard = self.composer.placed, self.standard
        key = key if key in placed else key.partition(".")[0]
        if key not in placed:
            later = standard[standard.index(key) :] if key in standard else standard[-2:]
            place = next((n for n, section in enumerate(sections) if section.key in later), len(sections))
            placed[key] = self.composer.empty_section(key)
            sections.insert(place, placed[key])
        return placed[key]

    def as_sources(self, blocks: list[Block]) -> Iterator[Block]:
        """A student's list of references carries on the numbering of the template's."""
        for block in blocks:
            if isinstance(block, ItemList) and all(
                [type(b) for b in item] == [Paragraph] for item in block.items
            ):
                yield from (Source(item[0].inlines, self.composer.placer.label("")) for item in block.items)  # type: ignore[union-attr]
            else:
                yield block

    def part_questions_from_answers(self) -> None:
        """Or the two lists run on."""
        for key, section in self.composer.placed.items():
            asks = key not in self.standard and section.blocks and isinstance(section.blocks[-1], ItemList)
            if asks and section.notes and isinstance(section.notes[0], ItemList):
                lead = self.composer.renderer.words("grammar.answers")
                section.notes.insert(0, Paragraph([Text(lead, bold=True)]))

    def notices(self, pictures: list[Path]) -> list[str]:
        """Each file that the report does not use, and each note that the course expects in vain."""
        # Windows and macOS find a picture in any case of letters.
        used = {str(path.resolve()).lower() for path in (*self.used, *pictures)}
        unused = [self.shown(path) for path in self.files if str(path.resolve()).lower() not in used]
        notices = [
            say(
                f"{name} is not in the report: name it after a section, such as results.md.",
                f"{name} 未写入报告：请以章节名命名，如 results.md。",
            )
            for name in unused
            if name.lower().endswith(SUFFIXES)
        ]
        if others := [name for name in unused if not name.lower().endswith(SUFFIXES)]:
            notices.append(
                say(
                    f"Not in the report: {', '.join(others)}. Save text as plain .md or .txt, and show a "
                    "picture in a note with ![caption](file).",
                    f"未写入报告：{'、'.join(others)}。文字请存为纯文本 .md 或 .txt，"
                    "图片请在其中用 ![标题](文件名) 插入。",
                )
            )
        return notices + [
            say(f"The course expects your own text in notes/{key}.md.", f"课程要求填写 notes/{key}.md。")
            for key, section in self.composer.placed.items()
            if not section.notes
            and any((each.folder / f"notes/{key}.md").is_file() for each in self.composer.pack.templates)
        ]

    def shown(self, path: Path) -> str:
        return str(path.relative_to(self.folder.parent))


def only_says(block: Block, *titles: str) -> bool:
    """Whether it is a heading that repeats one of these."""
    is_bare = isinstance(block, Heading) and all(isinstance(node, Text) for node in block.inlines)
    return is_bare and plain(block.inlines).lower() in map(str.lower, titles)  # type: ignore[union-attr]


def is_users(path: Path, folder: Path) -> bool:
    """Not what the system or an editor keeps for itself, such as .obsidian/ or Word's ~$ file."""
    is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    return not is_hidden and path.name.lower() not in SYSTEM_FILES and path.is_file()
