"""A script's cells, as VS Code, Spyder, PyCharm and Jupytext mark them."""

import contextlib
import io
import re
import textwrap
import tokenize

from reportgen.labs.own.cells import Cell
from reportgen.widths import half_widths

MARKER = re.compile(r"# ?%%(?!%{3})%*(?P<rest>.*)|# In\[[ \d]*\]:\s*$")
IS_TEXT = re.compile(r"\[(?:markdown|md)\]|^\s*(?:md|markdown)\s*$")
COMMENTS = re.compile(r"(?:[ \t]*(?:#.*)?(?:\n|$))*")
STRING = re.compile(r"""(?s)\s*r?("{3}|'{3})(.*?)\1[ \t]*(?:\n|$)""")
BOILERPLATE = re.compile(r"(?i)created (on|by)|@|spyder editor|author|作者|姓名|[-=*#]{3}")
LONGEST_TITLE = 80  # half-widths


def split_cells(source: str, name: str) -> dict[int, Cell]:
    """By their first line. What precedes the first marker is a cell too."""
    lines, markers = source.split("\n"), markers_in(source)
    starts = [0, *markers]
    cells = {}
    for start, end in zip(starts, [*markers, len(lines) + 1], strict=True):
        body, rest = "\n".join(lines[start : end - 1]), markers.get(start, "")
        tags = re.findall(r"[\w-]+", "".join(re.findall(r"tags=\[(.*?)\]", rest)))
        text, code = take_text(body) if IS_TEXT.search(rest) else ("", body)
        is_header = not start and markers and COMMENTS.fullmatch(code)  # such as Jupytext's, or a coding line
        cells[start] = Cell(f"{name}:{start or 1}", text, "" if is_header else textwrap.dedent(code), tags)
    if not any(cell.text for cell in cells.values()):
        for start, rest in markers.items():  # "# %% Load the data", as Spyder lists it
            title = re.sub(r"\w+=[\[\"{].*", "", rest).strip(" -=#")
            cells[start].text = title and f"## {title}"
    return cells


def markers_in(source: str) -> dict[int, str]:
    """What follows each, by line. One within a string is no marker."""
    markers = {}
    with contextlib.suppress(tokenize.TokenError, SyntaxError):  # the run names the mistake
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            is_alone = token.type == tokenize.COMMENT and token.line.lstrip().startswith("#")
            if is_alone and (marker := MARKER.match(token.string)):
                markers[token.start[0]] = marker["rest"] or ""
    return markers


def take_text(body: str) -> tuple[str, str]:
    """The Markdown, from comments or a string, and any code that follows it without a marker."""
    if string := STRING.match(body):
        return textwrap.dedent(string[2]), body[string.end() :]
    end = found.end() if (found := COMMENTS.match(body)) else 0
    return re.sub(r"(?m)^[ \t]*# ?", "", body[:end]), body[end:]


def title_of(source: str) -> str:
    """The first line of the docstring, unless an editor wrote it."""
    start = found.end() if (found := COMMENTS.match(source)) else 0
    docstring = STRING.match(source, start)
    first = docstring[2].strip().partition("\n")[0].strip().rstrip(".。") if docstring else ""
    return "" if BOILERPLATE.match(first) or half_widths(first) > LONGEST_TITLE else first
