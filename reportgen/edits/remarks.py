"""The Word comments that a merge attaches where the student must look again."""

from typing import Literal, NamedTuple

from reportgen.errors import Language

AUTHOR = "reportgen"
RemarkKind = Literal["differs", "reread", "gone", "outdated", "target"]
_OPENINGS: dict[RemarkKind, dict[Language, str]] = {
    "differs": {
        "en": "Your text is kept, but the results now give:",
        "zh": "已保留你的文字，但按当前结果应为：",
    },
    "reread": {
        "en": "This paragraph changed with the results. Check that your words still fit:",
        "zh": "本段随结果有所改动，请确认你的文字是否仍然成立：",
    },
    "gone": {
        "en": "The report no longer has this passage. Your version is kept, and its numbers are not updated.",
        "zh": "报告中已没有这部分内容。已保留你的版本，其中的数字不再更新。",
    },
    "outdated": {
        "en": "You quote a result that has changed:",
        "zh": "你引用的结果已有变化：",
    },
    "target": {
        "en": "What this refers to is no longer in the report:",
        "zh": "此处引用的对象已不在报告中：",
    },
}


class Remark(NamedTuple):
    kind: RemarkKind
    lines: tuple[str, ...] = ()

    def text(self, language: Language) -> str:
        return "\n".join([_OPENINGS[self.kind][language], *self.lines])


def read_remarks(texts: list[str]) -> dict[RemarkKind, Remark]:
    """Those of an earlier merge that the student has left in place."""
    kinds = {opening: kind for kind, openings in _OPENINGS.items() for opening in openings.values()}
    split = (text.split("\n") for text in texts)
    return {kinds[first]: Remark(kinds[first], tuple(lines)) for first, *lines in split if first in kinds}
