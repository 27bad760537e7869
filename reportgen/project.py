"""Everything that a build is told: the settings of every layer, the template and the form."""

import datetime
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from reportgen.errors import Language, UserError, system_language
from reportgen.labs import DEFAULT, OWN_WORK, find_lab, lab_names
from reportgen.labs.lab import Lab
from reportgen.settings.keys import COVER_KEYS
from reportgen.settings.loading import Layer, file_layer, read_layer
from reportgen.settings.merging import check_locks, merge, to_settings
from reportgen.settings.paths import SAMPLES, is_own_work, names_input, own_modules, sample_path, split_own
from reportgen.settings.schema import Settings
from reportgen.settings.toml import read_toml
from reportgen.templating.packs import Pack, open_pack

if TYPE_CHECKING:
    from reportgen.word.sheet.form import Form

PROJECT_FILE = "reportgen.toml"
FLAGS = {
    "data": "data.path",
    "target": "data.target",
    "drop": "data.drop",
    "keep": "data.keep",
    "sheet": "data.sheet",
    "lab": "report.lab",
    "lang": "report.language",
    "template": "report.template",
    "form": "report.form",
}


class Project(Struct, frozen=True):
    folder: Path
    settings: Settings
    lab: Lab
    pack: Pack
    sample: str  # the bundled sample's name, if that is the data
    files: list[Path]  # those that the settings name

    @property
    def notes(self) -> Path:
        return self.folder / "notes"

    def open_form(self) -> "Form | None":
        if not self.settings.report.form:
            return None
        from reportgen.word.sheet.form import open_form

        return open_form(Path(self.settings.report.form), self.settings.form, self.settings.cover)

    def language(self, form: "Form | None") -> Language:
        return self.settings.report.language or (form.language if form else system_language())

    @property
    def own_code(self) -> list[str]:
        return getattr(self.settings.lab, "own", [])

    @property
    def work(self) -> Path | None:
        """The student's script or notebook, if that is what the report is made of."""
        return Path(self.settings.data.path or "") if self.lab.name == OWN_WORK else None

    def modules(self) -> list[Path]:
        """The student's code, and what it could import."""
        return own_modules([str(self.work)] if self.work else self.own_code)

    def inputs(self) -> list[Path]:
        return self.files + [split_own(own)[0] for own in self.own_code]

    def names(self) -> dict[str, Any]:
        """What the settings add to the names that a template can use."""
        today = datetime.date.today()
        return {
            "cover": dict.fromkeys(COVER_KEYS, "")
            | {key: text.strip() for key, text in self.settings.cover.items()},
            "description": self.settings.data.description,
            "sample": self.sample,
            "today": {"year": today.year, "month": today.month, "day": today.day},
        }


def flag_layer(folder: Path, flags: Mapping[str, Any], settings: Mapping[str, Any]) -> Layer:
    """The choices of the command line or the Python call."""
    given = {FLAGS[flag]: value for flag, value in flags.items() if value is not None and value != ()}
    for key in given.keys() & {"data.drop", "data.keep"}:  # one flag is one column, commas and all
        given[key] = (
            list(given[key])
            if isinstance(given[key], Sequence) and not isinstance(given[key], str)
            else [given[key]]
        )
    return read_layer(settings, folder) | read_layer(given, folder)


def open_project(folder: Path, flags: Layer, has_frame: bool = False) -> Project:
    path = folder / PROJECT_FILE
    if folder.name in ("notes", "output") and not path.exists() and (folder.parent / PROJECT_FILE).exists():
        raise UserError(
            "This is a folder within a project. Run reportgen one level up: cd ..",
            "这里是项目的子文件夹。请回到上一级再运行：cd ..",
        )
    own = file_layer(read_toml(path), path) if path.exists() else {}
    pack = open_pack((own | flags).get("report.template") or "standard", folder)
    course = merge(template.settings for template in pack.templates)
    is_own = not has_frame and is_own_work((own | flags).get("data.path"))
    lab = find_lab(OWN_WORK if is_own else (course | own | flags).get("report.lab", DEFAULT))
    check_lab(flags, lab.name)
    pack = pack.for_lab(lab.wording, shares_sections=not is_own)
    course = merge(template.settings for template in pack.templates)
    for layer in (own, flags):
        check_locks(
            [key for template in pack.templates for key in template.own.get("locked", [])], course, layer
        )
    below = merge([course, own])
    merged = merge([below, flags | add_columns(below, flags)])
    source = None if has_frame else Path(merged.get("data.path") or sample_path(lab.sample))
    sample = next((name for name in SAMPLES if source == sample_path(name)), "")
    defaults = {"data.target": SAMPLES[sample]} if sample else {}
    merged = defaults | merged | {"data.path": source and str(source), "report.lab": lab.name}
    files = [Path(value) for key, value in merged.items() if names_input(key) and value]
    return Project(folder, to_settings(merged), lab, pack, sample, files)


def add_columns(recorded: Layer, flags: Layer) -> Layer:
    """--drop and --keep add to the project's lists, and each takes a column off the other's."""
    lists = {}
    for key, other in (("data.drop", "data.keep"), ("data.keep", "data.drop")):
        if flags.get(key) or (flags.get(other) and key not in flags):
            kept = [name for name in recorded.get(key, []) if name not in flags.get(other, [])]
            lists[key] = list(dict.fromkeys([*kept, *flags.get(key, [])]))
    return lists


def check_lab(flags: Layer, lab: str) -> None:
    """A project may hold the settings of several labs, but a flag is meant for this build."""
    for key in flags:
        table = key.partition(".")[0]
        is_for_tables = key == "report.lab" or table in (*lab_names(), "data", "split", "descent", "predict")
        if lab == OWN_WORK and is_for_tables and key != "data.path":
            raise UserError(
                f"{key} is for a table, not for a script or notebook. Remove it.",
                f"{key} 只用于数据表，不用于脚本或 notebook。请删去。",
            )
        if table == OWN_WORK != lab:
            raise UserError(
                f"{key} is for a script or notebook, as in: reportgen build lab.py",
                f"{key} 只用于脚本或 notebook，如：reportgen build lab.py",
            )
        if table in lab_names() and table != lab:
            raise UserError(
                f"{key} is no setting of the {lab} lab. Add --lab {table}, or remove it.",
                f"{key} 不是 {lab} 实验的设置。请加上 --lab {table}，或删去该设置。",
            )
