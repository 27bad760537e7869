"""The content of a paragraph: text, maths, links and references."""

import re
from collections.abc import Callable
from html import unescape
from unicodedata import normalize
from urllib.parse import quote

from reportgen import document
from reportgen.document import Footnote, Inline, LineBreak, Math, Reference, Text, Wording
from reportgen.errors import UserError
from reportgen.word import footnotes
from reportgen.word.equations import inline_math
from reportgen.word.host import Host
from reportgen.word.look import Look
from reportgen.word.markup import TAB, Properties, escape, field, font_size, printable, run, setting
from reportgen.word.measure import is_chinese
from reportgen.word.styles import Styles

# Latin and Chinese fonts both have these; an apostrophe inside a word stays Latin.
_SHARED_PUNCTUATION = re.compile("((?:[“”‘—…·]|(?<![A-Za-z])’|’(?![A-Za-z]))+)")
_ADDRESS = re.compile(r"(https?|ftp)://[\w.-]+(:\d{1,5})?([/?#]|$)|mailto:[\w.+-]+@[\w.-]+$", re.IGNORECASE)
_SUPERSCRIPT = setting("vertAlign", "superscript")
_BREAK = "<w:r><w:br/></w:r>"
# Word counts a caption under its label, so one that is added there carries on only from these names.
_CHINESE_COUNTERS = {"Figure": "图", "Table": "表", "Equation": "公式"}


class InlineWriter:
    def __init__(
        self, host: Host, styles: Styles, look: Look, wording: Wording, notes: footnotes.Footnotes
    ) -> None:
        self._host, self._styles, self._look, self._wording = host, styles, look, wording
        self._footnotes = notes

    def write(self, inlines: list[Inline], base: Properties | None = None, size: float | None = None) -> str:
        """`base` formats every run. `size` is the paragraph's font size, if not the body's."""
        return self._line(inlines, base or {}, size or self._look.size, self._host.link)

    def _line(self, inlines: list[Inline], base: Properties, size: float, link: Callable[[str], str]) -> str:
        chinese = self._look.language == "zh" and any(map(is_chinese, plain_text(inlines)))
        written = []
        for index, inline in enumerate(inlines):
            if isinstance(inline, Text):
                written.append(self._text(inline, base, size, chinese, link))
                continue
            preceding = plain_text(inlines[index - 1 : index])
            if isinstance(inline, Math):
                formula = inline_math(inline.tex, inline.origin, size if "sz" in base else None)
                following = plain_text(inlines[index + 1 : index + 2])
                written += [_gap(preceding[-1:], base), formula, _gap(following[:1], base)]
            elif isinstance(inline, Reference):
                written.append(self._reference(inline, base, preceding))
            elif isinstance(inline, Footnote):
                written.append(self._footnote(inline))
            else:
                written.append(_BREAK)
        if len(inlines) == 1 and isinstance(inlines[0], Math):
            written.append(run(" ", base))  # Word centres a formula that is alone in its paragraph
        return "".join(written)

    def label(self, block: document.Equation | document.Figure | document.Table, base: Properties) -> str:
        """ "Figure 3" or "(3)", counted by a SEQ field and bookmarked for the references to it."""
        kind = type(block).__name__
        counter = _CHINESE_COUNTERS[kind] if self._look.language == "zh" else kind
        number = field(f"SEQ {counter} \\* ARABIC", run(str(block.number), base), base)
        if isinstance(block, document.Equation):
            return run("(", base) + self.bookmark(block, number) + run(")", base)
        before, _, after = self._pattern(block).partition("{n}")
        return self.bookmark(block, run(before, base) + number + run(after, base))

    def bookmark(self, block: document.Numbered, content: str) -> str:
        return self._host.bookmark(self._bookmark_name(block), content)

    def _bookmark_name(self, block: document.Numbered) -> str:
        return self._host.bookmark_name((type(block), block.number))

    def _pattern(self, block: document.Figure | document.Table) -> str:
        return self._wording.figure if isinstance(block, document.Figure) else self._wording.table

    def _footnote(self, footnote: Footnote) -> str:
        base, size = self._styles.runs_in(footnotes.STYLE), self._look.note_size
        return self._footnotes.add(
            [self._line(line, base, size, self._footnotes.link) for line in footnote.paragraphs]
        )

    def _reference(self, reference: Reference, base: Properties, preceding: str) -> str:
        target = reference.target
        if target is None or not target.number:
            raise UserError(
                f'"{reference.label}" is referred to but has no number. Give it a caption, or remove '
                "the reference.",
                f"被引用的“{reference.label}”没有编号。请为它加上标题，或删除该引用。",
            )

        def pointing(cached: str, switches: str, properties: Properties) -> str:
            # Without MERGEFORMAT an update brings along the caption's formatting.
            instruction = f"REF {self._bookmark_name(target)} {switches} \\* MERGEFORMAT"
            return field(instruction, run(cached, properties), properties)

        if isinstance(target, document.Source):
            # GB/T 7714 raises a citation unless it is part of the sentence, as in 见文献[1].
            raised = self._look.language == "zh" and not preceding.rstrip().endswith(("文献", "见"))
            return pointing(f"[{target.number}]", "\\r \\h", base | _SUPERSCRIPT if raised else base)
        if isinstance(target, document.Equation):
            before, _, after = self._wording.equation.partition("{n}")
            return run(before, base) + pointing(str(target.number), "\\h", base) + run(after, base)
        return pointing(self._pattern(target).replace("{n}", str(target.number)), "\\h", base)

    def _text(
        self, text: Text, base: Properties, size: float, chinese: bool, link: Callable[[str], str]
    ) -> str:
        properties = dict(base)
        # Word refuses to open a file with a malformed address, and other schemes can start programs.
        address = printable(text.link) if text.link and _ADDRESS.match(text.link) else None
        if text.code:
            properties.pop("rFonts", None)
            properties |= self._styles.character("Report Verbatim") | font_size(size * 0.9)
        if address:
            properties |= self._styles.character("Hyperlink")
        for tag, wanted in (("b", text.bold), ("i", text.italic), ("strike", text.strike)):
            if wanted:
                properties |= setting(tag)
        if text.underline:
            properties |= setting("u", "single")
        if text.superscript or text.subscript:
            properties |= _SUPERSCRIPT if text.superscript else setting("vertAlign", "subscript")
        runs = _BREAK.join(
            TAB.join(self._runs(piece, properties, chinese and not text.code) for piece in line.split("\t"))
            for line in text.text.split("\n")
        )
        if not address:
            return runs
        relationship = link(quote(address, safe="%/:?#@!$&'()*+,;=~"))
        return f'<w:hyperlink r:id="{relationship}">{runs}</w:hyperlink>'

    def _runs(self, text: str, properties: Properties, chinese: bool) -> str:
        """The hint goes on the punctuation alone: on a whole run it would also set α and × in 宋体.

        LibreOffice ignores the hint and follows the preceding character, hence the font and language.
        """
        if not chinese or not _SHARED_PUNCTUATION.search(text):
            return run(text, properties)
        font = escape(self._look.chinese_font)
        hinted = properties | setting("rFonts", hint="eastAsia", ascii=font, hAnsi=font, eastAsia=font)
        hinted |= setting("lang", "zh-CN")
        pieces = _SHARED_PUNCTUATION.split(text)
        return "".join(run(piece, hinted if index % 2 else properties) for index, piece in enumerate(pieces))


def _gap(neighbour: str, base: Properties) -> str:
    """Word spaces Chinese from Latin text by itself, but not from a formula."""
    return run("\u2009", base) if "\u4e00" <= neighbour <= "\u9fff" else ""


def spell_tex(tex: str) -> str:
    """A formula's letters and signs, for a place that holds text alone."""
    letters = "".join(re.findall("<[mw]:t[ >][^<]*", inline_math(tex)))
    return normalize("NFKC", unescape(re.sub("<[^>]*>", "", letters)))


def plain_text(inlines: list[Inline]) -> str:
    return "".join(
        inline.text if isinstance(inline, Text) else "\n" if isinstance(inline, LineBreak) else ""
        for inline in inlines
    )
