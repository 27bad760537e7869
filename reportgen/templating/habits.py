"""What people type or paste, where CommonMark would change or lose it."""

import re

from markdown_it import rules_inline
from markdown_it.rules_inline import StateInline

from reportgen.templating.literal import NOTHING, hide
from reportgen.widths import is_chinese

STARS = re.compile(
    r"""(`+).*?\1
    | (?<![\\*A-Za-z0-9α-ω)\]']) (?P<marks>\*{2,3}|(?<!\.)\*(?!\.)|~~)
      (?P<inside>[^\s*,)，。、）](?:[^*\n]*?[^\s*\\])?) (?P=marks) (?!\*)
    | (?<=[A-Za-z0-9)\]]) (?P<tight>\*\*) (?![,，。、)）])
      (?P<words>[^*\n]*?[\u2e80-\u9fff][^*\n]*?(?<!\s)) \*\*
    | (?P<literal> (?<=[A-Za-z0-9)\]]) \*{1,2} (?=[A-Za-z0-9(]) | (?<=\d)~~(?=\d)  # X.T*X, x**2, 1~~9
                 | \b__[a-z]+__\b | (?:\b[A-Za-z]:|\.\.?)(?:\\[\w.-]+)+  # __init__, a Windows path
                 | ^>(?==|\d|[ ]\d*\.\d+[ ])  # >0.5
                 | ^\*(?=[ ]p[ ]?<.*\s\*\*[ ]?p[ ]?<) )  # * p<0.05, ** p<0.01
    """,
    re.VERBOSE | re.MULTILINE,
)
SPACED_PATH = re.compile(
    r"(!\[[^\]\n]*\]\()(?!<)([^\"\n]*?\.(?:png|jpe?g|gif|bmp|webp|tiff?))\)", re.IGNORECASE
)
TAG_STYLES = {
    **{"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "s": "strike", "del": "strike"},
    **{"u": "underline", "sub": "subscript", "sup": "superscript", "code": "code", "kbd": "code"},
}
HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK_TAGS = ("center", "div", "p", "hr", *HEADING_TAGS)
# The tags that Markdown editors write. The last five change nothing in a report.
KNOWN_TAGS = {*TAG_STYLES, *BLOCK_TAGS, "br", "a", "img", "font", "span", "mark", "small"}
AUTOMATIC_CAPTION = re.compile(r"(?i)(image|img)[-_ ]?\d*|.*\.(png|jpe?g)|alt text|在这里插入图片描述")
OWN_LINE = re.compile(
    r"\u3000|[0-9一二三四五六七八九十]{1,2}[、．）]|[（(][0-9一二三四五六七八九十]{1,2}[）)]|[①-⑳]"
)
SENTENCE_END = re.compile(r"[。！？；：.!?:][”’）)*]*\s*$")


def is_in_chinese(character: str) -> bool:
    """With the punctuation that Chinese shares with English."""
    return is_chinese(character) or character in {*"“”‘’—…"}


def loosen(text: str) -> str:
    def mend(found: re.Match[str]) -> str:
        if found["literal"]:
            return hide(found["literal"])
        marks, inside = found["marks"] or found["tight"], found["inside"] or found["words"]
        # CommonMark will not close emphasis between punctuation and a letter, as in **结论：**模型.
        if marks and any(map(is_in_chinese, text[max(found.start() - 1, 0) : found.end() + 1])):
            before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
            if not is_arithmetic(before, marks, inside, after):
                return f"{marks}{NOTHING}{inside}{NOTHING}{marks}"
        return found[0]

    # In a picture's path a space is no end, and a backslash no escape.
    text = SPACED_PATH.sub(lambda found: f"{found[1]}{hide(found[2].strip())})", text)
    return STARS.sub(mend, re.sub(r"(?m)^(\[\^[^\]\s]+\])：", r"\1:", text))


def is_arithmetic(before: str, marks: str, inside: str, after: str) -> bool:
    """长*宽*高 and x**2和y**2 are not emphasis, and neither are the stars of 0.35**和0.21**."""
    if not before.isalnum():
        return False
    if marks == "*":
        return after.isalnum() and (after.isascii() or is_chinese(inside[-1]))
    is_power = inside[0].isdigit() and after.isdigit()
    return is_power or (before.isdigit() and inside[-1].isdigit())


def emphasis(state: StateInline, silent: bool) -> bool:
    """Markdown's rule, except that a star opens nothing if it ends a term: w* and b*, X'*y, (*), *.csv."""
    start, known = state.pos, len(state.delimiters)
    if not rules_inline.emphasis.tokenize(state, silent):
        return False
    before, marks, after = (
        state.src[start - 1 : start],
        state.src[start : state.pos],
        state.src[state.pos : state.pos + 1],
    )
    term, stop = (
        (r"[\w)\]'.]", "[.,)，。、）]") if marks == "*" else (r"[A-Za-z0-9α-ω)\]]|\w(?=\d)", "[,)，。、）]")
    )
    is_attached = bool(re.match(stop, after)) or (bool(before) and bool(re.match(term, before + after)))
    if marks[0] == "*" and after != NOTHING and is_attached:
        for delimiter in state.delimiters[known:]:
            delimiter.open = False
    return True


def starts_paragraph(lines: list[str]) -> list[bool]:
    """For each line but the first. In Notepad one Enter ends a paragraph, but text may also be wrapped."""
    one_each = all(SENTENCE_END.search(line.replace(NOTHING, "")) for line in lines[:-1])
    return [one_each or bool(OWN_LINE.match(line)) for line in lines[1:]]
