"""Captions numbered in their order, and references that point at them and show those numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reportgen.edits.blocks import Block
from reportgen.edits.remarks import Remark
from reportgen.word.cascade import Cascade
from reportgen.word.contents import list_numbers
from reportgen.word.markup import Element, W
from reportgen.word.merging.importing import Importer
from reportgen.word.merging.package import RELATIONSHIP, Package
from reportgen.word.merging.paragraphs import CODE, FIELD_MARK, bookmark_start
from reportgen.word.merging.reading import Report
from reportgen.word.sheet.elements import P, T, ancestor, new, remove

_START, _END = W + "bookmarkStart", W + "bookmarkEnd"
_POINTERS = ("REF", "PAGEREF", "NOTEREF")
_NUMBER = re.compile(r"\d+(?!.*\d)")


class Field(NamedTuple):
    marks: list[Element]  # its begin, instruction, separator and end
    texts: list[Element]

    @property
    def words(self) -> list[str]:
        return "".join(mark.text or "" for mark in self.marks if mark.tag == CODE).split()

    @property
    def shown(self) -> str:
        return "".join(text.text or "" for text in self.texts)

    def show(self, text: str) -> None:
        if text != self.shown:
            for index, node in enumerate(self.texts):
                node.text = "" if index else text
                node.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")

    def instruct(self, words: list[str]) -> None:
        for index, node in enumerate(mark for mark in self.marks if mark.tag == CODE):
            node.text = "" if index else f" {' '.join(words)} "


def fields_in(root: Element) -> Iterator[Field]:
    unclosed: list[Field] = []
    for node in root.iter(FIELD_MARK, CODE, T):
        if (kind := node.get(W + "fldCharType")) == "begin":
            unclosed.append(Field([], []))
        if unclosed:
            (unclosed[-1].texts if node.tag == T else unclosed[-1].marks).append(node)
            if kind == "end":
                yield unclosed.pop()


class Counting:
    def __init__(self, package: Package, importer: Importer) -> None:
        self._package, self._importer = package, importer
        notes = filter(None, map(package.part, ("footnotes", "endnotes")))
        self._fields = [
            field for root in [package.body, *(part.element for part in notes)] for field in fields_in(root)
        ]
        self._bookmarks = {mark.get(W + "name"): mark for mark in package.body.iter(_START)}

    def link(self, saved: Report, found: Callable[[Block], Element]) -> None:
        """References in the student's text name the bookmarks of the saved report, which differ from ours."""
        targets = {
            mark.get(W + "name"): block
            for block in saved.root.paragraphs()
            for _, mark in block.source.marks
            if mark.tag == _START
        }
        copies = set(self._importer.copies)

        def renamed(name: str) -> str:
            element = found(targets[name]) if name in targets and name.startswith("_") else None
            if element is not None:
                return self._bookmark_on(element, targets[name], name)
            is_ours = name in self._bookmarks and copies.isdisjoint(self._bookmarks[name].iterancestors())
            return f"{name}_gone" if is_ours and name.startswith("_") else name

        for field in self._fields:
            words = field.words
            if (
                words[1:]
                and words[0].upper() in _POINTERS
                and not copies.isdisjoint(field.marks[0].iterancestors())
            ):
                field.instruct([words[0], renamed(words[1]), *words[2:]])
        for link in self._package.body.iter(W + "hyperlink"):
            is_copy = link in copies or not copies.isdisjoint(link.iterancestors())
            if is_copy and RELATIONSHIP + "id" not in link.attrib and link.get(W + "anchor"):
                link.set(W + "anchor", renamed(link.get(W + "anchor")))

    def _bookmark_on(self, paragraph: Element, saved: Block, name: str) -> str:
        """Around the counter or the label, if that is what the saved one held; else around all the text."""
        start, end = next(
            (
                at,
                next(
                    (
                        to
                        for to, other in saved.source.marks
                        if other.tag == _END and other.get(W + "id") == mark.get(W + "id")
                    ),
                    len(saved.text),
                ),
            )
            for at, mark in saved.source.marks
            if mark.get(W + "name") == name
        )
        counter = next((field for field in fields_in(paragraph) if field.words[:1] == ["SEQ"]), None)
        is_label = counter is not None and end - 1 in saved.things
        children = [child for child in paragraph if child.tag not in (W + "pPr", _START, _END)]
        if not children:
            return f"{name}_gone"
        first, last = children[0], children[-1]
        if counter and is_label:
            first = _child_of(paragraph, counter.marks[0]) if start == end - 1 else first
            last = _child_of(paragraph, counter.marks[-1])
        before, after = first.getprevious(), last.getnext()
        if (
            before is not None
            and after is not None
            and before.tag == _START
            and before.get(W + "id") == after.get(W + "id")
        ):
            return before.get(W + "name")
        number = next(self._importer.mark_ids)
        name = next(
            each for n in range(len(self._bookmarks) + 1) if (each := f"_Ref7{n:08}") not in self._bookmarks
        )
        first.addprevious(mark := bookmark_start(number, name))
        last.addnext(new("bookmarkEnd", id=number))
        self._bookmarks[name] = mark
        return name

    def refresh(self) -> list[tuple[Element, Remark]]:
        """Returns the paragraphs that refer to something gone. Such a reference becomes plain text."""
        counts: Counter[str] = Counter()
        numbers: dict[Element, str] = {}
        for field in self._fields:
            words = field.words
            if words[1:] and words[0].upper() == "SEQ" and not _is_fallback(field.marks[0]):
                restart = re.search(r"\\r (\d+)", " ".join(words))
                counts[words[1]] = int(restart[1]) if restart else counts[words[1]] + ("\\c" not in words)
                if "\\s" not in words:  # one that restarts in each chapter is left to Word
                    field.show(_NUMBER.sub(str(counts[words[1]]), field.shown) or str(counts[words[1]]))
                    numbers[ancestor(field.marks[0], P)] = str(counts[words[1]])
        listed = list_numbers(
            self._package.document, self._package.body.iter(P), Cascade(self._package.document.styles.element)
        )
        dangling: dict[Element, list[str]] = {}
        for field in self._fields:
            words = field.words
            if words[1:] and words[0].upper() == "REF":
                if (mark := self._bookmarks.get(words[1])) is None:
                    dangling.setdefault(ancestor(field.marks[0], P), []).append(field.shown)
                    for node in field.marks:
                        remove(node)
                elif {"\\r", "\\n", "\\w"} & set(words):
                    field.show(listed.get(ancestor(mark, P), "").rstrip(".") or field.shown)
                elif number := numbers.get(ancestor(mark, P)):
                    field.show(re.sub(r"\d+", number, field.shown, count=1))
        return [(paragraph, Remark("target", tuple(lines))) for paragraph, lines in dangling.items()]


def _child_of(paragraph: Element, node: Element) -> Element:
    return next(each for each in (node, *node.iterancestors()) if each.getparent() is paragraph)


def _is_fallback(node: Element) -> bool:
    """A text box is stored twice."""
    return next(node.iterancestors("{*}Fallback"), None) is not None
