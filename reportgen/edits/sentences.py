"""How one of our paragraphs changed from the base to the new report, sentence by sentence."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from reportgen.edits.blocks import VALUES, Block

_STOPS = "。？！；\n"
_STOPS_BEFORE_SPACE = ".?!;"


class Change(NamedTuple):
    """Ranges of tokens."""

    old: range
    new: range


class Sentence(NamedTuple):
    """One sentence, or several that were reworded together. It starts with the space before it."""

    old: range
    new: range
    is_reworded: bool
    kept: dict[int, int]  # tokens of the base, and the same or the updated token in the new paragraph
    changes: list[Change]


def differences(first: list[str], second: list[str]) -> Iterator[tuple[bool, Change]]:
    """Whether each stretch is equal. A common start and end are set aside first, which is far quicker."""
    shorter = min(len(first), len(second))
    head = next((n for n in range(shorter) if first[n] != second[n]), shorter)
    tail = next((n for n in range(shorter - head) if first[-1 - n] != second[-1 - n]), shorter - head)
    ends = len(first) - tail, len(second) - tail
    if head:
        yield True, Change(range(head), range(head))
    matcher = SequenceMatcher(str.isspace, first[head : ends[0]], second[head : ends[1]], autojunk=False)
    for kind, i, j, k, m in matcher.get_opcodes():
        yield kind == "equal", Change(range(head + i, head + j), range(head + k, head + m))
    if tail:
        yield True, Change(range(ends[0], len(first)), range(ends[1], len(second)))


def sentences(base: Block, new: Block) -> list[Sentence]:
    old_starts, new_starts = _starts(base), _starts(new)
    found = []
    for _, (old, now) in differences(_shapes(base, old_starts), _shapes(new, new_starts)):
        steps = [(range(i, i + 1), range(k, k + 1)) for i, k in zip(old, now, strict=False)]
        for first, second in steps if len(old) == len(now) else [(old, now)]:
            before = range(old_starts[first.start], old_starts[first.stop])
            after = range(new_starts[second.start], new_starts[second.stop])
            found.append(_compared(base, before, new, after))
    return found


def _starts(block: Block) -> list[int]:
    """The first token of each sentence, and the end."""
    tokens, starts = block.tokens, [0]
    for index, token in enumerate(tokens[:-1], 1):
        if token.key in _STOPS or (token.key in _STOPS_BEFORE_SPACE and tokens[index].kind == "space"):
            starts.append(index)
    return [*starts, len(tokens)] if tokens else starts


def _shapes(block: Block, starts: list[int]) -> list[str]:
    return [_shape(block, range(start, end)) for start, end in pairwise(starts)]


def _shape(block: Block, tokens: range) -> str:
    return "\0".join(block.tokens[n].shape for n in tokens if block.tokens[n].kind != "space")


def _compared(base: Block, old: range, new: Block, now: range) -> Sentence:
    kept: dict[int, int] = {}
    changes = []
    shapes = [base.tokens[n].shape for n in old], [new.tokens[n].shape for n in now]
    for is_equal, (first, second) in differences(*shapes):
        first, second = old[first.start : first.stop], now[second.start : second.stop]
        if is_equal:
            kept.update(zip(first, second, strict=True))
        else:
            changes.append(Change(first, second))
    return Sentence(old, now, _shape(base, old) != _shape(new, now), kept, changes)


def values_changed(base: Block, new: Block, sentence: Sentence) -> bool:
    """Other than the numbers of figures and the like, which are put right anyway."""

    def values(block: Block, tokens: range) -> list[str]:
        return [block.tokens[n].key for n in tokens if block.tokens[n].kind in VALUES]

    return values(base, sentence.old) != values(new, sentence.new)
