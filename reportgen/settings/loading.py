"""Layers of settings, each checked where it was written."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, get_origin

from reportgen.errors import UserError
from reportgen.settings.keys import COVER_KEYS, TABLES, TYPES, check_cover_key, unknown_setting
from reportgen.settings.paths import anchor
from reportgen.settings.toml import locate
from reportgen.settings.values import read_value

Layer = dict[str, Any]  # by dotted key, such as "split.seed"
BY_STUDENT = "student"


def file_layer(tables: Mapping[str, Any], path: Path) -> Layer:
    return read_layer(tables, path.parent, lambda key: locate(path, key))


def read_layer(values: Mapping[str, Any], folder: Path, place: Callable[[str], str] | None = None) -> Layer:
    """Check every key and value, and anchor paths to `folder`. Keys may be dotted or in tables."""
    layer: Layer = {}
    for key, value in flatten(values):
        try:
            add(layer, key, value, folder)
        except UserError as error:
            raise (error.at(place(key)) if place else error) from None
    if layer.get("split.column") and layer.get("split.test_path"):
        both = UserError(
            "split.column and split.test_path both choose the test rows. Keep one.",
            "split.column 与 split.test_path 都在指定测试集，请只保留一个。",
        )
        raise both.at(place("split.column")) if place else both
    return layer


def flatten(values: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping) and "." not in name and (value or name.lower() in TABLES):
            yield from ((f"{name}.{key}", item) for key, item in value.items())
        else:
            yield name, value


def add(layer: Layer, written: str, value: Any, folder: Path) -> None:
    table, _, rest = written.strip().partition(".")
    if table.lower() == "cover" and rest:
        key, kind = f"cover.{rest.lower() if rest.lower() in COVER_KEYS else rest}", str
        check_cover_key(rest)
        if isinstance(value, list | tuple):  # the members of a group
            value = "、".join(map(str, value))
    else:
        name, _, entry = rest.partition(".")
        key = f"{table}.{name}".lower()
        if key not in TYPES or (entry and get_origin(TYPES[key]) is not dict):
            raise unknown_setting(written)
        kind, value = TYPES[key], {**layer.get(key, {}), entry: value} if entry else value
    if key == "split.seed" and str(value).strip().lower() == BY_STUDENT:
        layer[key] = BY_STUDENT
        return
    try:
        layer[key] = anchor(key, read_value(value, kind), folder)
    except UserError as error:
        raise error.at(key) from None
    if key in TYPES:  # a table's own checks, while the line is still known
        TABLES[table.lower()](**{key.partition(".")[2]: layer[key]})
