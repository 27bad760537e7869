"""Finding the form's blanks: after labels in lines of text, as placeholders, and by way of its cells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from reportgen.widths import half_widths
from reportgen.word.forms import dates, grid, prompts, tags, titles
from reportgen.word.forms.blanks import Blank, read_blank
from reportgen.word.forms.cell_blanks import CellBlanks
from reportgen.word.forms.dummies import is_bracketed_label, is_dummy, is_half_filled
from reportgen.word.forms.labels import HONORIFIC, colons, core, split_colon, split_number
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.looks import Looks
from reportgen.word.forms.room import beyond_spacers
from reportgen.word.forms.scanning import PLACEHOLDER, Stretch, rules, stretches, without_rules
from reportgen.word.forms.terms import hint_pattern, says, words
from reportgen.word.forms.titles import PERHAPS_TITLE
from reportgen.word.forms.vocabulary import SIGNED_HERE, Vocabulary
from reportgen.word.sheet.elements import TC, Element, P, following, preceding

TITLE_SIZE = 15
MOST_MEMBERS = 8
CROSSED_LINE = re.compile(r"[\s_]*[Xx×某]{2,}[\s_]*")


class BlankFinder:
    def __init__(self, looks: Looks, vocabulary: Vocabulary) -> None:
        self.looks, self.vocabulary = looks, vocabulary
        self._settled: set[Element] = set()
        self._cells = CellBlanks(looks, vocabulary, self._settled)

    def find(self, root: Element) -> list[Blank]:
        """In reading order."""
        found: dict[tuple[Element, int], Blank] = {}  # a cell may have a label both beside and above it
        for element in root.iter(TC, P):
            if element.tag == TC or element not in self._settled:
                blanks = self._cells.find(element) if element.tag == TC else self._in_paragraph(element)
                for blank in blanks:
                    found.setdefault((blank.paragraph, blank.start), blank)
        return [blank for blank in found.values() if "\ufffc" not in blank.text]

    def _in_paragraph(self, paragraph: Element) -> list[Blank]:
        line = Line(paragraph)
        text, vocabulary = tags.masked(line.text), self.vocabulary
        if not text:
            return []
        if prompts.is_all_remarks(text) and not colons(text):
            is_caption = (above := preceding(paragraph)) is not None and self._ends_in_rule(above)
            return [] if is_caption else list(prompts.bracketed(paragraph, text, vocabulary))
        ruled = rules(text, self.looks.underlined(line))
        if CROSSED_LINE.fullmatch(text) and (label := self._members_above(paragraph)):
            return [read_blank(vocabulary, label, paragraph)]
        is_displayed = self.looks.is_displayed(paragraph)
        if any(ruled) and (found := list(titles.ruled_title(paragraph, text, ruled, self._is_large(line)))):
            return found
        may_open = is_displayed and not any(ruled) and paragraph.getparent().tag != TC
        if (
            may_open
            and (found := list(titles.open_title(paragraph, text)))
            and not self._has_subtitle(paragraph)
        ):
            return found
        found = list(titles.open_number(paragraph, text, is_displayed))
        if is_displayed:
            found += titles.typed_details(paragraph, text, vocabulary)
        elif self.looks.outline_level(paragraph) == 1 or (found and "实验" in text):
            found += (b for b in titles.typed_details(paragraph, text, vocabulary) if b.state == "dummy")
        is_one_line = is_displayed and colons(text) and not any(ruled)  # Course Number: Course Name
        if is_one_line and "+" in (prompts.bare_label(vocabulary, text) or ""):
            return [prompts.placeholder(vocabulary, text, paragraph, (0, len(text.rstrip("\f"))))]
        taken = [range(blank.start, blank.end) for blank in found]
        found += self._after_labels(paragraph, text, ruled, taken)
        unlabelled = [
            *prompts.bracketed(paragraph, text, vocabulary),
            *titles.crosses(paragraph, text, vocabulary),
        ]
        if not (taken or unlabelled or colons(text) or prompts.sample_person(text)):
            unlabelled = list(self._lone_labels(paragraph, text))
        if not (taken or paragraph in self._settled) and (not unlabelled or prompts.sample_person(text)):
            unlabelled += prompts.unbracketed(paragraph, text, vocabulary, is_displayed)
        unlabelled = [blank for blank in unlabelled if not any(blank.start in span for span in taken)]
        inner = [range(blank.start + 1, blank.end) for blank in unlabelled]  # the dots of [Student.....]
        return [blank for blank in found if not any(blank.start in span for span in inner)] + unlabelled

    def _after_labels(
        self, paragraph: Element, text: str, ruled: list[bool], taken: list[range]
    ) -> Iterator[Blank]:
        """Adds to `taken` each stretch that a label claims, the teacher's too."""
        found = list(stretches(text, ruled, self.vocabulary))
        has_known = any(self.vocabulary.field(stretch.label) for stretch in found)
        has_known = has_known or (len(found) == 1 and self._is_between_details(paragraph))
        in_title = list(taken)
        for stretch, later in zip_longest(found, found[1:]):
            blank = read_blank(self.vocabulary, stretch.label, paragraph, stretch.start, stretch.end)
            blank.unit = blank.label if stretch.trailing else blank.unit
            label_start = stretch.start - len(stretch.label)
            start = stretch.start if blank.key == "title" and colons(stretch.label) else label_start
            if self._is_passed_over(blank, later) or any(
                start <= span.start < stretch.end for span in in_title
            ):
                continue
            if blank.key is None and blank.state != "written" and says("perhaps_title", blank.label):
                blank.key = PERHAPS_TITLE
            is_ruled = any(ruled[stretch.start : stretch.end])
            # Not the 第 of 第__周, nor a sentence that trails off in dots.
            is_label = half_widths(blank.label) > 2 and not re.search("[“”，。；！页]|^[午℃]", blank.label)
            # In "上午 温度：" the label cannot be told from the value before it.
            is_listed = has_known and bool(colons(stretch.label)) and len(stretch.label.split()) == 1
            is_asked = is_ruled or is_listed or blank.state == "dummy"
            if blank.key is None and not (is_asked and is_label and blank.state != "written"):
                continue
            taken.append(range(blank.start, blank.end))
            if self.vocabulary.is_teachers(stretch.label) or SIGNED_HERE.search(stretch.label):
                continue
            ends_bare = blank.state == "empty" and not is_ruled and not text[blank.end :].strip()
            is_alone = ends_bare and (len(found) == 1 or "\n" in text)
            below = self._on_next_line(stretch.label, paragraph) if is_alone else None
            yield from [blank] if below is None else below

    def _ends_in_rule(self, block: Element) -> bool:
        """After a label. Brackets below it then say what belongs on the rule."""
        if block.tag != P or not colons((line := Line(block)).text):
            return False
        return rules(line.text, self.looks.underlined(line))[-1]

    def _members_above(self, paragraph: Element) -> str:
        """The label of a list of members that goes on over further lines."""
        above = (text_of(line) for line in islice(paragraph.itersiblings(P, preceding=True), MOST_MEMBERS))
        label = split_colon(next((text for text in above if not CROSSED_LINE.fullmatch(text)), ""))[0]
        return label if self.vocabulary.field(label) in ("members", "partners") else ""

    def _is_between_details(self, paragraph: Element) -> bool:
        """An unknown label asks for a detail too, where the lines above and below it do."""
        near = (preceding(paragraph), following(paragraph))
        labels = [split_colon(text_of(line))[0] for line in near if line is not None and line.tag == P]
        is_heading = self.vocabulary.meaning(split_colon(text_of(paragraph))[0]).coverage > 0
        return len(labels) == 2 and all(map(self.vocabulary.field, labels)) and not is_heading

    def _is_passed_over(self, blank: Blank, later: Stretch | None) -> bool:
        """Placeholders in it ask again, or the next label does: 成员1：姓名____."""
        if blank.state == "written":
            return any(prompts.bracketed(blank.paragraph, blank.text, self.vocabulary))
        is_named = later is not None and self.vocabulary.field(later.label) == "name"
        return is_named and blank.key in ("members", "leader") and len(blank.text) < 3

    def _has_subtitle(self, paragraph: Element) -> bool:
        below = beyond_spacers(paragraph)
        is_shown = below is not None and below.tag == P and self.looks.is_displayed(below)
        return is_shown and not (
            colons(text_of(below)) or self.vocabulary.meaning(text_of(below)).coverage == 1
        )

    def _is_large(self, line: Line) -> bool:
        """Set like the title of a cover."""
        return self.looks.is_displayed(line.paragraph) and self.looks.size(line.runs[0]) >= TITLE_SIZE

    def _on_next_line(self, label: str, paragraph: Element) -> list[Blank] | None:
        """The blanks for a label whose value has a line of its own, or None if it has not."""
        below = following(paragraph)
        if below is not None and not text_of(below) and (further := following(below)) is not None:
            below = further if PLACEHOLDER.match(text_of(further)) else below
        if below is None or below.tag != P:
            return None
        line, key = Line(below), self.vocabulary.field(label)
        text = tags.masked(line.text)
        opening = text.strip().partition("\n")[0]
        if PLACEHOLDER.fullmatch(opening) and self.vocabulary.prompted_fields(opening) == key != "name":
            return []
        prompt = self.vocabulary.prompted_fields(split_colon(text)[0]) or ""
        if not prompt and self.looks.is_displayed(below) and (named := hint_pattern("prompt").search(text)):
            prompt = self.vocabulary.prompted_fields(named[0]) or ""
        if key in prompt.split("+") and (prompt != key or core(text) != core(label)) and text != label:
            is_heading = not split_number(text)[0] and key in ("name", "members", "teacher")
            is_heading = is_heading and (key != "teacher" or label.isascii())  # 主讲教师, then 辅导教师
            return [] if is_heading or PLACEHOLDER.fullmatch(text.strip()) else None
        if key == "members" and ("name" in prompt.split("+") or prompts.sample_person(text)):
            return []
        is_rule = any(rules(text, self.looks.underlined(line))) and (
            not without_rules(text) or HONORIFIC.fullmatch(text)
        )
        is_value = text.strip() == "\ufffc" * len(text.strip()) != "" or is_dummy(text, self.vocabulary)
        is_teachers = is_half_filled(text) and len(text.split()) > 1 and key not in ("date", "time", "term")
        is_value = is_value and not (is_teachers or says("affiliation", text))
        is_other = dates.is_open(text) and key not in ("date", "time")
        is_other = is_other or prompts.bare_label(self.vocabulary, text) not in (None, key)
        is_other = is_other or is_bracketed_label(text, self.vocabulary) or says("delivery", text)
        if is_rule or (is_value and not (prompt or is_other or tags.section_keys(line.text))):
            self._settled.add(below)
            return [read_blank(self.vocabulary, label, below)]
        return None

    def _lone_labels(self, paragraph: Element, text: str) -> Iterator[Blank]:
        """On a title page, "Student Name" alone on a centred line stands for the name."""
        lines = list(re.finditer(r"[^\n\f]+", text))
        for line in lines:
            has_room = bool(re.search(r"(\s{4}|\t)$", line[0]))
            is_label = has_room and not line[0].isascii()  # its rule may be a drawn line
            key = self.vocabulary.field(line[0]) if is_label else None
            if not (key := key or prompts.bare_label(self.vocabulary, line[0])):
                continue
            is_paired = self.vocabulary.field(line[0]) == "name+student_id"  # 姓名（学号）
            label = (
                re.sub("[()（）]", " ", line[0]).strip() if is_paired else prompts.without_remarks(line[0])
            )
            is_personal = "your" in words(text) or "你的" in text or says("some_name", label)
            is_joined = re.search(r"[-+_]|[一-鿿]{2} [一-鿿]{2}", label)
            is_listed = {"name", "student_id"} <= set(key.split("+")) and bool(is_joined)
            may_lead = len(lines) == 1 and not (is_personal or is_label)
            if may_lead and (below := self._on_next_line(text, paragraph)) is not None:
                self._settled.add(paragraph)
                yield from below
            elif is_personal or is_listed or (self._stands_alone(paragraph, label) and not is_label):
                yield prompts.placeholder(self.vocabulary, label, paragraph, line.span())
            elif has_room and ("+" not in key or is_label):
                start = len(text[: line.end()].rstrip())
                yield read_blank(self.vocabulary, label, paragraph, start, line.end())
            elif self._is_in_column(paragraph, lines) or self._is_unanswered_title(paragraph, key):
                blank = read_blank(self.vocabulary, label, paragraph, line.end(), line.end())
                yield replace(blank, key=key, lead=": " if label.isascii() else "：")

    def _is_in_column(self, paragraph: Element, lines: list[re.Match[str]]) -> bool:
        """Name, course and date, one under the other."""
        if paragraph.getparent().tag == TC or self.looks.automatic_number(paragraph):
            return False
        near = (block for block in (preceding(paragraph), following(paragraph)) if block is not None)
        texts = [line[0] for line in lines] + [text_of(block) for block in near if block.tag == P]
        return len({prompts.bare_label(self.vocabulary, text) for text in texts} - {None}) > 1

    def _is_unanswered_title(self, paragraph: Element, key: str) -> bool:
        """实验名称 on a line of its own, above the first heading."""
        below = beyond_spacers(paragraph)
        if key != "title" or below is None or paragraph.getparent().tag == TC:
            return False
        is_numbered = self.looks.automatic_number(paragraph) or self.looks.outline_level(paragraph)
        return not is_numbered and split_number(text_of(below))[0][:1] in ("一", "1")

    def _stands_alone(self, paragraph: Element, label: str) -> bool:
        cell, looks = paragraph.getparent(), self.looks
        if cell.tag == TC:
            is_among_lines = len(cell.findall(P)) > 1 and looks.is_displayed(paragraph) and label.isascii()
            is_banner = len(grid.cells(cell.getparent())) == 1 and self._is_large(Line(paragraph))
            return is_among_lines or is_banner
        below = following(paragraph)  # a table below holds the answers
        is_title = looks.size(Line(paragraph).runs[0]) > TITLE_SIZE and not looks.outline_level(paragraph)
        is_shown = looks.is_displayed(paragraph) or (is_title and label.isascii())
        return is_shown and (below is None or below.tag == P)


def settle_title(blanks: list[Blank]) -> list[Blank]:
    """A lone rule or "Experiment:" takes the title if nothing else does. If not, the rule is an ornament."""
    asking = [blank for blank in blanks if {"title", PERHAPS_TITLE} & set(blank.keys)]
    for blank in (blank for blank in asking if blank.key == PERHAPS_TITLE):
        blank.key, blank.label = (
            ("title", blank.label or "title") if len(asking) == 1 else (None, blank.label)
        )
    return [blank for blank in blanks if blank.label]
