"""Runs a student's own code: quietly, beside its neighbours, and with mistakes told at their own line."""

import contextlib
import io
import sys
import traceback
import types
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reportgen.errors import UserError, say, suggestion
from reportgen.files import read_text
from reportgen.settings.paths import split_own

MODULE = "students_code"
LIBRARY_FITS = ("fit", "fit_predict", "fit_transform", "partial_fit", "ridge_regression", "k_means")
LIBRARY_MODELS = ("sklearn.linear_model", "sklearn.cluster", "sklearn.decomposition", "sklearn.mixture")


@dataclass
class StudentsCode:
    file: str
    name: str
    source: str
    solver: Callable[..., Any]
    files: dict[str, str] = field(default_factory=dict)  # it and what it imported, known once it has run
    library: str = ""  # the scikit-learn model that it was seen to fit

    def watch(self, frame: types.FrameType, event: str, argument: Any) -> None:
        is_fit = event == "call" and frame.f_code.co_name in LIBRARY_FITS
        if is_fit and frame.f_globals.get("__name__", "").startswith(LIBRARY_MODELS):
            model = frame.f_locals.get("self")
            self.library = frame.f_code.co_name if model is None else type(model).__name__
            sys.setprofile(None)


class Silence(io.StringIO):
    """Takes the place of the console, which a student's file may set up for Chinese."""

    encoding = "utf-8"

    def __init__(self) -> None:
        super().__init__()
        self.buffer = io.BytesIO()  # type: ignore[misc]

    def reconfigure(self, **options: Any) -> None:
        pass


@contextlib.contextmanager
def students_code(own: str, setting: str) -> Iterator[StudentsCode]:
    """`own` is "mine.py:fit", and `setting` the key that named it. Call the solver within the block."""
    path, name = split_own(own)
    source, folder, modules = read_text(path), path.parent, set(sys.modules)
    sys.path.insert(0, str(folder))
    keyboard, sys.stdin = sys.stdin, io.StringIO()  # or input() would wait behind the spinner
    profiler, code = sys.getprofile(), None
    try:
        with contextlib.redirect_stdout(Silence()), warnings.catch_warnings(action="ignore"):
            code = StudentsCode(path.name, name, source, load(path, name, source), {path.name: source})
            sys.setprofile(code.watch)
            yield code
    except UserError as error:
        raise error.at(path.name) from None
    except (Exception, SystemExit) as error:
        raise blame(error, path, setting) from None
    finally:
        sys.setprofile(profiler)
        sys.stdin = keyboard
        sys.path.remove(str(folder))
        for module, file in neighbours(set(sys.modules) - modules - {MODULE}, folder).items():
            del sys.modules[module]  # so that the next build sees an edit to it
            if code and file.suffix == ".py":
                code.files[file.relative_to(folder).as_posix()] = read_text(file)


def neighbours(modules: set[str], folder: Path) -> dict[str, Path]:
    """Those that were found in the folder itself, as opposed to a virtual environment within it."""
    found = {}
    for name in sorted(modules):
        spec = getattr(sys.modules[name], "__spec__", None)
        places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
        file = Path(next(filter(None, places), ""))
        if file.is_relative_to(folder) and Path(file.relative_to(folder).parts[0]).stem == name.split(".")[0]:
            found[name] = file
    return found


def load(path: Path, name: str, source: str) -> Callable[..., Any]:
    module = sys.modules[MODULE] = types.ModuleType(MODULE)
    module.__file__ = str(path)
    exec(compile(source, str(path), "exec"), vars(module))
    if not callable(getattr(module, name, None)):
        defined = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == MODULE]
        hint = suggestion(name, defined)
        raise UserError(
            f'there is no function or class "{name}".{hint}', f"没有名为“{name}”的函数或类。{hint}"
        )
    return getattr(module, name)


def blame(error: BaseException, path: Path, setting: str) -> UserError:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).parent == path.parent]
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else path.name
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        place, message = f"{Path(error.filename).name}:{error.lineno}", error.msg
    remedy = say(f". Mend your code, or remove {setting}.", f"。请修改代码，或删除 {setting} 设置。")
    if frames and frames[0].name == "<module>":
        guard = 'if __name__ == "__main__":'
        remedy += say(
            f" The file is imported: put other work under {guard}",
            f"该文件会被导入，其他语句请放在 {guard} 之下。",
        )
    return UserError(f"{place}: {type(error).__name__}: {message}{remedy}")
