"""Edits, and what a merge made of them, in words for the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from reportgen.edits.blocks import Block
from reportgen.edits.comparing import Comparison, Edit
from reportgen.errors import say

_KINDS = {
    "added": "新增", "reworded": "改写", "deleted": "删除", "moved": "移动",
    "formatted": "格式", "commented": "批注",
}  # fmt: skip
_BLOCKS = {
    "paragraph": ("blank line", "空行"),
    "table": ("table", "表格"),
    "row": ("row", "表格行"),
    "cell": ("cell", "单元格"),
    "contents": ("contents list", "目录"),
    "section": ("page setup, header or footer", "页面设置、页眉或页脚"),
    "style": ("style", "样式"),
}
_MOST_NAMED = 6
_CONTEXT = 12  # characters before the first change in a reworded paragraph


def _kind(edit: Edit) -> str:
    return say(edit.kind, _KINDS[edit.kind])


def excerpt(text: str, length: int = 48) -> str:
    """A Chinese character takes the room of two."""
    text = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    width = 0
    for index, character in enumerate(text):
        if (width := width + 1 + (character > "\u2e7f")) > length:
            return text[:index].rstrip() + "..."
    return text


def _subject(block: Block, start: int = 0) -> str:
    """From about the character `start` of a paragraph."""
    text = "" if block.kind in ("contents", "section") else block.shown(start)
    if text and block.kind == "paragraph":
        return ("..." if start else "") + excerpt(text)
    return f"({say(*_BLOCKS[block.kind])}) {excerpt(text, 36)}".strip()


def _places(report: Block) -> dict[Block, str]:
    """The heading above each block."""
    found, heading = {}, ""
    for block in report.walk():
        found[block] = "" if block.kind in ("style", "section") else heading
        heading = excerpt(block.shown(), 30) if block.is_heading and not block.is_blank else heading
    return found


def describe(comparison: Comparison, edits: list[Edit]) -> Iterator[str]:
    """A line for each."""
    places = _places(comparison.base) | _places(comparison.saved)
    for edit in edits:
        start, block = 0, edit.block
        if edit.kind == "reworded":
            before = comparison.earlier[block].text
            same = next((n for n, each in enumerate(before) if block.text[n : n + 1] != each), len(before))
            start = same - _CONTEXT if same > 2 * _CONTEXT else 0
        place = f"  [{places[block]}]" if places[block] else ""
        yield f"{_kind(edit):<{say('9', '2')}}  {_subject(block, start)}{place}"


def carried_notice(edits: list[Edit], report: str) -> str:
    counts = Counter(map(_kind, edits)).items()
    return say(
        f"{report} has your edits from Word: {', '.join(f'{n} {kind}' for kind, n in counts)}. "
        "To list or discard them: reportgen edits",
        f"{report} 已保留你在 Word 中的修改：{'，'.join(f'{kind} {n} 处' for kind, n in counts)}。"
        "可用 reportgen edits 查看或撤销。",
    )


def commented_notice(texts: list[str]) -> str:
    return say(
        f"Check the report's comments ({len(texts)}), and delete them before handing in: {_named(texts)}",
        f"报告中有 {len(texts)} 条批注需要核对，请处理并删除后再提交：{_named(texts)}",
    )


def displaced_notice(blocks: list[Block]) -> str:
    texts = _named(block.shown() for block in blocks)
    return say(
        f"Moved to the nearest section, since its place is gone: {texts}",
        f"原来的位置已不存在，已移到最近的章节：{texts}",
    )


def returned_notice(blocks: list[Block]) -> str:
    texts = _named(block.shown() for block in blocks)
    return say(
        f"New text stands where you deleted some: {texts}", f"你删除过内容的位置出现了新的文字：{texts}"
    )


def _named(texts: Iterable[str]) -> str:
    quoted = [say('"{}"', "“{}”").format(excerpt(text, 32)) for text in texts]
    return say("; ", "、").join(quoted[:_MOST_NAMED]) + (" ..." if quoted[_MOST_NAMED:] else "")
