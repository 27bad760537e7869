"""One alignment of the report's sections with the form's headings, in the order of both."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from reportgen.cues import STAGES, Cues
from reportgen.forms.headings import Heading
from reportgen.forms.words import words

# What it is worth to put a section in a place.
NAMED = 10  # the heading names it
SAME_TITLE = 1.1  # added where it does so in the very words of its title
SOLE = 6  # the heading's words suit no other section
SUITED = 4
ASKED = 3.9  # a hint asks for it
SET_UP_ASKED = 5.2  # the data or the environment, which hints name only where they want them
NEW_HEADING = 3
NEXT_STAGE = 2.5  # the heading is for the stage before or after
UNNUMBERED_HEADING = 2.1  # a new one among headings whose numbers are typed
FIRST_COMER = 0.8  # added where a heading would otherwise stay empty
CROWDED = 0.3  # deducted where the heading names something else
OUT_OF_ORDER = 1  # deducted
NEAR = 4  # places: how far a section leaves its order for a heading that merely suits it
_MAIN_STAGES = STAGES[1:-3]
_GUESSED = ("aim", "theory", "steps", "results")  # what a heading in unknown words may take
_MOST_TRIED = 12  # places for each section


class Place(Struct, frozen=True, eq=False):
    """Under one of the form's headings, or else under a new one beside it."""

    heading: Heading | None
    is_new: bool = False
    is_before: bool = False
    is_countable: bool = True  # a new heading here needs no typed number changed
    asked: frozenset[str] = frozenset()
    named_below: frozenset[str] | None = None  # by its sub-headings; None if it has none
    has_text: bool = False  # the teacher's
    has_limit: bool = False
    inherited: frozenset[str] = frozenset()  # the sections that its parent names or suits
    may_guess: bool = False

    @property
    def has_children(self) -> bool:
        return self.named_below is not None

    @property
    def named(self) -> dict[str, float]:
        return self.heading.meaning.named if self.heading and not self.is_new else {}

    @property
    def suited(self) -> dict[str, float]:
        return self.heading.meaning.suited if self.heading and not self.is_new else {}

    def is_titled(self, title: str) -> bool:
        return bool(self.heading and not self.is_new and words(self.heading.name) == words(title))


class _Step(NamedTuple):
    score: float
    places: tuple[int, ...]


def align(sections: Sequence[tuple[str, str]], places: Sequence[Place], cues: dict[str, Cues]) -> list[Place]:
    """The best place for each section, by dynamic programming over the last place taken in order.

    A section is its key and its title.
    """
    keys = [key for key, _ in sections]
    is_claimed = [any(key in keys or ("." in key and key != "aim.tasks") for key in p.named) for p in places]
    best = {-1: _Step(0, ())}
    for key, title in sections:
        scores = [_score(key, place, cues) + SAME_TITLE * place.is_titled(title) for place in places]
        # Among equals the earliest wins, but a new heading for what closes the report goes as late as it can.
        is_end_matter = _rank(key, cues) > len(_MAIN_STAGES)
        lean = 1e-4 if _rank(key, cues) >= STAGES.index("results") else -1e-4
        worth = [
            score - CROWDED * claimed + index * (lean if place.is_new else -1e-4)
            for index, (place, score, claimed) in enumerate(zip(places, scores, is_claimed, strict=True))
        ]
        if not is_end_matter and len(places) > 1 and not {"code", "references"}.isdisjoint(places[-2].named):
            worth[-1] -= OUT_OF_ORDER  # behind the appendix
        tried = {*sorted(range(len(places)), key=lambda index: -worth[index])[:_MOST_TRIED], len(places) - 1}
        steps: dict[int, _Step] = {}
        for last, step in best.items():
            for index in sorted(tried):
                total, taken, suits = (
                    step.score + worth[index],
                    (*step.places, index),
                    scores[index] > NEW_HEADING,
                )
                if index >= last:
                    is_first = (
                        suits and index > last and not (is_claimed[index] or places[index].has_children)
                    )
                    _offer(steps, index, _Step(total + FIRST_COMER * is_first, taken))
                # No section goes back past a new heading, which would then stand out of order.
                is_free = index >= last or not places[last].is_new or is_end_matter
                if suits and is_free and (scores[index] >= SOLE or abs(index - last) <= NEAR):
                    _offer(steps, last, _Step(total - OUT_OF_ORDER, taken))
        best = steps
    return [places[index] for index in max(best.values(), key=lambda step: step.score).places]


def _offer(steps: dict[int, _Step], last: int, step: _Step) -> None:
    if last not in steps or step.score > steps[last].score:
        steps[last] = step


def _rank(key: str, cues: dict[str, Cues]) -> int:
    """Of its stage; -1 for a part."""
    stage = cues[key].stage if key in cues else None
    return STAGES.index(stage) if stage else -1


def _score(key: str, place: Place, cues: dict[str, Cues]) -> float:
    if place.is_new or place.heading is None:
        return NEW_HEADING if place.is_countable else UNNUMBERED_HEADING
    if key in place.named:
        share = place.named[key] + place.suited.get(key, 0)
        return NAMED + share - 1.2 * (key in (place.named_below or ()))
    if "abstract" in place.named or place.heading.meaning.is_own:
        return -NAMED
    sections = [other for other in (*place.named, *place.suited) if "." not in other]
    rank = _rank(key, cues)
    # Code, references and reflections go wherever a hint wants them.
    if (sections == [key] and rank > 0) or (key in place.asked and rank > len(_MAIN_STAGES)):
        return SOLE
    if key in place.asked and STAGES[rank] == "setup":
        return SET_UP_ASKED
    if key in sections:
        return SUITED + 0.1 * (place.suited[key] - place.has_children) + 0.3 * (key in place.asked)
    if key in place.asked:
        return ASKED
    if key == "reflection" and "conclusion" in place.named:
        return NEXT_STAGE
    if place.may_guess and key in _GUESSED:
        return UNNUMBERED_HEADING + 0.2
    ranks = {_rank(other, cues) for other in sections} & {*range(1, len(_MAIN_STAGES) + 1)}
    is_next = STAGES[rank] in _MAIN_STAGES and not ranks.isdisjoint((rank - 1, rank, rank + 1))
    return NEXT_STAGE if is_next or (key in place.inherited and place.heading.meaning) else -NAMED
