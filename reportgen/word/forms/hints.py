"""Telling what a form says to its reader from what it wants in the report."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from reportgen.word.forms import tags
from reportgen.word.forms.advice import SURELY_ADVICE, advice_score
from reportgen.word.forms.headings import LAB_TITLE, Slot, is_stub
from reportgen.word.forms.labels import REMARK, TICK_BOXES, split_colon, split_number
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.regions import (
    blocks_under,
    is_left_open,
    is_signature,
    may_set_tasks,
    sets_tasks,
    written_under,
)
from reportgen.word.forms.scanning import without_rules
from reportgen.word.forms.stock import is_general, is_protected, is_stock, sounds_real
from reportgen.word.forms.terms import hint_pattern, says, words
from reportgen.word.forms.vocabulary import Vocabulary
from reportgen.word.sheet.elements import TBL, Element, P, R, W, ancestor, is_on, until_page_end

BRACKETED = re.compile(r"[(（\[【<].*[)）\]】>][。.]?", re.DOTALL)
FILLER = re.compile(
    r"[\W_xX×]*|\W*×{4,}.{0,12}|(\d\W+[xX×]{2,}\W*)+|To"
    r"|\w{1,6} ?(\.{3}|…+)|问题\d\w{0,4}[:：][xX×]{3,}|(?i:something|text|content|todo)\.?"
)


def holds(text: str, wanted: list[str]) -> bool:
    squeezed = "".join(text.split())
    return any("".join(piece.split()) in squeezed for piece in wanted if piece.strip())


def _series(paragraphs: list[Element]) -> set[Element]:
    """Lines that differ only in a count from 1: "Step 1", "Step 2"."""
    series: dict[tuple[str, str], dict[str, Element]] = defaultdict(dict)
    for paragraph in paragraphs:
        before, count, after = re.split(r"(\d+|$)", text_of(paragraph).strip(), maxsplit=1)
        series[before, after][count] = paragraph
    return {stub for counted in series.values() if {"1", "2"} <= counted.keys() for stub in counted.values()}


def _in_long_brackets(paragraphs: list[Element]) -> set[Element]:
    """A remark that opens with one paragraph and closes at the end of a later one."""
    enclosed: set[Element] = set()
    opened: list[Element] = []
    depth = 0
    for paragraph in paragraphs:
        text = text_of(paragraph).strip()
        if opened or text[0] in "(（[【":
            opened.append(paragraph)
            depth += sum(map(text.count, "(（[【")) - sum(map(text.count, ")）]】"))
        if depth <= 0:
            is_closed = len(opened) > 1 and depth == 0 and text.rstrip("。.")[-1:] in ")）]】"
            enclosed.update(opened if is_closed else [])
            opened, depth = [], 0
    return enclosed


class Hints:
    def __init__(self, looks: Looks, vocabulary: Vocabulary) -> None:
        self.looks, self.vocabulary, self.settings = looks, vocabulary, vocabulary.settings

    def anywhere(self, body: Element) -> Iterator[Element]:
        for paragraph in body.iter(P):
            text = text_of(paragraph).strip()
            if self.may_go(text) and (says("delete_line", text) or holds(text, self.settings.remove)):
                yield paragraph
                if "文本框" in text and (box := ancestor(paragraph, W + "txbxContent")) is not None:
                    yield ancestor(box, R)
                if says("delete_part", text):
                    yield from (item for item in self._list_below(paragraph) if self.may_go(text_of(item)))

    def _list_below(self, paragraph: Element) -> Iterator[Element]:
        def is_listed(block: Element) -> bool:
            is_item = block.tag == P and (self.looks.is_item(block) or text_of(block)[:1] in ("☐", "□"))
            return is_item and not self.looks.outline_level(block)

        return takewhile(is_listed, paragraph.itersiblings(P, TBL))

    def under(self, slot: Slot) -> Iterator[Element]:
        """The hints among a slot's paragraphs."""
        in_sample = introduces_list = is_hint = False
        written = list(
            takewhile(lambda p: not is_signature(p) or self._is_hint(p, slot), written_under(slot))
        )
        page = set(until_page_end(blocks_under(slot)))
        later = set(slot.region) - page  # a displayed line there is its page's title
        written = [p for p in written if p not in later or not self.looks.is_displayed(p)]
        series = set() if sets_tasks(slot) else _series(written)
        series |= _in_long_brackets(written)
        verdicts = {}
        for paragraph in written:
            text = text_of(paragraph).strip()
            is_item = self.looks.is_item(paragraph)
            in_sample = in_sample or says("sample", text)
            carries_on = introduces_list if is_item else is_hint and says("continuation", text)
            is_hint = in_sample or carries_on or paragraph in series or self._is_hint(paragraph, slot)
            if not is_item:
                introduces_list = is_hint and text[-1] in ":："
            verdicts[paragraph] = is_hint
        kept = set(self._items_to_keep(verdicts))
        verdicts |= dict.fromkeys(kept, False)
        is_advised, heads_text = any(verdicts[p] for p in written if not is_stub(text_of(p).strip())), False
        for paragraph in reversed(written):
            text = text_of(paragraph).strip()
            if is_stub(text):  # it stays or goes with the text below it
                heads_text = heads_text or slot.meaning.own_words
            else:
                is_suspect = is_advised and paragraph not in kept and not self.is_numbered_question(paragraph)
                is_more = is_suspect and is_stock(text, slot, self.looks.is_item(paragraph), is_suspect=True)
                heads_text = not (verdicts[paragraph] or is_more)
            if not heads_text and self.may_go(text):
                yield paragraph

    def _items_to_keep(self, verdicts: dict[Element, bool]) -> Iterator[Element]:
        """A numbered list of which half is the teacher's own text stays whole."""
        for is_numbered, run in groupby(verdicts, self._is_numbered):
            items = [item for item in run if not FILLER.fullmatch(split_number(text_of(item).strip())[1])]
            if is_numbered and 0 < 2 * sum(verdicts[item] for item in items) <= len(items):
                yield from items

    def before_headings(self, blocks: Iterable[Element]) -> Iterator[Element]:
        """Ahead of the first heading, only advice that is set apart is a hint. The rest are rules."""
        for paragraph in (block for block in blocks if block.tag == P):
            text = text_of(paragraph).strip()
            is_advice = len(words(text)) >= 8 and (says("about_writing", text) or says("imperative", text))
            is_set_apart = is_advice and (BRACKETED.fullmatch(text) or self._is_tinted(Line(paragraph)))
            if is_set_apart and self.may_go(text) and not self.vocabulary.is_warning(text.strip("[]()")):
                yield paragraph

    def after_colon(self, slot: Slot) -> int | None:
        """Where a hint or a rule begins that shares the heading's paragraph."""
        text = text_of(slot.paragraph).rstrip("\f")
        label = split_colon(text if "\n" in slot.label else text.partition("\n")[0])[0]
        rest = text[len(label) :].strip()
        if (
            rest in ("", "-")
            or not self.may_go(rest)
            or says("titled_appendix", text)
            or says("question", text)
        ):
            return None
        is_hint = FILLER.fullmatch(rest) or BRACKETED.fullmatch(rest) or self._is_instruction(rest, slot)
        is_hint = is_hint or self._sounds_like_advice(rest, slot)
        is_gloss = label[-1] in "–—-" or (
            rest.isascii() and slot.is_understood and not says("objective", rest)
        )
        is_hint = is_hint or (is_gloss and len(words(rest)) > 4 and is_general(rest))
        return len(label.rstrip(" —–-")) if is_hint else None

    def may_go(self, text: str) -> bool:
        if tags.TAG.search(text) or holds(text, self.settings.keep):
            return False
        is_reserved = any(says(kind, text) for kind in ("reserved", "pledge", "answer_line"))
        return holds(text, self.settings.remove) or not (is_reserved or TICK_BOXES.search(text))

    def _is_hint(self, paragraph: Element, slot: Slot) -> bool:
        text = text_of(paragraph).strip()
        if self.is_numbered_question(paragraph) or LAB_TITLE.fullmatch(text):
            return False
        if says("specimen", text) or says("keywords", text):
            return True
        item = split_number(text)[1]
        is_marked = BRACKETED.fullmatch(text) or FILLER.fullmatch(item) or self._is_tinted(Line(paragraph))
        if not is_marked and (says("outcome", text) or sounds_real(item)):
            return False
        is_advice = self._sounds_like_advice(item, slot, self.looks.is_item(paragraph))
        return is_advice or self._is_hint_by_rule(paragraph, slot)

    def _sounds_like_advice(self, text: str, slot: Slot, is_item: bool = False) -> bool:
        """It must sound the more so, the likelier the place is to hold the teacher's own text."""
        is_open = is_left_open(slot)
        is_label = is_item and (self.vocabulary.meaning(text).is_understood or self.vocabulary.field(text))
        is_demanded = re.search("(?i)要求|requirement", slot.label) or (is_open and re.search("[?？]", text))
        if is_demanded or is_label or is_protected(text, slot):
            return False
        is_often_real = sets_tasks(slot) or "environment" in slot.meaning.named or is_item
        return advice_score(text) > SURELY_ADVICE + is_often_real + is_open

    def _is_hint_by_rule(self, paragraph: Element, slot: Slot) -> bool:
        line = Line(paragraph)
        text = line.text.strip()
        item = split_number(text)[1]
        if self.looks.is_item(paragraph):  # a task or an objective, unless it speaks of the report
            is_about_report = says("this_work", item) and self._is_instruction(item, slot)
            return (
                bool(FILLER.fullmatch(REMARK.sub("", item) if says("writing", item) else item))
                or is_about_report
                or is_stock(item, slot, is_item=True)
            )
        if FILLER.fullmatch(hint_pattern("caption").sub("", REMARK.sub("", text))) or BRACKETED.fullmatch(
            text
        ):
            return True
        if text.endswith(("?", "？")):  # set for the student to answer, unless it is only a prompt
            opening = re.match(r"[^?？]+?(\. |。)", text)
            is_prompt = self._is_tinted(line) or bool(opening and self._is_instruction(opening[0], slot))
            return (is_prompt or is_stock(text, slot)) and not slot.meaning.own_words
        return self._is_tinted(line) or self._is_instruction(without_rules(text), slot)

    def is_numbered_question(self, paragraph: Element) -> bool:
        text = text_of(paragraph)
        return bool(self._is_numbered(paragraph) and re.search("[?？]", text)) or says("question", text)

    def _is_numbered(self, paragraph: Element) -> bool:
        return bool(split_number(text_of(paragraph))[0]) or self.looks.is_counted(paragraph)

    def _is_tinted(self, line: Line) -> bool:
        """All in italics, in colour or highlighted."""
        runs = {run for run, character in zip(line.runs, line.text, strict=True) if not character.isspace()}
        return all(is_on(self.looks.of_run(run, "i")) or self.looks.is_coloured(run) for run in runs)

    def _is_instruction(self, text: str, slot: Slot) -> bool:
        if says("about_writing", text) or is_stock(text, slot):
            return True
        is_exact = re.search(r"(?<![A-Za-z])\d", REMARK.sub("", text))  # F1 is no figure
        is_vague = not is_exact and (is_general(text) or not may_set_tasks(slot))
        is_echo = text.endswith((".", "。")) and self.vocabulary.echoes(text, slot.meaning)
        is_order = says("imperative", hint_pattern("lead").sub("", text))
        return (is_order or is_echo) and is_vague and not (sets_tasks(slot) or sounds_real(text))
