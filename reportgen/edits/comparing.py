"""The edits that lead from the report as it was built to the report as it was saved."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import Literal, NamedTuple

from reportgen.edits.aligning import pair
from reportgen.edits.blocks import CHINESE_FONT, Block, changed_properties

EditKind = Literal["added", "reworded", "deleted", "moved", "formatted", "commented"]
_DIGIT = re.compile(r"\d")


class Edit(NamedTuple):
    kind: EditKind
    block: Block  # of the base if it is deleted, else of the saved report
    name: str = ""  # the same whenever these two reports are compared


class Comparison:
    def __init__(self, base: Block, saved: Block) -> None:
        self.base, self.saved = base, saved
        self.later = pair(base, saved)
        self.earlier = {second: first for first, second in self.later.items()}
        self.edits: list[Edit] = []
        seen: Counter[str] = Counter()
        for edit in self._within(saved):
            seen[content := f"{edit.kind}\0{edit.block.key}"] += 1
            name = sha256(f"{content}\0{seen[content]}".encode()).hexdigest()[:12]
            self.edits.append(edit._replace(name=name))

    def _within(self, container: Block) -> Iterator[Edit]:
        """In reading order, a deleted block where it stood."""
        original = self.earlier.get(container)
        siblings = original.children if original else []
        places = {block: n for n, block in enumerate(siblings)}
        order = [
            places[found] for child in container.children if (found := self.earlier.get(child)) in places
        ]
        unmoved = (
            set(order) if container.children[:1] and container.children[0].kind == "style" else _rising(order)
        )
        deleted = [n for n, block in enumerate(siblings) if block not in self.later and block.kind != "style"]
        for child in container.children:
            before = self.earlier.get(child)
            if before and (place := places.get(before)) in unmoved:
                while deleted and deleted[0] < place:
                    yield Edit("deleted", siblings[deleted.pop(0)])
            elif child.kind != "style" and (before or original):
                yield Edit("moved" if before else "added", child)
            if before and (kind := _change(before, child)):
                yield Edit(kind, child)
            yield from self._within(child)
        yield from (Edit("deleted", siblings[n]) for n in deleted)

    def is_of_the_base(self) -> bool:
        """False for another document, and for another build's report, whose numbers would pass for typed."""
        prose = [(first, second) for first, second in self.later.items() if first.is_prose]
        quoting = [(first, second) for first, second in prose if _DIGIT.search(first.text)]
        swapped = sum(
            bool(first.numbers - second.numbers and second.numbers - first.numbers)
            for first, second in quoting
            if first.key != second.key
        )
        is_related = any(
            first.key == second.key and not first.is_blank
            for first, second in self.later.items()
            if first.kind == "paragraph"
        )
        return is_related and swapped < max(5, len(quoting) / 4)


def _change(base: Block, saved: Block) -> EditKind | None:
    if base.kind == "paragraph" and base.key != saved.key:
        return "reworded"
    if base.comments != saved.comments:
        return "commented"
    if changed_properties(base.look, saved.look) or any(_restyled(base, saved)):
        return "formatted"
    return None


def _restyled(base: Block, saved: Block) -> Iterator[str]:
    """The changed properties of the same text. Programs disagree over those that leave no mark on it."""
    start, shift = 0, saved.text.startswith("\f") - base.text.startswith("\f")
    for end in sorted({end for end, _ in base.runs} | {end - shift for end, _ in saved.runs}):
        if (text := base.text[start:end].strip()) and end > 0:
            for name in changed_properties(base.look_at(start), saved.look_at(start + shift)):
                if name != CHINESE_FONT or max(text) > "\u2e7f":
                    yield name
        start = max(end, 0)


def _rising(order: list[int]) -> set[int]:
    """The longest rising subsequence: the blocks that stayed while the others moved."""
    ends: list[int] = []
    previous: dict[int, int | None] = {}
    for place in order:
        length = bisect_left(ends, place)
        previous[place] = ends[length - 1] if length else None
        ends[length : length + 1] = [place]
    chain, last = set(), ends[-1] if ends else None
    while last is not None:
        chain.add(last)
        last = previous[last]
    return chain
