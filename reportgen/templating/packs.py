"""A template folder together with those that it extends."""

import fnmatch
import os
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from reportgen.errors import Language, UserError, suggestion
from reportgen.files import bundled
from reportgen.settings.keys import TABLES, TYPES
from reportgen.settings.loading import Layer, file_layer
from reportgen.settings.paths import anchor_path, bundled_templates, names_input, runs_code
from reportgen.settings.toml import locate, read_toml
from reportgen.settings.values import read_value

MANIFEST = "template.toml"
OWN_KEYS = {
    "extends": str,
    "description": str,
    "outline": list[str],
    "without": list[str],
    "unnumbered": list[str],
    "on_request": list[str],
    "locked": list[str],
    "expects_own_code": bool,
}
SECTION_KEY = re.compile(r"[\w -]+(\.[\w -]+)*")
LANGUAGES: tuple[Language, ...] = ("zh", "en")


class Template(Struct, frozen=True, dict=True):
    folder: Path
    own: dict[str, Any]  # by OWN_KEYS
    settings: Layer

    @cached_property
    def is_bundled(self) -> bool:
        return self.folder.is_relative_to(bundled("templates"))


class Pack(Struct, frozen=True, dict=True):
    templates: list[Template]  # the standard one first
    project: Path
    silent: tuple[Path, ...] = ()  # the folders whose sections are not used

    def for_lab(self, wording: tuple[str, ...], shares_sections: bool = True) -> "Pack":
        """Each bundled template is followed by the lab's own folders of the same name."""
        templates = []
        for template in self.templates:
            folders = [bundled("templates") / "labs" / layer / template.folder.name for layer in wording]
            layers = [f for f in folders if template.is_bundled and f.is_dir() and f != template.folder]
            templates += [template, *(read_layer(folder, self.project) for folder in layers)]
        shared = tuple(template.folder for template in self.templates if template.is_bundled)
        return Pack(templates, self.project, () if shares_sections else shared)

    @cached_property
    def writers(self) -> list[Template]:
        return [template for template in self.templates if template.folder not in self.silent]

    def own(self, key: str) -> tuple[list[str], Path]:
        """The nearest template's list, and the file that gives it."""
        template = next(t for t in reversed(self.templates) if key in t.own)
        names = template.own[key]
        if key == "on_request" and template.is_bundled:  # a lab need not write them all
            names = [name for name in names if self.section_file(LANGUAGES[0], name)]
        return names, template.folder / MANIFEST

    @property
    def expects_own_code(self) -> bool:
        return next((t.own[key] for t in self.templates[::-1] if (key := "expects_own_code") in t.own), False)

    def is_newer(self, language: Language, key: str, other: str) -> bool:
        """Whether the first section's file comes from a nearer course template than the other's."""
        paths = (self.section_file(language, each) or Path() for each in (key, other))
        courses = [template for template in reversed(self.templates) if not template.is_bundled]
        places = [[path.is_relative_to(course.folder) for course in courses] for path in paths]
        return places[0] > places[1]

    def find(self, language: Language, name: str) -> Path | None:
        """A course may have written a section of its own in one language only."""
        for spoken in sorted(LANGUAGES, key=lambda other: other != language):
            for template in reversed(self.writers):
                if os.path.isfile(path := os.path.join(template.folder, spoken, name)):
                    return Path(path) if template.is_bundled else self.confine(Path(path))
        return None

    def included(self, language: Language, name: str) -> Path | None:
        return None if ".." in Path(name).parts or Path(name).anchor else self.find(language, name)

    def section_file(self, language: Language, key: str) -> Path | None:
        return self.find(language, key.replace(".", "/") + ".md")

    def section_keys(self) -> list[str]:
        roots = [os.path.join(each.folder, language, "") for each in self.writers for language in LANGUAGES]
        return sorted(
            {
                os.path.join(folder, name[:-3]).removeprefix(root).replace(os.sep, ".")
                for root in roots
                for folder, _, names in os.walk(root)
                for name in fnmatch.filter(names, "*.md")
            }
        )

    def short(self, path: Path) -> Path:
        return path.relative_to(self.project) if path.is_relative_to(self.project) else path

    def confine(self, path: Path) -> Path:
        return confine(path, [self.project, *(template.folder for template in self.templates)])


def confine(path: Path, folders: list[Path]) -> Path:
    """A template comes from someone else, so it reads nothing beyond these folders, even through a link."""
    # The plain test comes first: on Windows merely resolving \\host\share would contact that host.
    if path.drive in {folder.drive for folder in folders}:
        resolved = path.resolve()
        if any(resolved.is_relative_to(folder.resolve()) for folder in folders):
            return path
    raise UserError(
        f"A template may not read {path}: it is outside the template and the project. Copy it in.",
        f"模板不能读取 {path}：它不在模板或项目文件夹内。请把它复制进来。",
    )


def open_pack(name: str, project: Path) -> Pack:
    """`name` is a bundled template or a folder."""
    templates = [read_template(template_folder(name), project)]
    while (child := templates[0]).folder != bundled("templates") / "standard":
        parent = child.own.get("extends", "standard")
        try:
            if parent not in bundled_templates():
                parent = str(confine(anchor_path(parent, child.folder), [project, child.folder]))
            folder = template_folder(parent)
            if any(folder.samefile(template.folder) for template in templates):
                raise UserError("templates extend each other in a circle.", "模板之间循环继承。")
        except UserError as error:
            raise error.at(locate(child.folder / MANIFEST, "extends")) from None
        templates.insert(0, read_template(folder, project))
    return Pack(templates, project)


def template_folder(name: str) -> Path:
    if name in bundled_templates():
        return bundled_templates()[name]
    folder = Path(name).parent if Path(name).name == MANIFEST else Path(name)
    if not (folder / MANIFEST).is_file():
        hint = suggestion(folder.name, bundled_templates())
        raise UserError(
            f'"{folder.name}" is neither a bundled template nor a folder with a {MANIFEST} ({folder}).{hint}',
            f"“{folder.name}”既不是内置模板，也不是含有 {MANIFEST} 的文件夹（{folder}）。{hint}",
        )
    return folder


def read_layer(folder: Path, project: Path) -> Template:
    return read_template(folder, project) if (folder / MANIFEST).is_file() else Template(folder, {}, {})


def read_template(folder: Path, project: Path) -> Template:
    path = confine(folder / MANIFEST, [project, folder])
    tables, own = read_toml(path), {}
    key = ""
    try:
        for key, value in list(tables.items()):
            if key in OWN_KEYS:
                own[key] = read_value(tables.pop(key), OWN_KEYS[key])
                if key == "locked":
                    check_lockable(own[key])
            elif not isinstance(value, dict):
                hint = suggestion(key, OWN_KEYS)
                raise UserError(f'A template has no key "{key}".{hint}', f"模板没有“{key}”这一项。{hint}")
            elif misplaced := sorted(OWN_KEYS.keys() - {"description"} & value.keys()):
                key = f"{key}.{misplaced[0]}"
                raise UserError(
                    f"Move {misplaced[0]} above the first [table].",
                    f"请把 {misplaced[0]} 移到第一个 [表] 之前。",
                )
    except UserError as error:
        raise error.at(locate(path, key)) from None
    settings = file_layer(tables, path)
    try:
        for key in settings:
            if runs_code(key, settings[key]) or key == "report.template":
                raise UserError(
                    f"A template may not set {key}. It belongs in the project's reportgen.toml.",
                    f"模板不能设置 {key}，它只能写在项目的 reportgen.toml 中。",
                )
            if names_input(key) and settings[key]:
                confine(Path(settings[key]), [project, folder, bundled("data")])
    except UserError as error:
        raise error.at(locate(path, key)) from None
    return Template(folder, own, settings)


def check_lockable(names: list[str]) -> None:
    for name in names:
        if name not in TABLES and name not in TYPES and not name.startswith("cover."):
            hint = suggestion(name, [*TABLES, *TYPES])
            raise UserError(
                f'There is no setting "{name}" to lock.{hint}', f"没有“{name}”这项设置可锁定。{hint}"
            )
