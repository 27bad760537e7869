"""A report as far as comparing needs it: text and formatting, free of how a program happened to save them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal, NamedTuple

THING = "\ufffc"  # stands in a paragraph's text for a picture, a formula, a field or a footnote
BlockKind = Literal["document", "paragraph", "table", "row", "cell", "contents", "section", "style"]
TokenKind = Literal["word", "space", "mark", "number", "picture", "formula", "field", "note", "shape"]
VALUES = ("number", "picture", "formula", "field", "note")  # what new data change without changing the sense
# By property: its value in effect, and as set on the spot.
Look = dict[str, tuple[str, str]]

CHINESE_FONT = "rFonts.eastAsia"
UNTOLD = "?"  # the value of a property that the file leaves to a theme
_SHORTEST_PROSE = 50  # bytes, so that a Chinese character counts for more
_TOKEN = re.compile(
    r"(?P<number>\b[0-9a-f]{16,}\b|(?:−|(?<![\w)])-)?\d+(?:[.,]\d+)*(?:[eE][-+−]?\d+|\s?×\s?10[-−]?\d+)?%?)"
    r"|(?P<word>[A-Za-zÀ-ÖØ-öø-ɏ_][A-Za-zÀ-ÖØ-öø-ɏ_0-9]*|\w)|(?P<space>\s+)|(?P<mark>.)",
    re.DOTALL,
)


class Thing(NamedTuple):
    kind: TokenKind
    key: str  # equal for the same thing, whichever program saved it
    shown: str


class Token(NamedTuple):
    kind: TokenKind
    key: str
    start: int
    end: int

    @property
    def shape(self) -> str:
        return f"<{self.kind}>" if self.kind in VALUES else self.key


@dataclass(eq=False)
class Block:
    kind: BlockKind
    source: Any = None  # for whoever read it
    text: str = ""
    look: Look = field(default_factory=dict)
    children: list[Block] = field(default_factory=list)
    things: dict[int, Thing] = field(default_factory=dict)  # by position in the text
    runs: list[tuple[int, Look]] = field(default_factory=list)  # each with the position of its end
    comments: list[str] = field(default_factory=list)  # the student's
    remarks: list[str] = field(default_factory=list)  # our own comments, from an earlier merge
    is_heading: bool = False
    parent: Block | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for child in self.children:
            child.parent = self

    def walk(self) -> Iterator[Block]:
        yield self
        for child in self.children:
            yield from child.walk()

    def paragraphs(self) -> Iterator[Block]:
        return (block for block in self.walk() if block.kind == "paragraph")

    def ancestors(self) -> Iterator[Block]:
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()

    def heading_above(self, counts: Callable[[Block], bool] = bool) -> Block | None:
        root = [self, *self.ancestors()][-1]
        before = takewhile(lambda block: block is not self, root.walk())
        return next(
            reversed([each for each in before if each.is_heading and not each.is_blank and counts(each)]),
            None,
        )

    @property
    def style(self) -> str:
        return self.look.get("pStyle", ("", ""))[0]

    @cached_property
    def key(self) -> str:
        """Equal for blocks with the same content. Programs drop final spaces, and move page breaks."""
        content = [self.text.rstrip(" \f").lstrip("\f"), *(thing.key for thing in self.things.values())]
        return "\0".join([self.kind, *content, *(child.key for child in self.children)])

    @cached_property
    def shape(self) -> str:
        """Equal for blocks that differ only in their values."""
        content = [token.shape for token in self.tokens]
        return "\0".join([self.kind, *content, *(child.shape for child in self.children)])

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and all(child.is_blank for child in self.children)

    @cached_property
    def tokens(self) -> list[Token]:
        tokens = [Token(found.lastgroup, found[0], *found.span()) for found in _TOKEN.finditer(self.text)]  # type: ignore[arg-type]
        for index, token in enumerate(tokens if self.things else ()):
            if thing := self.things.get(token.start):
                tokens[index] = token._replace(kind=thing.kind, key=THING + thing.key)
        return tokens

    @cached_property
    def words(self) -> Counter[str]:
        """With those of the blocks inside. Values count too, by their keys."""
        words = Counter(token.key for token in self.tokens if token.kind not in ("space", "mark"))
        for child in self.children:
            words.update(child.words)
        return words

    @cached_property
    def numbers(self) -> set[str]:
        return {token.key for token in self.tokens if token.kind == "number"}

    @property
    def is_prose(self) -> bool:
        return len(self.text if self.text.isascii() else self.text.encode()) >= _SHORTEST_PROSE

    def look_at(self, position: int) -> Look:
        return next((look for end, look in self.runs if position < end), {})

    def shown(self, start: int = 0, end: int | None = None) -> str:
        if self.children:
            return " ".join(filter(None, (child.shown() for child in self.children)))
        text = self.text[start:end]
        pieces = (self.things[at].shown if at in self.things else each for at, each in enumerate(text, start))
        return " ".join(("".join(pieces) if self.things else text).split())


def changed_properties(base: Look, saved: Look) -> list[str]:
    """Programs move properties between a style and its text, so both of a property's values must differ."""
    if base == saved:
        return []
    values = {name: (base.get(name, ("", "")), saved.get(name, ("", ""))) for name in base | saved}
    return [name for name, (old, now) in values.items() if now[0] != UNTOLD and all(map(_differ, old, now))]


def _differ(first: str, second: str) -> bool:
    """Lengths are rounded on the way through other units."""
    if first == second:
        return False
    pairs = list(zip(first.split(), second.split(), strict=False))
    if len(first.split()) != len(second.split()):
        return True
    return any(
        a != b and not (a[-2:] == b[-2:] == "tw" and abs(int(a[:-2]) - int(b[:-2])) <= 15) for a, b in pairs
    )
