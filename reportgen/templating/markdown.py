"""Markdown to the document tree. Tokens stand for what was set aside: maths, figures, references."""

import re
from collections.abc import Iterator
from typing import Any, Protocol

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from reportgen.document import (
    Alignment,
    Code,
    Equation,
    Heading,
    Inline,
    ItemList,
    LineBreak,
    Paragraph,
    Quote,
    Source,
    Table,
    Text,
)
from reportgen.errors import UserError
from reportgen.templating.habits import (
    AUTOMATIC_CAPTION,
    CHINESE,
    HANZI,
    TAG,
    TAG_STYLES,
    loosen,
    starts_paragraph,
)
from reportgen.templating.literal import CLOSE, NOTHING, OPEN, runs, show
from reportgen.templating.tokens import TOKEN, as_text, request

LABEL = re.compile(r"\s*\{#([\w:.-]+)\}")
STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
NUMERIC = re.compile(r"[-−+]?[\d,]*\.?\d+(?:[eE][-+]?\d+|×10−?\d+)?%?|—|")


class Resolver(Protocol):
    is_note: bool

    def place_of(self, text: str) -> str: ...

    def resolve(self, kind: str, *details: Any) -> list[Any]:
        """The inline or block nodes that a token stands for."""

    def picture(self, path: str, caption: list[Inline], label: str) -> list[Any]: ...

    def label(self, wanted: str) -> str:
        """The label, or a fresh one if none is wanted."""


def make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable(["table", "strikethrough"])
    # No "reference": it would swallow a student's line that starts "[1]: ". Paths stay as typed.
    parser.disable("reference")
    parser.normalizeLink = parser.normalizeLinkText = lambda url: url  # type: ignore[method-assign,assignment]
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


class Reader:
    def __init__(self, parser: MarkdownIt, resolver: Resolver) -> None:
        self.parser, self.resolver = parser, resolver

    def read(self, text: str) -> list[Any]:
        text = loosen(text)
        tokens = self.parser.parse(text)
        self.check_rows(tokens, text.split("\n"))
        blocks = self.blocks(iter(tokens))
        top = min((block.depth for block in blocks if isinstance(block, Heading)), default=1)
        for block in blocks:
            if isinstance(block, Heading):
                block.depth += 1 - top
        return blocks

    def check_rows(self, tokens: list[Token], lines: list[str]) -> None:
        """Markdown would drop the cells beyond the header's without a word."""
        columns = 0
        for token in tokens:
            columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
            if token.type == "tr_open" and columns and token.map:
                cells = escapedSplit(lines[token.map[0]].lstrip("> \t").removeprefix("|"))
                if extra := next(filter(str.strip, cells[columns:]), "").strip():
                    raise UserError(
                        "This row has more cells than the header. Add a column, or write \\| for a bar.",
                        "这一行的单元格比表头多。请增加一列，或把竖线写成 \\|。",
                    ).at(self.resolver.place_of(show(extra)))

    def read_line(self, text: str) -> list[Inline]:
        return only_inline(self.inline(self.parser.parseInline(loosen(text))[0]))

    def blocks(self, tokens: Iterator[Token]) -> list[Any]:
        """Up to the token that closes the enclosing block."""
        blocks: list[Any] = []
        for token in tokens:
            if token.nesting < 0:
                break
            match token.type.removesuffix("_open"):
                case "inline":
                    blocks += self.paragraphs(token)
                case "paragraph":
                    blocks += self.blocks(tokens)
                case "heading":
                    for block in self.blocks(tokens):
                        blocks.append(
                            Heading(int(token.tag[1]), block.inlines) if type(block) is Paragraph else block
                        )
                case "bullet_list" | "ordered_list":
                    blocks.append(
                        ItemList(self.blocks(tokens), token.tag == "ol", int(token.attrs.get("start", 1)))
                    )
                case "list_item":
                    blocks.append(self.blocks(tokens))
                case "blockquote":
                    blocks.append(Quote(self.blocks(tokens)))
                case "table":
                    blocks += self.table(tokens, blocks)
                case "code_block" if HANZI.match(token.content.lstrip()):  # a paragraph indented by hand
                    blocks += self.read(re.sub(r"(?m)^\s+", "", token.content))
                case "fence" | "code_block":
                    language = token.info.strip().partition(" ")[0]
                    blocks.append(Code(as_text(token.content.rstrip("\n"), "$"), show(language)))
        return blocks

    def paragraphs(self, token: Token) -> list[Any]:
        """A figure or a displayed equation breaks the paragraph that it stands in."""
        blocks: list[Any] = []
        inlines: list[Inline] = []
        for node in [*self.inline(token), None]:
            if isinstance(node, Inline):
                inlines.append(node)
                continue
            if inlines := trim(inlines):
                if blocks and isinstance(blocks[-1], Source):
                    blocks[-1].inlines = inlines
                else:
                    continued = bool(blocks) and isinstance(blocks[-1], Equation)
                    blocks.append(Paragraph(inlines, "continued" if continued else "body"))
            inlines = []
            blocks += [] if node is None else [node]
        return blocks

    def inline(self, token: Token) -> list[Any]:
        nodes: list[Any] = []
        style: dict[str, Any] = {}
        children = token.children or []
        wrapped = token.content.split("\n")
        is_hard = [line.endswith(("  ", "\\")) for line in wrapped[:-1]]
        breaks = iter([own for own, hard in zip(starts_paragraph(wrapped), is_hard, strict=True) if not hard])
        for place, child in enumerate(children):
            kind = child.type.rpartition("_")[0] if child.nesting else child.type
            if kind in STYLES:
                style[STYLES[kind]] = child.nesting > 0
            elif kind == "link" and child.nesting > 0:
                style["link"] = show(str(child.attrs["href"]))
            elif kind == "link":
                style["link"] = None
            elif kind == "code_inline":
                nodes.append(Text(as_text(child.content, "$"), code=True, **style))
            elif kind == "hardbreak":
                nodes.append(LineBreak())
            elif kind == "softbreak" and self.resolver.is_note and next(breaks, False):
                nodes.append(None)  # ends the paragraph
            elif kind == "softbreak":
                nodes += [] if joins_chinese(children, place) else [Text(" ", **style)]
            elif kind == "image":
                after = children[place + 1] if place + 1 < len(children) else child
                if label := after.type == "text" and LABEL.match(after.content):
                    after.content = after.content[label.end() :]
                caption = (
                    [] if AUTOMATIC_CAPTION.fullmatch(child.content) else only_inline(self.inline(child))
                )
                nodes += self.resolver.picture(
                    show(str(child.attrs["src"])), caption, label[1] if label else ""
                )
            else:
                nodes += self.text(child.content, style)
        return nodes

    def text(self, content: str, style: dict[str, Any]) -> list[Any]:
        nodes: list[Any] = []
        for place, piece in enumerate(TOKEN.split(content)):
            if place % 2:
                nodes += self.resolver.resolve(*request(piece))
                continue
            start = 0
            for tag in TAG.finditer(piece):
                nodes += runs(show(piece[start : tag.start()]), **style) + [LineBreak()] * (tag[2] == "br")
                style |= {TAG_STYLES[tag[2]]: not tag[1]} if tag[2] in TAG_STYLES else {}
                start = tag.end()
            nodes += runs(show(piece[start:]), **style)
        return nodes

    def table(self, tokens: Iterator[Token], before: list[Any]) -> list[Any]:
        """The table, then any pictures from its cells. A line "Table: …" above it is its caption."""
        rows: list[list[list[Inline]]] = []
        styles, displaced = [], []
        for token in tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "th_open":
                styles.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
            elif token.type == "inline":
                nodes = self.inline(token)
                rows[-1].append(only_inline(nodes))
                displaced += [node for node in nodes if not isinstance(node, Inline)]
        alignments = [align(style, [row[place] for row in rows[1:]]) for place, style in enumerate(styles)]
        caption, label = take_caption(before)
        return [Table(rows[0], rows[1:], alignments, caption, self.resolver.label(label)), *displaced]


def joins_chinese(children: list[Token], place: int) -> bool:
    """A line break beside a Chinese character is no space."""
    before = next(
        (child.content for child in reversed(children[max(place - 4, 0) : place]) if child.content), ""
    )
    after = next((child.content for child in children[place + 1 : place + 5] if child.content), "")
    ends = before.rstrip(NOTHING)[-1:], after.lstrip(NOTHING)[:1]
    return any(HANZI.match(end) for end in ends) or all(
        CHINESE.match(end) or end in (OPEN, CLOSE) for end in ends
    )


def only_inline(nodes: list[Any]) -> list[Inline]:
    return [node for node in nodes if isinstance(node, Inline)]


def trim(inlines: list[Inline]) -> list[Inline]:
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while inlines and isinstance(edge := inlines[end], Text):
            edge.text = strip(edge.text)
            if edge.text:
                break
            inlines.pop(end)
    return inlines


def plain(inlines: list[Inline]) -> str:
    return "".join(node.text if isinstance(node, Text) else getattr(node, "tex", "") for node in inlines)


def align(style: str, cells: list[list[Inline]]) -> Alignment:
    chosen: dict[str, Alignment] = {"left": "left", "center": "center", "right": "right"}
    return chosen.get(style) or (
        "decimal" if all(NUMERIC.fullmatch(plain(cell)) for cell in cells) else "left"
    )


def take_caption(before: list[Any]) -> tuple[list[Inline], str]:
    inlines = before[-1].inlines if before and isinstance(before[-1], Paragraph) else [None]
    if not (isinstance(inlines[0], Text) and (start := re.match(r"(?:Table|表)?\s*[:：]", inlines[0].text))):
        return [], ""
    before.pop()
    inlines[0].text, label = inlines[0].text[start.end() :], None
    if isinstance(inlines[-1], Text) and (label := LABEL.search(inlines[-1].text)):
        inlines[-1].text = LABEL.sub("", inlines[-1].text)
    return trim(inlines), label[1] if label else ""
