"""Tells markup from text that only looks like it. In doubt it is text: a stray mark loses no words."""

import re

from reportgen.widths import is_chinese

TEX = re.compile(r"\\[A-Za-z,;|{]|[\^_]\{")
RELATION = re.compile(r"[\\^_=<>+≤≥≈]")
TEX_WORDS = re.compile(
    r"\\(?:text|math|operator|mbox)\w*\*?\s*\{[^{}]*\}|\b(?:log|ln|exp|sin|cos|tan|max|min|mod)\b"
)
# A word that follows another with no operator between them.
PROSE = re.compile(r"[\w,.;)] [a-z]{2,}(?:[ ,.]|$)")
ASCII_WORD = re.compile(r"[A-Za-z0-9]")
OPERAND_END = re.compile(r"[A-Za-z0-9_)\]]")
ADDRESS = re.compile(
    r"""[a-z]+:// | (?:mailto|data|attachment): | www\. | \# | \.{0,2}/
    | .*\.(?:png|jpe?g|gif|bmp|webp|tiff?|svg|md|py|ipynb|csv|xlsx?|pdf|docx?|txt|html?|zip
            |com|org|net|edu|cn|io) (?:[/?\#]|$)""",
    re.VERBOSE | re.IGNORECASE,
)


def is_prose(tex: str) -> bool:
    bare = TEX_WORDS.sub("+", tex)
    return bool(PROSE.search(bare)) or any(map(is_chinese, bare))


def is_dollar_maths(before: str, tex: str, after: str) -> bool:
    """`before` and `after` are the characters beside the pair of dollar signs, if any."""
    has_tex = bool(TEX.search(tex)) or tex[0] in "^_"
    if tex[0] in "/,;)" or tex[-1] in "(（" or ("\n" in tex and not re.search(r"\A\s*\\|\\begin", tex)):
        return False
    if OPERAND_END.match(before) and tex[0] not in "\\^_=" and is_part_of_words(before, tex, after):
        return False
    if has_tex:
        return not (tex[0].isdigit() and tex[-1].isspace() and is_prose(tex))  # $5 for \alpha and $6
    if tex != tex.strip():  # $ x = 1 $, but not $5 and $6, or 5 $ at x = 1 and 6 $
        is_formula = bool(RELATION.search(tex) or re.fullmatch(" [A-Za-zα-ω] ", tex))
        return (
            is_padded(tex) and is_formula and not (after.isdigit() or (tex[-2].isdigit() and is_prose(tex)))
        )
    if after.isdigit() or (tex[0].isdigit() and is_prose(tex)):  # $5-$6; $10, or 5$
        return False
    if ASCII_WORD.match(after) and tex[-1] in "/:+," and len(tex) > 1:  # $HOME/$USER, $A1+$B1
        return False
    is_chinese_name = all(end.isalpha() and is_prose(end) for end in (before, tex[0], tex[-1], after))
    return not (is_chinese_name and "=" not in tex)  # 数据$价格 ~ 数据$面积


def is_part_of_words(before: str, tex: str, after: str) -> bool:
    """For a sign that ends a name or a number: df$a ~ df$b, 5$-10$, $A$1:$B$2. But n$<$p is maths."""
    if not any(map(str.isalnum, tex)):
        return False
    if TEX.search(tex):
        return is_prose(tex) and not tex[0].isdigit()
    is_range = before.isdigit() and tex[-1].isdigit() and tex[0] not in "<>+"
    return is_range or is_prose(tex) or "~" in tex or bool(ASCII_WORD.match(after))


def is_displayed_maths(tex: str, stands_alone: bool) -> bool:
    """Between $$ and $$, which also rate a price. Only one on lines of its own may hold a blank line."""
    if stands_alone:
        return bool(tex.strip())
    return not re.search(r"\n\s*\n", tex) and (bool(RELATION.search(tex)) or not is_prose(f"x{tex}"))


def is_bracketed_maths(tex: str, stands_alone: bool) -> bool:
    r"""Between \[ and \], which are also how editors write the plain brackets of [1] and [0, 1]."""
    if RELATION.search(re.sub(r"\\[_*]", "", tex)):
        return stands_alone or not re.search(r"\n\s*\n", tex)
    return is_padded(tex) or (stands_alone and bool(tex.strip()) and not tex.isdigit() and not is_prose(tex))


def is_parenthesised_maths(tex: str) -> bool:
    return bool(RELATION.search(tex)) or is_padded(tex) or not is_prose(tex)


def is_padded(tex: str) -> bool:
    return tex[0].isspace() and tex[-1].isspace() and bool(tex.strip())


def is_comment(before: str, inside: str, after: str) -> bool:
    """An unclosed opener must not pair with a later arrow. `before` and `after` complete its lines."""
    if not re.search(r"\n\s*\n", inside):
        return True
    return not after.strip() or (not before.strip() and not inside.rpartition("\n")[2].strip())


def is_remark(before: str, inside: str, after: str) -> bool:
    """Obsidian's %%remark%%, but not R's n %% 2, Jupyter's %%time, a cell's # %% or printf's %d%%."""
    opens_line, ends_line = not before.strip("> \t"), not after.strip()
    if not inside.strip() or re.search(r"(?:[\d)]|%[\d.]*[dfs]|# )$", before) or ASCII_WORD.match(after):
        return False
    is_tight = not inside[0].isspace() and not inside[-1].isspace()
    if "\n" in inside:
        is_block = opens_line and inside[0].isspace() and not re.search(r"(?:\d|# )\Z", inside)
        return (is_block and ends_line) or (is_tight and not re.search(r"\n\s*\n", inside))
    is_sentence = opens_line or before.rstrip().endswith(tuple(".!?。！？"))
    return is_tight or (
        inside[0].isspace() and (ends_line or (is_sentence and not re.match(r" *[a-z\d(]", after)))
    )


def is_front_matter(inside: str) -> bool:
    """Rather than text between two rules."""
    keys = re.findall(r"(?m)^([\w -]+):(?!\S)", inside)
    usual = {
        "title",
        "author",
        "date",
        "tags",
        "aliases",
        "created",
        "标题",
        "作者",
        "日期",
        "标签",
        "创建时间",
    }
    return bool(usual & {key.lower() for key in keys}) or all(
        re.fullmatch(r"[a-z][\w-]*", key) for key in keys
    )


def is_address(target: str) -> bool:
    """Rather than the second factor in E[y](1 - p), or the argument in models[0](X)."""
    return bool(ADDRESS.match(target))
