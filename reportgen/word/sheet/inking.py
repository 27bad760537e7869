"""Writing a value into a blank: in the blank's formatting, keeping its length, without wrapping."""

import re

from msgspec.structs import replace

from reportgen.forms.labels import TYPED_RULE
from reportgen.forms.plan import Edit
from reportgen.forms.typeface import CHINESE_FONTS
from reportgen.word.sheet.elements import (
    SDT,
    TC,
    TR,
    Element,
    P,
    R,
    W,
    ancestor,
    attribute,
    drop,
    find,
    put,
    resize,
)
from reportgen.word.sheet.looks import Looks, has
from reportgen.word.sheet.ruler import SAFETY, Ruler
from reportgen.word.sheet.runs import Runs, make_run

SMALLEST_SIZE, SMALLEST_SHARE = 9, 0.7
PROMPT_COLOUR = re.compile(r"(?i)FF0000|([6-C].)\1\1")  # red, or a middling grey
LONGEST_CENTRED = 330  # points: on a longer rule the value starts at the left
STAND_IN_EXCESS = 0.3  # how much wider a missing font's stand-in may be
UNITS = "年月日"


class Pen:
    """Edits one paragraph."""

    def __init__(self, looks: Looks, paragraph: Element) -> None:
        self.looks, self.line, self.ruler = looks, Runs(paragraph), Ruler(looks, paragraph)
        self._written: list[Element] = []

    def write(self, edits: list[Edit]) -> None:
        has_room = any(edit.keeps_room for edit in edits)
        overflow = max(0.0, self.ruler.overflow(self.line)) if has_room else 0
        for edit in sorted(edits, key=lambda edit: -edit.start):  # from the right, so that positions hold
            self._close_prompts(edit)
            edit = replace(edit, text=edit.shorter) if edit.shorter and self._would_wrap(edit) else edit
            if not edit.keeps_room:
                self.line.replace(
                    edit.start, edit.end, *self._ink(edit.text, edit.start + (edit.end > edit.start + 2))
                )
            elif inked := self._ruled(edit):
                self._on_rule(edit, inked)
            else:
                self._in_gap(edit)
        if has_room:
            self._fit(overflow + 0.01)
            self._level_with_label()

    def _would_wrap(self, edit: Edit) -> bool:
        line, ruler = self.line, self.ruler
        model = line.runs[max(edit.start - 1, 0)] if line.runs else line.paragraph
        others = " ".join((line.text[: edit.start] + line.text[edit.end :]).replace("_", " ").split())
        return ruler.left + ruler.width(others + edit.text, model) > ruler.right

    def _level_with_label(self) -> None:
        """On a page grid a Chinese label can take two lines' height, and digits beside it only one."""
        cell = self.line.paragraph.getparent()
        is_set = find(cell, "tcPr/vAlign") is not None or find(cell.getparent(), "trPr/trHeight") is not None
        if cell.tag == TC and not is_set and len(cell.findall(P)) == 1 and self.line.text.isascii():
            put(cell, "tcPr", "vAlign", val="center")

    def _close_prompts(self, edit: Edit) -> None:
        for run in {*self.line.runs[edit.start : edit.end]}:
            if find(control := ancestor(run, SDT), "sdtPr/showingPlcHdr") is not None:
                drop(control, "sdtPr/showingPlcHdr")
                for prompt in control.iter(R):
                    drop(prompt, "rPr/rStyle")

    def _ruled(self, edit: Edit) -> list[int]:
        typed = {at for rule in TYPED_RULE.finditer(self.line.text) for at in range(*rule.span())}
        underlined = {
            run for run in {*self.line.runs[edit.start : edit.end]} if has(self.looks.run(run), "u")
        }
        return [at for at in range(edit.start, edit.end) if at in typed or self.line.runs[at] in underlined]

    def _ink(self, value: str, position: int) -> list[Element]:
        """A run in the formatting at this position, less what marks a prompt."""
        properties = self.line.properties(position)
        run = make_run(value, self._of_label() if properties is None and not self.line.runs else properties)
        drop(run, "rPr/highlight", "rPr/spacing", "rPr/fitText", *["rPr/b"] * (properties is None))
        if PROMPT_COLOUR.fullmatch(attribute(run, "rPr/color") or ""):
            drop(run, "rPr/color")
        self._written.append(run)
        return [run] if value else []

    def _of_label(self) -> Element:
        """An empty cell with no formatting of its own is written like the one before it."""
        cell = ancestor(self.line.paragraph, TC)
        label = None if cell is None else next(cell.itersiblings(TC, preceding=True), None)
        return None if label is None else find(next(label.iter(R), None), "rPr")

    def _on_rule(self, edit: Edit, inked: list[int]) -> None:
        line, ruler, stretch = self.line, self.ruler, self.line.text[edit.start : edit.end]
        start = min(inked[0], edit.end - len(stretch.lstrip()))
        end = max(inked[-1] + 1, edit.start + len(stretch.rstrip()))
        old, positions = line.text[start:end], ruler.positions(line)
        at = start + len(old) - len(old.lstrip()) if old.strip() else inked[len(inked) // 2]
        model, typed = line.runs[at], TYPED_RULE.search(old)
        # Word underlines these at the end of a line, where it may not underline a plain space.
        firm_space = re.search("[\u2002\u00a0]", line.typed(start, end))
        filler = typed[0][0].replace("＿", "_") if typed else firm_space[0] if firm_space else " "
        label = line.runs[max(len(line.text[:start].rstrip()) - 1, 0)]
        # Rules are often typed smaller than their label, which shows only once they hold text.
        size = max(ruler.size(model), 0 if old.strip() else ruler.size(label))
        value = self._ink(edit.text, at)
        for run in value:
            resize(run, size)
            if filler == "_":
                put(run, "rPr", "u", val="single")
        step, length = ruler.width(filler, model), positions[end] - positions[start]
        needed = ruler.width(edit.text, model) * size / ruler.size(model)
        is_piece = line.text[edit.end : edit.end + 1] in tuple(UNITS)
        spare = max(round((length - needed) / step), 0 if is_piece else 2)
        before = spare // 2 if length < LONGEST_CENTRED else min(2, spare // 2)
        lead, tail = filler * before, filler * (spare - before)
        if filler in ".．…":  # dots do not run on under the value, so it starts where they do
            lead, tail = " ", filler * spare if spare > 3 else " "
        if "\t" in old:
            tail = ruler.tabs(positions[start] + before * step + needed, positions[end]) or filler
        pads = [[make_run(pad, line.properties(at))] if pad else [] for pad in (lead, tail)]
        line.replace(start, end, *pads[0], *value, *pads[1])

    def _in_gap(self, edit: Edit) -> None:
        line, ruler, start, end = self.line, self.ruler, edit.start, edit.end
        old, before, after = line.text[start:end], line.text[:start], line.text[end:]
        lead = old[: len(old) - len(old.lstrip())] if old.strip() and before else ""
        at = start + len(old) - len(old.lstrip()) if old.strip() else start if old else start - 1
        if after[:1] in tuple(UNITS):
            line.replace(
                start,
                end,
                *self._ink((old[:-4] if not old.strip() else lead[:-1] * (not before)) + edit.text, at),
            )
            return
        if not lead and before[-1:].strip() and before[-1] not in "：《" and edit.text:
            lead = "\t" if old[:1] == "\t" and not after.strip() else " "
        gap = ""
        if after.strip() and after[0] not in "\n\f)）,，":
            positions = ruler.positions(line)
            reached = positions[start] + ruler.width(lead + edit.text, line.runs[at])
            spaces = max(2, round((positions[end] - reached) / ruler.width(" ", line.runs[at])))
            gap = (ruler.tabs(reached, positions[end]) or "\t") if "\t" in old else " " * spaces
        elif ruler.has_leaders and "\t" in old:
            lead, gap = " ", "\t"
        pad = [make_run(gap, line.properties(at))] if gap else []
        line.replace(start, end, *self._ink(lead + edit.text, at), *pad)

    def _narrow_digits(self, runs: list[Element]) -> None:
        """A Chinese font's are as wide as those of Times, but not where another font stands in for it."""
        for run in runs:
            if CHINESE_FONTS.search(self.looks.type(self.looks.run(run)).font) and run.text.isascii():
                put(run, "rPr", "rFonts", ascii="Times New Roman", hAnsi="Times New Roman")

    def _fit(self, allowed: float) -> None:
        """Win back the room that long values took: first from gaps in the line, then from their size."""
        while (excess := self.ruler.overflow(self.line) - allowed) > 0:
            gaps = re.finditer(r" {3,}|\u3000{2,}|_{3,}", self.line.text.rstrip())
            if (gap := max(gaps, key=lambda found: len(found[0]), default=None)) is None:
                break
            self.line.replace(gap.end() - max(1, len(gap[0]) // 8), gap.end())
        runs = [run for run in self._written if run.getparent() is not None]
        taken = sum(self.ruler.width(run.text, run) for run in runs)
        if (
            self.ruler.overflow(self.line) > -SAFETY / 10
            and self.looks.paragraph(self.line.paragraph).get("jc") == "both"
        ):
            put(self.line.paragraph, "pPr", "jc", val="left")  # if it wraps, its label must not be stretched
        if excess > -STAND_IN_EXCESS * taken:
            self._narrow_digits(runs)
        if excess <= 0 or not taken:
            return
        share = 0.98 - excess / taken
        if share >= SMALLEST_SHARE and all(self.ruler.size(run) * share >= SMALLEST_SIZE for run in runs):
            for run in runs:
                resize(run, self.ruler.size(run) * share)
        elif (height := find(ancestor(self.line.paragraph, TR), "trPr/trHeight")) is not None:
            height.set(W + "hRule", "atLeast")
