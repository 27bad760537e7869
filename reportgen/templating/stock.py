"""The figures and tables of a student's own work, which notes may move and refer to by name or number."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from reportgen.document import Block, Figure, Inline, Math, Table
from reportgen.errors import UserError, say
from reportgen.exhibits import Exhibit, Grid
from reportgen.templating.literal import Markdown, display, runs
from reportgen.templating.pictures import as_picture
from reportgen.templating.placing import Placer
from reportgen.templating.plain import CheckTex
from reportgen.templating.rendering import Renderer
from reportgen.templating.tokens import token

# Matplotlib's usual figure would fill the line, with lettering as large as the text's.
SCALE = 0.8
MATHS = re.compile(r"\$([^$]+)\$")


class Stock(Placer):
    def __init__(self, renderer: Renderer, check_tex: CheckTex) -> None:
        super().__init__(renderer)
        self.check_tex = check_tex
        self.named: dict[str, dict[str, Figure | Table]] = {"figure": {}, "table": {}}
        self.counts = dict.fromkeys(self.named, 0)
        self.by_label: dict[str, Figure | Table] = {}
        self.moved: set[str] = set()  # the labels of those that a note or a template has placed
        self.saved_as: dict[str, str] = {}  # labels, by the name of a file that the script saved
        self.images: dict[str, bytes] = {}  # for the output folder
        self.notices: list[str] = []

    def add(self, exhibit: Exhibit, is_shown: bool = True) -> list[Block]:
        """One that is not shown has no number, and waits for a note to ask for it."""
        kind = "table" if isinstance(exhibit.content, Grid) else "figure"
        label, caption = f"#{kind} {len(self.by_label)}", self.caption(exhibit.caption)
        node: Figure | Table
        if isinstance(exhibit.content, Grid):
            node = self.table(exhibit.content, caption, label, exhibit.shape)
        else:
            try:
                image, width, height = as_picture(exhibit.content, exhibit.origin)
            except UserError:
                damaged = say("A damaged picture is left out.", "一幅图片已损坏，未写入报告。")
                self.notices.append(f"{exhibit.origin}: {damaged}")
                return []
            scale = SCALE * (exhibit.width_cm or width) / width
            node = Figure(image, caption, exhibit.caption, label, width * scale, height * scale)
        self.counts[kind] += is_shown
        names = [*exhibit.names, *[str(self.counts[kind])] * is_shown]
        self.named[kind] = dict.fromkeys(names, node) | self.named[kind] | dict.fromkeys(exhibit.names, node)
        self.by_label[label] = node
        self.saved_as |= dict.fromkeys(exhibit.files, label)
        self.labels |= {label} if is_shown else set()
        if isinstance(node, Figure) and node.image.startswith(b"\x89PNG"):
            self.images[names[-1] if names[0] in self.images else names[0]] = node.image
        return [node]

    def table(self, grid: Grid, caption: list[Inline], label: str, shape: tuple[int, int] | None) -> Table:
        header, *rows = ([runs(cell) for cell in row] for row in (grid.header, *grid.rows))
        note = runs(self.renderer.words("output.shape", rows=shape[0], columns=shape[1])) if shape else []
        return Table(header, rows, grid.alignments, caption, label, note, stub=grid.stub)

    def caption(self, text: str) -> list[Inline]:
        """A figure's title may hold maths, as Matplotlib writes it."""
        inlines: list[Inline] = []
        for place, piece in enumerate(MATHS.split(" ".join(text.split()))):
            try:
                self.check_tex(piece, False) if place % 2 else None
                inlines += [Math(piece)] if place % 2 else runs(piece)
            except UserError:
                inlines += runs(f"${piece}$")
        return inlines

    def functions(self) -> dict[str, Callable[..., Markdown]]:
        def placing(kind: str) -> Callable[..., Markdown]:
            def place(name: Any, caption: str = "") -> Markdown:
                known = self.check(kind, display(name), list(self.named[kind]))
                return token("exhibit", kind, known, display(caption))

            return place

        return super().functions() | {kind: placing(kind) for kind in self.named}

    def resolve(self, kind: str, *details: Any) -> list[Any]:
        if kind != "exhibit":
            return super().resolve(kind, *details)
        kind, name, caption = details
        # The Markdown may be remembered from a run that had other figures.
        node = self.named[kind][self.check(kind, name, list(self.named[kind]))]
        placed = self.make(node.label)
        placed.caption = self.caption(caption) or placed.caption
        return [placed]

    def make(self, name: str) -> Figure | Table:
        """A copy, which takes the label over unless an earlier one has. `name` is that label."""
        node = replace(self.by_label[name], label=self.label("") if name in self.moved else name)
        self.moved.add(name)
        self.labels.add(name)
        self.counted(node)
        return node

    def link(self, label: str, optional: str | None) -> list[Any]:
        node = self.named["figure"].get(label) or self.named["table"].get(label)
        is_own_label = label in self.labels  # of a picture or an equation in a note
        return super().link(node.label if node and not is_own_label else label, optional)

    def picture(self, address: str, caption: list[Inline], label: str) -> list[Any]:
        """A note that shows a file which the script saved moves that figure, rather than showing it twice."""
        saved = self.saved_as.get(re.split(r"[/\\]", address)[-1])
        if not saved or label:
            return super().picture(address, caption, label)
        placed = self.make(saved)
        placed.caption = caption or placed.caption
        return [placed]

    def offered(self) -> set[str]:
        return set(self.by_label)

    def exhibit_names(self) -> list[str]:
        return [name for names in self.named.values() for name in names]
