"""Finds what Markdown alone would misread: maths, code, Jinja, HTML, and what is not for print."""

import re
from collections import defaultdict
from collections.abc import Iterator

from reportgen.templating import lookalikes

Span = re.Match[str]

# Left to `re` to compile on first use, since a rebuild from the cache has no need of it.
SPANS = r"""(?xsm)
      \A---[ \t]*\n
      (?P<front> [\w-][\w -]*:(?!\S)[^\n]*\n (?:(?:[\w-][\w -]*:(?!\S)|[ \t]|-[ ])[^\n]*\n|\n)*? )
      (?:---|\.\.\.)[ \t]*$
    | <!-- (?P<comment>(?:(?!<!--).)*?) -->
    | (?<!%)%% (?P<remark>(?:(?!%%|```).)+) %%(?!%)
    | ^(?P<margin>[ \t>]*)```math[ \t]*\n (?P<fenced>.+?) ^[ \t>]*```[ \t]*$
    | (?P<fence>    ^(?:[ \t>]|[-*+][ ]|\d+\.[ ])*+(?P<marks>`{3,}+|~{3,}+)[^\n`]*\n
                    .*? (?:^[ \t>]*(?P=marks)[`~]*[ \t]*$|\Z) )
    | (?P<jinja>    \{%-?\s*raw\s*-?%\} .*? \{%-?\s*endraw\s*-?%\}
                  | \{\{ (?:(?!\{\{).)*? \}\} | \{% (?:(?!\{%).)*? %\} | \{\#\s (?:(?!\{\#).)*? \#\} )
    | (?P<code>     (?<!`)(?P<ticks>`++) (?:[^\n]|\n(?!\n))+? (?<!`)(?P=ticks)(?!`) )
    | (?:  \$\$ (?P<dollars>(?!\$)(?:[^$]|\$(?!\$))+?) \$\$
         | \\\[ (?P<brackets>(?:\\[^\[\]]|[^\\])++) \\\]
         | (?P<environment>
             \\begin\{(?P<name>(?:equation|align(?:ed)?|gather|eqnarray|multline|split|cases|array|.?matrix)\*?)\}
             (?:(?!\n\n|\\begin\{(?P=name)).)*? \\end\{(?P=name)\} ) )
      (?: [ \t]* \{\#(?P<label>[\w:.-]+)\} )?
    | \\\( (?P<parentheses>(?:(?!\\\()[^\n])+?) \\\)
    | (?P<escaped>  \\. )
    | \$ (?P<dollar>(?:\\.|[^$\\\n`]|\n(?![ \t>]*\n))++) \$
    | (?P<contents> ^\[(?i:toc)\]$ )
    | (?P<hash>     \{\# )
    | !\[\[(?P<wiki>[^\]|\n]+)[^\]\n]*\]\]
    | (?:(?<=\]\()|(?<=\]\(<)) (?P<data>data:[^\s()<>]+)
    | <(?i:img\s[^<>]*?\bsrc)\s*=\s*["']?(?P<image>(?<=")[^"<>]++|(?<=')[^'<>]++|[^\s"'<>]+(?<!/))[^<>]*>
    | <(?P<closing>/?)(?P<tag>[A-Za-z][A-Za-z0-9]*+)
      (?P<attributes>(?:[\s,;]*+[\w-]++\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]++))*+)\s*/?>
"""
DISPLAYED = ("dollars", "brackets", "environment", "fenced")
MARGIN = re.compile(r"(?:[ \t>]|[-*+] |\d+[.)] )*")  # of a line in a quotation or a list
NEVER_CLOSED = ("br", "hr", "center")
STYLING = re.compile(r"(?i)\b(?:align|class|color|face|href|id|name|size|src|style)\s*=")
LOOK_BACK = 200  # characters; without a bound, one long line would take quadratic time


def find_spans(source: str, has_jinja: bool) -> list[Span]:
    spans = list(candidates(source, has_jinja))
    unpaired = {span.start() for span in unpaired_tags(spans) if not is_plainly_a_tag(span)}
    return [span for span in spans if span.start() not in unpaired]


def candidates(source: str, has_jinja: bool) -> Iterator[Span]:
    pattern, position = re.compile(SPANS), 0
    while span := pattern.search(source, position):
        if is_markup(span) and (has_jinja or not span["jinja"]):
            yield span
            position = span.end()
        else:  # its closing mark may open something else
            position = span.start() + (2 if span["dollars"] else 1)


def is_markup(span: Span) -> bool:
    before, after = rest_of_lines(span)
    stands_alone = bool(MARGIN.fullmatch(before)) and not after.strip()
    if span["front"]:
        return lookalikes.is_front_matter(span["front"])
    if span["comment"]:
        return lookalikes.is_comment(before, span["comment"], after)
    if span["remark"]:
        return lookalikes.is_remark(before, span["remark"], after)
    if span["dollars"]:
        return lookalikes.is_displayed_maths(tex_of(span), stands_alone)
    if span["brackets"]:
        return lookalikes.is_bracketed_maths(tex_of(span), stands_alone)
    if span["dollar"]:
        return lookalikes.is_dollar_maths(before[-1:], span["dollar"], after[:1])
    return not span["parentheses"] or lookalikes.is_parenthesised_maths(span["parentheses"])


def rest_of_lines(span: Span) -> tuple[str, str]:
    """What stands before it on its first line, and after it on its last."""
    before = span.string[max(span.start() - LOOK_BACK, 0) : span.start()]
    return before.rpartition("\n")[2], span.string[span.end() : span.end() + LOOK_BACK].partition("\n")[0]


def tex_of(span: Span) -> str:
    """Empty if it is no formula. Within a quotation, each line's marks are not part of the TeX."""
    tex = next(filter(None, span.group(*DISPLAYED, "parentheses", "dollar")), "")
    if "\n" not in tex:
        return tex
    depth = (span["margin"] or MARGIN.findall(rest_of_lines(span)[0])[0]).count(">")
    first = "\n" if span["fenced"] else ""
    return re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}", "\n", first + tex)


def unpaired_tags(spans: list[Span]) -> Iterator[Span]:
    """The opening tags that nothing closes."""
    waiting: dict[str, list[Span]] = defaultdict(list)
    for span in spans:
        if span["tag"] and span["closing"]:
            del waiting[span["tag"].lower()][-1:]
        elif span["tag"]:
            waiting[span["tag"].lower()].append(span)
    for unclosed in waiting.values():
        yield from unclosed


def is_plainly_a_tag(span: Span) -> bool:
    """Even unclosed, unlike the middle of a<b>c or of n<p alpha=0>."""
    return span["tag"].lower() in NEVER_CLOSED or bool(STYLING.search(span["attributes"]))
