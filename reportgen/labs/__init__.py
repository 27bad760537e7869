"""The labs. Each is a folder with a `record.py`, and a `settings.py` for its table of settings."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reportgen.labs.lab import Lab

DEFAULT = "ridge"
# Where a target of classes, and one of numbers, is pointed to by a lab that takes the other kind.
FOR_TARGETS = "logistic", "linear"


@cache
def lab_names() -> list[str]:
    names = (path.parent.name for path in Path(__file__).parent.glob("*/record.py"))
    return sorted(names, key=lambda name: (name != DEFAULT, name))


def find_lab(name: str) -> "Lab":
    return import_module(f"{__name__}.{name}.record").LAB


def lab_settings(name: str) -> ModuleType:
    """It has the struct `Options`, and `RIVALS` if some keys overrule each other."""
    return import_module(f"{__name__}.{name}.settings")
