"""The lines of `reportgen inspect`."""

import re
from collections.abc import Iterator

from reportgen.errors import say
from reportgen.word.forms import leftovers
from reportgen.word.forms.labels import core
from reportgen.word.forms.line import text_of
from reportgen.word.forms.reading import Reading
from reportgen.word.forms.summary import is_kept, setting_of, shown
from reportgen.word.sheet.elements import P


def description(reading: Reading) -> list[str]:
    lines = [say("Blanks", "填空"), *dict.fromkeys(_blank_lines(reading)), "", say("Sections", "各节")]
    lines += _section_lines(reading)
    if reading.hints or reading.removed_pages:
        paragraphs, pages = len(reading.hints), reading.removed_pages
        lines += ["", say(f"Hints removed: {paragraphs}", f"删除的提示：{paragraphs} 段")]
        lines[-1] += say(f"; instruction pages: {pages}", f"，说明页 {pages} 页") if pages else ""
        removed = (text_of(block).split() for block in reading.body.iter(P) if block in reading.hints)
        lines += ["  " + " ".join(text) for text in removed if text]
    label = next((blank.label for blank in reading.blanks), say("Label", "标签"))
    heading = next((core(s.label) for s in reading.slots if s.kind == "content"), say("Heading", "标题"))
    return [
        *lines,
        "",
        say("To overrule a match, add to reportgen.toml:", "如需改变对应关系，在 reportgen.toml 中写："),
        "  [form.fields]",
        f'  "{label}" = "name"    # ' + say('any cover key; "" leaves it alone', '任一封面项；"" 表示不填'),
        "  [form.sections]",
        f'  "{heading}" = ["aim", "theory"]    # ' + say("[] leaves it empty", "[] 表示留空"),
        say(
            'Or type {{ cover.name }} or {{ section("results") }} in the form itself.',
            '也可以直接在模板中输入 {{ cover.name }} 或 {{ section("results") }}。',
        ),
    ]


def _blank_lines(reading: Reading) -> Iterator[str]:
    if reading.needs_byline:
        yield say("  A line with your name is added at the top.", "  在开头加一行姓名和学号。")
    elif not reading.blanks:
        yield say("  none found", "  未发现")
    for blank in reading.blanks:
        value = reading.values.of(blank)
        if is_kept(blank, reading):
            outcome = say(f'keeps "{shown(blank)}"', f"保留“{shown(blank)}”")
        elif value:
            outcome = f"{setting_of(blank)}: {value}"
        elif blank.tag:
            outcome = blank.tag
        elif reading.values.is_spare(blank):
            continue
        else:
            outcome = say(f"empty until {setting_of(blank)} is set", f"留空（未设置 {setting_of(blank)}）")
        yield f"  {blank.label} → {outcome}"


def _section_lines(reading: Reading) -> Iterator[str]:
    fillings, empty = (
        {filling.slot: filling for filling in reading.fillings},
        set(leftovers.empty_slots(reading)),
    )
    new_heading = say("new heading", "新增标题")
    for slot in reading.slots:
        filling = fillings.get(slot)
        indent = "  " * (1 + len(slot.ancestors()))
        label = indent + re.sub(r"\s+", " ", slot.label).strip(" :：")
        for section in filling.before if filling else []:
            yield f"{indent}+ {section.title} ({new_heading}) → {section.key}"
        if filling and filling.inside:
            yield f"{label} → {', '.join(entry.section.key for entry in filling.inside)}"
        elif slot.kind == "teacher":
            yield f"{label} → " + say("the teacher's; untouched", "教师填写，不改动")
        elif slot.kind == "content":
            yield (
                f"{label} → " + say("stays empty without a note of this name", "留空（可用同名笔记填写）")
                if slot in empty
                else label
            )
        for section in filling.after if filling else []:
            yield f"  + {section.title} ({new_heading}) → {section.key}"
    placed = [entry.section.key for entries in reading.placement.entries.values() for entry in entries]
    headed = [section.key for filling in reading.fillings for section in filling.sections()]
    if "abstract" in placed and "abstract" not in headed:
        yield say("  The abstract opens the conclusion.", "  摘要作为结论的第一段。")
    if reading.placement.unplaced:
        yield say(
            "  No headings to fill: the report follows on a new page.", "  没有可填的标题：报告另起一页。"
        )
