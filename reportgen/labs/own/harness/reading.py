"""Notices what the script opens and imports."""

from __future__ import annotations

import importlib.util
import os
import re
import site
import sys
from collections.abc import Callable, Iterable
from typing import Any

FILE_NAME = re.compile(r"[^\n\0*?<>|{}]{1,200}\.[A-Za-z]\w{0,7}")


class Reads:
    def __init__(self) -> None:
        self.read: set[str] = set()  # files, and folders that were listed
        self.written: set[str] = set()
        self.folder, self.is_on = os.getcwd(), True
        sys.addaudithook(self.hear)

    def hear(self, event: str, details: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or not self.is_on or isinstance(details[0], int):
            return
        path = os.path.abspath(os.fsdecode(details[0] or "."))
        if event == "open":
            (self.written if details[2] & (os.O_WRONLY | os.O_RDWR) else self.read).add(path)
        elif not sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
            self.read.add(path)

    def mention(self, constants: Iterable[Any]) -> None:
        """OpenCV, HDF5 and Arrow open their files unheard, so a name in the source counts too."""
        names = (text for text in constants if isinstance(text, str) and FILE_NAME.fullmatch(text))
        self.read.update(os.path.abspath(name) for name in names if not re.search(r"^[/\\]{2}|://", name))

    def stop(self) -> dict[str, Any]:
        self.is_on = False
        libraries = [sys.prefix, sys.base_prefix, site.getusersitepackages(), os.path.dirname(__file__)]
        libraries += ["/proc", "/sys", "/dev", "/etc", "/usr/share"]
        if "matplotlib" in sys.modules:
            libraries.append(sys.modules["matplotlib"].get_cachedir())
        # Python may be installed above the student's folder, as in /usr.
        others = tuple(os.path.join(each, "") for each in libraries if not self.folder.startswith(each))
        read = [
            path
            for path in self.read
            if not path.startswith(others) and "site-packages" not in path and not path.endswith(".pyc")
        ]
        return {"read": sorted(read), "written": sorted(self.written)}


def after_import(name: str, action: Callable[[], None]) -> None:
    """So that a script which draws nothing does not wait for Matplotlib."""

    class Finder:
        def find_spec(self, wanted: str, *details: Any) -> Any:
            if wanted != name:
                return None
            sys.meta_path.remove(self)
            spec: Any = importlib.util.find_spec(name)
            load = spec.loader.exec_module

            def load_then_act(module: Any) -> None:
                load(module)
                action()

            spec.loader.exec_module = load_then_act
            return spec

    sys.meta_path.insert(0, Finder())
