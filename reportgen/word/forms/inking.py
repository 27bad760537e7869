"""Writing a value into a blank: in the blank's formatting, keeping its length, without wrapping."""

import re
from itertools import product

from reportgen.widths import half_widths
from reportgen.word.forms import dates
from reportgen.word.forms.blanks import Blank
from reportgen.word.forms.line import Line, make_run
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.room import centre_in_row, let_grow
from reportgen.word.forms.ruler import Ruler
from reportgen.word.forms.scanning import RULE, rules
from reportgen.word.sheet.elements import TR, Element, ancestor, attribute, drop, find, put, resize

SMALLEST_SIZE, SMALLEST_SHARE = 9, 0.7
CROSSES = re.compile(r"(?<![A-Za-z])[xX×*]+(?![A-Za-z])")
PROMPT_COLOUR = re.compile(r"(?i)FF0000|([6-C].)\1\1")  # red, or a middling grey
LONGEST_CENTRED = 330  # points: on a longer rule the value starts at the left


class Pen:
    """Edits one paragraph. Blanks must come from right to left, so that positions hold."""

    def __init__(self, looks: Looks, paragraph: Element) -> None:
        self.looks, self.line, self.ruler = looks, Line(paragraph), Ruler(looks, paragraph)
        self._overflow = max(0.0, self.ruler.overflow(self.line))
        self._written: list[Element] = []

    def write(self, blank: Blank, value: str) -> None:
        """An empty value clears a dummy."""
        old = self.line.text[blank.start : blank.end]
        if blank.key in ("date", "time") and not blank.text.strip():
            value = self._date_that_fits(value, blank)
        if blank.label_run is not None and value.isascii() and not blank.label.isascii():
            centre_in_row(blank.paragraph)
        found = dates.open_dates(old) if blank.key in ("date", "time") and blank.state == "dummy" else []
        if found and (pieces := dates.parse(value)):
            pieces = dates.in_numerals(pieces) if re.search(dates.CENTURY, old) else pieces
            for date, group in product(reversed(found), (3, 2, 1)):
                if date[group] is not None and (group > 1 or "年" in date[0]):
                    start, end = (blank.start + position for position in date.span(group))
                    self._date_piece(start, end, pieces[group - 1], is_first=group == 1)
        elif not blank.is_labelled:
            self._replace_placeholder(blank, value)
            if re.fullmatch(r"[ ,，–—-]+", self.line.text):  # all that stood between two placeholders
                self.line.replace(0, len(self.line.text))
        elif any(self._ruled()[blank.start : blank.end]):
            self._on_rule(blank.start, blank.end, value)
        else:
            self._in_gap(blank, value)

    def rub_out_crosses(self, blank: Blank) -> None:
        """实验楼xxx keeps the teacher's words, and room for the rest."""
        for found in reversed(list(CROSSES.finditer(self.line.text, blank.start, blank.end))):
            self.line.rewrite(*found.span(), " " * half_widths(found[0]))

    def finish(self) -> None:
        """Win back the room that long values took: first from gaps in the line, then from their size."""
        while self._excess() > 0:
            gaps = re.finditer(r" {3,}|\u3000{2,}|_{3,}", self.line.text.rstrip())
            gap = max(gaps, key=lambda found: len(found[0]), default=None)
            if gap is None:
                break
            self.line.replace(gap.end() - 1, gap.end())
        runs = [run for run in self._written if run.getparent() is not None]
        taken = sum(self.ruler.width(run.text, run) for run in runs)
        if self._excess() <= 0 or not taken:
            return
        share = 0.98 - self._excess() / taken
        if share >= SMALLEST_SHARE and all(self.looks.size(run) * share >= SMALLEST_SIZE for run in runs):
            for run in runs:
                resize(run, self.looks.size(run) * share)
        elif (row := ancestor(self.line.paragraph, TR)) is not None:
            let_grow(row)

    def _date_that_fits(self, date: str, blank: Blank) -> str:
        """Digits alone, where the date in words would pass the end of the line or the next column."""
        line, positions = self.line, self.ruler.positions(self.line)
        model = line.runs[max(blank.start - 1, 0)] if line.runs else line.paragraph
        if blank.text == "\t" and line.text[blank.end :].strip() and self.ruler.has_stops:
            is_tight = positions[blank.start] + self.ruler.width(f"{date}  ", model) > positions[blank.end]
        else:
            start = positions[blank.start] if "\t" in line.text[: blank.start] else self.ruler.left
            is_tight = start + self.ruler.width(date, model) * 0.85 > self.ruler.right
        if not is_tight or not (pieces := dates.parse(date)):
            return date
        return "-".join(piece.zfill(2) for piece in pieces) if date.isascii() else ".".join(pieces)

    def _excess(self) -> float:
        return self.ruler.overflow(self.line) - self._overflow - 0.01

    def _ruled(self) -> list[bool]:
        return rules(self.line.text, self.looks.underlined(self.line))

    def _value_run(self, value: str, position: int) -> Element:
        run = make_run(value, self.line.properties(position))
        drop(run, "rPr/highlight", "rPr/spacing", "rPr/fitText")
        if PROMPT_COLOUR.fullmatch(attribute(run, "rPr/color") or ""):
            drop(run, "rPr/color")
        self._written.append(run)
        return run

    def _replace_placeholder(self, blank: Blank, value: str) -> None:
        start, end, text = blank.start, blank.end, self.line.text
        if value and blank.key == "title" and re.search(r"(?i)report $", text[:start]):
            self.line.replace(start - 1, end, self._value_run(f": {value}", start + 1))
        elif value:
            self.line.replace(start, end, self._value_run(value, start + 1))
        elif text[:start].endswith("第"):
            self.line.rewrite(start, end, "  ")
        elif text[:start].endswith(" (") and text[end : end + 1] == ")":
            self.line.replace(start - 2, end + 1)
        elif text[:start].endswith((" – ", " - ")) and not text[end:].strip():
            self.line.replace(start - 3, end)
        elif text[end : end + 1] in (":", "") and text[start - 1 : start] in (" ", "\n"):
            self.line.replace(len(text[: start - 1].removesuffix(",")), end)
        else:
            is_line = text[end : end + 1] == "\n" and text[start - 1 : start] in ("", "\n")
            is_doubled = text[end : end + 1] in (" ", ",") and text[start - 1 : start] != "#"
            self.line.replace(start, end + (is_line or is_doubled))

    def _date_piece(self, start: int, end: int, number: str, is_first: bool) -> None:
        old = self.line.text[start:end]
        ruled = self._ruled()[start:end]
        if is_first and (digits := re.search(r"[\dxX×*?？某二]", old)):
            self.line.rewrite(start + digits.start(), end, number)
        elif any(ruled):
            self._on_rule(start + ruled.index(True), end, number, margin=0)
        else:
            kept = old[: max(0, len(old) - 4)] if is_first else ""
            self.line.rewrite(start, end, kept + number)

    def _on_rule(self, start: int, end: int, value: str, margin: int = 1) -> None:
        line, ruled = self.line, self._ruled()
        inked = [position for position in range(start, end) if ruled[position]]
        typed_from = end - len(line.text[start:end].lstrip())
        start, end = min(inked[0], typed_from), max(inked[-1] + 1, start + len(line.text[start:end].rstrip()))
        old, positions = line.text[start:end], self.ruler.positions(line)
        model = inked[len(inked) // 2]
        run = self._value_run(value, model)
        size = self.looks.size(line.runs[model])
        # Rules are often typed smaller than their label, which shows only once they hold text.
        if start and size < (label_size := self.looks.size(line.runs[len(line.text[:start].rstrip()) - 1])):
            resize(run, size := label_size)
        typed = RULE.search(old)
        # Word underlines these at the end of a line, where it may not underline a plain space.
        firm_space = re.search("[\u2002\u00a0]", line.typed(start, end))
        filler = typed[0][0].replace("＿", "_") if typed else firm_space[0] if firm_space else " "
        if filler == "_":
            put(run, "rPr", "u", val="single")
        step = self.ruler.width(filler, line.runs[model])
        length, needed = positions[end] - positions[start], self.ruler.width(value, line.runs[model], size)
        spare = max(round((length - needed) / step), 2 * margin)
        before = spare // 2 if length < LONGEST_CENTRED else min(2, spare // 2)
        after = filler * (spare - before)
        if filler in ".．…":  # dots do not run on under the value, so it starts where they do
            before, after = 0, filler * spare if start and RULE.match(filler * spare) else " "
        if "\t" in old:
            after = self._tabs(positions[start] + before * step + needed, positions[end]) or filler
        lead = filler * before or (" " if margin and typed and line.text[start - 1 : start].strip() else "")
        pads = [make_run(pad, line.properties(model)) for pad in (lead, after)]
        line.replace(start, end, *(each for each in (pads[0], run, pads[1]) if each.text))

    def _tabs(self, position: float, goal: float) -> str:
        count = 0
        while position < goal - 1 and self.ruler.next_stop(position) <= goal + 6:
            position, count = self.ruler.next_stop(position), count + 1
        return "\t" * count

    def _in_gap(self, blank: Blank, value: str) -> None:
        line, start, end = self.line, blank.start, blank.end
        old, positions = line.text[start:end], self.ruler.positions(line)
        indent = len(old) - len(old.lstrip())
        before = line.text[:start]
        lead = blank.lead or (" " if before[-1:].isascii() and before[-1:].strip() else "")
        lead = "" if blank.prefix.isalpha() else lead
        if blank.state != "empty" and before:
            lead = old[:indent] or lead
        elif old[:1] == "\t" and not line.text[end:].strip():
            lead = "\t"
        model = start + indent if blank.state != "empty" else start if old else start - 1
        run = self._value_run(lead + value + blank.tail, model)
        if find(run, "rPr") is None and blank.label_run is not None:
            run = make_run(lead + value, find(blank.label_run, "rPr"))
            drop(run, "rPr/b", "rPr/bCs", "rPr/color", "rPr/spacing", "rPr/fitText")
            self._written.append(run)
        gap = ""
        is_part_of_word = blank.state == "dummy" and old == old.rstrip()  # ××大学
        if not (blank.tail or is_part_of_word) and line.text[end:].strip() and line.text[end] not in "\n\f":
            reached = positions[start] + self.ruler.width(lead + value, line.runs[model])
            spaces = max(2, round((positions[end] - reached) / self.ruler.width(" ", line.runs[model])))
            gap = self._tabs(reached, positions[end]) or "\t" if "\t" in old else " " * spaces
        elif self.ruler.has_leaders and "\t" in old:
            run.text, gap = f" {value}", "\t"
        line.replace(start, end, run, *([make_run(gap, find(run, "rPr"))] if gap else []))
