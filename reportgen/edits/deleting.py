"""What the student deleted stays deleted, without hiding text that they have never seen."""

from collections.abc import Collection, Iterator

from reportgen.edits.aligning import ALIKE, similarity
from reportgen.edits.blocks import Block


def removals(
    deleted: list[Block], new: Block, newer: dict[Block, Block], claimed: Collection[Block]
) -> tuple[list[Block], list[Block]]:
    """The blocks of the new report to remove, and those that stay where others were deleted.

    New text amid a deleted section goes too. That at its end stays, since notes are placed there.
    `claimed` holds the blocks that the saved report has.
    """
    doomed, reworded = set(), set()
    for block in deleted:
        if (found := newer.get(block)) is None:
            doomed |= {newer[each] for each in block.paragraphs() if each in newer} - set(claimed)
        elif block.is_prose and similarity(block, found, across_builds=True) < ALIKE:
            reworded.add(found)
        else:
            doomed.add(found)
    known = {*newer.values(), *claimed} - reworded
    unseen: list[Block] = []
    returned, in_deleted_section = [], False
    for block in _units(new, known - doomed):
        if block in known:
            if in_deleted_section and block in doomed and not block.is_heading:
                doomed.update(unseen)
            else:
                returned += unseen
            unseen, in_deleted_section = [], block in doomed and (in_deleted_section or block.is_heading)
        elif in_deleted_section or block in reworded:
            unseen.append(block)
    return [block for block in new.walk() if block in doomed], returned + unseen


def _units(container: Block, staying: set[Block]) -> Iterator[Block]:
    """Paragraphs and whole tables, but the inside of a table that stays, as a form's does."""
    for block in container.children:
        if block.children and block in staying:
            yield from _units(block, staying)
        elif not block.is_blank and block.kind in ("paragraph", "table"):
            yield block
