"""Puts off imports that scikit-learn makes at once and a fit seldom uses. For the second process alone.

They take half of its import. Whatever is really used is imported then, so the results are the same.
"""

import contextlib
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

DEFERRED = (
    *("scipy.stats", "scipy.interpolate", "scipy.integrate", "scipy.optimize", "scipy.optimize._linesearch"),
    *("numpy.f2py", "numpy.testing", "asyncio"),
)
OPTIONAL = ("pandas", "rich", "mpl_toolkits")


class WithoutOptional:
    """scikit-learn and Matplotlib import these if they can, which is slow and serves nothing here."""

    def find_spec(self, name: str, *details: Any) -> None:
        if name in OPTIONAL:
            raise ModuleNotFoundError(name=name)


def really_import(name: str) -> ModuleType:
    if isinstance(sys.modules.get(name), Placeholder):
        del sys.modules[name]
    return import_module(name)


class Member:
    """Stands for `from module import name`, until it is called, looked into, subclassed or tested for."""

    def __init__(self, module: str, name: str) -> None:
        self.__place = module, name

    def __real(self) -> Any:
        return getattr(really_import(self.__place[0]), self.__place[1])

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.__real()(*arguments, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__real(), name)

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (self.__real(),)

    def __instancecheck__(self, value: Any) -> bool:
        return isinstance(value, self.__real())


class Placeholder(ModuleType):
    def __getattr__(self, name: str) -> Any:
        is_waiting = sys.modules.get(self.__name__) is self
        if is_waiting and name in ("__path__", "__file__"):
            raise AttributeError(name)
        return Member(self.__name__, name) if is_waiting else getattr(really_import(self.__name__), name)


def import_lightly(library: str) -> None:
    placeholders = {name: Placeholder(name) for name in DEFERRED if name not in sys.modules}
    sys.modules.update(placeholders)
    for name, placeholder in placeholders.items():
        package, _, member = name.rpartition(".")
        if package in sys.modules:
            setattr(sys.modules[package], member, placeholder)
    # A version that needs more of them fails here, and is imported in the plain way below.
    with contextlib.suppress(Exception):
        import_module(library)
    for name, placeholder in placeholders.items():
        if sys.modules.get(name) is placeholder:
            del sys.modules[name]
    import_module(library)
