"""Cells, as both a notebook and a script are read, and the manuscript that they make."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from reportgen.document import Code
from reportgen.exhibits import Exhibit, Piece, Printed, Prose
from reportgen.labs.own.printouts import clean, shorten
from reportgen.widths import half_widths

OPTION = re.compile(r"(?m)^[ \t]*# ?\| *([\w-]+): *(.*)\n?")  # Quarto's, as in #| echo: false
HIDING_TAG = re.compile(r"(?:remove|hide)[-_]?(cell|input|code|source|output|)s?")
HIDING_OPTIONS = {"include": "cell", "echo": "input", "output": "output"}
LONGEST_CAPTION = 90  # half-widths

Output = str | Exhibit | Prose  # text is as it was printed


@dataclass
class Cell:
    origin: str  # "lab.ipynb, cell 3"
    text: str = ""  # Markdown
    code: str = ""
    tags: list[str] = field(default_factory=list)
    attachments: dict[str, str] = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)

    def options(self) -> dict[str, str]:
        return {name: value.strip().strip("\"'") for name, value in OPTION.findall(self.code)}

    def hides(self, what: str) -> bool:
        """ "input" or "output"."""
        tagged = (found[1] or "cell" for tag in self.tags if (found := HIDING_TAG.fullmatch(tag.lower())))
        hidden = {"input" if each in ("code", "source") else each for each in tagged}
        options = self.options()
        hidden |= {part for name, part in HIDING_OPTIONS.items() if options.get(name, "").lower() == "false"}
        return not hidden.isdisjoint({what, "cell"})

    def remark(self) -> str:
        """The one comment of a cell that shows one thing, if it opens the cell, says what that is."""
        code = OPTION.sub("", self.code).strip()
        comments = re.findall(r"(?m)^\s*#+ *(.*)", code)
        is_sole = len(comments) == sum(isinstance(each, Exhibit) for each in self.outputs) == 1
        if not (is_sole and code.startswith("#")) or half_widths(comments[0]) > LONGEST_CAPTION:
            return ""
        return (
            ""
            if re.search(r"[=(\[]|(?i:todo|code here|coding:)", comments[0])
            else comments[0].strip(" .。:：")
        )

    def listing(self) -> str:
        return "" if self.hides("input") else OPTION.sub("", self.code).rstrip().lstrip("\n")


def pieces_of(cells: Iterable[Cell], language: str | None, most_lines: int) -> Iterator[Piece]:
    """`language` is that of the code, or None if the code stays out of the text."""
    for cell in cells:
        if cell.text.strip() and not cell.hides("input"):
            yield Prose(cell.text, cell.origin, cell.attachments)
        if language is not None and (code := cell.listing()):
            yield Code(code, language)
        if not cell.hides("output"):
            yield from shown(cell, most_lines)


def shown(cell: Cell, most_lines: int) -> Iterator[Piece]:
    text, options, remark = "", cell.options(), cell.remark()
    for output in [*cell.outputs, None]:
        if isinstance(output, str):
            text += output
            continue
        lines, text = clean(text), ""
        if isinstance(output, Exhibit):
            caption = options.get("fig-cap" if isinstance(output.content, bytes) else "tbl-cap")
            output.caption = caption or output.caption or take_caption(lines) or remark
            output.origin = cell.origin
            output.names += re.findall(r"^[\w-]+$", options.pop("label", ""))
        if any(lines):
            yield Printed(shorten("\n".join(lines).strip("\n").split("\n"), most_lines), cell.origin)
        if output:
            yield output


def take_caption(lines: list[str]) -> str:
    """A short line that ends in a colon announces what follows it."""
    last = lines[-1].strip() if lines else ""
    if not last.endswith((":", "：")) or half_widths(last) > LONGEST_CAPTION:
        return ""
    return lines.pop().strip(" :：")
