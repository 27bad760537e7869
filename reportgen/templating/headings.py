"""A student's own headings: which is the title, which make sections, and the numbers typed before them."""

import re
from collections.abc import Callable, Iterator

from reportgen.counters import CHINESE, value_of
from reportgen.document import (
    Block,
    Heading,
    Inline,
    ItemList,
    LineBreak,
    Math,
    Paragraph,
    Quote,
    Section,
    Text,
)
from reportgen.templating.markdown import plain

KeyOf = Callable[[str], str | None]  # the standard section that a heading speaks of
TYPED_NUMBER = re.compile(
    rf"(?:[（(](?P<bracketed>\d\d?|{CHINESE})[）)]|(?:\d\d?[.．])*(?P<plain>\d\d?|{CHINESE})"
    r"(?:[、）)]|[.．](?!\d)|\s|(?<=\.\d)(?=[^\x00-\x7f])))\s*(?=\S)"
)
BYLINE = {
    "name": "姓名|学生姓名|作者|name|student name|author",
    "student_id": "学号|student id|student number|id",
    "class": "班级|专业班级|class",
    "major": "专业|major|programme",
    "college": "学院|faculty",
    "school": "学校|school|university",
    "course": "课程名称|课程|course",
    "teacher": "指导教师|指导老师|任课教师|instructor|teacher",
    "date": "实验日期|日期|date",
}
LABEL = re.compile(
    rf"(?i)(?<![^\s,，;；|])(?:{'|'.join(f'(?P<{k}>{v})' for k, v in BYLINE.items())})\s*[:：]"
)


def take_title(blocks: list[Block], key_of: KeyOf) -> list[Inline]:
    """The first heading, if it stands for the whole and not for the first of several sections."""
    headings = [(place, block) for place, block in enumerate(blocks) if isinstance(block, Heading)]
    if not headings:
        return []
    (place, first), others = headings[0], [heading for _, heading in headings[1:]]
    text, peers = plain(first.inlines), [each for each in others if each.depth <= first.depth]
    if TYPED_NUMBER.match(text):
        return []
    if peers:
        following = plain(peers[0].inlines)
        stands_apart = first.depth == 1 and (key_of(following) or TYPED_NUMBER.match(following))
        is_bare = all(map(byline_in, blocks[place + 1 : headings[1][0]]))
        is_title = others[0] is peers[0] and (is_bare or (stands_apart and not key_of(text)))
    else:
        is_title = not key_of(text) or any(key_of(plain(each.inlines)) for each in others)
    if not is_title:
        return []
    del blocks[place]
    return first.inlines


def take_byline(blocks: list[Block]) -> dict[str, str]:
    """Lines such as "姓名：… 学号：…" ahead of the first section belong on the cover."""
    cover: dict[str, str] = {}
    end = next((place for place, block in enumerate(blocks) if isinstance(block, Heading)), len(blocks))
    found = [byline_in(block) for block in blocks[:end]]
    blocks[:end] = [block for block, details in zip(blocks, found, strict=False) if not details]
    for details in found:
        cover |= details
    return cover


def byline_in(block: Block) -> dict[str, str]:
    """Nothing, unless the block is all labels and their short values."""
    if isinstance(block, ItemList | Quote):
        inner = [b for item in block.items for b in item] if isinstance(block, ItemList) else block.blocks
        parts = [byline_in(each) for each in inner]
        return {key: value for part in parts for key, value in part.items()} if all(parts) else {}
    if not isinstance(block, Paragraph):
        return {}
    text = "".join(" " if isinstance(node, LineBreak) else plain([node]) for node in block.inlines)
    # A line break between Chinese characters left no space.
    text = re.sub("(?<=[^\\s学生专业实验])(?=(?:姓名|学号|班级|专业|日期|指导教师|课程)[:：])", " ", text)
    labels = list(LABEL.finditer(text))
    ends = [label.start() for label in labels[1:]] + [len(text)]
    details = {
        str(a.lastgroup): text[a.end() : end].strip(" \u3000,，;；|")
        for a, end in zip(labels, ends, strict=False)
    }
    is_all = labels and not text[: labels[0].start()].strip() and len(details) == len(labels)
    return details if is_all and all(re.fullmatch("[^:：。]{0,50}", v) for v in details.values()) else {}


def divide(
    blocks: list[Block], spell: Callable[[str], str], levels: int = 2
) -> tuple[list[Block], list[Section]]:
    """What precedes the first heading, and a section for each. `spell` gives a formula as text."""
    depths = [block.depth for block in blocks if isinstance(block, Heading)]
    if not levels:
        for block in blocks:
            if isinstance(block, Heading):
                block.depth += 1 - min(depths)
        return blocks, []
    lead: list[Block] = []
    sections, top = list[Section](), max(depths, default=0)
    for block in blocks:
        # A heading that no higher one precedes starts a section, however many # signs it has.
        if isinstance(block, Heading) and block.depth <= top:
            top = block.depth
            sections.append(Section("", as_title(block.inlines, spell)))
        else:
            (sections[-1].blocks if sections else lead).append(block)
    for section in sections:
        section.blocks, section.parts = divide(section.blocks, spell, levels - 1)
    return lead, sections


def as_title(inlines: list[Inline], spell: Callable[[str], str]) -> str:
    words = (spell(n.tex) if isinstance(n, Math) else n.text if isinstance(n, Text) else " " for n in inlines)
    return "".join(words).strip().rstrip(":：")


def renumber(sections: list[Section]) -> None:
    """Typed numbers that simply count give way to the report's. Others, such as exercises 3 and 5, stay."""
    typed = [(section, found) for section in sections if (found := TYPED_NUMBER.match(section.title))]
    values = list(values_of([found for _, found in typed]))
    does_count = values != [0] and values in ([*range(1, len(values) + 1)], [*range(len(values))])
    for section in sections if len(typed) > 1 else ():
        section.numbered = False
    for (section, found), value in zip(typed, values, strict=True) if does_count else ():
        section.title, section.numbered = section.title[found.end() :], value > 0
    for section in sections:
        if section.numbered:
            renumber(section.parts)


def values_of(numbers: list[re.Match[str]]) -> Iterator[int]:
    for number in numbers:
        written = number["bracketed"] or number["plain"]
        yield value_of(written)
