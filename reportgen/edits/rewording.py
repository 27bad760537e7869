"""A paragraph that the student wrote or changed: their text, with what is ours in it brought up to date."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from reportgen.edits.blocks import VALUES, Block, changed_properties
from reportgen.edits.quoting import Results, is_distinctive, is_rounding
from reportgen.edits.remarks import Remark, RemarkKind, read_remarks
from reportgen.edits.sentences import Change, Sentence, differences, values_changed

_BORROWED = 7  # words in a row, by which our text is known in another paragraph
_SMALL_CHANGE = 6  # tokens


class Substitution(NamedTuple):
    """Characters of the saved paragraph, and those of a new one that take their place."""

    start: int
    end: int
    new: Block
    new_start: int
    new_end: int
    restyled: list[str]  # properties that the student set on this text


@dataclass
class Rewording:
    substitutions: list[Substitution] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    positions: dict[int, int] = field(default_factory=dict)  # in its new counterpart: in the saved paragraph


class Reworder:
    def __init__(self, base: Block, results: Results) -> None:
        self._base, self._results = base, results

    def reword(self, saved: Block, original: Block | None) -> Rewording:
        """`original` is the paragraph of the base that it was, if it is not the student's own."""
        draft = _Draft(saved, self._results)
        if original:
            draft.trace(original, is_original=True)
        for donor in self._donors(draft):
            draft.trace(donor, is_original=False)
        return draft.finish(original)

    def _donors(self, draft: "_Draft") -> list[Block]:
        """Our paragraphs from which text came here, by a split, a join, or cutting and pasting."""
        own = [draft.saved.tokens[n] for n in draft.own]
        pictures = [(token.key,) for token in own if token.kind == "picture"]
        phrases = [*_phrases([token.key for token in own if token.kind != "space"]), *pictures]
        found = (self._index[phrase] for phrase in phrases if phrase in self._index)
        return list(dict.fromkeys(found))

    @cached_property
    def _index(self) -> dict[tuple[str, ...], Block]:
        index: dict[tuple[str, ...], Block] = {}
        for block in self._base.paragraphs():
            if (block.is_prose or block.things) and block in self._results.newer:
                index |= {(token.key,): block for token in block.tokens if token.kind == "picture"}
                if self._results.newer[block].key != block.key:
                    index |= dict.fromkeys(
                        _phrases([t.key for t in block.tokens if t.kind != "space"]), block
                    )
        return index


def _phrases(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[n:] for n in range(_BORROWED)), strict=False))


class _Draft:
    def __init__(self, saved: Block, results: Results) -> None:
        self.saved, self._results = saved, results
        self.own = list(range(len(saved.tokens)))  # the tokens that come from no paragraph of ours
        self._places: dict[Block, dict[int, int]] = {}  # our paragraph: its tokens, and where they are here
        self._replaced: list[Change] = []  # in the original, by the student's own
        self._result = Rewording()
        self._lines: dict[RemarkKind, dict[int, str]] = defaultdict(dict)  # by their place
        self._earlier = read_remarks(saved.remarks)

    def trace(self, ours: Block, is_original: bool) -> None:
        if ours in self._places:
            return
        own, tokens, places = self.own, self.saved.tokens, self._places.setdefault(ours, {})
        for is_equal, (old, here) in differences([t.key for t in ours.tokens], [tokens[n].key for n in own]):
            if is_equal and self._is_no_chance(ours, old, is_original):
                places.update(zip(old, own[here.start : here.stop], strict=True))
            elif is_original and old and here:
                self._replaced.append(Change(old, here))
        self.own = sorted(set(own) - set(places.values()))

    def _is_no_chance(self, ours: Block, stretch: range, is_original: bool) -> bool:
        """The 5 of the student's "5 minutes" is not that of our "5 folds"."""
        tokens = [token for token in ours.tokens[stretch.start : stretch.stop] if token.kind != "space"]
        if any(t.kind == "picture" or (t.kind == "number" and is_distinctive(t.key)) for t in tokens):
            return True
        if not is_original:
            return len(tokens) >= 3
        return len(tokens) != 1 or tokens[0].kind != "number" or not ours.is_prose

    def finish(self, original: Block | None) -> Rewording:
        newer = self._results.newer
        if original in newer:
            self._take_quoted_numbers(original)
        for ours, places in self._places.items():
            for sentence in self._results.sentences(ours) if ours in newer else ():
                self._update(ours, sentence, places, ours is original)
        remarks = self._result.remarks
        if original and original not in newer:
            remarks += [] if original.is_blank else [Remark("gone")]
        elif original:
            self._repeat_remarks(original)
        else:
            remarks += [self._earlier[kind] for kind in ("gone", "differs") if kind in self._earlier]
        if lines := self._lines["differs"] | self._lines["reread"]:
            remarks.append(
                Remark(
                    "differs" if self._lines["differs"] else "reread",
                    tuple(dict.fromkeys(lines[at] for at in sorted(lines))),
                )
            )
        said = {n for change in self._replaced for n in change.new} if self._lines["differs"] else set()
        if not any(remark.kind == "gone" for remark in remarks):
            own = [n for n in self.own if n not in said]
            remarks += filter(None, [self._results.outdated(self.saved, own, self._earlier.get("outdated"))])
        self._result.substitutions.sort(key=lambda each: each[:2])
        return self._result

    def _take_quoted_numbers(self, original: Block) -> None:
        """A number of this paragraph that the student moved within it, or repeated."""
        new = self._results.newer[original]
        kept = {old: now for each in self._results.sentences(original) for old, now in each.kept.items()}
        for index in [n for n in self.own if self.saved.tokens[n].kind == "number"]:
            typed = self.saved.tokens[index].key
            sources = [n for n, token in enumerate(original.tokens) if token.key == typed]
            now = {new.tokens[kept[n]].key if n in kept else None for n in sources}
            if is_distinctive(typed) and len(now) == 1 and None not in now:
                self._substitute(
                    range(index, index + 1),
                    original,
                    sources[0],
                    range(kept[sources[0]], kept[sources[0]] + 1),
                )
                self.own.remove(index)

    def _update(self, ours: Block, sentence: Sentence, places: dict[int, int], is_original: bool) -> None:
        new = self._results.newer[ours]
        words = [n for n in sentence.old if ours.tokens[n].kind not in ("space", "mark")]
        present = [n for n in words if n in places]
        if is_original:
            self._note_positions(new, sentence, places)
        is_whole = (
            _is_whole(ours, sentence, places) if sentence.old else _follows(sentence, places, is_original)
        )
        if is_whole or not sentence.is_reworded:
            for old, now in sentence.kept.items():
                token = ours.tokens[old]
                if (
                    old in places
                    and token.kind in VALUES
                    and (token.kind != "number" or token.key != new.tokens[now].key)
                ):
                    self._substitute(range(places[old], places[old] + 1), ours, old, range(now, now + 1))
        if is_whole:
            for change in sentence.changes:
                self._apply(ours, change, places)
        if sentence.is_reworded:
            is_filled_twice = not is_whole and is_original and not ours.is_prose and self._has_own_words()
            if is_filled_twice or (not is_whole and len(present) > (0 if is_original else len(words) / 2)):
                self._quote("differs", ours, sentence)
            elif is_original and self._has_own_words():
                self._quote("reread", ours, sentence)
        if is_original and self._has_typed_value(ours, sentence):
            self._quote("differs", ours, sentence)

    def _note_positions(self, new: Block, sentence: Sentence, places: dict[int, int]) -> None:
        for old, now in sentence.kept.items():
            if old in places:
                here, there = self.saved.tokens[places[old]], new.tokens[now]
                self._result.positions.setdefault(there.start, here.start)
                self._result.positions.setdefault(there.end, here.end)

    def _has_own_words(self) -> bool:
        return any(self.saved.tokens[n].kind not in ("space", "mark") for n in self.own)

    def _has_typed_value(self, ours: Block, sentence: Sentence) -> bool:
        """Whether the student put a value of their own in the place of one of this sentence's."""
        new = self._results.newer[ours]
        has_changed = values_changed(ours, new, sentence)
        results = [new.tokens[n].key for n in sentence.new if new.tokens[n].kind == "number"]
        if _is_date(ours):
            return False
        for old, here in self._replaced:
            gone = {ours.tokens[n].kind for n in old if n in sentence.old and n not in self._places[ours]}
            for token in (self.saved.tokens[n] for n in here if n in self.own):
                if token.kind == "number" and "number" in gone:
                    is_pointed = has_changed or max(len(old), len(here)) <= _SMALL_CHANGE
                    if is_pointed and not any(is_rounding(token.key, each) for each in results):
                        return True
                elif token.kind in ("formula", "picture", "note") and token.kind in gone and has_changed:
                    return True
        return False

    def _apply(self, ours: Block, change: Change, places: dict[int, int]) -> None:
        here, now = [places[n] for n in change.old if n in places], change.new
        if here[1:] and here[1] > here[0] + 1:  # the student's words stand between the space and the sentence
            here, now = (
                here[1:],
                now[1:] if now and self._results.newer[ours].tokens[now.start].kind == "space" else now,
            )
        after = (
            places[change.old.start - 1] + 1
            if change.old.start - 1 in places
            else places.get(change.old.stop, 0)
        )
        tokens = range(here[0], here[-1] + 1) if here else range(after, after)
        self._substitute(tokens, ours, change.old.start if here else None, now)

    def _substitute(self, here: range, ours: Block, old: int | None, now: range) -> None:
        new, (start, end) = self._results.newer[ours], _span(self.saved, here)
        looks = ({}, {}) if old is None else (ours.look_at(ours.tokens[old].start), self.saved.look_at(start))
        self._result.substitutions.append(
            Substitution(start, end, new, *_span(new, now), changed_properties(*looks))
        )

    def _quote(self, kind: RemarkKind, ours: Block, sentence: Sentence) -> None:
        """Unless the student has made it so already."""
        new, places = self._results.newer[ours], self._places[ours]
        words = [new.tokens[n].key for n in sentence.new if new.tokens[n].kind != "space"]
        theirs = sorted({*self.own, *(places[n] for n in sentence.old if n in places)})
        typed = [self.saved.tokens[n].key for n in theirs if self.saved.tokens[n].kind != "space"]
        is_there = words and any(typed[n : n + len(words)] == words for n in range(len(typed)))
        if not is_there or kind != "differs":
            self._lines[kind][sentence.new.start] = new.shown(*_span(new, sentence.new)) or new.shown() or "—"

    def _repeat_remarks(self, original: Block) -> None:
        """A remark that the student has not dealt with stays, and quotes the report as it is now."""
        places = self._places[original]
        for sentence in self._results.sentences(original):
            text = original.shown(*_span(original, sentence.old))
            for kind, remark in self._earlier.items():
                if (
                    kind in ("differs", "reread")
                    and text
                    and any(text in line or line in text for line in remark.lines)
                ):
                    self._quote(kind, original, sentence)
            if "gone" in self._earlier and not _is_whole(original, sentence, places):
                self._quote("differs", original, sentence)


def _is_whole(ours: Block, sentence: Sentence, places: dict[int, int]) -> bool:
    """Whether the student left it as it was."""
    tokens = (
        sentence.old[1:] if sentence.old and ours.tokens[sentence.old.start].kind == "space" else sentence.old
    )
    return all(n in places and places[n] - n == places[tokens[0]] - tokens[0] for n in tokens)


def _follows(sentence: Sentence, places: dict[int, int], is_original: bool) -> bool:
    """Whether a new sentence belongs in this paragraph, since the one before it is here."""
    return sentence.old.start - 1 in places or (is_original and sentence.old.start == 0 and bool(places))


def _is_date(block: Block) -> bool:
    """The date on a cover is the student's to set."""
    return (
        len(block.tokens) > 2
        and not block.is_prose
        and any(re.fullmatch(r"20\d\d(\.\d+\.\d+)?", n) for n in block.numbers)
    )


def _span(block: Block, tokens: range) -> tuple[int, int]:
    start = block.tokens[tokens.start].start if tokens.start < len(block.tokens) else len(block.text)
    return start, block.tokens[tokens[-1]].end if tokens else start
