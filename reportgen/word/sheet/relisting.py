"""The form's own contents list, given the entries that an update in Word would give it."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import takewhile

from docx.document import Document

from reportgen.forms.words import REMARK
from reportgen.word.cascade import Cascade, amount
from reportgen.word.host import free_ids
from reportgen.word.layout.pages import paginate
from reportgen.word.markup import TAB, escape, field, parse
from reportgen.word.sheet import grid
from reportgen.word.sheet.elements import (
    SDT,
    TR,
    Element,
    P,
    R,
    T,
    W,
    drop,
    ends_page,
    find,
    measure,
    new,
    put,
    remove,
)
from reportgen.word.sheet.looks import Looks
from reportgen.word.sheet.runs import Runs, make_run, text_of

_DEEPEST = 9  # where the list does not say
_BOOKMARK = "_Toc7{:08}"


def relist(document: Document, lines: list[Element], end: Element) -> None:
    """`lines` are the list's; it names nothing from `end` on. Entries are set like the old ones."""
    body, looks = document.element.body, Looks(document)
    codes = "".join(node.text or "" for node in lines[0].iter(W + "instrText"))
    code = re.split("PAGEREF|HYPERLINK", codes)[0].strip()
    deepest = int(stated[1]) if (stated := re.search(r'\\o "\d-(\d)"', code)) else _DEEPEST
    numbers = {each: looks.counters.next(looks.paragraph(each)) for each in body.iter(P)}
    below = takewhile(lambda each: each is not end, list(numbers)[list(numbers).index(lines[-1]) + 1 :])
    titled = (each for each in below if 0 < looks.outline_level(each) <= deepest)
    headings = [each for each in titled if REMARK.sub("", text_of(each)).strip()]
    if not (headings and code.startswith("TOC")) or any(map(ends_page, lines)):
        return
    indents = {line: _indent(line, looks) for line in lines}
    models = [model for _, model in sorted({indent: line for line, indent in indents.items()}.items())]
    ids = free_ids(body.xpath("//@w:id"))
    entries = []
    for heading in headings:
        name = _BOOKMARK.format(mark := next(ids))
        heading.extend([new("bookmarkStart", id=mark, name=name), new("bookmarkEnd", id=mark)])
        title = " ".join(f"{numbers[heading]} {text_of(heading)}".split())
        entries.append(_entry(models, looks.outline_level(heading), title, name))
        lines[0].addprevious(entries[-1])
    *opening, closing = parse(field(escape(code), ""))
    entries[0][1:1] = opening
    kinds = [mark.get(W + "fldCharType") for line in lines for mark in line.iter(W + "fldChar")]
    if kinds.count("begin") == kinds.count("end"):  # or else it ends in the paragraph below
        entries[-1].append(closing)
    for line in lines:
        remove(line)
    pages = dict(_pages(document))
    for heading, entry in zip(headings, entries, strict=True):
        list(entry.iter(T))[-1].text = str(pages.get([heading, *heading.iterancestors(TR)][-1], ""))


def _indent(line: Element, looks: Looks) -> float:
    """The level in its style's name, if there is one."""
    named = re.search(r"\d$", looks.style_name(line))
    return int(named[0]) if named else amount(looks.paragraph(line), "ind.left")


def _entry(models: list[Element], level: int, title: str, bookmark: str) -> Element:
    model = models[min(level, len(models)) - 1]
    page = field(f"PAGEREF {bookmark} \\h", "<w:r><w:t>0</w:t></w:r>")
    entry = parse(f'<w:p><w:hyperlink w:anchor="{bookmark}">{TAB}{page}</w:hyperlink></w:p>')[0]
    entry[0].insert(0, make_run(title, None))
    if (look := Runs(model).properties(0)) is not None:
        for run in entry.iter(R):
            run.insert(0, deepcopy(look))
            drop(run, "rPr/rStyle")
    if (layout := find(model, "pPr")) is not None:
        entry.insert(0, deepcopy(layout))
    put(entry, "pPr", "tabs").append(new("tab", val="right", leader="dot", pos=grid.room(model)))
    if level > len(models):
        put(entry, "pPr", "ind", left=360 * (level - 1))
    return entry


def _pages(document: Document) -> Iterator[tuple[Element, int]]:
    """The estimated page number of each paragraph and row."""
    cascade, last = Cascade(document.styles.element), 0
    blocks: list[Element] = []
    for block in document.element.body:
        blocks += block.findall(f"{W}sdtContent/*") if block.tag == SDT else [block]
        if (section := block if block.tag == grid.SECTION else find(block, "pPr/sectPr")) is not None:
            pages = paginate(blocks, cascade, grid.text_width(section), grid.text_height(section), {})
            before = measure(section, "pgNumType", "start", default=last + 1) - 1
            yield from ((each, before + page) for each, page in pages.items())
            blocks, last = [], before + max(pages.values(), default=0)
