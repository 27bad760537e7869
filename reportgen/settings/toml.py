"""Reading a TOML file as people type it."""

import datetime
import json
import re
import tomllib
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from reportgen.errors import UserError
from reportgen.files import read_text

# TOML wants quotes round a key in Chinese, and plain quotes and doubled backslashes in a value.
ASSIGNMENT = re.compile(
    r"""\s*(?P<key>[\w.-]+|"[^"]*")\s*[=＝]\s*
    (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | [“”‘"](?P<curly>[^“”‘’"]*)[“”’"]
      | (?P<list>\[.*\]) | (?P<bare>[^\s"'“‘\[{\#][^"\#]*?) )
    \s*(?:\#.*)?""",
    re.VERBOSE,
)
LIST_PUNCTUATION = str.maketrans("“”，", '"",')
# Whole numbers and times that Python would spell another way: 2021_01, +86, 0x1F, 2027-01-04T09:00:00.
RESPELT = re.compile(
    r"(?m)(?:^|[=\[,])[ \t]*(?:\+\d|-0\b(?!\.)|-?\d+_\d|0[xob]\w|(?:[\d-]{10}[ Tt])?\d\d:\d)"
)


class Whole(int):
    """A number for a setting that wants one, and its own spelling for a setting that wants text."""

    typed: str

    def __str__(self) -> str:
        return self.typed


def read_toml(path: Path) -> dict[str, Any]:
    """A `key = value` line that TOML rejects is read as text, as `--set` would read it."""
    lines = read_text(path).split("\n")
    mended: set[int] = set()
    while True:
        try:
            return loads("\n".join(lines) + "\n")
        except RecursionError:
            raise UserError(f"{path}: brackets are nested too deeply.", f"{path}: 括号嵌套过深。") from None
        except tomllib.TOMLDecodeError as error:
            place = re.search(r" \(at (?:line (\d+),.*|end of document)\)", str(error))
            line = min(int(place[1] or len(lines)) if place else 1, len(lines))
            assignment = ASSIGNMENT.fullmatch(lines[line - 1])
            if not assignment or line in mended or len(mended) > 200:
                if "twice" in str(error) and (heading := lines[line - 1].strip()).startswith("["):
                    raise UserError(
                        f"{path}:{line}: {heading} appears twice. Move these lines under the first.",
                        f"{path}:{line}: {heading} 出现了两次。请把下面几行移到第一处之下。",
                    ) from None
                cause = str(error)[: place.start()] if place else error
                raise UserError(
                    f'{path}:{line}: {cause}. Write each setting once, as key = "value", under its [table].',
                    f'{path}:{line}: 格式有误（{cause}）。每项设置只写一次，形如 key = "值"，用英文标点。',
                ) from None
            mended.add(line)
            lines[line - 1] = mend(assignment)


def loads(text: str) -> dict[str, Any]:
    """Keeps the spelling of numbers and dates, since `class = 2023.10` is not the class 2023.1."""
    tables = tomllib.loads(
        text, parse_float=lambda typed: float(typed) if str(float(typed)) == typed else typed
    )
    places = list(wholes_and_times(tables, ()))
    if places and RESPELT.search(text):
        import tomlkit  # slow to load, and seldom needed

        parsed = tomlkit.parse(text)
        for *outer, last in places:
            holder, item = reduce(getitem, outer, tables), reduce(getitem, [*outer, last], parsed)
            if isinstance(holder[last], int):
                holder[last] = Whole(holder[last])
                holder[last].typed = item.as_string()
            else:
                holder[last] = item.as_string()
    return tables


def wholes_and_times(value: Any, keys: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """The keys that lead to each."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from wholes_and_times(item, (*keys, key))
    elif type(value) in (int, datetime.datetime, datetime.time):
        yield keys


def mend(assignment: re.Match[str]) -> str:
    key, kind = assignment["key"], str(assignment.lastgroup)
    key = key if key.startswith('"') else ".".join(map(quote, key.split(".")))
    value = assignment[kind]
    return f"{key} = {value.translate(LIST_PUNCTUATION) if kind == 'list' else quote(value)}"


def quote(text: str) -> str:
    """TOML's escapes are JSON's."""
    return json.dumps(text, ensure_ascii=False)


def locate(path: Path, key: str) -> str:
    """`file:line` of the last part of a dotted key, for a message."""
    line, lines = 0, read_text(path).split("\n")
    for part in key.split("."):
        named = re.compile(rf"""\s*(?:\[[\w.\s]*?)?["']?\b{re.escape(part)}["']?\s*[=＝\].]""", re.IGNORECASE)
        line = next((n for n in range(max(line, 1), len(lines) + 1) if named.match(lines[n - 1])), line)
    return f"{path}:{line}" if line else str(path)
