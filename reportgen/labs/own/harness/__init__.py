"""Runs a student's script and records what it shows.

This package is loaded in the script's process, perhaps by another Python (3.9 or later). So it imports
nothing of reportgen, and no library that the script has not imported.
"""

from __future__ import annotations

import ast
import builtins
import json
import os
import platform
import sys
import traceback
import types
import warnings
from functools import wraps
from typing import Any

from .instrumenting import HOOK, instrument, parse
from .reading import Reads, after_import
from .recording import Recorder
from .values import quotable, tables_in


def main() -> None:
    with open(sys.argv[1], encoding="utf-8") as file:
        request = json.load(file)
    path, recorder = request["path"], Recorder(request["input"])
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update({"__file__": path, HOOK: recorder})
    # Not among the script's globals, which joblib would send to its workers. Numba checks print's name.
    printer = wraps(print)(lambda *values, **options: recorder.print(*values, **options))
    vars(builtins).update(print=printer, input=recorder.input, display=recorder.display)
    sys.argv = [path, *request["arguments"]]
    sys.path.insert(0, os.path.dirname(path))
    warnings.showwarning = lambda *details, **more: None

    watch_matplotlib(recorder, request["font"])
    reads, record = Reads(), dict[str, Any]()
    try:
        tree = parse(request["source"], path)
        reads.mention(node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        run(instrument(tree, request["cells"], request["source"]), path, vars(module))
        recorder.flush_figures()
    except BaseException as error:
        record["failure"] = describe(error, path)
    record |= reads.stop()
    if "failure" not in record:
        variables = {**vars(module), **recorder.variables}
        record |= {"values": quotable(variables), "tables": tables_in(variables, recorder.printed)}
    record |= {"events": recorder.events, "python": platform.python_version(), "system": platform.system()}
    record |= {"modules": modules_beside(path), "versions": versions(request["imports"])}
    with open(request["record"], "w", encoding="utf-8", errors="replace") as file:
        json.dump(record, file, ensure_ascii=False)


def watch_matplotlib(recorder: Recorder, font: str) -> None:
    def keep_backend() -> None:
        """TkAgg, which PyCharm's users ask for, would open windows."""
        vars(sys.modules["matplotlib"])["use"] = lambda *arguments, **options: None

    def watch_figures() -> None:
        from .figures import Gallery

        recorder.gallery = Gallery(recorder, font)

    def watch_pyplot() -> None:
        assert recorder.gallery  # pyplot imports Figure
        recorder.gallery.watch_pyplot()

    after_import("matplotlib", keep_backend)
    after_import("matplotlib.figure", watch_figures)
    after_import("matplotlib.pyplot", watch_pyplot)


def run(tree: ast.Module, path: str, variables: dict[str, Any]) -> None:
    try:
        exec(compile(tree, path, "exec", dont_inherit=True), variables)
    except SystemExit as ending:
        if ending.code:
            raise


def describe(error: BaseException, path: str) -> dict[str, Any]:
    """With the innermost line that is the student's."""
    own = {path, *modules_beside(path)}
    frames = traceback.extract_tb(error.__traceback__)
    folder = os.path.dirname(path)
    places = [
        (f.filename, f.lineno) for f in frames if f.filename in own or os.path.dirname(f.filename) == folder
    ]
    message = str(error)
    if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
        places, message = [(str(error.filename), error.lineno)], error.msg
    file, line = places[-1] if places else (path, 0)
    return {"kind": type(error).__name__, "message": message, "file": file, "line": line or 0}


def modules_beside(path: str) -> list[str]:
    """Those that were found in the script's folder itself, as opposed to a virtual environment within it."""
    found = set()
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if type(module) is types.ModuleType else None
        start = os.path.join(os.path.dirname(path), *name.split("."))
        if file in (f"{start}.py", os.path.join(start, "__init__.py")):
            found.add(str(file))
    return sorted(found - {path})


def versions(imports: list[str]) -> dict[str, str]:
    found = {name: getattr(sys.modules.get(name), "__version__", None) for name in imports}
    return {name: str(version) for name, version in found.items() if isinstance(version, str)}
