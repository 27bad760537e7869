"""Where each character of a line will fall, estimated in points."""

from reportgen.word.forms.line import Line
from reportgen.word.forms.looks import Looks
from reportgen.word.measure import SCRIPT_GAP, character_width, script_changes
from reportgen.word.sheet.elements import Element, W, attribute, is_on, measure

SAFETY = 0.98  # of the line, for the error of the estimate


class Ruler:
    def __init__(self, looks: Looks, paragraph: Element) -> None:
        self.looks = looks
        self._types: dict[tuple[Element, str | None], tuple[str, float, float]] = {}
        indent = looks.of_paragraph(paragraph, "ind")
        self.left = (measure(indent, ".", "left") + measure(indent, ".", "firstLine")) / 20
        self.right = SAFETY * (looks.pages.room(paragraph) - measure(indent, ".", "right")) / 20
        stops = looks.of_paragraph(paragraph, "tabs")
        stops = [] if stops is None else [stop for stop in stops if stop.get(W + "val") != "clear"]
        self._stops = sorted(measure(stop, ".", "pos") / 20 for stop in stops)
        self.has_stops = bool(stops)
        self.has_leaders = any(stop.get(W + "leader", "none") != "none" for stop in stops)

    def _type(self, run: Element) -> tuple[str, float, float]:
        """The Latin font, how much wider its weight makes letters, and the size."""
        key = (run, attribute(run, "rPr/sz"))
        if key not in self._types:
            boldness = 1.06 if is_on(self.looks.of_run(run, "b")) else 1
            font = self.looks.font(run, "ascii") or "Times New Roman"
            self._types[key] = font, boldness, self.looks.size(run)
        return self._types[key]

    def width(self, text: str, run: Element, size: float | None = None) -> float:
        font, boldness, own_size = self._type(run)
        ems = 0.0
        for character in text:
            if character == "\u2002" or (character == " " and self.looks.has_wide_spaces):
                ems += 0.5
            else:
                ems += character_width(character, font) * (
                    boldness if character.isalpha() and character.isascii() else 1
                )
        return (ems + SCRIPT_GAP * len(script_changes(text))) * (size or own_size)

    def next_stop(self, position: float) -> float:
        step = self.looks.tab_step / 20
        return next((stop for stop in self._stops if stop > position + 0.01), (position // step + 1) * step)

    def positions(self, line: Line) -> list[float]:
        """Before each character, and after the last."""
        found = [self.left]
        changes = set(script_changes(line.text))
        for index, (character, run) in enumerate(zip(line.text, line.runs, strict=True)):
            if character in "\n\f":
                found.append(self.left)
            elif character == "\t":
                found.append(self.next_stop(found[-1]))
            else:
                gap = SCRIPT_GAP * self._type(run)[2] if index in changes else 0
                found.append(found[-1] + gap + self.width(character, run))
        return found

    def overflow(self, line: Line) -> float:
        """Spaces at the end of a line hang in the margin and never wrap."""
        return max(self.positions(line)[: len(line.text.rstrip(" \u3000")) + 1]) - self.right
