"""What a form says to its reader and wants removed, as against what a teacher writes about the lab.

Whatever is in doubt stays.
"""

import re
from collections.abc import Iterable, Iterator

from reportgen.forms import tags
from reportgen.forms.blanks import Span
from reportgen.forms.lines import FormText, Line
from reportgen.forms.numbers import split_number
from reportgen.forms.vocabulary import Vocabulary
from reportgen.forms.words import REMARK, says, tidy, words

_BRACKETED = re.compile(r"[(（\[<].*[)）\]>][.。]?", re.DOTALL)
_ORNAMENT = re.compile(r"[*=#~-]{8,}")
_TEMPLATE = re.compile(r"(?i)[(（]\s*(模[板版]|template)\s*[)）]|(?<=报告)模[板版]|(?<=report) template")
_LONGEST_BLOCK = 30  # lines between two ornaments


class Hints:
    def __init__(self, form: FormText, vocabulary: Vocabulary) -> None:
        self._form, self._vocabulary = form, vocabulary
        self._keep, self._remove = (
            [squeezed(text) for text in listed if text.strip()]
            for listed in (vocabulary.settings.keep, vocabulary.settings.remove)
        )

    def is_kept(self, line: Line) -> bool:
        return any(text in squeezed(line.text) for text in self._keep) or bool(tags.TAG.search(line.text))

    def is_named_for_removal(self, line: Line) -> bool:
        return any(text in squeezed(line.text) for text in self._remove)

    def ordered_out(self) -> set[int]:
        """The lines, blocks and pages that the form itself or a setting says to delete."""
        doomed: set[int] = set()
        for line in self._form.lines:
            if self.is_named_for_removal(line):
                doomed.add(line.index)
            elif line.area == "body" and says("delete_page", line.text):
                doomed.update(self._page(line))
            elif says("delete_line", line.text) and not self._is_heading_with_remark(line):
                doomed.update(self._block(line))
        return {index for index in doomed if not self.is_kept(self._form.lines[index])}

    def _is_heading_with_remark(self, line: Line) -> bool:
        bare = REMARK.sub("", line.text)
        is_label = self._vocabulary.headings.meaning(bare).coverage == 1 or self._vocabulary.field(bare)
        return bool(is_label) and not says("delete_line", bare)

    def _page(self, line: Line) -> range:
        """Only the line, unless breaks set its page apart from the rest."""
        body = self._form.within(self._form.body)
        starts = [0, *(o.index + o.ends_page for o in body if o.ends_page or o.starts_page), len(body)]
        page = range(max(s for s in starts if s <= line.index), min(s for s in starts if s > line.index))
        is_last_of_one = page.stop == len(body) and not all(
            o.is_empty for o in body[page.start : line.index][3:]
        )
        return range(line.index, line.index + 1) if len(page) == len(body) or is_last_of_one else page

    def _block(self, line: Line) -> range:
        below = (
            self._form.lines[line.index + 1 : line.index + _LONGEST_BLOCK]
            if _ORNAMENT.search(line.text)
            else ()
        )
        last = next((other for other in below if _ORNAMENT.search(other.text)), line)
        return range(line.index, last.index + 1)

    def is_no_heading(self, line: Line, label: str) -> bool:
        """A hint may be in a heading's words: 实验总结及心得体会。"""
        text = line.text.strip()
        is_strong = line.type.bold or bool(line.outline_level)
        if _BRACKETED.fullmatch(text) and not split_number(text)[0]:
            is_in_style = text[0] == "[" and not text.isascii() and len(text) < 12  # [实验目的]
            return not (is_in_style and self._vocabulary.headings.meaning(text).coverage > 0.6)
        if says("sample", text):
            return True
        if (
            (line.is_italic and (line.is_coloured or not is_strong))
            or says("keywords", text)
            or says("filler", text)
        ):
            return True
        if says("about_writing", REMARK.sub("", label)):
            return True
        return not (is_strong or line.number or split_number(text)[0]) and (
            label.endswith("。") or (says("order", label) and len(words(label)) > 5 and label == text)
        )

    def under_heading(self, lines: Iterable[Line], is_set_by_teacher: bool) -> Iterator[int]:
        """`is_set_by_teacher`: the heading is for aims, tasks or questions, which read like orders."""
        is_sample = follows_hint = is_listing = False
        for line in lines:
            if not line.text.strip():
                continue
            is_item = bool(line.number or split_number(line.text)[0])
            is_sample = is_sample or says("sample", line.text)
            carries_on = (is_listing and is_item) or (
                follows_hint and says("continuation", line.text.strip())
            )
            follows_hint = not self.is_kept(line) and (
                is_sample or carries_on or self.is_hint(line, line.text, is_set_by_teacher or is_item)
            )
            is_listing = follows_hint and (
                (is_listing and is_item) or line.text.rstrip().endswith((":", "："))
            )
            if follows_hint:
                yield line.index

    def is_hint(self, line: Line, text: str, may_be_task: bool) -> bool:
        text = text.strip()
        if says("for_teacher", text) or says("pledge", text):
            return False
        if says("filler", text) or says("keywords", text) or _is_prompt(line, text):
            return True
        if _BRACKETED.fullmatch(text) and not split_number(text)[0]:
            return True
        if says("objective", split_number(text)[1]) or (text.endswith(("?", "？")) and may_be_task):
            return False
        if (line.is_coloured or line.is_italic) and text == line.text.strip():
            return True
        if says("about_writing", text) or _is_typography(text) or self._is_echo(text):
            return True
        is_numbered = bool(line.number or split_number(text)[0])
        return says("order", text) and not is_numbered and (says("general", text) or not may_be_task)

    def _is_echo(self, text: str) -> bool:
        meaning = self._vocabulary.headings.meaning(text)
        return text.endswith("。") and not split_number(text)[0] and meaning.coverage == 1 and len(text) > 6

    def is_loose_hint(self, line: Line) -> bool:
        """Outside every heading's region, only what is marked as a hint and worded as one."""
        text = line.text.strip()
        is_marked = line.is_coloured or line.is_italic or bool(_BRACKETED.fullmatch(text))
        is_worded = says("about_writing", text) or _is_typography(text)
        return is_marked and is_worded and not (self.is_kept(line) or says("for_teacher", text))

    def remarks(self, line: Line) -> Iterator[Span]:
        """Within a line that stays: （黑体四号）, or 模板 in the title."""
        if self.is_kept(line):
            return
        for remark in REMARK.finditer(line.text):
            if _is_typography(remark[0]) or says("delete_line", remark[0]) or "复制即可" in remark[0]:
                yield Span(line.index, *remark.span())
        if says("kind_of_document", tidy(line.text)) and len(tidy(line.text)) < 60:
            yield from (Span(line.index, *found.span()) for found in _TEMPLATE.finditer(line.text))


def squeezed(text: str) -> str:
    return "".join(text.split()).lower()


def _is_prompt(line: Line, text: str) -> bool:
    return any(line.text[start:end].strip() == text for start, end, _ in line.prompts)


def _is_typography(text: str) -> bool:
    return len(text) < 80 and says("typography", text)
