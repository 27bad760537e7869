"""The type that the form uses for running text, as style settings for the report's own."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import asdict, replace

from reportgen.errors import Language
from reportgen.settings.style import CHINESE_SIZES, StyleSettings
from reportgen.word.forms.headings import Slot
from reportgen.word.forms.line import Line, text_of
from reportgen.word.forms.looks import Looks
from reportgen.word.look import Look, look_of
from reportgen.word.sheet.elements import Element, P, is_on, new

DISPLAY_FONTS = re.compile(r"(?i)黑体|hei\b|simhei|隶|行楷|魏|标宋|琥珀|彩云")
CHINESE_FONTS = re.compile(r"(?i)[^\x00-\x7f]|sim(sun|hei)|kaiti|fangsong|dengxian|yahei|cjk")
Value = TypeVar("Value")


def _commonest(values: Iterable[Value | None]) -> Value | None:
    return next((value for value, _ in Counter(values).most_common() if value), None)


def form_look(slots: list[Slot], looks: Looks, style: StyleSettings, language: Language) -> Look:
    """What the student has set wins, then what the form prescribes, then what it uses."""
    content = [slot for slot in slots if slot.kind == "content"]
    prose = [
        run for slot in content for block in slot.region if block.tag == P for run in _plain(block, looks)
    ]
    labels = [Line(slot.paragraph).runs[-1] for slot in content if not looks.outline_level(slot.paragraph)]
    label_size = _commonest(slot.size for slot in content)
    usual = 12 if language == "zh" and (label_size or 12) >= 12 else looks.size(new("p"))
    size = min(max(_commonest(map(looks.size, prose)) or usual, 10.5), 12)
    samples = prose or labels or [new("p")]
    latin = [looks.font(run, "ascii") or "" for run in samples]
    chinese = [looks.font(run, "eastAsia") or "" for run in samples]
    used = {
        "size": size,
        "font": _commonest(name for name in latin if not CHINESE_FONTS.search(name)),
        "chinese_font": _commonest(
            n for n in chinese if CHINESE_FONTS.search(n) and not DISPLAY_FONTS.search(n)
        ),
    }
    defaults = asdict(StyleSettings())
    taken = {
        key: value for key, value in (used | _prescribed(slots)).items() if value and len(str(value)) < 32
    }
    style = replace(
        style, **{key: value for key, value in taken.items() if getattr(style, key) == defaults[key]}
    )
    look = look_of(style, language)
    if not content or style.heading_sizes:
        return look
    # The report's headings stand below the form's, and must not outweigh them.
    return replace(look, heading_sizes=(look.size,) * 4, chinese_heading_font=look.chinese_font)


def _plain(paragraph: Element, looks: Looks) -> list[Element]:
    line = Line(paragraph)
    runs = line.runs[:: max(1, len(line.runs) // 4)] if line.text.strip() else []
    return [run for run in runs if not is_on(looks.of_run(run, "b"))]


def _prescribed(slots: list[Slot]) -> dict[str, object]:
    """From a line such as "正文宋体小四，1.5倍行距"."""
    for text in (text_of(block) for slot in slots for block in slot.region if block.tag == P):
        if (
            re.search("正文|字体|行距", text)
            and "标题" not in text.partition("正文")[2 if "正文" in text else 0]
        ):
            rule = text.partition("正文")[2] or text
            size = re.search(
                "|".join(name for name, points in CHINESE_SIZES.items() if 9 < points < 15), rule
            )
            font = re.search("仿宋|宋体|楷体|微软雅黑", rule)
            latin = re.search("Times New Roman|Arial|Calibri", rule)
            spacing = re.search(r"([12](?:\.\d+)?)\s*倍", rule)
            found = {
                "size": size and size[0],
                "chinese_font": font and font[0],
                "font": latin and latin[0],
                "line_spacing": spacing and float(spacing[1]),
            }
            if size or font:
                return {key: value for key, value in found.items() if value}
    return {}
