"""Markdown to the document tree. Tokens stand for what was set aside: maths, figures, references."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, Protocol

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from msgspec.structs import replace

from reportgen.document import (
    Alignment,
    Code,
    Equation,
    Heading,
    Inline,
    ItemList,
    LineBreak,
    Math,
    Paragraph,
    Quote,
    Source,
    Table,
    Text,
)
from reportgen.errors import UserError
from reportgen.templating.footnotes import Footnotes
from reportgen.templating.habits import (
    AUTOMATIC_CAPTION,
    BLOCK_TAGS,
    HEADING_TAGS,
    TAG_STYLES,
    emphasis,
    is_in_chinese,
    loosen,
    starts_paragraph,
)
from reportgen.templating.literal import CLOSE, NOTHING, OPEN, runs, show
from reportgen.templating.lookalikes import is_address
from reportgen.templating.tokens import TOKEN, as_text, request
from reportgen.widths import is_chinese

LABEL = re.compile(r"\s*\{#([\w:.-]+)\}")
TEX_LABEL = re.compile(r"\\label\{([^{}]*)\}")
TASK = re.compile(r"\[([ xX])\](?: |$)")
STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
NUMERIC = re.compile(r"[-−+]?[\d,]*\.?\d+(?:[eE][-+]?\d+|×10−?\d+)?%?|—|")


class Boundary:
    """Ends a paragraph."""


class Resolver(Protocol):
    is_note: bool

    def object_to(self, error: UserError, text: str) -> None:
        """Stops at the line that holds `text`, or else takes note."""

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
    parser.validateLink = lambda url: is_address(show(url))  # type: ignore[method-assign]
    parser.inline.ruler.at("emphasis", emphasis)
    return parser


class Reader:
    def __init__(self, resolver: Resolver) -> None:
        self.parser, self.resolver = make_parser(), resolver
        self.footnotes = Footnotes()
        self.definitions: dict[str, Any] = {}  # markdown-it's own record of the footnotes

    def read(self, text: str) -> list[Any]:
        """A heading's depth is its number of # signs."""
        if "[^" in text and "footnote_def" not in self.parser.block.ruler.get_all_rules():
            from mdit_py_plugins.footnote import footnote_plugin

            self.parser.use(footnote_plugin, inline=False, move_to_end=False)  # x^[2] is a power
        self.footnotes, self.definitions = Footnotes(), {}
        return self.parse(loosen(text)) + self.footnotes.fill()

    def parse(self, text: str) -> list[Any]:
        tokens = self.parser.parse(text, self.definitions)
        self.check_rows(tokens, text.split("\n"))
        return self.blocks(iter(tokens))

    def check_rows(self, tokens: list[Token], lines: list[str]) -> None:
        """Markdown would drop the cells beyond the header's without a word. They join the last."""
        columns = 0
        for place, token in enumerate(tokens):
            columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
            if token.type == "tr_open" and columns and token.map:
                cells = escapedSplit(lines[token.map[0]].lstrip("> \t").removeprefix("|"))
                if extra := next(filter(str.strip, cells[columns:]), "").strip():
                    error = UserError(
                        "This row has more cells than the header. Add a column, or write \\| for a bar.",
                        "这一行的单元格比表头多。请增加一列，或把竖线写成 \\|。",
                    )
                    self.resolver.object_to(error, show(extra))
                    joined = "|".join(cells[columns - 1 :]).strip(" |")
                    tokens[place + 3 * columns - 1] = self.parser.parseInline(joined, self.definitions)[0]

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
                        is_text = type(block) is Paragraph
                        blocks.append(Heading(int(token.tag[1]), block.inlines) if is_text else block)
                case "bullet_list" | "ordered_list":
                    blocks += self.lists(tokens, token.tag == "ol")
                case "footnote_reference":
                    self.define(token.meta["label"], tokens)
                case "blockquote":
                    blocks.append(Quote(self.blocks(tokens)))
                case "table":
                    blocks += self.table(tokens, blocks)
                case "code_block" if is_chinese(token.content.lstrip()[:1]):  # a paragraph indented by hand
                    blocks += self.parse(re.sub(r"(?m)^\s+", "", token.content))
                case "fence" | "code_block":
                    language = token.info.strip().partition(" ")[0]
                    blocks.append(Code(as_text(token.content.rstrip("\n"), "$"), show(language)))
        return blocks

    def lists(self, tokens: Iterator[Token], ordered: bool) -> list[ItemList]:
        """Answers numbered 1, 3, 4 keep their numbers. Those all numbered alike count up."""
        items = [(int(token.info or 1), self.blocks(tokens)) for token in takewhile(is_opening, tokens)]
        as_typed = self.resolver.is_note and len({number for number, _ in items}) > 1
        lists: list[ItemList] = []
        for number, item in items:
            if not lists or (as_typed and number != lists[-1].start + len(lists[-1].items)):
                lists.append(ItemList([], ordered, number))
            if (is_ticked := take_box(item)) is not None:
                lists[-1].tasks[len(lists[-1].items)] = is_ticked
            lists[-1].items.append(item)
        return lists

    def define(self, label: str, tokens: Iterator[Token]) -> None:
        was_defining, self.footnotes.is_defining = self.footnotes.is_defining, True
        self.footnotes.definitions.append((label, self.blocks(tokens)))
        self.footnotes.is_defining = was_defining

    def paragraphs(self, token: Token) -> list[Any]:
        """A figure or a displayed equation breaks the paragraph that it stands in."""
        blocks: list[Any] = []
        inlines: list[Inline] = []
        for node in [*self.inline(token), Boundary()]:
            if isinstance(node, Inline):
                inlines.append(node)
                continue
            if inlines := trim(inlines):
                if blocks and isinstance(blocks[-1], Source | Heading) and not blocks[-1].inlines:
                    blocks[-1].inlines = inlines
                else:
                    continued = bool(blocks) and isinstance(blocks[-1], Equation)
                    blocks.append(Paragraph(inlines, "continued" if continued else "body"))
            inlines = []
            blocks += [] if isinstance(node, Boundary) else [node]
        return [block for block in blocks if not isinstance(block, Heading) or block.inlines]

    def inline(self, token: Token) -> list[Any]:
        nodes: list[Any] = []
        style: dict[str, Any] = {}
        children = token.children or []
        wrapped = token.content.split("\n")
        is_hard = [line.endswith(("  ", "\\")) for line in wrapped[:-1]]
        breaks = iter([own for own, hard in zip(starts_paragraph(wrapped), is_hard, strict=True) if not hard])
        for place, child in enumerate(children):
            match child.type.rpartition("_")[0] if child.nesting else child.type:
                case kind if kind in STYLES:
                    style[STYLES[kind]] = child.nesting > 0
                case "link":
                    style["link"] = as_text(str(child.attrs.get("href", "")), "$") or None
                case "code_inline":
                    nodes.append(replace(Text(as_text(child.content, "$"), **style), code=True))
                case "footnote_ref":
                    nodes.append(self.footnotes.mark(child.meta["label"]))
                case "hardbreak":
                    nodes.append(LineBreak())
                case "softbreak" if self.resolver.is_note and next(breaks, False):
                    nodes.append(Boundary())
                case "softbreak":
                    nodes += [] if joins_chinese(children, place) else [Text(" ", **style)]
                case "image":
                    nodes += self.picture(child, children[min(place + 1, len(children) - 1)])
                case _:
                    nodes += self.text(child.content, style)
        return nodes

    def picture(self, image: Token, after: Token) -> list[Any]:
        if label := after.type == "text" and LABEL.match(after.content):
            after.content = after.content[label.end() :]
        caption = [] if AUTOMATIC_CAPTION.fullmatch(image.content) else only_inline(self.inline(image))
        return self.resolver.picture(
            as_text(str(image.attrs["src"]), "$"), caption, label[1] if label else ""
        )

    def text(self, content: str, style: dict[str, Any]) -> list[Any]:
        nodes: list[Any] = []
        for place, piece in enumerate(TOKEN.split(content)):
            if not place % 2:
                nodes += runs(show(piece), **style)
                continue
            kind, *details = request(piece)
            nodes += (
                apply_tag(style, *details[1:]) if kind == "tag" else self.resolver.resolve(kind, *details)
            )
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
                displaced += [node for node in nodes if not isinstance(node, Inline | Boundary | Heading)]
        alignments = [align(style, [row[place] for row in rows[1:]]) for place, style in enumerate(styles)]
        caption, label = take_caption(before)
        return [Table(rows[0], rows[1:], alignments, caption, self.resolver.label(label)), *displaced]


def formula_node(
    take: Callable[[str], str], tex: str, origin: str, displayed: bool, label: str
) -> Math | Equation:
    """`take` gives the label that is wanted, or a fresh one."""
    if not displayed:
        return Math(tex, origin)
    written = TEX_LABEL.search(tex)
    return Equation(tex, take(label or (written[1] if written else "")), origin)


def is_opening(token: Token) -> bool:
    return token.nesting > 0


def apply_tag(style: dict[str, Any], name: str, opens: bool, link: str | None) -> list[Any]:
    if name in TAG_STYLES:
        style[TAG_STYLES[name]] = opens
    elif name == "a":
        style["link"] = link
    elif name in HEADING_TAGS and opens:
        return [Heading(int(name[1]), [])]
    return [LineBreak()] if name == "br" else [Boundary()] * (name in BLOCK_TAGS)


def take_box(item: list[Any]) -> bool | None:
    """Whether the check box that opens this item is ticked; None if it has none."""
    first = item[0].inlines[0] if item and isinstance(item[0], Paragraph) else None
    if not (isinstance(first, Text) and not first.code and (box := TASK.match(first.text))):
        return None
    first.text = first.text[box.end() :]
    return box[1] != " "


def joins_chinese(children: list[Token], place: int) -> bool:
    """A line break beside a Chinese character is no space."""
    before = next(
        (child.content for child in reversed(children[max(place - 4, 0) : place]) if child.content), ""
    )
    after = next((child.content for child in children[place + 1 : place + 5] if child.content), "")
    ends = before.rstrip(NOTHING)[-1:], after.lstrip(NOTHING)[:1]
    return any(map(is_chinese, ends)) or all(is_in_chinese(end) or end in (OPEN, CLOSE) for end in ends)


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
