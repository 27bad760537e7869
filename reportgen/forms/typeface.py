"""The type that a form prescribes or uses for running text."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from reportgen.forms.finding import Findings
from reportgen.forms.plan import Typeface
from reportgen.forms.words import has_chinese
from reportgen.settings.style import CHINESE_SIZES

_DISPLAY_FONTS = re.compile(r"(?i)黑体|hei\b|simhei|隶|行楷|魏|标宋|琥珀|彩云")
CHINESE_FONTS = re.compile(r"(?i)[^\x00-\x7f]|sim(sun|hei)|kaiti|fangsong|dengxian|yahei|cjk")
Value = TypeVar("Value")


def _commonest(values: Iterable[Value]) -> Value | None:
    return next((value for value, _ in Counter(values).most_common() if value), None)


def typeface_of(found: Findings) -> Typeface:
    headings = [heading for heading in found.headings if heading.kind == "content"]
    labels = [found.form.lines[heading.line] for heading in headings]
    under = [line for heading in headings for line in found.form.within(heading.region) if line.text.strip()]
    prose = [line.type for line in under if not line.type.bold and line.type.size >= 10]
    largest = max((line.type.size for line in labels), default=12)
    usual = 12 if any(has_chinese(line.text) for line in labels) else 11
    size = min(_commonest(kind.size for kind in prose) or usual, 12, max(largest, 10))
    samples = prose or [line.type for line in labels if not line.outline_level]
    used = Typeface(
        size if labels else None,
        _commonest(
            kind.font for kind in samples if len(kind.font) < 32 and not CHINESE_FONTS.search(kind.font)
        ),
        _commonest(
            name
            for name in (kind.chinese_font for kind in samples)
            if len(name) < 32 and CHINESE_FONTS.search(name) and not _DISPLAY_FONTS.search(name)
        ),
    )
    hints = [found.form.lines[index].text for index in sorted(found.hints)]
    return _prescribed(used, [*hints, *(line.text for line in under)])


def _prescribed(used: Typeface, texts: list[str]) -> Typeface:
    """From a line such as "正文宋体小四，1.5倍行距"."""
    sizes = "|".join(name for name, points in CHINESE_SIZES.items() if 9 < points < 15)
    for rule in (text.partition("正文")[2] or text for text in texts):
        size, font = re.search(sizes, rule), re.search("仿宋|宋体|楷体|微软雅黑", rule)
        if (size or font) and "标题" not in rule and re.search("字体|号字|行距|[宋楷]体", rule):
            latin = re.search("Times New Roman|Arial|Calibri", rule)
            spacing = re.search(r"([12](?:\.\d+)?)\s*倍", rule)
            return replace(
                used,
                size=size[0] if size else used.size,
                font=latin[0] if latin else used.font,
                chinese_font=font[0] if font else used.chinese_font,
                line_spacing=float(spacing[1]) if spacing else None,
            )
    return used
