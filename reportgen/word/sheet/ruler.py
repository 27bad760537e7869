"""Where each character of a line will fall, estimated in points."""

from reportgen.word.cascade import amount
from reportgen.word.measure import SCRIPT_GAP, character_width, script_changes
from reportgen.word.sheet import grid
from reportgen.word.sheet.elements import Element, W, measure
from reportgen.word.sheet.looks import Looks
from reportgen.word.sheet.runs import Runs

SAFETY = 200  # twips, for the error of the estimate
BOLDNESS = 1.06


class Ruler:
    def __init__(self, looks: Looks, paragraph: Element) -> None:
        self.looks = looks
        layout = looks.paragraph(paragraph)
        self.left = sum(amount(layout, f"ind.{name}") for name in ("left", "start", "firstLine")) / 20
        self.right = (
            grid.room(paragraph) - SAFETY - amount(layout, "ind.right") - amount(layout, "ind.end")
        ) / 20
        stops = [stop for stop in paragraph.iterfind(f"{W}pPr/{W}tabs/*") if stop.get(W + "val") != "clear"]
        self._stops = sorted(measure(stop, ".", "pos") / 20 for stop in stops)
        self.has_leaders = any(stop.get(W + "leader", "none") != "none" for stop in stops)

    def size(self, run: Element) -> float:
        return self.looks.type(self.looks.run(run)).size

    def width(self, text: str, run: Element) -> float:
        kind = self.looks.type(self.looks.run(run))
        ems = SCRIPT_GAP * len(script_changes(text))
        for character in text:
            if character == "\u2002" or (character == " " and self.looks.has_wide_spaces):
                ems += 0.5
            else:
                weight = BOLDNESS if kind.bold and character.isalpha() and character.isascii() else 1
                ems += weight * character_width(character, kind.font or "Times New Roman")
        return ems * kind.size

    def next_stop(self, position: float) -> float:
        step = self.looks.tab_step / 20
        return next((stop for stop in self._stops if stop > position + 0.01), (position // step + 1) * step)

    def tabs(self, position: float, goal: float) -> str:
        """As many as lead from one position to the other."""
        count = 0
        while position < goal - 1 and self.next_stop(position) <= goal + 6:
            position, count = self.next_stop(position), count + 1
        return "\t" * count

    def positions(self, line: Runs) -> list[float]:
        """Before each character, and after the last."""
        found, widths = [self.left], dict[tuple[str, Element], float]()
        for character, run in zip(line.text, line.runs, strict=True):
            if character in "\n\f\t":
                found.append(self.next_stop(found[-1]) if character == "\t" else self.left)
                continue
            if (character, run) not in widths:
                widths[character, run] = self.width(character, run)
            found.append(found[-1] + widths[character, run])
        return found

    def overflow(self, line: Runs) -> float:
        """Spaces at the end of a line hang in the margin and never wrap."""
        return max(self.positions(line)[: len(line.text.rstrip(" \u3000")) + 1]) - self.right
