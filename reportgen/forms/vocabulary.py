"""What a label asks for: a detail of the cover, sections of the report, or the teacher's hand."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct

from reportgen.cues import Cues, standard_cues
from reportgen.document import Section
from reportgen.forms.numbers import core
from reportgen.forms.words import REMARK, Words, bundled, has_chinese, says, segments, terms, words
from reportgen.settings.form import FormSettings

LONGEST_LABEL = 30  # words, or Chinese characters
LONGEST_TEACHERS = 12
_LISTING = re.compile(r"[,，、/&及和与]|\band\b|[一-鿿]{2}\s+[一-鿿]{2}|^(学号姓名|姓名学号)$")
_SAID_TOGETHER = {"college", "department", "major", "year", "class", "course", "term"}


class Meaning(Struct, frozen=True):
    """`named` and `suited` give each section or part the share of the heading's terms that are its."""

    named: dict[str, float] = {}
    suited: dict[str, float] = {}
    coverage: float = 0  # the share of its words that are known
    is_own: bool = False  # only the student can answer it

    def __bool__(self) -> bool:
        return bool(self.named or self.suited or self.is_own)


class HeadingWords:
    def __init__(self, cues: Mapping[str, Cues], more: Mapping[str, Iterable[str]]) -> None:
        self._named: dict[Words, list[str]] = defaultdict(list)
        self._suited: dict[Words, list[str]] = defaultdict(list)
        self._asked = {key: terms(cue.asked) for key, cue in cues.items() if cue.asked}
        for key, cue in cues.items():
            for term in terms(cue.headings):
                self._named[term].append(key)
            for term in terms(cue.also):
                self._suited[term].append(key)
        for key, listed in more.items():
            self._named.update({term: [key] for term in terms(tuple(listed))})
        self._own = {*terms(bundled()["own_words"])}
        self._telling = {*self._named, *self._suited, *self._own}
        self._known = {*self._telling, *terms(bundled()["fillers"])}

    def meaning(self, heading: str) -> Meaning:
        label = words(core(heading))
        if not 0 < len(label) <= LONGEST_LABEL:
            return Meaning()
        found = list(segments(label, self._known))
        coverage = sum(map(len, found)) / len(label)
        for remark in REMARK.findall(heading):  # Evaluation Analysis（实验结果与分析）
            pieces = list(segments(words(remark), self._known))
            if has_chinese(remark) != has_chinese(core(heading)) and sum(pieces, ()) == words(remark):
                found += pieces
        telling = [term for term in found if term in self._telling]
        if self._own.intersection(telling) and not any(term in self._named for term in telling[:1]):
            return Meaning(coverage=max(coverage, 0.5), is_own=True)
        return Meaning(_shares(telling, self._named), _shares(telling, self._suited), coverage)

    def asked(self, hints: Iterable[str]) -> frozenset[str]:
        """What hints ask for, as （含关键代码） does and 不要贴源码 does not."""
        clauses = re.split(r"[，。；,.;\n]", "\n".join(hints))
        spelt = "|".join(_spelt(words(clause)) for clause in clauses if not says("forbids", clause))
        return frozenset(key for key, asked in self._asked.items() if any(_spelt(t) in spelt for t in asked))


def _spelt(phrase: Words) -> str:
    return f" {' '.join(phrase)} "


def _shares(found: list[Words], keys_of: Mapping[Words, list[str]]) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for term in found:
        for key in keys_of.get(term, ()):
            shares[key] += 1 / len(found)
    return dict(shares)


@cache
def _standard_words() -> HeadingWords:
    return HeadingWords(standard_cues(), {})


def section_key(heading: str) -> str | None:
    """The standard section that a heading speaks of: "results" for "3. 实验结果与分析", None for "Iris"."""
    meaning = _standard_words().meaning(heading)
    if meaning.coverage < 0.5:
        return None
    for shares in (meaning.named, meaning.suited):
        if sections := {key: share for key, share in shares.items() if "." not in key}:
            # Of the sections that a broad word such as "Method" suits, the last is the nearest to the work.
            order = list(sections) if shares is meaning.named else sorted(sections, key="steps".__ne__)
            return max(order, key=sections.__getitem__)
        if shares is meaning.named and (parts := [key for key in shares if key != "aim.tasks"]):
            return parts[0].partition(".")[0]
    return "aim" if meaning.named else None


def units(sections: Iterable[Section]) -> Iterator[Section]:
    for section in sections:
        yield section
        yield from units(section.parts)


class Vocabulary:
    """The bundled words, with those of the report's sections and of the `[form]` settings."""

    def __init__(self, settings: FormSettings, sections: list[Section]) -> None:
        self.settings = settings
        self.cues = standard_cues() | {unit.key: unit.cues for unit in units(sections) if unit.cues}
        self.headings = HeadingWords(self.cues, settings.section_words)
        listed = bundled()
        self._fields = {term: key for key, labels in listed["fields"].items() for term in terms(labels)}
        for key, labels in settings.field_words.items():
            self._fields |= dict.fromkeys(terms(tuple(labels)), key)
        self._qualifiers = {*terms(listed["qualifiers"])}
        self._in_labels = {*self._fields, *self._qualifiers}
        self._in_placeholders = {*self._in_labels, *terms(listed["prompts"])}
        self._teachers = {*terms(listed["teacher"]), *terms(tuple(settings.teacher_words))}
        self._facts = {term: tag for labels, tag in listed["facts"].items() for term in terms(labels)}
        self._forced_fields = {words(core(label)): key for label, key in settings.fields.items()}
        self._forced_sections = {words(core(label)): keys for label, keys in settings.sections.items()}

    def field(self, label: str, is_placeholder: bool = False) -> tuple[str, ...]:
        """The cover keys that a label asks for: 专业班级 has two, 学院 School one."""
        phrase = words(core(label))
        if phrase in self._forced_fields:
            return (self._forced_fields[phrase],)
        if phrase[-1:] in (("1",), ("2",), ("3",), ("4",), ("5",)) and phrase[:-1] in self._fields:
            return (key,) if (key := self._fields[phrase[:-1]]) in ("name", "members", "student_id") else ()
        if phrase in self._fields:
            return (self._fields[phrase],)
        if len(phrase) > LONGEST_TEACHERS:
            return ()
        latin = " ".join(re.findall("[A-Za-z]+", label))
        if latin and has_chinese(label) and self.field(latin):
            return self.field(re.sub("[A-Za-z]+", "", label), is_placeholder)
        found = list(segments(phrase, self._in_placeholders if is_placeholder else self._in_labels))
        asked = [term for term in found if term in self._fields and term not in self._qualifiers]
        keys = tuple(dict.fromkeys(self._fields[term] for term in asked)) if sum(found, ()) == phrase else ()
        keys = ("name",) if {*keys} == {"name", "surname"} else keys
        if len(keys) < 2 or _LISTING.search(label.strip()) or {*keys} <= _SAID_TOGETHER:
            return keys
        # The first word says whose it is: "Group name" is no person's, and 组员邮箱 no name.
        if keys[1] in ("name", "title"):
            return keys[:1]
        return () if keys[0] in ("course", "teacher", "partners") else keys[-1:]

    def is_forced_field(self, label: str) -> bool:
        return words(core(label)) in self._forced_fields

    def forced_sections(self, heading: str) -> list[str] | None:
        return self._forced_sections.get(words(core(heading)))

    def fact(self, label: str) -> str:
        return self._facts.get(words(core(label)), "")

    def is_teachers(self, label: str) -> bool:
        phrase = words(core(label))
        if phrase in self._forced_fields or phrase in self._forced_sections or not phrase:
            return False
        if phrase in terms(bundled()["teacher_alone"]) or says("signed", label):
            return True
        if says("for_teacher", label):
            return not self.headings.meaning(label).named or label.count("\n") > 0
        ends = (part for length in range(1, len(phrase) + 1) for part in (phrase[:length], phrase[-length:]))
        is_short = len(phrase) <= (LONGEST_TEACHERS if has_chinese(label) else 5)
        return is_short and not self._teachers.isdisjoint(ends)
