"""Results that the student quotes in their own words, which no merge may change or leave unmarked."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from reportgen.edits.blocks import Block, Token
from reportgen.edits.remarks import Remark
from reportgen.edits.sentences import Sentence, sentences

_PLAIN = re.compile(r"[-−]?\d+(?:\.\d+)?%?")
_ARROW, _UNKNOWN = " → ", "?"


def is_distinctive(number: str) -> bool:
    """Unlikely to be the same by chance, as 5, 0.5 and 100 are."""
    digits = re.sub(r"\D", "", number).lstrip("0")
    return len(digits.rstrip("0")) >= 2 and (len(digits) >= 3 or not number.isdigit())


def is_rounding(typed: str, exact: str) -> bool:
    """0.33 and 33% are both 0.332."""
    if not _PLAIN.fullmatch(typed) or not _PLAIN.fullmatch(exact):
        return typed == exact
    return abs(_value(typed) - _value(exact)) <= _reach(typed)


def _reach(number: str) -> float:
    """How far from it a number may be that rounds to it."""
    return 0.5001 * 0.1 ** len(number.rstrip("%").partition(".")[2]) / (100 if number.endswith("%") else 1)


def _value(number: str) -> float:
    return float(number.replace("−", "-").rstrip("%")) / (100 if number.endswith("%") else 1)


class Results:
    """What became of our paragraphs, and of the numbers in them."""

    def __init__(self, base: Block, newer: dict[Block, Block]) -> None:
        self._base, self.newer = base, newer
        self._sentences: dict[Block, list[Sentence]] = {}

    def sentences(self, block: Block) -> list[Sentence]:
        if block not in self._sentences:
            self._sentences[block] = sentences(block, self.newer[block])
        return self._sentences[block]

    @cached_property
    def _places(self) -> dict[str, list[tuple[Block, int]]]:
        places = defaultdict(list)
        for block in self._base.paragraphs():
            for index, token in enumerate(block.tokens):
                if token.kind == "number":
                    places[token.key].append((block, index))
        return places

    def _now(self, block: Block, index: int) -> str:
        if (new := self.newer.get(block)) is None:
            return _UNKNOWN
        if new.key == block.key:
            return block.tokens[index].key
        found = next((each.kept[index] for each in self.sentences(block) if index in each.kept), None)
        return _UNKNOWN if found is None else new.tokens[found].key

    def _sources(self, typed: str, neighbours: set[str]) -> list[tuple[Block, int]]:
        """Where the report gave this number. A plain one must also stand beside the same word."""
        places = self._places.get(typed, [])
        if not is_distinctive(typed):
            return [(b, n) for b, n in places if neighbours & _neighbours(b.tokens, n)]
        return [place for place in places if place[0].is_prose] or places or self._rounded_to(typed)

    def _rounded_to(self, typed: str) -> list[tuple[Block, int]]:
        if not _PLAIN.fullmatch(typed):
            return []
        low, high = (
            bisect(self._decimals, _value(typed) + side * _reach(typed), key=_value) for side in (-1, 1)
        )
        return [
            place
            for number in self._decimals[low:high]
            for place in self._places[number]
            if place[0].is_prose
        ]

    @cached_property
    def _decimals(self) -> list[str]:
        return sorted(
            (number for number in self._places if "." in number and _PLAIN.fullmatch(number)), key=_value
        )

    def _change(self, typed: str, neighbours: set[str]) -> str | None:
        now = [self._now(*place) for place in self._sources(typed, neighbours)]
        if not now or any(is_rounding(typed, number) for number in now):
            return None
        return max(now, key=lambda number: (number != _UNKNOWN, now.count(number)))

    def outdated(self, block: Block, own: list[int], earlier: Remark | None) -> Remark | None:
        """For the numbers among these tokens. `earlier` knows those that were out of date already."""
        known = dict(line.split(_ARROW, 1) for line in (earlier.lines if earlier else ()) if _ARROW in line)
        lines = {}
        for typed, neighbours in _own_numbers(block, own):
            if typed in known:
                places = self._places.get(known[typed], [])
                now = self._change(known[typed], {w for b, n in places for w in _neighbours(b.tokens, n)})
                now = now or known[typed]
            else:
                now = self._change(typed, neighbours)
            if now and not is_rounding(typed, now):
                lines[typed] = f"{typed}{_ARROW}{now}"
        return Remark("outdated", tuple(lines.values())) if lines else None


def _own_numbers(block: Block, own: list[int]) -> Iterator[tuple[str, set[str]]]:
    for index in own:
        if (token := block.tokens[index]).kind == "number":
            yield token.key, _neighbours(block.tokens, index)
        elif token.kind in ("formula", "note", "shape"):
            inside = Block("paragraph", text=block.things[token.start].shown)
            yield from _own_numbers(inside, list(range(len(inside.tokens))))


def _neighbours(tokens: list[Token], index: int) -> set[str]:
    """The word after a number says what it counts; before it, a name with its = sign says what it is."""
    after = [token.key for token in tokens[index + 1 : index + 3] if token.kind != "space"][:1]
    before = [token.key for token in tokens[max(index - 4, 0) : index] if token.kind != "space"][-2:]
    counted = {word for word in after if word.isalpha() and (len(word) > 3 or not word.isascii())}
    return counted | ({"".join(before)} if before[-1:] == ["="] else set())
