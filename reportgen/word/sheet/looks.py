"""How the form's text looks once styles, the theme and automatic numbering are taken into account."""

import re
from collections import defaultdict

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE

from reportgen.counters import numeral
from reportgen.forms.lines import Type
from reportgen.word.cascade import Cascade, Format, amount, flattened
from reportgen.word.sheet.elements import Element, P, W, ancestor, attribute, find, is_on, measure

_FIRST_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_CHINESE_COUNTING = ("chinese", "japanese", "taiwanese", "ideograph")


def has(look: Format, name: str) -> bool:
    return look.get(name, "0") not in ("0", "none")


class Looks:
    def __init__(self, document: Document) -> None:
        self._cascade = Cascade(document.styles.element)
        parts = {
            link.reltype: link.target_part for link in document.part.rels.values() if not link.is_external
        }
        theme, lists = (parts.get(kind) for kind in (RELATIONSHIP_TYPE.THEME, RELATIONSHIP_TYPE.NUMBERING))
        self._theme = theme.blob.decode(errors="replace") if theme else ""
        self._theme_fonts: dict[str, str] = {}
        self.counters = Counters(getattr(lists, "element", None))
        self.tab_step = measure(document.settings.element, "defaultTabStop", default=720) or 720
        # With this option of Chinese Word, a space beside Chinese text is half a character wide.
        self.has_wide_spaces = is_on(
            find(document.settings.element, "compat/balanceSingleByteDoubleByteWidth")
        )

    def paragraph(self, paragraph: Element) -> Format:
        return self._cascade.paragraph(paragraph)

    def style_name(self, paragraph: Element) -> str:
        return self._cascade.names.get(self.paragraph(paragraph)["pStyle"], "")

    def run(self, run: Element) -> Format:
        """Of a run, or of a paragraph's mark."""
        style = self.paragraph(run if run.tag == P else ancestor(run, P))["pStyle"]
        if run.tag == P:
            return self._cascade.styled(style, "rPr") | flattened(find(run, "pPr/rPr"))
        return self._cascade.run(run, style)

    def type(self, look: Format) -> Type:
        fonts = (
            look.get(f"rFonts.{s}") or self._theme_font(look.get(f"rFonts.{s}Theme"))
            for s in ("ascii", "eastAsia")
        )
        return Type(amount(look, "sz", 20) / 2 or 10, has(look, "b"), *fonts)

    def _theme_font(self, theme: str | None) -> str:
        if theme and theme not in self._theme_fonts:
            wanted = 'font script="Hans"' if theme.endswith("EastAsia") else "latin"
            fonts = self._theme.partition(f"<a:{theme[:5]}Font>")[2]
            self._theme_fonts[theme] = (
                found[1] if (found := re.search(f'<a:{wanted} typeface="([^"]*)"', fonts)) else ""
            )
        return self._theme_fonts.get(theme or "", "")

    def outline_level(self, paragraph: Element) -> int:
        if named := re.fullmatch(r"heading (\d)", self.style_name(paragraph)):
            return int(named[1])
        return (int(amount(self.paragraph(paragraph), "outlineLvl", 9)) + 1) % 10


def is_coloured(look: Format) -> bool:
    """Dark greys and blues pass for black."""
    colour = look.get("color", "")
    is_light = bool(re.fullmatch("[0-9A-Fa-f]{6}", colour)) and max(bytes.fromhex(colour)) >= 0x70
    return is_light or look.get("highlight", "none") not in ("none", "white")


class Counters:
    """Automatic numbers. Paragraphs must be asked for in their order."""

    def __init__(self, lists: Element) -> None:
        children = () if lists is None else lists
        self._definitions = {child.get(W + "abstractNumId"): child for child in children}
        self._lists = {child.get(W + "numId"): child for child in children if child.tag == W + "num"}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def next(self, layout: Format) -> str:
        if (instance := self._lists.get(layout.get("numPr.numId"))) is None:
            return ""
        shared = attribute(instance, "abstractNumId") or ""
        definition = self._definitions.get(shared)
        levels = [] if definition is None else definition.findall(W + "lvl")
        depth = int(amount(layout, "numPr.ilvl"))
        if not 0 <= depth < len(levels) or (kind := attribute(levels[depth], "numFmt")) == "none":
            return ""
        if kind == "bullet":
            return "•"
        restarts = find(instance, "lvlOverride/startOverride") is not None
        counts = self._counts[f"{shared}/{layout['numPr.numId'] * restarts}"]
        counts[depth] = counts.get(depth, measure(levels[depth], "start", default=1) - 1) + 1
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def shown(place: re.Match[str]) -> str:
            level = min(int(place[1]) - 1, depth)
            name = attribute(levels[level], "numFmt") or ""
            like = "一" if name.startswith(_CHINESE_COUNTING) else _FIRST_NUMERALS.get(name, "1")
            return numeral(counts.get(level, 1), like)

        return re.sub("%([1-9])", shown, attribute(levels[depth], "lvlText") or "")
