"""Which sections and parts go under which heading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reportgen.cues import standard_cues
from reportgen.document import OPENING, Block, Paragraph, Section
from reportgen.errors import UserError, suggestion
from reportgen.forms.aligning import Place, align
from reportgen.forms.finding import Findings
from reportgen.forms.places import heading_named, places_of
from reportgen.forms.vocabulary import section_key, units
from reportgen.forms.words import says


class Entry(Struct, frozen=True):
    section: Section  # without the parts that go elsewhere
    is_named: bool  # by the heading above it


Placement = dict[Place, list[Entry]]  # every place, in reading order


def place(found: Findings, sections: list[Section], answers: Sequence[Section]) -> Placement:
    placer = _Placer(found, sections)
    placement = placer.placement()
    for answer in answers:
        heading = heading_named(found, answer.title)
        own = (each for each in placement if each.heading is heading and not each.is_new)
        placement[next(own, list(placement)[-1])].append(Entry(replace(answer, key="", title=""), True))
    return placement


class _Placer:
    """Sections are known by their identity, since a notebook's may share a key."""

    def __init__(self, found: Findings, sections: list[Section]) -> None:
        self.found, self.places = found, places_of(found)
        self.sections = _with_reflection(sections)
        self.open = [p for p in self.places if p.heading and not p.is_new and p.heading.forced is None]
        self.parts = [
            (section, part) for section in self.sections for part in section.parts if part.key != OPENING
        ]
        self.at: dict[int, Place] = {}

    def placement(self) -> Placement:
        self._obey()
        self._align()
        self._move_named_parts()
        for each in self.open:
            self._fill_with_parts(each)
            self._follow_parts(each)
        for each in self.open:
            if self._is_empty(each) and not (each.has_text or _is_optional(each)):
                self._share(each)
        entries: Placement = {each: [] for each in self.places}
        for section in self.sections:
            for home, entry in self._entries(section, None):
                entries[home].append(entry)
        self._settle_abstract(entries)
        for each, held in entries.items():
            _put_in_order(held, each.heading.forced if each.heading and not each.is_new else None)
        return entries

    def _obey(self) -> None:
        """Tags first, since they win over settings."""
        by_key = {unit.key: unit for unit in units(self.sections)}
        forced = [(p, p.heading) for p in self.places if p.heading and p.heading.forced and not p.is_new]
        for each, heading in sorted(forced, key=lambda pair: pair[1].kind != "tag"):
            for key in heading.forced or ():
                if key in by_key:
                    self.at.setdefault(id(by_key[key]), each)
                elif key not in standard_cues() and ("." not in key or key.partition(".")[0] not in by_key):
                    hint = suggestion(key, by_key)
                    raise UserError(f'There is no section "{key}".{hint}', f"没有“{key}”这一节。{hint}").at(
                        "form.sections" if heading.kind == "content" else f'section("{key}")'
                    )

    def _align(self) -> None:
        """A section of which nothing is known follows the one before it."""
        runs: list[tuple[str, list[Section]]] = []
        for section in self.sections:
            same = (p for p in self.open if p.is_titled(section.title))
            key = self._key_of(section)
            if key != section.key and (titled := next(same, None)):
                self.at.setdefault(id(section), titled)
            if id(section) in self.at:
                continue
            if key or not runs:
                runs.append((key or "aim", []))
            runs[-1][1].append(section)
        usable = [each for each in self.places if each.is_new or each in self.open]
        chosen = align([(key, run[0].title) for key, run in runs], usable, self.found.vocabulary.cues)
        for (_, run), each in zip(runs, chosen, strict=True):
            self.at |= {id(section): each for section in run}

    def _key_of(self, section: Section) -> str | None:
        """The key whose cues place it."""
        cues = self.found.vocabulary.cues.get(section.key)
        if cues and (cues.headings or cues.also):
            return section.key
        if cues and cues.stage:
            return next(key for key, other in standard_cues().items() if other.stage == cues.stage)
        return section_key(section.title)

    def _is_empty(self, each: Place) -> bool:
        return not each.has_children and each not in self.at.values()

    def _move_named_parts(self) -> None:
        for _, part in self.parts:
            offers = [(self._claim(each, part), each) for each in self.open]
            claim, best = max(offers, key=lambda offer: offer[0], default=(0, None))
            if best and claim > 0:
                self.at.setdefault(id(part), best)

    def _claim(self, each: Place, part: Section) -> float:
        assert each.heading
        share = each.is_titled(part.title) or each.named.get(part.key, 0) * (
            each.heading.meaning.coverage > 0.6
        )
        if share and not (part.on_request and (each.has_text or _is_optional(each))):
            return 1 + share + self._is_empty(each) - each.has_children
        is_abstract = "abstract" in each.heading.meaning.named
        return 0.5 * (part.key in each.asked and not (each.has_limit or is_abstract or _is_optional(each)))

    def _fill_with_parts(self, each: Place) -> None:
        """A heading with no whole section takes the parts that suit it."""
        assert each.heading
        meaning = each.heading.meaning
        if each.has_children or any(self.at.get(id(section)) is each for section in self.sections):
            return
        free = [
            (whole, part)
            for whole, part in self.parts
            if id(part) not in self.at and part.key in meaning.suited
        ]
        for whole, part in sorted(free, key=lambda pair: pair[1].on_request):
            is_wanted = self._is_empty(each) and not (each.has_text or _is_optional(each))
            is_akin = any(self.at.get(id(other)) is each for other in whole.parts) and not part.on_request
            if (is_wanted or is_akin) and (part.on_request or whole.blocks or len(self._staying(whole)) > 1):
                self.at[id(part)] = each

    def _follow_parts(self, each: Place) -> None:
        """What comes after a section stays after its parts, where they reach to the last sub-heading."""
        parent = next(
            (p for p in self.open if p.heading and each.heading and p.heading.line == each.heading.parent),
            None,
        )
        if not (parent and parent.heading and each.heading and parent.heading.end == each.heading.end):
            return
        has_begun = False
        for section in (section for section in self.sections if self.at[id(section)] is parent):
            if has_begun:
                self.at[id(section)] = each
            has_begun = has_begun or any(self.at.get(id(part)) is each for part in section.parts)

    def _staying(self, section: Section) -> list[Section]:
        return [part for part in section.parts if id(part) not in self.at and not part.on_request]

    def _share(self, each: Place) -> None:
        """An empty heading takes a section from one that has others, or else the later half of its parts."""
        for section in sorted(self.sections, key=lambda section: section.key not in each.named):
            home, key = self.at[id(section)], section.key
            if key not in each.named | each.suited or not (home.is_new or home in self.open):
                continue
            others = [s for s in self.sections if s is not section and self.at[id(s)] is home]
            can_leave = home.is_new or any(other.key != "reflection" for other in others)
            is_near = self._is_neighbour(home, each)
            if can_leave and (key in each.named or (is_near and key not in home.named)):
                self.at[id(section)] = each
                return
            staying = self._staying(section)
            if len(staying) > 1 and is_near and self.places.index(home) < self.places.index(each):
                self.at |= {id(part): each for part in staying[(len(staying) + 1) // 2 :]}
                return

    def _is_neighbour(self, one: Place, other: Place) -> bool:
        return abs(self.places.index(one) - self.places.index(other)) <= 2

    def _entries(self, section: Section, above: Place | None) -> Iterator[tuple[Place, Entry]]:
        home = self.at.get(id(section), above)
        if home is None or (section.on_request and id(section) not in self.at):
            return
        if home is not above:
            heading = None if home.is_new else home.heading
            key = self._key_of(section) if above is None else section.key
            is_named = heading is None or key in (heading.forced or heading.meaning.named)
            yield home, Entry(self._pruned(section, home), is_named)
        for part in section.parts:
            yield from self._entries(part, home)

    def _pruned(self, section: Section, home: Place) -> Section:
        staying = [p for p in section.parts if self.at.get(id(p), None if p.on_request else home) is home]
        return replace(section, parts=[self._pruned(part, home) for part in staying])

    def _settle_abstract(self, entries: Placement) -> None:
        """A form with no heading for an abstract wants none: its short opening leads the conclusion."""
        homes = {entry.section.key: (each, entry) for each, held in entries.items() for entry in held}
        if "abstract" not in homes:
            return
        home, entry = homes["abstract"]
        opening = next((unit for unit in units(self.sections) if unit.key == OPENING), None)
        if home.is_new and home.heading and opening and "conclusion" in homes and not entry.section.notes:
            entries[home].remove(entry)
            home, entry = homes["conclusion"]
            blocks = opening.blocks + entry.section.blocks
        elif entry.is_named:
            return
        else:
            blocks = [block for block in entry.section.blocks if not _is_keywords(block)]
        entries[home][entries[home].index(entry)] = replace(
            entry, section=replace(entry.section, blocks=blocks)
        )


def _put_in_order(entries: list[Entry], forced: tuple[str, ...] | None) -> None:
    """As a setting lists them. Otherwise an outlook, or another part on request, follows the conclusion."""
    keys = [entry.section.key for entry in entries]
    if forced:
        entries.sort(key=lambda entry: (*forced, entry.section.key).index(entry.section.key))
    elif "conclusion" in keys:
        end = keys.index("conclusion") + 1
        entries[:end] = sorted(
            entries[:end], key=lambda e: e.section.on_request and e.section.key != "aim.tasks"
        )


def _is_keywords(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.role == "keywords"


def _is_optional(each: Place) -> bool:
    return each.heading is not None and says("optional", each.heading.label)


def _with_reflection(sections: list[Section]) -> list[Section]:
    """It holds its place while it is unwritten, so that writing it moves nothing else."""
    if any(section.key == "reflection" for section in sections):
        return sections
    at = next(
        (n for n, section in enumerate(sections) if section.key in ("references", "code")), len(sections)
    )
    return [*sections[:at], Section("reflection", ""), *sections[at:]]


def by_heading(placement: Placement) -> dict[int, list[Entry]]:
    """By the line of each of the form's own headings."""
    held: dict[int, list[Entry]] = defaultdict(list)
    for each, entries in placement.items():
        if each.heading and not each.is_new:
            held[each.heading.line] += entries
    return held
