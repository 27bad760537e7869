"""The formatting that a student can set, in terms that do not depend on the program that saved it."""

from collections.abc import Callable
from functools import partial

from reportgen.edits.blocks import CHINESE_FONT, UNTOLD, Look
from reportgen.word.cascade import Format, amount, first_child, flattened
from reportgen.word.markup import Element, W
from reportgen.word.merging.package import Package

Reading = Callable[[Format], str]
_NOTHING = ("0", "none", "nil", "auto", "baseline", "left", "start", "top", "clear", "lrTb")
_SYNONYMS = {"end": "right", "宋体": "simsun", "黑体": "simhei", "楷体": "kaiti", "仿宋": "fangsong"}
_SIDES = ("top", "left", "bottom", "right")


def _value(key: str, values: Format) -> str:
    value = values.get(key, "").split(";")[0]
    return "" if value in _NOTHING else _SYNONYMS.get(value, value).lower()


def _font(script: str, values: Format) -> str:
    return UNTOLD if f"rFonts.{script}Theme" in values else _value(f"rFonts.{script}", values)


def _lengths(*lengths: float) -> str:
    return " ".join(f"{round(length)}tw" for length in lengths) if any(lengths) else ""


def _indent(values: Format) -> str:
    """Word derives the lengths from indents given in characters, and LibreOffice keeps only the lengths."""
    left, right = (
        amount(values, f"ind.{a}") or amount(values, f"ind.{b}")
        for a, b in (("left", "start"), ("right", "end"))
    )
    first = -amount(values, "ind.hanging") or amount(values, "ind.firstLine")
    return _lengths(left, right, first)


def _spacing(values: Format) -> str:
    line = amount(values, "spacing.line", 240) or 240
    rule = values.get("spacing.lineRule", "auto") if "spacing.line" in values else "auto"
    around = _lengths(amount(values, "spacing.before"), amount(values, "spacing.after"))
    return f"{around} {line:.0f}tw {rule}" if around or (line, rule) != (240, "auto") else ""


def _fill(values: Format) -> str:
    return _value("shd.fill", values).replace("ffffff", "")


def _ruled(holder: str, values: Format) -> str:
    return " ".join(side for side in _SIDES if _value(f"{holder}.{side}", values))


def _plain(*names: str) -> dict[str, Reading]:
    return {name: partial(_value, name) for name in names}


# Each is named after the element that sets it.
RUN: dict[str, Reading] = _plain("b", "i", "u", "strike", "dstrike", "caps", "smallCaps", "vanish", "em") | {
    **_plain("highlight", "vertAlign", "sz", "spacing"),
    "color": lambda values: _value("color", values).replace("000000", ""),
    "shd": _fill,
    "rFonts.ascii": partial(_font, "ascii"),
    CHINESE_FONT: partial(_font, "eastAsia"),
}
PARAGRAPH: dict[str, Reading] = _plain("jc", "keepNext", "pageBreakBefore") | {
    "ind": _indent,
    "spacing": _spacing,
    "shd": _fill,
    "pBdr": partial(_ruled, "pBdr"),
}
CELL: dict[str, Reading] = _plain("vAlign") | {"shd": _fill}
SECTION: dict[str, Reading] = {
    "pgSz": lambda values: _lengths(amount(values, "pgSz.w"), amount(values, "pgSz.h")),
    "pgMar": lambda values: _lengths(*(amount(values, f"pgMar.{side}") for side in _SIDES)),
    "cols": lambda values: values.get("cols.num", "").replace("1", ""),
    "pgNumType": lambda values: (
        values.get("pgNumType.start", "") + values.get("pgNumType.fmt", "").replace("decimal", "")
    ),
    "pgBorders": partial(_ruled, "pgBorders"),
}


def look_of(readings: dict[str, Reading], effective: Format, direct: Format) -> Look:
    set_directly = {key.partition(".")[0] for key in direct}
    is_set = set_directly | {key.partition(".")[0] for key in effective}
    look = {}
    for name, read in readings.items():
        if (element := name.partition(".")[0]) in is_set:
            own = f"= {read(direct)}" if element in set_directly else ""
            # A font that is named on the spot overrides a theme's, which flattening does not show.
            if (value := (own[2:] if element == "rFonts" else "") or read(effective)) or own:
                look[name] = value, own
    return look


def stated(**values: str) -> Look:
    return {name: (value, value) for name, value in values.items() if value}


class Looks:
    """Of one document. Text that is set alike shares a look."""

    def __init__(self, package: Package) -> None:
        self._package, self._cascade = package, package.cascade
        self._known: dict[tuple[int, str], Look] = {}

    def paragraph(self, paragraph: Element, table_style: str) -> Look:
        layout = self._cascade.paragraph(paragraph)
        if (key := (id(layout), table_style)) not in self._known:
            level = self._package.list_level(layout.get("numPr.numId", ""), layout.get("numPr.ilvl", "0"))
            marker = flattened(level)
            direct = flattened(first_child(paragraph, W + "pPr"))
            listed = flattened(first_child(level, W + "pPr")) if marker else {}
            styled = self._cascade.of_style(table_style, "pPr") | self._cascade.of_style(
                layout["pStyle"], "pPr"
            )
            self._known[key] = look_of(PARAGRAPH, layout | styled | listed | direct, direct) | stated(
                pStyle=self._cascade.names.get(layout["pStyle"], "normal").removeprefix("lo-"),
                numPr=f"{kind == 'bullet'} {layout.get('numPr.ilvl', '0')}"
                if (kind := _value("numFmt", marker))
                else "",
            )
        return self._known[key]

    def run(self, run: Element, style: str, link: str) -> Look:
        effective = self._cascade.run(run, style)
        if (key := (id(effective), link)) not in self._known:
            direct = flattened(first_child(run, W + "rPr"))
            direct = self._cascade.of_style(direct.get("rStyle", ""), "rPr") | direct
            self._known[key] = look_of(RUN, effective, direct) | stated(link=link)
        return self._known[key]

    def style(self, style_id: str) -> Look:
        look: Look = {}
        for group, readings in (("pPr", PARAGRAPH), ("rPr", RUN)):
            own = flattened(first_child(self._cascade.styles[style_id], W + group))
            found = look_of(readings, self._cascade.styled(style_id, group), own)
            look |= {f"{group}/{name}": values for name, values in found.items()}
        return look

    def row(self, row: Element) -> Look:
        """LibreOffice gives a row with no height a tiny one."""
        height = amount(flattened(first_child(row, W + "trPr")), "trHeight")
        return stated(trHeight=_lengths(height * (height > 50)))

    def cell(self, cell: Element) -> Look:
        own = flattened(first_child(cell, W + "tcPr"))
        merged = own.get("vMerge", "").replace("continue", "1")
        return look_of(CELL, own, own) | stated(vMerge=merged) if own else {}

    def table(self, table: Element) -> Look:
        """One property, since widths, spans and rules hang together. LibreOffice moves rules to the cells."""
        own = flattened(first_child(table, W + "tblPr"))
        shared = self._cascade.of_style(own.get("tblStyle", ""), "tblPr") | own
        rows = [
            [first_child(cell, W + "tcPr") for cell in row.iter(W + "tc") if cell.getparent() is row]
            for row in table.iterchildren(W + "tr")
        ]
        rules = ""
        if rows and rows[-1]:
            shared |= flattened(first_child(table.findall(W + "tr")[-1], W + "tblPrEx"))
            last, above = flattened(rows[-1][0]), flattened(rows[-2][0]) if rows[1:] and rows[-2] else {}
            sides = {
                "left": ([last.get("tcBorders.left"), last.get("tcBorders.start")], ["left", "start"]),
                "bottom": ([last.get("tcBorders.bottom")], ["bottom"]),
                "top": (
                    [last.get("tcBorders.top"), above.get("tcBorders.bottom")],
                    ["insideH" if rows[1:] else "top"],
                ),
            }
            for side, (own_rules, holders) in sides.items():
                given = [*filter(None, own_rules)] or [
                    shared.get(f"tblBorders.{each}", "nil") for each in holders
                ]
                rules += f" {side}" if any(border not in _NOTHING for border in given) else ""
        grid = [float(column.get(W + "w", 0)) for column in table.iterfind(f"{W}tblGrid/{W}gridCol")]
        return stated(
            frame=f"{_lengths(*grid)}{rules} {_value('jc', shared)}",
            tblStyle=self._cascade.names.get(own.get("tblStyle", ""), ""),
        )
