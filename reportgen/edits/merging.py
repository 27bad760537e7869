"""What to do to the new report, so that it has the student's edits."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from reportgen.edits.aligning import ALIKE_ELSEWHERE, pair, similarity
from reportgen.edits.blocks import Block, changed_properties
from reportgen.edits.comparing import Comparison, Edit
from reportgen.edits.deleting import removals
from reportgen.edits.quoting import Results
from reportgen.edits.remarks import Remark, read_remarks
from reportgen.edits.rewording import Reworder, Rewording


class Placement(NamedTuple):
    block: Block  # of the saved report
    side: Literal["after", "before", "within"]
    anchor: Block  # of the new report, or one of the saved report that is placed by then


@dataclass
class Merge:
    """Keyed by the blocks of the saved report. One with no counterpart is copied from there."""

    counterparts: dict[Block, Block] = field(default_factory=dict)
    rewordings: dict[Block, Rewording] = field(default_factory=dict)
    restyled: dict[Block, list[str]] = field(default_factory=dict)
    placements: list[Placement] = field(default_factory=list)
    removals: list[Block] = field(default_factory=list)  # of the new report
    displaced: list[Block] = field(default_factory=list)  # since their place is gone
    returned: list[Block] = field(default_factory=list)  # deleted once, but now they say something else


def merge(comparison: Comparison, new: Block, edits: list[Edit], dismissed: Collection[str]) -> Merge:
    """`dismissed` holds the lines of the remarks that the student deleted."""
    merger = _Merger(comparison, new, edits)
    for edit in edits:
        merger.carry(edit)
    deleted, done = [edit.block for edit in edits if edit.kind == "deleted"], merger.merge
    done.removals, done.returned = removals(deleted, new, merger.newer, set(done.counterparts.values()))
    for rewording in done.rewordings.values():
        rewording.remarks = [r for r in rewording.remarks if not r.lines or set(r.lines) - set(dismissed)]
    return done


class _Merger:
    def __init__(self, comparison: Comparison, new: Block, edits: list[Edit]) -> None:
        self._earlier, self.newer = comparison.earlier, pair(comparison.base, new, across_builds=True)
        self._new = new
        self._reworder = Reworder(comparison.base, Results(comparison.base, self.newer))
        kept = {saved: self.newer[base] for saved, base in self._earlier.items() if base in self.newer}
        self.merge = Merge(counterparts=kept)
        self._order = {
            child: n for block in comparison.saved.walk() for n, child in enumerate(block.children)
        }
        self._placed: set[Block] = set()
        self._unsettled = {edit.block for edit in comparison.edits if edit.kind == "moved"}
        known = set(self.newer.values())
        self._arrivals = [block for block in new.paragraphs() if block not in known and not block.is_blank]

    def carry(self, edit: Edit) -> None:
        block, counterpart = edit.block, self.merge.counterparts.get(edit.block)
        if edit.kind == "added":
            self._add(block)
        elif edit.kind == "moved":
            if counterpart and not self._is_within_copy(block):
                self._place(block)
        elif edit.kind != "deleted" and counterpart:
            self.merge.restyled[block] = changed_properties(self._earlier[block].look, block.look)
            if block.kind == "paragraph":
                self.merge.rewordings[block] = self._reworder.reword(block, self._earlier[block])
        elif edit.kind in ("reworded", "commented") and not block.is_blank:
            self._keep_orphan(block)

    def _add(self, block: Block) -> None:
        if block.kind == "paragraph" and (twin := self._twin(block)):
            self._arrivals.remove(twin)
            self.merge.counterparts[block] = twin
            remarks = [] if twin.key == block.key else [Remark("differs", (twin.shown(),))]
            self.merge.rewordings[block] = Rewording(remarks=remarks)
            return
        for paragraph in block.paragraphs():
            if paragraph not in self._earlier:
                self.merge.rewordings[paragraph] = self._reworder.reword(paragraph, None)
        self._place(block)

    def _twin(self, block: Block) -> Block | None:
        """The student has since put this text in notes/, or a passage that was gone is back."""
        was_ours = "gone" in read_remarks(block.remarks)
        for arrival in self._arrivals:
            if arrival.key == block.key and (block.is_prose or self._is_beside(arrival, block)):
                return arrival
            if was_ours and similarity(arrival, block, across_builds=True) >= ALIKE_ELSEWHERE:
                return arrival
        return None

    def _is_beside(self, arrival: Block, block: Block) -> bool:
        """A few words may well be in two places, so they are the same only under the same heading."""
        theirs = block.heading_above(lambda heading: heading in self.merge.counterparts)
        known = set(self.merge.counterparts.values())
        return arrival.heading_above(known.__contains__) is (theirs and self.merge.counterparts[theirs])

    def _keep_orphan(self, paragraph: Block) -> None:
        """It is gone from the report but has the student's words, so it stays, with its row or table."""
        self.merge.rewordings[paragraph] = self._reworder.reword(paragraph, self._earlier[paragraph])
        if self._is_within_copy(paragraph):
            return
        gone = takewhile(self._is_all_gone, paragraph.ancestors())
        whole = [paragraph, *(block for block in gone if block.kind != "cell")][-1]
        self._place(whole)
        if whole not in self.merge.displaced:
            self.merge.displaced.append(whole)

    def _is_all_gone(self, block: Block) -> bool:
        return not any(each in self.merge.counterparts for each in block.walk())

    def _is_within_copy(self, block: Block) -> bool:
        parent = block.parent
        if parent is None or parent in self.merge.counterparts:
            return False
        return parent in self._placed or self._is_within_copy(parent)

    def _place(self, block: Block) -> None:
        if self._is_within_copy(block):
            return
        assert block.parent
        placement = self._among_siblings(block)
        if placement is None and block.kind in ("row", "cell"):  # their table is gone
            if self._is_all_gone(block.parent):
                self.merge.rewordings.setdefault(first := next(block.paragraphs()), Rewording())
                self.merge.rewordings[first].remarks.append(Remark("gone"))
                return self._place(block.parent)
            for inner in _blocks_within(block):
                self._place(inner)
            return None
        if placement is None:
            placement = self._nearest(block)
            if not block.is_blank:
                self.merge.displaced.append(block)
        self.merge.placements.append(placement)
        self._placed.add(block)
        return None

    def _stands(self, block: Block) -> bool:
        return block in self._placed or (block in self.merge.counterparts and block not in self._unsettled)

    def _among_siblings(self, block: Block) -> Placement | None:
        """Beside the nearest neighbour that is still there, unless a heading that is gone lies between."""
        assert block.parent
        siblings, place = block.parent.children, self._order[block]
        if place and self._stands(siblings[place - 1]):
            return Placement(block, "after", siblings[place - 1])
        earlier = siblings[:place][::-1]
        in_section = takewhile(lambda each: self._stands(each) or not self._is_our_heading(each), earlier)
        above = next((each for each in in_section if self._stands(each) and not _is_blank_line(each)), None)
        if not above and any(map(self._is_our_heading, earlier)):
            return None
        below = next((each for each in siblings[place + 1 :] if self._stands(each)), None)
        is_next = (
            below
            and below is siblings[place + 1]
            and below.kind in ("paragraph", "table")
            and not below.is_heading
        )
        if above and not is_next:
            return Placement(block, "after", above)
        if below and below.kind != "document":
            return Placement(block, "before", below)
        return Placement(block, "within", block.parent) if block.parent in self.merge.counterparts else None

    def _is_our_heading(self, block: Block) -> bool:
        return block.is_heading and block in self._earlier

    def _nearest(self, block: Block) -> Placement:
        """After the last thing before it that is still there."""
        for each in (block, *block.ancestors()):
            siblings = each.parent.children if each.parent else []
            for sibling in reversed(siblings[: self._order.get(each, 0)]):
                for candidate in _last_first(sibling):
                    if candidate.kind in ("paragraph", "table") and self._stands(candidate):
                        return Placement(block, "after", candidate)
        ends = [each for each in self._new.children if each.kind == "section"]
        return Placement(block, "before", ends[-1]) if ends else Placement(block, "within", self._new)


def _is_blank_line(block: Block) -> bool:
    return block.kind == "paragraph" and block.is_blank


def _last_first(block: Block) -> Iterator[Block]:
    yield block
    for child in reversed(block.children):
        yield from _last_first(child)


def _blocks_within(block: Block) -> list[Block]:
    cells = block.children if block.kind == "row" else [block]
    return [inner for cell in cells for inner in cell.children if not inner.is_blank]
