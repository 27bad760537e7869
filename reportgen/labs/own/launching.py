"""Runs a script in a process of its own, and tells whether an earlier run still holds."""

import contextlib
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import msgspec

from reportgen.errors import UserError, say
from reportgen.figures import FONT
from reportgen.files import read_text
from reportgen.labs.own.notebook import LOGS
from reportgen.labs.own.settings import Options

# Under a name of its own, since the script's Python may not have reportgen, and without the current
# folder on the path, where a file of the student's could stand in for the standard library's.
LAUNCH = (
    "import sys; sys.path[:] = filter(None, sys.path); import importlib.util as u; "
    "s = u.spec_from_file_location('_reportgen_harness', sys.argv[2]); "
    "m = sys.modules[s.name] = u.module_from_spec(s); s.loader.exec_module(m); m.main()"
)
HARNESS = Path(__file__).with_name("harness") / "__init__.py"
RUNNING = "REPORTGEN_SCRIPT"  # in the script's environment
MOST_PRINTED = 50_000_000  # bytes
LARGEST_HASHED, MOST_HASHED = 20_000_000, 200  # beyond these, a file is known by its size and time


class Event(msgspec.Struct):
    """What was printed up to `offset`, then perhaps a figure or a table."""

    cell: int
    offset: int
    text: str = ""
    image: bytes | None = None  # empty for one figure too many
    caption: str = ""
    files: list[str] = []  # as which the figure was saved
    home: int = 0  # the cell that began the figure
    html: str = ""
    names: list[str] = []  # the variables that hold the table


class Failure(msgspec.Struct):
    kind: str
    message: str
    file: str
    line: int


class Run(msgspec.Struct):
    events: list[Event] = []
    values: dict[str, Any] = {}
    tables: dict[str, str] = {}
    python: str = ""
    system: str = ""
    versions: dict[str, str] = {}
    modules: list[str] = []
    read: list[str] = []
    written: list[str] = []
    failure: Failure | None = None
    stamps: dict[str, str] = {}  # of all that it read, by path from the script's folder


def run_script(
    path: Path, source: str, cells: list[int], imports: list[str], options: Options, out: Path
) -> Run:
    if os.environ.get(RUNNING) == str(path):
        raise UserError(
            f"{path.name} builds its own report, which would never end. Call build from another file.",
            f"{path.name} 在生成它自己的报告，这会无限循环。请在另一个文件中调用 build。",
        )
    started = time.time_ns()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        request, record, printed, errors = (
            Path(folder, name) for name in ("request", "record", "out", "err")
        )
        details = {"path": str(path), "source": source, "cells": cells, "imports": imports, "font": str(FONT)}
        request.write_text(
            json.dumps(
                details | {"record": str(record), "arguments": options.arguments, "input": options.input}
            )
        )
        code = launch(path, options.python, request, printed, None if LOGS.search(source) else errors)
        if not record.exists():
            raise crash(path, code, errors if errors.exists() else printed)
        run, output = msgspec.json.decode(record.read_bytes(), type=Run), printed.read_bytes()
    if run.failure:
        raise blame(run.failure, path, options)
    run.events.append(Event(run.events[-1].cell if run.events else 0, len(output)))
    for start, event in zip([0, *(event.offset for event in run.events)], run.events, strict=False):
        event.text = without_folder(as_text(output[start : event.offset]), path.parent)
    read = [Path(name) for name in dict.fromkeys(run.modules + run.read)]
    run.stamps = stamps(read, path.parent, out)
    for each in {*read} - {*map(Path, run.written)}:
        if os.path.isfile(each) and started < each.stat().st_mtime_ns <= time.time_ns():
            run.stamps[near(each, path.parent)] = "saved again while the script ran"
    run.modules, run.read, run.written = [near(Path(name), path.parent) for name in run.modules], [], []
    return run


def launch(path: Path, python: str | None, request: Path, printed: Path, errors: Path | None) -> int:
    """With no `errors`, they go among what is printed, as the student's logging does on a screen."""
    settings = {"MPLBACKEND": "agg", "PYTHONIOENCODING": "utf-8:replace", RUNNING: str(path)}
    with printed.open("ab") as stdout, (errors or printed).open("ab") as stderr:
        try:
            process = subprocess.Popen(
                [python or sys.executable, "-u", "-B", "-c", LAUNCH, request, HARNESS],
                cwd=path.parent,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr if errors else subprocess.STDOUT,
            )
        except OSError as error:
            raise UserError(
                f"Cannot start {python}: {error.strerror}. Set own.python to the path of a Python program.",
                f"无法启动 {python}：{error.strerror}。请把 own.python 设为 Python 程序的路径。",
            ) from None
        try:
            while max(os.fstat(file.fileno()).st_size for file in (stdout, stderr)) <= MOST_PRINTED:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return process.wait(0.2)
        finally:  # also on Ctrl+C
            process.kill()
            process.wait()
    raise UserError(
        f"{path.name} printed more than 50 MB and was stopped. Look for a loop that never ends.",
        f"{path.name} 的输出超过 50 MB，已被终止。请检查是否有死循环。",
    )


def as_text(printed: bytes) -> str:
    try:
        return printed.decode().replace("\r\n", "\n")
    except UnicodeDecodeError:  # the script set its own output to GBK, or ran a Windows command
        if len(lines := printed.splitlines(keepends=True)) > 1:  # whose lines lie among the script's own
            return "".join(map(as_text, lines))
        return printed.decode("gb18030", "replace").replace("\r\n", "\n")


def without_folder(text: str, folder: Path) -> str:
    """Its path names the student's account. Windows spells it in three ways."""
    start = f"{folder}{os.sep}"
    for spelling in (start, repr(start)[1:-1], f"{folder.as_posix()}/"):
        text = text.replace(spelling, "")
    return text


def crash(path: Path, code: int, errors: Path) -> UserError:
    last = "".join(as_text(errors.read_bytes()[-1000:]).strip().split("\n")[-1:])
    cause = ", ".join(filter(None, (say(f"exit code {code}", f"退出码 {code}"), last)))
    return UserError(
        f"{path.name} stopped before its end ({cause}). Check that it runs by itself.",
        f"{path.name} 未运行完就退出了（{cause}）。请先确认它能单独运行。",
    )


def blame(failure: Failure, script: Path, options: Options) -> UserError:
    file, python = Path(failure.file), options.python or sys.executable
    said = f"{failure.kind}: {failure.message[:500]}".rstrip(": ")
    if failure.kind == "NoAnswerError":
        said = say(
            'The script waits for input(). Give the answers in order, as in --set own.input="3,yes".',
            '脚本在等待 input()。请按顺序给出回答，如 --set own.input="3,yes"。',
        )
    elif failure.kind == "ModuleNotFoundError":
        said += say(
            f". It ran with {python}: install the package there, or set own.python to your usual Python.",
            f"。运行它的是 {python}：请在其中安装该包，或把 own.python 设为你平时使用的 Python。",
        )
    elif failure.kind == "FileNotFoundError":
        said += say(f". It ran in {script.parent}.", f"。脚本的运行目录是 {script.parent}。")
    lines = read_text(file).split("\n")[failure.line - 1 : failure.line] if failure.line else []
    place = near(file, script.parent) + (f":{failure.line}" if lines else "")
    told = "\n    ".join([f"{place}: {said}", *(line.strip()[:200] for line in lines)])
    return UserError(re.sub(r"[\x00-\x09\x0b-\x1f]", " ", told))


def near(path: Path, folder: Path) -> str:
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def still_holds(run: Run, folder: Path, out: Path) -> bool:
    return run.stamps == stamps([folder / name for name in run.stamps], folder, out)


def stamps(paths: list[Path], folder: Path, out: Path) -> dict[str, str]:
    return {near(path, folder): stamp(path, n < MOST_HASHED, out) for n, path in enumerate(paths)}


def stamp(path: Path, by_content: bool, out: Path) -> str:
    try:
        status = path.stat()
        if path.is_dir():
            entries = (entry for entry in os.scandir(path) if entry.name[0] != "." and Path(entry) != out)
            listed = sorted(
                (e.name, e.is_file() and (e.stat().st_size, e.stat().st_mtime_ns)) for e in entries
            )
            return hashlib.sha256(ascii(listed).encode()).hexdigest()
        if by_content and path.is_file() and status.st_size <= LARGEST_HASHED:
            return hashlib.sha256(path.read_bytes()).hexdigest()
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"
