"""The labs. Each is a folder with a `record.py`, and a `settings.py` for its table of settings."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reportgen.labs.lab import Lab

DEFAULT = "ridge"
OWN_WORK = "own"  # takes a script or a notebook where the others take a table, and is chosen by that alone
# Where a target of classes, and one of numbers, is pointed to by a lab that takes the other kind.
FOR_TARGETS = "logistic", "linear"


@cache
def lab_names() -> list[str]:
    """Those that --lab chooses from."""
    names = {path.parent.name for path in Path(__file__).parent.glob("*/record.py")} - {OWN_WORK}
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def lab_tables() -> list[str]:
    """Those that have a table of settings."""
    return [*lab_names(), OWN_WORK]


def find_lab(name: str) -> "Lab":
    return import_module(f"{__name__}.{name}.record").LAB


def lab_settings(name: str) -> ModuleType:
    """It has the struct `Options`, and `RIVALS` if some keys overrule each other."""
    return import_module(f"{__name__}.{name}.settings")
