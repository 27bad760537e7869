"""Points references at their figures, tables, equations and sources."""

from reportgen.document import Numbered, Reference, Section, block_lists, blocks_of, inline_lists, lines_of
from reportgen.errors import UserError, suggestion
from reportgen.templating.placing import Placer


def link(placer: Placer, sections: list[Section], known: dict[str, Numbered]) -> dict[str, Numbered]:
    """Gives all that can be referred to: the `known` blocks, and those of these sections."""
    place_mentioned(placer, sections)
    targets = known | {block.label: block for block in blocks_of(sections) if isinstance(block, Numbered)}
    vanished = connect(placer, targets)
    for line in lines_of(sections):
        line[:] = [node for node in line if id(node) not in vanished]
    return targets


def place_mentioned(placer: Placer, sections: list[Section]) -> None:
    """A figure or table that is referred to but placed nowhere goes after its first mention."""
    offered = placer.offered()
    required = {id(each.reference) for each in placer.links if each.companions is None}
    for blocks in block_lists(sections):
        position = 0
        while position < len(blocks):
            mentioned = [
                node.label
                for line in inline_lists([blocks[position]])
                for node in line
                if isinstance(node, Reference) and id(node) in required
            ]
            position += 1
            for label in mentioned:
                if label in offered and label not in placer.labels:
                    blocks.insert(position, placer.make(label))
                    position += 1


def connect(placer: Placer, targets: dict[str, Numbered]) -> set[int]:
    """Point every reference at its target. Gives the ids of the optional nodes that have none."""
    vanished = set()
    for reference, path, companions in placer.links:
        reference.target = targets.get(reference.label)
        if reference.target is None and companions is not None:
            vanished |= {id(node) for node in companions}
        elif reference.target is None:
            known = [*targets, *placer.exhibit_names()]
            hint = suggestion(
                reference.label, [name for name in known if name[0] != "#" and name != reference.label]
            )
            raise UserError(
                f'Nothing in this report is labelled "{reference.label}".{hint}',
                f"报告中没有标签为“{reference.label}”的内容。{hint}",
            ).at(placer.place_of(reference.label, path))
    placer.links.clear()
    return vanished
