"""The settings that name a file, and what such a name stands for."""

from pathlib import Path
from typing import Any

from reportgen.files import bundled
from reportgen.labs import OWN_WORK

# With their targets. The sine is generated, and has no file.
SAMPLES = {
    "diabetes": "progression",
    "longley": "employed",
    "breast_cancer": "diagnosis",
    "iris": "species",
    "wine": "cultivar",
    "sine": "y",
}
# In "data\new.csv" TOML reads a line feed, which no file name holds.
BACKSLASHES = {ord(control): f"\\{letter}" for control, letter in zip("\b\t\n\f\r", "btnfr", strict=True)}


def names_input(key: str) -> bool:
    return key in ("report.form", "report.logo") or (key.endswith("path") and not key.startswith("cover."))


def names_code(key: str) -> bool:
    return key.endswith(".own") and not key.startswith("cover.")


def is_own_work(path: str | Path | None) -> bool:
    return Path(path or "").suffix.lower() in (".py", ".ipynb")


def runs_code(key: str, value: Any) -> bool:
    """Only the student may say what is run, and how."""
    steers = key in (f"{OWN_WORK}.{name}" for name in ("python", "arguments", "input"))
    return steers or names_code(key) or (key == "data.path" and is_own_work(value))


def anchor(key: str, value: Any, folder: Path) -> Any:
    if value and names_code(key):
        return [str(anchor_path(own, folder)) for own in value]
    if key == f"{OWN_WORK}.python" and value and {"/", "\\"} & {*value}:  # a bare name is looked for on PATH
        return str(anchor_path(value, folder))
    if not value or not (names_input(key) or key == "report.template"):
        return value
    if key == "report.template" and value.lower() in bundled_templates():
        return value.lower()
    if key == "data.path" and not (folder / value).is_file() and value.lower() in SAMPLES:
        return str(sample_path(value.lower()))
    return str(anchor_path(value, folder))


def anchor_path(text: str, folder: Path) -> Path:
    """A project made on Windows must open on a teaching assistant's Mac."""
    return folder / Path(text.translate(BACKSLASHES).replace("\\", "/").replace("\0", "")).expanduser()


def sample_path(name: str) -> Path:
    return bundled("data") / (name if name == "sine" else f"{name}.csv")


def bundled_templates() -> dict[str, Path]:
    """Those that every lab has, and those that belong to one."""
    folders = (
        path.parent
        for pattern in ("labs/*/*", "*")
        for path in bundled("templates").glob(f"{pattern}/template.toml")
    )
    return dict(sorted({folder.name: folder for folder in folders}.items()))


def split_own(own: str) -> tuple[Path, str]:
    """The file and the name in `mine.py:fit`."""
    path, _, name = own.rpartition(":")
    return (Path(path), name.strip()) if name.strip().isidentifier() and path else (Path(own), "fit")


def own_modules(owns: list[str]) -> list[Path]:
    """The student's files, and those near them that they could import."""
    modules = set()
    for path in (split_own(own)[0] for own in owns):
        packages = [marker.parent for marker in path.parent.glob("*/__init__.py")]
        deeper = [module for package in packages for module in package.rglob("*.py")]
        near = {path, *path.parent.glob("*.py"), *path.parent.glob("*/*.py"), *deeper}
        modules |= near - {*path.parent.glob("code/*_lab.py")}
    return sorted(modules)
