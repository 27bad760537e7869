"""A typed "Figure 3", in a caption or in a sentence, becomes a field, and so stays right."""

import re
from collections import Counter
from copy import deepcopy

from reportgen.edits.blocks import Block
from reportgen.word.markup import Element, W, escape, field, parse
from reportgen.word.merging.package import Package
from reportgen.word.merging.paragraphs import Content, bookmark_start, content_of, instruction, text_in
from reportgen.word.sheet.elements import TBL, P, R, T, find, following, has_picture, new, preceding

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def add_fields(package: Package, base: Block) -> None:
    """In the paragraphs that are not as they were built. "Figure 2 of the book" and "Figure 2.1" are left."""
    if not (counters := _counters(base)):
        return
    label = re.compile(rf"({'|'.join(map(re.escape, counters))})\s?(\d+)(?!\d|[-.–]\d| of | in \[)")
    built = {block.text for block in base.paragraphs()}
    found = [(p, text) for p in package.body.iter(P) if label.search(text := text_in(p))]
    captions, typed = [], []
    for paragraph, text in found:
        content = content_of(paragraph, package.main)
        own = "".join(stretch.text for stretch in content.stretches)
        matches = [] if own in built else list(label.finditer(own))
        opening = label.match(text.strip())
        if (
            opening
            and matches
            and not own[: matches[0].start()].strip()
            and _is_caption(package, paragraph, own[matches[0].end() :])
        ):
            _make_field(content, *matches[0].span(2), f"SEQ {counters[opening[1]]} \\* ARABIC")
            matches = []
        if opening and "SEQ" in instruction(list(paragraph.iter())):
            captions.append((opening.groups(), paragraph))
        typed += [(paragraph, match) for match in reversed(matches)]
    counts = Counter(name for name, _ in captions)
    targets = {name: paragraph for name, paragraph in captions if counts[name] == 1}
    for serial, (paragraph, match) in enumerate(typed):
        if (target := targets.get(match.groups())) is not None:
            name = _bookmark_counter(target, serial)
            _make_field(
                content_of(paragraph, package.main), *match.span(2), f"REF {name} \\h \\* MERGEFORMAT"
            )


def _counters(base: Block) -> dict[str, str]:
    """The labels of our captions, and the names that they count under."""
    return {
        label: words[1]
        for block in base.paragraphs()
        for at, thing in block.things.items()
        if thing.key == "SEQ" and (label := block.text[:at].strip()).isalpha()
        for words in [
            instruction(next(each.nodes for each in block.source.stretches if each.start == at)).split()
        ]
    }


def _is_caption(package: Package, paragraph: Element, rest: str) -> bool:
    """A sentence may also start with "Figure 3"."""
    layout = package.cascade.paragraph(paragraph)
    if package.cascade.names.get(layout["pStyle"]) == "caption":
        return True
    above, below = preceding(paragraph), following(paragraph)
    is_beside = (above is not None and has_picture(above)) or (below is not None and below.tag == TBL)
    is_title = rest[:1] in ".:：\u3000" or (
        rest[:1] == " " and not rest[1:2].islower() and rest[-1] not in "。："
    )
    return is_beside and (is_title or layout.get("jc") == "center")


def _bookmark_counter(caption: Element, serial: int) -> str:
    runs = [mark.getparent() for mark in caption.iter(W + "fldChar")]
    code = next(
        n
        for n, run in enumerate(runs)
        if "SEQ" in instruction(list(run.getnext().iter())) or "SEQ" in instruction(list(run))
    )
    last = next(run for run in runs[code:] if run.find(f"{W}fldChar[@{W}fldCharType='end']") is not None)
    runs[code].addprevious(bookmark_start(f"typed{serial}", f"_Typed{serial}"))
    last.addnext(new("bookmarkEnd", id=f"typed{serial}"))
    return f"_Typed{serial}"


def _make_field(content: Content, start: int, end: int, code: str) -> None:
    """Only if the number is all in one run, as a typed one is."""
    stretch = next(each for each in reversed(content.stretches) if each.start <= start)
    text, run = stretch.nodes[0], stretch.nodes[0].getparent()
    if text.tag != T or run.tag != R or end > stretch.start + len(stretch.text):
        return
    head, number, tail = (
        stretch.text[a:b]
        for a, b in (
            (0, start - stretch.start),
            (start - stretch.start, end - stretch.start),
            (end - stretch.start, None),
        )
    )
    made = parse(
        field(escape(code), f"<w:r><w:t>{number}</w:t></w:r>")
        + f'<w:r><w:t xml:space="preserve">{escape(tail)}</w:t></w:r>'
    )
    made[-1].extend(list(text.itersiblings()))
    text.text = head
    text.set(_SPACE, "preserve")
    for each in reversed(made):
        if (properties := find(run, "rPr")) is not None:
            each.insert(0, deepcopy(properties))
        run.addnext(each)
