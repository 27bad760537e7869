"""Layers merged lowest first, and made into the settings of a build."""

import hashlib
from collections.abc import Iterable
from typing import Any

import msgspec

from reportgen.errors import UserError
from reportgen.labs import DEFAULT, lab_tables
from reportgen.settings.keys import RIVALS, TABLES
from reportgen.settings.loading import BY_STUDENT, Layer
from reportgen.settings.schema import Settings


def merge(layers: Iterable[Layer]) -> Layer:
    merged: Layer = {}
    for layer in layers:
        for group in RIVALS:
            if group & layer.keys():
                merged = {key: value for key, value in merged.items() if key not in group}
        for key, value in layer.items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return merged


def to_settings(merged: Layer) -> Settings:
    """The tables of the other labs are left out."""
    if merged.get("split.seed") == BY_STUDENT:
        merged = merged | {"split.seed": students_seed(merged.get("cover.student_id", ""))}
    tables: dict[str, dict[str, Any]] = {}
    for key, value in merged.items():
        table, _, name = key.partition(".")
        tables.setdefault(table, {})[name] = value
    lab = merged.get("report.lab", DEFAULT)
    try:
        options = msgspec.convert(tables.get(lab, {}), TABLES[lab])
        shared = {name: table for name, table in tables.items() if name not in lab_tables()}
        return msgspec.structs.replace(msgspec.convert(shared, Settings), lab=options)
    except msgspec.ValidationError as error:
        raise UserError(str(error).replace("`$.", "`")) from None


def students_seed(student_id: str) -> int:
    """The same on every machine, so that a teaching assistant can repeat the split."""
    if not (number := "".join(student_id.split()).upper()):
        raise UserError(
            "The split's seed comes from the student number. Set student_id under [cover] in reportgen.toml.",
            "划分数据的随机种子由学号生成。请在 reportgen.toml 的 [cover] 中填写 student_id。",
        )
    return int.from_bytes(hashlib.sha256(number.encode()).digest()[:4])


def check_locks(locked: list[str], course: Layer, layer: Layer) -> None:
    """A course may lock tables or single keys. Repeating its value is no change."""
    for key, value in layer.items():
        table, _, name = key.partition(".")
        if (key in locked or table in locked) and value != course.get(key, default_of(table, name)):
            raise UserError(
                f"The course's template locks {key}. Remove it from reportgen.toml and from the command.",
                f"课程模板锁定了 {key}，请从 reportgen.toml 和命令中删去这项设置。",
            )


def default_of(table: str, name: str) -> Any:
    return "" if table == "cover" else getattr(TABLES[table](), name)
