"""What the closing summary tells the student about the form."""

import re
from collections.abc import Iterable, Iterator

from reportgen.document import Block, Text, inline_lists
from reportgen.errors import say
from reportgen.forms.blanks import Blank
from reportgen.forms.finding import Findings
from reportgen.forms.headings import Heading
from reportgen.forms.hints import squeezed
from reportgen.forms.numbers import core
from reportgen.forms.placing import Placement, by_heading
from reportgen.forms.plan import Passage, Title
from reportgen.forms.values import NAMES, STAND_INS, Answer
from reportgen.forms.words import has_chinese, pattern, says, tidy, words

REFLECTION_NOTE = "notes/reflection.md"
_OWN_KEYS = ("title", "course", "school", "college", "major", "class", "student_id", "teacher", "lab_number")


def listed(items: Iterable[str]) -> str:
    return say("; ", "；").join(dict.fromkeys(items))


def quoted(text: str, longest: int = 24) -> str:
    text, longest = tidy(text), longest * (1 if has_chinese(text) else 3)
    text = text if len(text) <= longest else text[:longest].rstrip() + "…"
    return say(f'"{text}"', f"“{text}”")


def setting_of(blank: Blank) -> str:
    """The cover setting that fills a blank, and no other that it should not."""
    keys = ["name" if key in (*NAMES, "partners") else key for key in blank.keys]
    if keys and (
        keys[0] in (*_OWN_KEYS, "name", "date") or (blank.label.isascii() and keys[0] not in STAND_INS)
    ):
        return " + ".join(f"cover.{key}" for key in keys)
    return "cover.date" if keys == ["time"] else "cover." + "_".join(blank.label.split())


def note_of(heading: Heading) -> str:
    if "reflection" in heading.meaning.named or heading.forced == ("reflection",):
        return REFLECTION_NOTE
    name = heading.name if len(heading.name) <= 16 or not has_chinese(heading.name) else heading.name[:8]
    return "notes/" + " ".join(re.findall(r"[\w&-]+", name)[:8]) + ".md"


class Summary:
    def __init__(
        self,
        found: Findings,
        answers: list[Answer],
        placement: Placement,
        passages: list[Passage],
        title: Title | None,
    ) -> None:
        self.found, self.answers, self.passages, self.title = found, answers, passages, title
        self.placement, self.held = placement, by_heading(placement)
        self.headings = [heading for heading in found.headings if heading.kind == "content"]
        self.written = {passage.heading: passage for passage in passages if not passage.new}
        self.has_contents = any(line.area == "contents" for line in found.form.lines)
        self.waives_reflection = any(says("waives_reflection", line.text) for line in found.form.lines)

    def notices(self) -> list[str]:
        kinds = self._details, self._leftovers, self._sheet, self._to_write, self._open_tables
        return [notice for kind in (*kinds, self._demands, self._changes) for notice in kind()]

    def _of(self, outcome: str) -> list[Answer]:
        return [answer for answer in self.answers if answer.outcome == outcome]

    def _details(self) -> Iterator[str]:
        if items := listed(
            f"{a.blank.label} {quoted(a.blank.text)} → {quoted(a.value)}" for a in self._of("replaced")
        ):
            yield say(f"Replaced what the form had typed: {items}.", f"已替换模板中原有的内容：{items}。")
        if items := listed(f"{a.blank.label} {quoted(a.blank.text)}" for a in self._of("cleared")):
            yield say(f"Removed an earlier student's details: {items}.", f"已删除他人留下的信息：{items}。")
        unfilled = [answer.blank for answer in self._of("unfilled") + self._of("cleared")]
        if items := listed(f"{blank.label} ({setting_of(blank)})" for blank in unfilled):
            yield say(
                f"Blanks still to fill, with their settings: {items}.", f"尚待填写的空及其设置：{items}。"
            )
        kept = [
            answer.blank for answer in self._of("kept") if answer.blank.keys and answer.blank.text != "无"
        ]
        kept = [blank for blank in kept if not (self.found.sheets and blank.key == "lab_number")]
        texts = {
            blank: blank.label if blank.is_placeholder and len(blank.text) < 3 else blank.text
            for blank in kept
        }
        if items := listed(f"{quoted(text)} ({setting_of(blank)})" for blank, text in texts.items()):
            yield say(
                f"Kept as the form has them. If one is not yours, its setting replaces it: {items}.",
                f"以下内容保留了模板的原样，若与你不符，用括号中的设置即可替换：{items}。",
            )

    def _leftovers(self) -> Iterator[str]:
        found = self.found
        with_blanks = {span.line for answer in self.answers for span in answer.blank.spans} | found.hints
        lines = (o for o in found.form.within(found.front) if o.index not in with_blanks and o.area == "body")
        dated = [line.text for line in lines if re.search(r"(?<!\d)20\d\d(?!\d)", line.text)]
        for answer in (each for each in self._of("replaced") if each.blank.key in NAMES):
            dated = [text.replace(answer.blank.text, answer.value) for text in dated]
        if items := listed(map(quoted, dated)):
            yield say(
                f"The cover also says {items}. If that is out of date, change it in the form.",
                f"封面上还写有 {items}。若已过时，请在模板中修改。",
            )
        if items := listed(map(quoted, found.marks)):
            yield say(
                f"The form already has a mark: {items}. If it is for other work, delete it in the form.",
                f"模板中已填有成绩：{items}。若是别的报告的，请在模板中删除。",
            )

    def _sheet(self) -> Iterator[str]:
        if (sheets := self.found.sheets) and not self.found.dropped_sheets:
            number = sheets.index(self.found.scope) + 1
            yield say(
                f"The form has {len(sheets)} sheets. Sheet {number} is filled and the others are untouched; "
                "cover.lab_number chooses another. To hand in only this one, set form.one_sheet = true.",
                f"模板含 {len(sheets)} 份实验，已填第 {number} 份，其余未动；可用 cover.lab_number 另选。"
                "若只交这一份，请设置 form.one_sheet = true。",
            )

    def _has_note(self, heading: Heading) -> bool:
        return any(entry.section.notes for entry in self.held[heading.line])

    def _to_write(self) -> Iterator[str]:
        found = self.found
        leaves = [h for h in self.headings if h.end <= max(h.region.stop, h.line + 1) and h.forced != ()]
        empty = [
            h for h in leaves if h.line not in self.written and (h.meaning.is_own or not found.kept_text(h))
        ]
        empty = [h for h in empty if note_of(h) != REFLECTION_NOTE]
        optional = [heading for heading in empty if says("optional", heading.label)]
        if items := listed(f"{h.name} ({note_of(h)})" for h in empty if h not in optional):
            yield say(
                f"Left for you to write, in the files named: {items}. "
                "form.remove takes out a heading that does not apply.",
                f"留待你自己填写，写在括号中的文件里：{items}。与本实验无关的可写入 form.remove 删除。",
            )
        if items := listed(f"{h.name} ({note_of(h)})" for h in optional):
            yield say(
                f"Optional, and empty until you write it or name it in form.remove: {items}.",
                f"选填项，现为空白；可写在括号中的文件里，或写入 form.remove 删除：{items}。",
            )
        awaited = [
            heading
            for heading in self.headings
            if any(e.section.key == "reflection" and e.section.is_empty() for e in self.held[heading.line])
            and not found.is_by_hand(heading)
        ]
        if (items := listed(heading.name for heading in awaited)) and not self.waives_reflection:
            yield say(
                f"Your own thoughts are still missing under {items}. Write them in {REFLECTION_NOTE}.",
                f"“{items}”下还缺你自己的体会，请写在 {REFLECTION_NOTE} 中。",
            )

    def _open_tables(self) -> Iterator[str]:
        for heading in self.headings:
            lines = self.found.form.within(self.found.open_table(heading))
            if text := max(
                (o.text.strip() for o in lines if o.index not in self.found.hints), key=len, default=""
            ):
                yield say(
                    f"The form's table has empty cells under {heading.name}. Fill it in the form, "
                    f'or take it out with "{text[:20]}" in form.remove.',
                    f"“{heading.name}”下的表格尚有空格。请在模板中填写，"
                    f'或在 form.remove 中写 "{text[:20]}" 删除该表。',
                )

    def _demands(self) -> Iterator[str]:
        """Limits on length, and what only the student can do."""
        limits, demands, seen, may_be_over = [], [], set(), False
        for heading in self.headings:
            for text in (*self.found.hints_under(heading), self.found.kept_text(heading)):
                seen.add(text)
                if says("limit", text):
                    length, fits = self._length(heading, text)
                    limits.append(f"{heading.name} {_clause(text, 'limit')}{length}")
                    may_be_over |= not fits
                if says("asks_own_work", text) and not (
                    self._has_note(heading) or says("optional", heading.label)
                ):
                    demands.append(f"{heading.name} {_clause(text, 'asks_own_work')} ({note_of(heading)})")
        lines = [line.text for line in self.found.form.lines] + list(self.found.form.comments)
        loose = (text for text in lines if says("limit", text) and not any(t and t in text for t in seen))
        unmeasured = [_clause(text, "limit") for text in loose]
        if items := listed([*limits, *unmeasured]):
            advice = self._how_to_cut() if unmeasured or may_be_over else ""
            yield say(f"The form limits the length: {items}.", f"模板限定了篇幅：{items}。") + advice
        if items := listed(demands):
            yield say(f"The form asks for your own work: {items}.", f"模板要求由你自己完成：{items}。")
        by_hand = [h for h in self.headings if self.found.is_by_hand(h) and not self._has_note(h)]
        if items := listed(f"{heading.name} ({note_of(heading)})" for heading in by_hand):
            yield say(
                f"To be handwritten: {items}. Put a photo of your page in that file, as ![](photo.jpg). "
                "form.remove takes out a part that is optional.",
                f"模板要求手写：{items}。请拍照，在括号中的文件里写 ![](photo.jpg) 贴入；"
                "选做的可写入 form.remove 删除。",
            )

    def _length(self, heading: Heading, limit: str) -> tuple[str, bool]:
        """What to say of it, and whether it is known not to be too long."""
        content = self.written[heading.line].content if heading.line in self.written else ()
        count = sum(_words_in(item) for item in content if isinstance(item, list))
        stated = pattern("limit").search(limit)[0]  # type: ignore[index]
        most = re.search(r"\d{1,6}", stated)
        if not (count and most and re.search("字|word", stated)):
            return "", not count
        if (excess := count - int(most[0])) > 0 and not re.search("少|上|least", stated):
            return say(
                f" (too long by about {excess}, not counting edits in Word)",
                f"（不计 Word 中的修改，约超出 {excess} 字）",
            ), False
        return say(f" (now about {count})", f"（现约 {count} 字）"), True

    def _how_to_cut(self) -> str:
        advice = say(
            " Cut what is over in Word: the next build keeps your edits.",
            "超出的部分请在 Word 中删减，再次生成时会保留你的修改。",
        )
        # The brief template writes no discussion, so it is not the one in use.
        sections = (entry.section for held in self.placement.values() for entry in held)
        units = (unit for section in sections for unit in (section, *section.parts) if not unit.on_request)
        if any(unit.key.startswith("discussion") and unit.blocks for unit in units):
            advice += say(" --template brief leaves less to cut.", "改用 --template brief 可少删一些。")
        return advice

    def _changes(self) -> Iterator[str]:
        found = self.found
        texts = [(h, found.kept_text(h)) for h in self.headings if h.line in self.written]
        if items := listed(f"{heading.name} {quoted(text)}" for heading, text in texts if text):
            yield say(
                f"The form's own text stays: {items}. form.remove takes out what does not belong.",
                f"模板原有的文字已保留：{items}。若不该保留，可写入 form.remove 删除。",
            )
        added = [
            passage.new.title for passage in self.passages if passage.new and passage.new.model is not None
        ]
        if items := listed(added):
            yield say(f"Headings added to the form: {items}.", f"模板中没有的标题已按其样式补上：{items}。")
        named = [squeezed(piece) for piece in found.vocabulary.settings.remove]
        if count := sum(not any(piece in squeezed(text) for piece in named) for text in removed_texts(found)):
            yield say(
                f"Hints and comments removed: {count}. `reportgen inspect` on the form quotes them all.",
                f"已删除 {count} 处提示或批注；对模板运行 reportgen inspect 可查看全文。",
            )
        if self.has_contents:
            yield say(
                "The form's contents list has estimated pages: answer Yes when Word asks, or press F9 in it.",
                "模板的目录已重排，页码为估算值：Word 询问时选“是”，或选中目录后按 F9。",
            )
        if items := listed(self._unmatched()):
            yield say(
                f"[form] names what the form does not have: {items}.",
                f"[form] 中的这些内容在模板中找不到：{items}。",
            )

    def _unmatched(self) -> Iterator[str]:
        settings = self.found.vocabulary.settings
        text = squeezed("".join(line.text for line in self.found.form.lines))
        names = {words(heading.name) for heading in self.found.headings}
        labels = {words(blank.label) for blank in self.found.blanks}
        yield from (label for label in settings.sections if words(core(label)) not in names)
        yield from (
            label for label, key in settings.fields.items() if key and words(core(label)) not in labels
        )
        yield from (piece for piece in (*settings.keep, *settings.remove) if squeezed(piece) not in text)


def removed_texts(found: Findings) -> list[str]:
    lines = found.form.lines
    pieces = [(index, lines[index].text) for index in found.hints]
    pieces += [(span.line, lines[span.line].text[span.start : span.end]) for span in found.remarks]
    texts = [*(text for _, text in sorted(pieces)), *found.form.comments]
    return [" ".join(text.split()) for text in texts if re.search(r"[^\W\d_x]", text)]


def _clause(text: str, name: str) -> str:
    """The sentence that says so, or in a long one the clause."""
    for marks in (r"[。；;！!\n]|\.\s+(?=[A-Z])", r"[。；;，,！!（）()\n]|\.\s+(?=[A-Z])"):
        clause = next((piece for piece in re.split(marks, text) if says(name, piece)), text).strip("（） ")
        if len(words(clause)) <= 16:
            break
    return quoted(clause, 50)


def _words_in(blocks: list[Block]) -> int:
    texts = (node.text for line in inline_lists(blocks) for node in line if isinstance(node, Text))
    return len(re.findall(r"[一-鿿]|[A-Za-z\d.]+", " ".join(texts)))
