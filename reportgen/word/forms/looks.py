"""How the form's text looks once styles and numbering are taken into account."""

import re
from typing import Literal

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE

from reportgen.word.forms.grid import Pages
from reportgen.word.forms.labels import number_shape, split_number
from reportgen.word.forms.line import Line, text_of
from reportgen.word.sheet.elements import Element, P, W, ancestor, attribute, find, is_on, measure

FIRST_NUMBERS = {"decimal": "1", "lowerLetter": "a", "lowerRoman": "i", "upperLetter": "A", "upperRoman": "A"}


class Looks:
    def __init__(self, document: Document) -> None:
        styles = document.styles.element
        self._styles = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self._lineages: dict[str | None, list[Element]] = {}
        defaults = (s for s in self._styles.values() if s.get(W + "default") in ("1", "true"))
        self._normal = next(
            (s.get(W + "styleId") for s in defaults if s.get(W + "type") == "paragraph"), None
        )
        self._defaults = find(styles, "docDefaults")
        self.pages = Pages(document.element.body)
        self._numbering, self._theme = None, ""
        for relation in document.part.rels.values():
            if relation.reltype == RELATIONSHIP_TYPE.NUMBERING:
                self._numbering = relation.target_part.element
            elif relation.reltype == RELATIONSHIP_TYPE.THEME:
                self._theme = relation.target_part.blob.decode(errors="replace")
        self.tab_step = measure(document.settings.element, "defaultTabStop", default=720) or 720
        # With this option of Chinese Word, a space beside Chinese text is half a character wide.
        self.has_wide_spaces = is_on(
            find(document.settings.element, "compat/balanceSingleByteDoubleByteWidth")
        )

    def _lineage(self, style_id: str | None) -> list[Element]:
        if style_id not in self._styles:
            return []
        if style_id not in self._lineages:
            style = self._styles[style_id]
            self._lineages[style_id] = []  # ends a circle of styles that are based on each other
            self._lineages[style_id] = [style, *self._lineage(attribute(style, "basedOn"))]
        return self._lineages[style_id]

    def _paragraph_styles(self, paragraph: Element) -> list[Element]:
        style_id = attribute(paragraph, "pPr/pStyle")
        return self._lineage(style_id if style_id in self._styles else self._normal)

    def of_paragraph(self, paragraph: Element, path: str) -> Element:
        owners = [paragraph, *self._paragraph_styles(paragraph), find(self._defaults, "pPrDefault")]
        return next((found for owner in owners if (found := find(owner, f"pPr/{path}")) is not None), None)

    def _run_owners(self, run: Element) -> list[Element]:
        paragraph = run if run.tag == P else ancestor(run, P)
        own = find(run, "pPr") if run.tag == P else run
        character_styles = self._lineage(attribute(own, "rPr/rStyle"))
        return [
            own,
            *character_styles,
            *self._paragraph_styles(paragraph),
            find(self._defaults, "rPrDefault"),
        ]

    def of_run(self, run: Element, name: str) -> Element:
        """A property of a run, or of a paragraph's mark."""
        found = (find(owner, f"rPr/{name}") for owner in self._run_owners(run))
        return next((element for element in found if element is not None), None)

    def font(self, run: Element, script: Literal["ascii", "eastAsia"]) -> str | None:
        for owner in self._run_owners(run):
            if theme := attribute(owner, "rPr/rFonts", f"{script}Theme"):
                return self._theme_font(theme)
            if name := attribute(owner, "rPr/rFonts", script):
                return name
        return None

    def _theme_font(self, theme: str) -> str | None:
        wanted = 'font script="Hans"' if theme.endswith("EastAsia") else "latin"
        found = re.search(rf'<a:{theme[:5]}Font>.*?<a:{wanted} typeface="([^"]*)"', self._theme, re.DOTALL)
        return found[1] if found else None

    def size(self, run: Element) -> float:
        """In points."""
        sizes = (measure(owner, "rPr/sz") for owner in self._run_owners(run))
        return next(filter(None, sizes), 20) / 2

    def is_coloured(self, run: Element) -> bool:
        if attribute(run, "rPr/highlight") not in (None, "none", "white"):
            return True
        colour = self.of_run(run, "color")
        value = "" if colour is None else colour.get(W + "val", "")
        return bool(re.fullmatch("[0-9A-Fa-f]{6}", value)) and max(bytes.fromhex(value)) >= 0x70

    def underlined(self, line: Line) -> list[bool]:
        by_run = {run: is_on(self.of_run(run, "u")) for run in set(line.runs)}
        return [by_run[run] for run in line.runs]

    def style_name(self, paragraph: Element) -> str:
        return (attribute(next(iter(self._paragraph_styles(paragraph)), None), "name") or "").lower()

    def alignment(self, paragraph: Element) -> str:
        found = self.of_paragraph(paragraph, "jc")
        return "left" if found is None else found.get(W + "val")

    def is_displayed(self, paragraph: Element) -> bool:
        """Set like the lines of a title page."""
        return self.alignment(paragraph) == "center" or self.style_name(paragraph) in ("title", "subtitle")

    def outline_level(self, paragraph: Element) -> int | None:
        """From 1, for a heading in Word's own sense."""
        if named := re.fullmatch(r"heading (\d)", self.style_name(paragraph)):
            return int(named[1])
        level = measure(self.of_paragraph(paragraph, "outlineLvl"), ".", default=9)
        return level + 1 if level < 9 else None

    def is_counted(self, paragraph: Element) -> bool:
        """Whether Word gives it a number, and not a bullet."""
        return self.automatic_number(paragraph) not in ("", "•")

    def is_item(self, block: Element) -> bool:
        """A paragraph with a number or a bullet, typed or automatic."""
        return block.tag == P and bool(split_number(text_of(block))[0] or self.automatic_number(block))

    def list_level(self, paragraph: Element) -> tuple[str, int]:
        """Which of Word's lists numbers it, and at what depth."""
        list_id = attribute(self.of_paragraph(paragraph, "numPr/numId"), ".")
        return list_id or "", measure(self.of_paragraph(paragraph, "numPr/ilvl"), ".")

    def automatic_number(self, paragraph: Element) -> str:
        """The shape of a paragraph's automatic number, "•" for a bullet, or nothing."""
        list_id, depth = self.list_level(paragraph)
        if self._numbering is None or not list_id.isdigit():
            return ""
        abstract = attribute(self._numbering.find(f"{W}num[@{W}numId='{list_id}']"), "abstractNumId") or ""
        if not abstract.isdigit():
            return ""
        level = self._numbering.find(
            f"{W}abstractNum[@{W}abstractNumId='{abstract}']/{W}lvl[@{W}ilvl='{depth}']"
        )
        kind = attribute(level, "numFmt") or "none"
        if kind in ("bullet", "none"):
            return "•" if kind == "bullet" else ""
        first = FIRST_NUMBERS.get(kind, "1" if kind.startswith("decimal") else "一")
        return number_shape(re.sub(r"%\d", first, attribute(level, "lvlText") or ""))
