"""Figures, tables, listings and references as templates ask for them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from reportgen.document import (
    Block,
    Code,
    Figure,
    Heading,
    Inline,
    Math,
    Paragraph,
    Reference,
    Source,
    Table,
    walk,
)
from reportgen.errors import UserError, suggestion
from reportgen.exhibits import Drawing, Formula
from reportgen.files import read_text
from reportgen.templating.limits import too_much
from reportgen.templating.literal import Markdown, display, runs
from reportgen.templating.markdown import Reader, formula_node
from reportgen.templating.pictures import (
    Picture,
    decode_picture,
    embedded_pictures,
    find_picture,
    read_picture,
)
from reportgen.templating.rendering import Renderer
from reportgen.templating.tokens import token

MOST_EXHIBITS = 2000


class Part(NamedTuple):
    key: str


class Keywords:
    """Marks the paragraph after it as the abstract's keywords."""


class Link(NamedTuple):
    reference: Reference
    path: Path
    companions: list[Inline] | None  # what vanishes with it if its target is absent; None if it must not


class Placer:
    def __init__(self, renderer: Renderer) -> None:
        self.renderer, self.subject = renderer, renderer.subject
        self.reader = Reader(self)
        self.path, self.is_note = Path(), False  # of the file being read
        self.labels: set[str] = set()
        self.links: list[Link] = []
        self.draw: Callable[[Drawing], None] | None = None  # set while the sections are read
        self.pictures: dict[Path, Picture] = {}
        self.embedded: dict[Path, dict[str, str]] = {}  # by the file that holds them
        self.exhibits = 0

    def functions(self) -> dict[str, Callable[..., Markdown]]:
        """What a template calls. Each gives a token, which `resolve` turns into nodes wherever it lands."""
        space = "" if self.renderer.language == "zh" else "\u00a0"
        return {
            "figure": lambda name: token("exhibit", self.check("figure", name, list(self.subject.figures))),
            "table": lambda name: token("exhibit", self.check("table", name, list(self.subject.tables))),
            "listing": self.listing,
            "ref": lambda label: token("link", display(label), None),
            "see": lambda label: token("link", display(label), self.renderer.words("grammar.see")),
            "cite": lambda label: token("link", f"source:{label}", space + "{ref}"),
            "source": lambda label: token("source", f"source:{label}"),
            "keywords": lambda: token("keywords"),
        }

    def read(self, text: str, path: Path, is_note: bool) -> list[Any]:
        """The blocks of a file's rendered text, with a `Part` wherever it asks for one."""
        self.path, self.is_note = path, is_note
        blocks: list[Any] = []
        for block in self.reader.read(text):
            if blocks and isinstance(blocks[-1], Keywords):
                blocks.pop()
                block = Paragraph(block.inlines, "keywords") if isinstance(block, Paragraph) else block
            blocks.append(block)
        blocks = [block for block in blocks if not isinstance(block, Keywords)]
        headings = [block for block in blocks if isinstance(block, Heading)]
        top = min((heading.depth for heading in headings), default=1)
        for heading in headings:
            heading.depth += 1 - top
        own = blocks if is_note else [block for block in blocks if not isinstance(block, Part)]
        if any(isinstance(block, Part | Keywords) for block in walk(own)):
            raise UserError(
                "part() and keywords() belong in a template, outside any list or quotation.",
                "part() 和 keywords() 只能用在模板中，且不能放在列表或引用里。",
            ).at(self.place_of("part(", path))
        return blocks

    def listing(self, *names: str) -> Markdown:
        checked = [self.check("listing", name, list(self.subject.listings)) for name in names]
        self.renderer.engine.jinja.afford(sum(len(self.subject.listings[name]) for name in checked))
        return token("listing", *checked)

    def resolve(self, kind: str, *details: Any) -> list[Any]:
        match kind:
            case "formula":
                return [formula_node(self.label, *details)]
            case "exhibit":
                return [self.make(*details)]
            case "listing":
                code = "\n\n".join(self.subject.listings[name].strip("\n") for name in details)
                return [self.counted(Code(code, "python"))]
            case "link":
                return self.link(*details)
            case "source":
                return [Source([], self.label(*details))]
        return [Part(*details) if kind == "part" else Keywords()]

    def link(self, label: str, optional: str | None) -> list[Any]:
        """`optional` is the text round a reference that vanishes if the report lacks its target."""
        reference = Reference(label)
        before, _, after = (optional or "").partition("{ref}")
        nodes = [*runs(before), reference, *runs(after)]
        self.links.append(Link(reference, self.path, None if optional is None else nodes))
        return nodes

    def check(self, kind: str, name: str, known: list[str]) -> str:
        if name not in known:
            hint = suggestion(display(name), known)
            raise UserError(f'There is no {kind} "{name}".{hint}', f"没有名为“{name}”的 {kind}。{hint}")
        if name in self.subject.absent:
            raise UserError(
                f'This run has no data for the {kind} "{name}". Guard it with an if, or remove it.',
                f"本次运行没有“{name}”所需的数据。请先用 if 判断，或删去它。",
            )
        return str(name)

    def offered(self) -> set[str]:
        """The labels that `make` can give a block for."""
        return {*self.subject.figures, *self.subject.tables} - {*self.subject.absent}

    def exhibit_names(self) -> list[str]:
        return [*self.subject.figures, *self.subject.tables]

    def counted(self, block: Block) -> Block:
        self.exhibits += 1
        if self.exhibits > MOST_EXHIBITS:
            raise too_much().at(str(self.renderer.pack.short(self.path)))
        return block

    def make(self, name: str) -> Block:
        """The lab's figure or table of this name. References go to its first copy."""
        renderer, label = self.renderer, self.label("" if name in self.labels else name)
        if name in self.subject.tables:
            grid = self.subject.tables[name](renderer.words)
            caption, note = (
                self.line(f"table.{name}.{key}", omitted=grid.omitted, rows=len(grid.rows))
                for key in ("caption", "note")
            )
            cells: list[list[list[Inline]]] = [
                [[Math(str(cell))] if isinstance(cell, Formula) else runs(cell) for cell in row]
                for row in (grid.header, *grid.rows)
            ]
            return self.counted(Table(cells[0], cells[1:], grid.alignments, caption, label, note))
        prefix = f"figure.{name}."
        keys = [key for key in renderer.phrases if key.startswith(prefix) and key != f"{prefix}caption"]
        words = {key.removeprefix(prefix): renderer.words(key) for key in keys}
        node = Figure(b"", self.line(f"{prefix}caption"), words.pop("description"), label, 0, 0)
        if self.draw:
            self.draw(Drawing(name, words, node))
        return self.counted(node)

    def line(self, key: str, **values: Any) -> list[Inline]:
        if key not in self.renderer.phrases:
            return []
        return self.reader.read_line(self.renderer.phrase(key, **values).strip())

    def label(self, wanted: str) -> str:
        if wanted in self.labels:
            twice = UserError(
                f'The label "{wanted}" is taken. Choose another.', f"标签“{wanted}”已被使用，请换一个。"
            )
            raise twice.at(self.place_of(wanted))
        label = wanted or f"#{len(self.labels)}"
        self.labels.add(label)
        return label

    def place_of(self, text: str, path: Path | None = None) -> str:
        """`file:line` of the first line that holds `text`."""
        path = path or self.path
        lines, text = read_text(path).replace("\\", "/").split("\n"), text.replace("\\", "/")
        patterns = (f'("{text}"', f"('{text}'", f"#{text}}}", text)
        line = next((n for wanted in patterns for n, content in enumerate(lines, 1) if wanted in content), 1)
        return f"{self.renderer.pack.short(path)}:{line}"

    def picture(self, address: str, caption: list[Inline], label: str) -> list[Any]:
        is_embedded = address.startswith("data:")
        try:
            if is_embedded:
                if self.path not in self.embedded:
                    self.embedded[self.path] = embedded_pictures(read_text(self.path))
                name, picture = "", decode_picture(self.embedded[self.path].get(address, ""))
            else:
                path = self.find_picture(address)
                if path not in self.pictures:
                    self.pictures[path] = read_picture(path)
                name, picture = path.stem, self.pictures[path]
        except UserError as error:
            raise error.at(self.place_of("data:" if is_embedded else address)) from None
        return [self.counted(picture.figure(caption, name or label, self.label(label), bool(label)))]

    def find_picture(self, written: str) -> Path:
        pack = self.renderer.pack
        if self.is_note:
            return find_picture(written, [self.path.parent, pack.project])
        templates = [template.folder for template in reversed(pack.templates)]
        return find_picture(written, [self.path.parent, *templates, pack.project], pack.confine)

    def object_to(self, error: UserError, text: str) -> None:
        raise error.at(self.place_of(text))
