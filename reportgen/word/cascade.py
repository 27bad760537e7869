"""The formatting that is in effect: the document's defaults, then styles, then what is set directly."""

from lxml.etree import tostring

from reportgen.word.markup import Element, W

Format = dict[str, str]  # flattened: {"jc": "center", "spacing.before": "120", "keepNext": "1"}
_SWITCHES = {"true": "1", "on": "1", "false": "0", "off": "0"}
_LAYOUT, _LOOK = W + "pPr", W + "rPr"
_NOT_OWN = ("rPr", "sectPr", "pPrChange", "rPrChange")


def flattened(properties: Element | None, prefix: str = "") -> Format:
    found = {}
    for child in () if properties is None else properties.iterchildren(W + "*"):
        if (tag := child.tag[len(W) :]) in _NOT_OWN:
            continue
        for name, value in child.items():
            attribute = name.rpartition("}")[2]
            key = prefix + tag if attribute == "val" else f"{prefix}{tag}.{attribute}"
            found[key] = _SWITCHES.get(value, value)
        if len(child):
            found |= flattened(child, f"{prefix}{tag}.")
        elif not child.attrib:
            found[prefix + tag] = "1"
    return found


def amount(values: Format, key: str, default: float = 0) -> float:
    try:
        return float(values.get(key, default))
    except ValueError:  # given with a unit
        return default


def first_child(element: Element, tag: str) -> Element | None:
    """`find` is several times slower."""
    for child in element:
        if child.tag == tag:
            return child
    return None


class Cascade:
    def __init__(self, styles: Element) -> None:
        self.styles = {style.get(W + "styleId"): style for style in styles.iterchildren(W + "style")}
        named = {key: first_child(style, W + "name") for key, style in self.styles.items()}
        self.names = {
            key: (key or "" if name is None else name.get(W + "val", "")).lower()
            for key, name in named.items()
        }
        self.ids = {name: key for key, name in self.names.items()}
        defaults = (
            key
            for key, style in self.styles.items()
            if style.get(W + "default") in ("1", "true") and style.get(W + "type") == "paragraph"
        )
        self.default = next(defaults, "")
        self._defaults = {
            group: flattened(styles.find(f"{W}docDefaults/*/{W}{group}")) for group in ("pPr", "rPr")
        }
        self._of_styles: dict[tuple[str, str], Format] = {}
        self._paragraphs: dict[bytes, Format] = {}
        self._runs: dict[tuple[str, bytes], Format] = {}

    def of_style(self, style_id: str, group: str) -> Format:
        """What the style and those that it is based on set, in "pPr", "rPr" or "tblPr"."""
        if (key := (style_id, group)) not in self._of_styles:
            self._of_styles[key] = {}  # styles may be based on each other
            if (style := self.styles.get(style_id)) is not None:
                base = first_child(style, W + "basedOn")
                inherited = {} if base is None else self.of_style(base.get(W + "val"), group)
                self._of_styles[key] = inherited | flattened(first_child(style, W + group))
        return self._of_styles[key]

    def styled(self, style_id: str, group: str) -> Format:
        return self._defaults[group] | self.of_style(style_id, group)

    def paragraph(self, paragraph: Element) -> Format:
        """Paragraphs that are set alike share the result. "pStyle" is always there."""
        properties = first_child(paragraph, _LAYOUT)
        key = b"" if properties is None else tostring(properties)
        if key not in self._paragraphs:
            direct = flattened(properties)
            style = direct["pStyle"] if direct.get("pStyle") in self.styles else self.default
            self._paragraphs[key] = self.styled(style, "pPr") | direct | {"pStyle": style}
        return self._paragraphs[key]

    def run(self, run: Element | None, style_id: str) -> Format:
        """In a paragraph of this style."""
        properties = first_child(run, _LOOK) if run is not None and len(run) > 1 else None
        key = style_id, b"" if properties is None else tostring(properties)
        if key not in self._runs:
            direct = flattened(properties)
            character = self.of_style(direct.get("rStyle", ""), "rPr")
            self._runs[key] = self.styled(style_id, "rPr") | character | direct
        return self._runs[key]
