"""A plan in words, for `reportgen inspect`."""

from collections.abc import Iterator

from reportgen.errors import say
from reportgen.forms.finding import Findings
from reportgen.forms.placing import Entry, Placement
from reportgen.forms.summary import note_of, quoted, removed_texts, setting_of
from reportgen.forms.values import Answer
from reportgen.forms.words import tidy


def description(found: Findings, answers: list[Answer], placement: Placement) -> Iterator[str]:
    if found.sheets:
        number, count = found.sheets.index(found.scope) + 1, len(found.sheets)
        yield say(
            f"Sheet {number} of {count}; see cover.lab_number",
            f"第 {number} 份，共 {count} 份；见 cover.lab_number",
        )
        yield ""
    yield say("Blanks", "填空")
    yield from dict.fromkeys(f"  {a.blank.label} → {_outcome(a)}" for a in answers if a.outcome != "spare")
    yield ""
    yield say("Sections", "章节")
    yield from _sections(found, placement)
    if removed := removed_texts(found):
        yield ""
        yield say(f"Hints and comments removed: {len(removed)}", f"删除的提示和批注：{len(removed)} 处")
        yield from (f"  {text}" for text in removed)
    yield ""
    yield say("To overrule a match, add to reportgen.toml:", "如需更改，在 reportgen.toml 中添加：")
    yield "  [form.fields]"
    yield say(
        '  "LABEL" = "name"    # any cover key; "" leaves it alone',
        '  "标签" = "name"    # 任一 cover 键；"" 表示不填',
    )
    yield "  [form.sections]"
    yield say(
        '  "HEADING" = ["aim", "theory"]    # [] leaves it empty',
        '  "标题" = ["aim", "theory"]    # [] 表示留空',
    )


def _outcome(answer: Answer) -> str:
    setting, typed = setting_of(answer.blank), quoted(answer.blank.text)
    if answer.outcome in ("kept", "same"):
        return say(f"keeps {typed}; see {setting}", f"保留{typed}；见 {setting}")
    if not answer.value:
        return say(f"empty until {setting} is set", f"留空，待设置 {setting}")
    instead = say(f", in place of {typed}", f"，替换{typed}") if answer.outcome == "replaced" else ""
    return answer.value if answer.is_tag else f"{setting}: {answer.value}{instead}"


def _sections(found: Findings, placement: Placement) -> Iterator[str]:
    rows: list[tuple[float, str]] = []
    depths: dict[int | None, int] = {None: 0}
    own = {
        place.heading.line: held for place, held in placement.items() if place.heading and not place.is_new
    }
    for heading in (each for each in found.headings if each.kind != "detail"):
        depths[heading.line] = depths.get(heading.parent, 0) + 1
        goal = _keys(own.get(heading.line, []))
        if heading.kind == "teacher":
            goal = say("the teacher's; untouched", "教师填写，不改动")
        elif not goal and heading.end <= max(heading.region.stop, heading.line + 1):
            goal = say(f"left for {note_of(heading)}", f"留待 {note_of(heading)}")
        label = tidy(f"{heading.number.text} {heading.name}") or "{{ section }}"
        rows.append((heading.line, "  " * depths[heading.line] + label + (f" → {goal}" if goal else "")))
    for place, held in placement.items():
        model = place.heading
        at = len(found.form.lines) if model is None else (model.line if place.is_before else model.end) - 0.5
        added = (entry for entry in held if place.is_new and entry.section.title)
        rows += [(at, f"  + {entry.section.title} → {_keys([entry])}") for entry in added]
    return (text for _, text in sorted(rows, key=lambda row: row[0]))


def _keys(entries: list[Entry]) -> str:
    asked = (part.key for entry in entries for part in entry.section.parts if part.on_request)
    return ", ".join([*(entry.section.key or "notes" for entry in entries), *asked])
