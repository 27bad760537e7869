"""Markdown in which no Jinja runs, such as a notebook's cell. What cannot be set prints as typed."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from reportgen.document import Block, Inline, Text
from reportgen.errors import UserError, say
from reportgen.templating.literal import hide
from reportgen.templating.markdown import Reader, formula_node
from reportgen.templating.pictures import decode_picture, embedded_pictures, find_picture, read_picture
from reportgen.templating.source import as_markdown, rewrite
from reportgen.templating.spans import DISPLAYED, Span, tex_of
from reportgen.templating.tokens import formula

CheckTex = Callable[[str, bool], object]  # takes whether it is displayed; raises UserError if it is not known


def read_markdown(
    text: str,
    origin: str,
    folders: Sequence[Path],
    check_tex: CheckTex,
    attachments: Mapping[str, str] | None = None,
) -> tuple[list[Block], list[str]]:
    """The blocks, and a notice for each thing that prints as typed because it is not understood.

    `origin`, such as "lab.ipynb, cell 3", opens the notices and keeps the labels of two texts apart.
    Pictures are looked for in `folders`, and `attachment:NAME` in `attachments`, which holds base64.
    A heading's depth is its number of # signs.
    """
    cell = _Text(text.replace("\r\n", "\n"), origin, folders, check_tex, attachments or {})
    blocks = Reader(cell).read(rewrite(cell.source, cell.set_aside, has_jinja=False))
    return blocks, list(dict.fromkeys(cell.notices))


class _Text:
    is_note = True

    def __init__(
        self,
        source: str,
        origin: str,
        folders: Sequence[Path],
        check_tex: CheckTex,
        attachments: Mapping[str, str],
    ) -> None:
        self.source, self.origin, self.folders, self.check_tex = source, origin, folders, check_tex
        self.encoded = embedded_pictures(source) | {
            f"attachment:{name}": data for name, data in attachments.items()
        }
        self.notices: list[str] = []
        self.labels = 0
        self.has_unknown_html = False

    def set_aside(self, span: Span, line: int) -> str:
        if tex := tex_of(span).strip():
            displayed, margin = any(span.group(*DISPLAYED)), span["margin"] or ""
            try:
                self.check_tex(tex, displayed)
            except UserError as error:
                self.object_to(error, tex)
                return margin + hide(span[0].removeprefix(margin))
            return margin + formula([tex], self.origin, displayed, span["label"] or "")
        markdown = as_markdown(span)
        if markdown is None and span["tag"] and not self.has_unknown_html:
            self.has_unknown_html, tag = True, f"<{span['tag']}>"
            self.object_to(
                UserError(f"HTML such as {tag} is not understood.", f"无法识别 {tag} 等 HTML。"), tag
            )
        return span[0] if markdown is None else markdown

    def object_to(self, error: UserError, text: str) -> None:
        self.notices.append(f"{self.origin}: {error}" + say(" It is printed as typed.", "已按原样写入。"))

    def resolve(self, kind: str, *details: Any) -> list[Any]:
        return [formula_node(self.label, *details)]

    def label(self, wanted: str) -> str:
        self.labels += 1
        return wanted or f"#{self.origin} {self.labels}"

    def picture(self, address: str, caption: list[Inline], label: str) -> list[Any]:
        try:
            if encoded := self.encoded.get(address) or self.encoded.get(unquote(address)):
                picture = decode_picture(encoded)
            else:
                picture = read_picture(find_picture(address, self.folders))
        except UserError as error:
            self.object_to(error, address)
            return [Text("!["), *caption, Text(f"]({address})")]
        name = label if address.startswith("data:") else Path(address.removeprefix("attachment:")).stem
        return [picture.figure(caption, name, self.label(label), bool(label))]
