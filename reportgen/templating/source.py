"""Sets maths, code and comments aside before Jinja and Markdown can misread them. Line numbers hold."""

import re
from collections.abc import Callable, Container

from reportgen.templating.habits import KNOWN_TAGS
from reportgen.templating.literal import without_reserved
from reportgen.templating.pictures import short_address
from reportgen.templating.spans import DISPLAYED, Span, find_spans, tex_of
from reportgen.templating.tokens import token

RAW = r"\{%-?\s*raw\s*-?%\}.*?\{%-?\s*endraw\s*-?%\}"
NOT_FOR_PRINT = ("front", "comment", "remark", "contents")
# In maths, doubled braces are Jinja's only round a name that a template can use, or a dotted one.
LIVE = re.compile(r"\{\{(?!\{)\s*((?P<name>[A-Za-z_]\w+)(?P<dotted>\.[A-Za-z_]\w)?(?:(?!\}\}|\\)[^{}])*)\}\}")
JINJA_OPENERS = re.compile(r"\{(?=[{%#])")
BLOCK_LINE = re.compile(
    rf"(?s:{RAW})|^[ \t]*(\{{%-?\s*(?!raw|endraw|include)(?:(?!%\}}).)*?)-?%\}}[ \t]*\n", re.MULTILINE
)

# Takes the TeX around the live values, their expressions, the line, whether it is displayed, and its label.
SetAside = Callable[[list[str], list[str], int, bool, str], str]


def protect(source: str, names: Container[str], set_aside: SetAside) -> str:
    """The source for Jinja."""

    def replace(span: Span, line: int) -> str:
        if span["fence"] or span["code"] or span["hash"]:
            return JINJA_OPENERS.sub("{% raw %}{{% endraw %}", span[0])
        if tex := tex_of(span):
            leading_lines = tex[: len(tex) - len(tex.lstrip())].count("\n")
            pieces, expressions = split_live(tex, names)
            displayed, label = any(span.group(*DISPLAYED)), span["label"] or ""
            call = set_aside(pieces, expressions, line + leading_lines, displayed, label)
            return (span["margin"] or "") + call + same_lines(span[0])
        markdown = as_markdown(span)
        return span[0] if markdown is None else markdown + same_lines(span[0])

    # A tag alone on its line leaves no blank line; one that ends a line of prose keeps the break.
    return BLOCK_LINE.sub(
        lambda tag: f"{tag[1]}%}}{{#\n#}}" if tag[1] else tag[0], rewrite(source, replace, has_jinja=True)
    )


def rewrite(source: str, replace: Callable[[Span, int], str], has_jinja: bool) -> str:
    """`replace` takes each span with its line."""
    source = with_pictures_in_place(without_reserved(source))
    pieces, line, end = [], 1, 0
    for span in find_spans(source, has_jinja):
        text, end = source[end : span.start()], span.end()
        line += text.count("\n")
        if is_left_out(span) and text.strip() and not source[end : end + 1].isalnum():
            text = text.removesuffix(" ")  # or two spaces remain
        pieces += [text, replace(span, line)]
        line += span[0].count("\n")
    return "".join(pieces) + source[end:]


def is_left_out(span: Span) -> bool:
    return any(group is not None for group in span.group(*NOT_FOR_PRINT))


def as_markdown(span: Span) -> str | None:
    """What stands for a span that is no formula; None if it stays as it is."""
    if is_left_out(span):
        return ""
    if span["data"]:
        return short_address(span["data"])
    if picture := span["image"] or span["wiki"]:
        return f"![](<{short_address(picture).replace(chr(92), '/')}>)"
    if span["tag"] and span["tag"].lower() in KNOWN_TAGS:
        link = re.search(r"""(?i)href\s*=\s*["']?([^\s"']+)""", span["attributes"])
        return token("tag", span[0], span["tag"].lower(), not span["closing"], link and link[1])
    return None


def with_pictures_in_place(source: str) -> str:
    """![][name] with a later `[name]: address`, as Google Docs exports. Other such lines are text."""
    use = r"(!\[[^\]\n]*\])\[([^\]\n]+)\]"
    if "![" not in source or not (used := {name for _, name in re.findall(use, source)}):
        return source
    addresses = {}

    def take(found: re.Match[str]) -> str:
        if found[1] not in used:
            return found[0]
        addresses[found[1]] = short_address(found[2])
        return ""

    source = re.sub(r"(?m)^\[([^\]\n]+)\]: *<?([^\s<>]+)>? *$", take, source)
    return re.sub(
        use,
        lambda found: f"{found[1]}(<{addresses[found[2]]}>)" if found[2] in addresses else found[0],
        source,
    )


def same_lines(text: str) -> str:
    breaks = "\n" * text.count("\n")
    return f"{{#{breaks}#}}" if breaks else ""


def split_live(tex: str, names: Container[str]) -> tuple[list[str], list[str]]:
    pieces, expressions, start = [], [], 0
    for live in LIVE.finditer(tex):
        # In \text{{alpha}} or x_{{data}} the name is only a word.
        spaced = live[0][2].isspace() or live[1] != live["name"]
        if live["dotted"] or (live["name"] in names and spaced):
            pieces.append(tex[start : live.start()])
            expressions.append(live[1].replace("\n", " "))
            start = live.end()
    return [*pieces, tex[start:]], expressions
