"""Joins the marks of footnotes to their definitions, which may stand anywhere in the same text."""

from collections.abc import Iterator
from typing import Any

from reportgen.document import (
    Code,
    Equation,
    Footnote,
    Heading,
    Inline,
    ItemList,
    Math,
    Paragraph,
    Quote,
    Text,
)


class Footnotes:
    def __init__(self) -> None:
        self.marks: dict[str, Footnote] = {}
        self.definitions: list[tuple[str, list[Any]]] = []
        self.is_defining = False

    def mark(self, label: str) -> Inline:
        """Word has no footnote within a footnote."""
        return Text(f"[^{label}]") if self.is_defining else self.marks.setdefault(label, Footnote([]))

    def fill(self) -> list[Any]:
        """Gives what no footnote holds, for the end of the text: figures, tables, and unused definitions."""
        rest: list[Any] = []
        for label, blocks in self.definitions:
            if footnote := self.marks.pop(label, None):
                footnote.paragraphs += as_lines(blocks, rest)
            else:
                first = blocks.pop(0).inlines if blocks and isinstance(blocks[0], Paragraph) else []
                rest += [Paragraph([Text(f"[^{label}]: "), *first]), *blocks]
        return rest


def as_lines(blocks: list[Any], rest: list[Any]) -> Iterator[list[Inline]]:
    for block in blocks:
        match block:
            case Paragraph() | Heading():
                yield block.inlines
            case Equation():
                yield [Math(block.tex, block.origin)]
            case Code():
                yield [Text(block.text, code=True)]
            case Quote():
                yield from as_lines(block.blocks, rest)
            case ItemList():
                for number, item in enumerate(block.items, block.start):
                    first, *others = [*as_lines(item, rest)] or [[]]
                    yield from ([Text(f"{number}. " if block.ordered else "• "), *first], *others)
            case _:
                rest.append(block)
