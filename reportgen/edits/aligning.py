"""Which block of one report is which of another. Ids and bookmarks do not survive, so the text decides."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from operator import attrgetter

from reportgen.edits.blocks import THING, Block

ALIKE = 0.45  # the share of words in common, for blocks at the same place
ALIKE_ELSEWHERE = 0.65
_FEWEST_WORDS = 4  # to know a block by, away from its place
_MOST_COMPARISONS = 40_000
Gap = tuple[list[Block], list[Block]]


def similarity(first: Block, second: Block, across_builds: bool = False) -> float:
    """Between builds, values say nothing. A block that is all within the other is half way alike."""
    ours, theirs = first.words, second.words
    if across_builds:
        ours, theirs = _without_values(ours), _without_values(theirs)
    if first.kind != second.kind or not ours or not theirs:
        return 0
    common = sum(min(ours[word], theirs[word]) for word in ours.keys() & theirs.keys())
    sizes = ours.total(), theirs.total()
    return max(2 * common / sum(sizes), 0.5 * common / sizes[0] if sizes[0] >= _FEWEST_WORDS else 0)


def _without_values(words: Counter[str]) -> Counter[str]:
    return Counter({word: count for word, count in words.items() if word[0] not in THING + "0123456789−-"})


def pair(base: Block, other: Block, across_builds: bool = False) -> dict[Block, Block]:
    """For each block of `base` that lives on, the one that it is in `other`."""
    return _Aligner(across_builds).run(base, other)


class _Aligner:
    def __init__(self, across_builds: bool) -> None:
        self._across_builds = across_builds
        self._pairs: dict[Block, Block] = {}
        self._taken: set[Block] = set()
        self._gaps: list[Gap] = []

    def run(self, base: Block, other: Block) -> dict[Block, Block]:
        self._join(base, other)
        self._find_moved(base, other)
        while self._gaps:
            self._by_place(*self._free(*self._gaps.pop()))
        return self._pairs

    def _free(self, ours: list[Block], theirs: list[Block]) -> Gap:
        return [b for b in ours if b not in self._pairs], [b for b in theirs if b not in self._taken]

    def _join(self, first: Block, second: Block) -> None:
        self._pairs[first] = second
        self._taken.add(second)
        ours, theirs = self._free(first.children, second.children)
        if len(ours) == len(theirs) and (first.key == second.key or first.kind == "row" or len(ours) == 1):
            self._join_all(ours, theirs)
        elif first.kind == "row":
            self._by_column(first, second)
        else:
            if first.kind == "table" and self._across_builds:
                self._by_label(ours, theirs)
            self._in_order(*self._free(ours, theirs))
            if first.kind == "table":
                self._by_label(*self._free(ours, theirs))

    def _join_all(self, ours: list[Block], theirs: list[Block]) -> None:
        for first, second in zip(ours, theirs, strict=False):
            if first.kind == second.kind:
                self._join(first, second)

    def _by_label(self, ours: list[Block], theirs: list[Block]) -> None:
        """Rows may be sorted by their results, so they go by their first cells and not by their order."""

        def labelled(rows: list[Block]) -> dict[str, Block]:
            cells = [row.children[0] for row in rows if row.children]
            counts = Counter(cell.key for cell in cells)
            return {c.key: c.parent for c in cells if c.parent and counts[c.key] == 1 and not c.is_blank}

        labels = labelled(theirs)
        for label, row in labelled(ours).items():
            if label in labels:
                self._join(row, labels[label])

    def _by_column(self, first: Block, second: Block) -> None:
        """A column was added or removed, which the header row shows best."""
        headers = [row.parent.children[0].children for row in (first, second) if row.parent]
        if list(map(len, headers)) != [len(first.children), len(second.children)]:
            headers = [first.children, second.children]
        keys = [[cell.key for cell in cells] for cells in headers]
        for _, i, j, k, m in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():  # type: ignore[call-overload]
            self._join_all(first.children[i:j], second.children[k:m])

    def _in_order(self, ours: list[Block], theirs: list[Block]) -> None:
        for gap in self._by_equality(ours, theirs, attrgetter("key")):
            for rest in self._by_equality(*gap, attrgetter("shape")) if self._across_builds else [gap]:
                self._by_similarity(*rest)

    def _by_equality(
        self, ours: list[Block], theirs: list[Block], key: Callable[[Block], str]
    ) -> Iterator[Gap]:
        """A blank paragraph matches only beside something that does."""
        blank = {key(block) for block in theirs if block.is_blank and block.kind == "paragraph"}
        matcher = SequenceMatcher(blank.__contains__, [*map(key, ours)], [*map(key, theirs)], autojunk=False)
        for change, i, j, k, m in matcher.get_opcodes():
            if change == "equal":
                self._join_all(ours[i:j], theirs[k:m])
            elif change == "replace":
                yield ours[i:j], theirs[k:m]

    def _by_similarity(self, ours: list[Block], theirs: list[Block]) -> None:
        """The best pairs first, and then those that do not cross them."""
        chosen: list[tuple[int, int]] = []
        for i, k in self._best(ours, theirs, ALIKE):
            if all((i - a) * (k - b) > 0 for a, b in chosen):
                chosen.append((i, k))
        last = -1, -1
        for i, k in [*sorted(chosen), (len(ours), len(theirs))]:
            self._gaps.append((ours[last[0] + 1 : i], theirs[last[1] + 1 : k]))
            self._join_all(ours[i : i + 1], theirs[k : k + 1])
            last = i, k

    def _best(self, ours: list[Block], theirs: list[Block], least: float) -> list[tuple[int, int]]:
        reach = max(_MOST_COMPARISONS // max(len(ours), 1) // 2, 5)
        scores = [
            (-score, abs(i - k), i, k)
            for i, first in enumerate(ours)
            for middle in [i * len(theirs) // len(ours)]
            for k in range(max(middle - reach, 0), min(middle + reach, len(theirs)))
            if (score := similarity(first, theirs[k], self._across_builds)) >= least
        ]
        return [(i, k) for _, _, i, k in sorted(scores)]

    def _find_moved(self, base: Block, other: Block) -> None:
        """Also those that now stand in a form's cell, or no longer do. Tables go first, with all inside."""
        key = attrgetter("shape" if self._across_builds else "key")
        for kind in ("table", "paragraph"):
            ours, theirs = self._free(*(_of_kind(root, kind) for root in (base, other)))
            for same in (attrgetter("key"), key):
                waiting = defaultdict(list)
                for block in reversed(theirs):
                    waiting[same(block)].append(block)
                for block in ours:
                    if block not in self._pairs and _is_telling(block) and waiting[same(block)]:
                        self._join_if_free(block, waiting[same(block)].pop())
                ours, theirs = self._free(ours, theirs)
            ours = [block for block in ours if block.words.total() >= _FEWEST_WORDS]
            for i, k in self._best(ours, theirs, ALIKE_ELSEWHERE):
                self._join_if_free(ours[i], theirs[k])

    def _join_if_free(self, first: Block, second: Block) -> None:
        if first not in self._pairs and second not in self._taken:
            self._join(first, second)

    def _by_place(self, ours: list[Block], theirs: list[Block]) -> None:
        """What is left between two pairs was rewritten, if its like stands there. A row is not another."""
        for first in ours:
            alike = (n for n, second in enumerate(theirs) if self._could_become(first, second))
            if (n := next(alike, None)) is not None:
                self._join(first, theirs[n])
                theirs = theirs[n + 1 :]

    def _could_become(self, first: Block, second: Block) -> bool:
        if first.kind != second.kind or second in self._taken or first in self._pairs:
            return False
        if first.kind in ("table", "row"):
            return _outline(first) == _outline(second) and not (self._across_builds and first.kind == "row")
        if first.kind != "paragraph":
            return False
        if self._across_builds and first.is_blank != second.is_blank and (first.is_prose or second.is_prose):
            return False
        return first.style == second.style and _has_picture(first) == _has_picture(second)


def _of_kind(root: Block, kind: str) -> list[Block]:
    return [block for block in root.walk() if block.kind == kind]


def _is_telling(block: Block) -> bool:
    """A table's cells repeat, so one alone says nothing of where it came from."""
    alone_in_cell = block.parent and block.parent.kind == "cell" and len(block.parent.children) == 1
    return not block.is_blank and (
        not alone_in_cell or block.words.total() >= _FEWEST_WORDS or _has_picture(block)
    )


def _outline(block: Block) -> list[int]:
    return [len(row.children) for row in (block.children[:1] if block.kind == "table" else [block])]


def _has_picture(block: Block) -> bool:
    return any(thing.kind == "picture" for thing in block.things.values())
