"""The script's variables as plain data, and its DataFrames as the HTML that a notebook would store."""

from __future__ import annotations

import contextlib
import math
import numbers
import os
import re
import sys
import types
from typing import Any

MOST_ITEMS = 5000  # in one variable
LONGEST_TEXT = 2000
DEEPEST = 4
MOST_ROWS, MOST_COLUMNS = 200, 40
SECRET = re.compile(r"(?i)passw|secret|api_?key|(^|_)(pwd|token)$")


class UnquotableError(Exception):
    pass


def is_pandas(value: Any, *kinds: str) -> bool:
    return any(
        each.__name__ in kinds and each.__module__.startswith("pandas") for each in type(value).__mro__
    )


def as_html(table: Any) -> str:
    """With the rows and columns that the student's own pandas options show."""
    pandas = sys.modules["pandas"]
    columns = pandas.get_option("display.max_columns")
    # A terminal's 0 means as many as fit its width.
    with pandas.option_context("display.max_columns", 20 if columns == 0 else columns):
        return table._repr_html_() or table.to_html()


def tables_in(variables: dict[str, Any], printed: list[tuple[Any, dict[str, Any]]]) -> dict[str, str]:
    """One that was printed just as it is now gives its name to that event instead."""
    tables = {}
    for name, value in variables.items():
        if name.startswith("_") or not is_pandas(value, "DataFrame", "Series"):
            continue
        with contextlib.suppress(Exception):  # a cell may hold anything
            if same := [
                event for each, event in printed if each is value and event["html"] == as_html(value)
            ]:
                same[-1].setdefault("names", []).append(name)
                continue
            frame = value.to_frame(name if value.name is None else value.name) if value.ndim == 1 else value
            is_counter = is_pandas(frame.index, "RangeIndex") and frame.index.name is None
            rows = MOST_ROWS if len(frame) <= MOST_ROWS else 10
            tables[name] = frame.to_html(
                index=not is_counter, max_rows=rows, max_cols=MOST_COLUMNS, show_dimensions="truncate"
            )
    return tables


def quotable(variables: dict[str, Any], has_objects: bool = True) -> dict[str, Any]:
    """An object, such as a fitted model, gives its public attributes."""
    values = {}
    for name, value in list(variables.items()):
        if name.startswith("_") or SECRET.search(name) or isinstance(value, (type, types.ModuleType)):
            continue
        try:
            values[name] = Plainer().plain(value, DEEPEST)
        except Exception:  # an object may do anything when it is looked at
            is_drawn = type(value).__module__.startswith(("matplotlib", "seaborn", "pandas"))
            with contextlib.suppress(Exception):
                if has_objects and not is_drawn and (attributes := quotable(vars(value), False)):
                    values[name] = attributes
    return values


class Plainer:
    def __init__(self) -> None:
        self.room = MOST_ITEMS

    def plain(self, value: Any, depth: int) -> Any:
        self.room -= 1
        if self.room < 0 or depth < 0:
            raise UnquotableError
        if hasattr(value, "shape") and not isinstance(value, float):
            value = self.unpacked(value)
        if isinstance(value, dict):
            items = [(str(key), item) for key, item in value.items() if not SECRET.search(str(key))]
            return {key: self.plain(item, depth - 1) for key, item in items}
        if isinstance(value, (list, tuple, range)):
            return [self.plain(item, depth - 1) for item in value]
        return scalar(value)

    def unpacked(self, array: Any) -> Any:
        """NumPy's, pandas' or a tensor."""
        if math.prod(array.shape) > self.room:
            raise UnquotableError
        if is_pandas(array, "DataFrame"):
            return dict(array.items())
        if is_pandas(array, "Series") and not is_pandas(array.index, "RangeIndex"):
            return array.to_dict()
        return (array if hasattr(array, "tolist") else array.numpy()).tolist()


def scalar(value: Any) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else None
    # A key that was read from the environment must not reach results.json.
    if (
        isinstance(value, str)
        and len(value) <= LONGEST_TEXT
        and not (value[15:] and value in os.environ.values())
    ):
        return str(value)
    raise UnquotableError
