"""A paragraph as one string, however Word split it into runs, and edits by position in that string."""

import re
from copy import deepcopy

from reportgen.word.markup import printable
from reportgen.word.sheet.elements import Element, P, R, T, W, ancestor, drop, find, new, remove

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
OTHER_COLONS = re.compile("[∶﹕︰]")


def _characters(node: Element) -> str:
    if node.tag == T:
        # One character for one, so that positions hold.
        return OTHER_COLONS.sub("：", (node.text or "").replace("\u00a0", " "))
    if node.tag == W + "br":
        return "\f" if node.get(W + "type") == "page" else "\n"
    return {W + "tab": "\t", W + "cr": "\n", W + "noBreakHyphen": "-"}.get(node.tag, "")


def _nodes(paragraph: Element) -> list[tuple[Element, str]]:
    """A text box anchored in the paragraph has paragraphs of its own."""
    runs = [run for run in paragraph.iter(R) if ancestor(run, P) is paragraph]
    return [(node, text) for run in runs for node in run if (text := _characters(node))]


def text_of(element: Element) -> str:
    """The text of a paragraph, or of all those in a cell or table."""
    if element.tag == P:
        return "".join(text for _, text in _nodes(element))
    return "\n".join(map(text_of, element.iter(P)))


def make_run(text: str, properties: Element) -> Element:
    run = new("r")
    if properties is not None:
        run.append(deepcopy(properties))
        drop(run, "rPr/vanish")
    run.text = printable(text)  # python-docx makes the tabs and line breaks
    return run


class Runs:
    def __init__(self, paragraph: Element) -> None:
        self.paragraph = paragraph
        self._read()

    def _read(self) -> None:
        self._nodes = _nodes(self.paragraph)
        self.text = "".join(text for _, text in self._nodes)
        self.runs = [node.getparent() for node, text in self._nodes for _ in text]  # one a character

    def typed(self, start: int, end: int) -> str:
        """A stretch with its spaces and colons as they stand in the file."""
        return "".join(node.text if node.tag == T else text for node, text in self._nodes)[start:end]

    def properties(self, position: int) -> Element:
        """The formatting of a character; in an empty paragraph, that which typing there would get."""
        if not self.runs:
            return find(self.paragraph, "pPr/rPr")
        return find(self.runs[max(0, min(position, len(self.runs) - 1))], "rPr")

    def replace(self, start: int, end: int, *runs: Element) -> None:
        self._cut(start)
        self._cut(end)
        before, position, doomed = None, 0, []
        for node, text in self._nodes:
            if position < start:
                before = node.getparent()
            elif position < end:
                doomed.append(node)
            position += len(text)
        for run in runs:
            if doomed:
                doomed[0].getparent().addprevious(run)
            elif before is not None:
                before.addnext(run)
                before = run
            elif self.runs:
                self.runs[0].addprevious(run)
            else:
                self.paragraph.append(run)
        for node in doomed:
            run = node.getparent()
            run.remove(node)
            if all(child.tag == W + "rPr" for child in run):
                remove(run)
        self._read()

    def rewrite(self, start: int, end: int, text: str) -> None:
        """Replace a stretch in the formatting of its first character."""
        self.replace(start, end, *([make_run(text, self.properties(start))] if text else []))

    def _cut(self, position: int) -> None:
        """Make a run begin at this position."""
        for node, text in self._nodes:
            if position >= len(text):
                position -= len(text)
                continue
            run, tail = node.getparent(), make_run("", find(node.getparent(), "rPr"))
            moved = [node, *node.itersiblings()]
            if position:
                moved[0], typed = new("t"), node.text
                for half, characters in ((node, typed[:position]), (moved[0], typed[position:])):
                    half.text = characters
                    half.set(XML_SPACE, "preserve")
            elif node.getprevious() is None or node.getprevious().tag == W + "rPr":
                return
            tail.extend(moved)
            run.addnext(tail)
            self._read()
            return
