"""Times whole processes and prints Markdown tables: python benchmarks/run.py [baseline] [labs] [untuned]

Needs Linux, reportgen installed by pip with its test extra, and an otherwise idle machine.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
REPORTGEN = [sys.executable, "-m", "reportgen"]
BASELINE = [sys.executable, str(HERE / "baseline.py"), "table.csv", "baseline.docx"]
SHAPES = [(1600, 11), (200, 2000), (100_000, 50), (1_000_000, 20)]
# title: the function in inputs.py, its smaller size, and the settings
UNTUNED = {
    **{f"`--lab {lab}`, rows": ("plain", 5000, {"report.lab": lab}) for lab in ("linear", "kmeans", "pca")},
    "`--lab logistic`, rows": ("classes", 5000, {"report.lab": "logistic"}),
    "LIBSVM, rows": ("libsvm", 10_000, {"data.path": "table.txt"}),
    "`.mat`, rows": ("matlab", 10_000, {"data.path": "table.mat"}),
    "3,000 rows, features": ("many_features", 150, {}),
    "A notebook, cells": ("notebook", 300, {"data.path": "lab.ipynb", "data.target": ""}),
    "Excel, rows": ("workbook", 5000, {"data.path": "table.xlsx"}),
    "Decimal commas, rows": ("decimal_commas", 20_000, {}),
    "Three columns of 100 levels, rows": ("many_levels", 5000, {}),
    "11 columns to degree 3, rows": ("plain", 5000, {"ridge.degree": 3}),
    "A school form, paragraphs": ("form", 100, {"report.form": "form.docx"}),
    "Notes, pairs of equations": ("notes", 100, {}),
}


@contextlib.contextmanager
def prepared(function: str, *sizes: int) -> Iterator[None]:
    """Made in another process, since a child's peak memory starts from its parent's."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        script = f"import inputs; inputs.{function}(*{sizes})"
        subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(HERE)}, check=True)
        yield


def measure(
    command: list[str], before: Callable[[], object] = lambda: None, runs: int = 3
) -> tuple[float, float]:
    """Median seconds, and the peak MiB of the largest single process."""
    seconds, peak = [], 0.0
    for _ in range(runs):
        before()
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"Failed: {command}")
        seconds.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss / 1024)
    return median(seconds), peak


def watching(command: list[str], saves: int = 4) -> float:
    """Median seconds from saving a shorter table to the end of its build. The first save warms up."""
    seconds, lines = [], Path("table.csv").read_text().splitlines(keepends=True)
    with subprocess.Popen([*command, "--watch"], stdout=subprocess.PIPE, text=True) as process:
        ends = (line for line in process.stdout if "Ctrl+C" in line)
        next(ends)
        for save in range(1, saves + 1):
            time.sleep(2)
            start = time.perf_counter()
            Path("table.csv").write_text("".join(lines[:-save]))
            next(ends)
            seconds.append(time.perf_counter() - start)
        process.terminate()
    return median(seconds[1:])


def forget() -> None:
    shutil.rmtree("output", ignore_errors=True)


def edit_a_note() -> None:
    Path("notes").mkdir(exist_ok=True)
    Path("notes/reflection.md").write_text(f"Draft of {time.time()}.")


def build(settings: dict[str, object]) -> tuple[list[str], list[str]]:
    """The same build as a command and as a Python call."""
    settings = {"data.path": "table.csv", "data.target": "y", "report.language": "zh"} | settings
    settings = {key: value for key, value in settings.items() if value}
    flags = [f"--set={key}={value}" for key, value in settings.items()]
    call = f"import reportgen; reportgen.build(settings={settings})"
    return [*REPORTGEN, "build", *flags], [sys.executable, "-c", call]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def against_baseline() -> None:
    row("Table", "Baseline", "reportgen", "Times faster")
    print("|---" * 4 + "|")
    for shape in SHAPES:
        with prepared("plain", *shape):
            small, (command, _) = shape == SHAPES[0], build({})
            theirs = measure(BASELINE, runs=3 if small else 1)
            cases = {"{:,} × {:,}".format(*shape): measure(command, forget)}
            if small:
                cases["the same, after editing a note"] = measure(command, edit_a_note)
            for title, ours in cases.items():
                costs = (f"{seconds:.2f} s, {peak:.0f} MiB" for seconds, peak in (theirs, ours))
                row(title, *costs, f"{theirs[0] / ours[0]:.1f}")
            if small:
                seconds = watching(command)
                title = "the same, new data under `--watch`"
                row(title, f"{theirs[0]:.2f} s", f"{seconds:.2f} s", f"{theirs[0] / seconds:.1f}")


def labs() -> None:
    row("Lab", "Table", "Script", "reportgen", "Times faster")
    print("|---" * 5 + "|")
    for lab, function, target in (
        ("logistic", "classes", ["y"]),
        ("kmeans", "plain", []),
        ("pca", "plain", []),
    ):
        for shape in SHAPES[0], SHAPES[2]:
            with prepared(function, *shape):
                runs = 3 if shape == SHAPES[0] else 1
                theirs = measure(
                    [sys.executable, str(HERE / f"{lab}_script.py"), "table.csv", *target], runs=runs
                )
                ours = measure(build({"report.lab": lab, "data.target": "".join(target)})[0], forget)
                costs = (f"{seconds:.2f} s, {peak:.0f} MiB" for seconds, peak in (theirs, ours))
                row(lab, "{:,} × {:,}".format(*shape), *costs, f"{theirs[0] / ours[0]:.1f}")


def untuned() -> None:
    row("Input", "Size", "Command", "Python call", "After editing a note", "`inspect`")
    print("|---" * 6 + "|")
    for title, (function, smaller, settings) in UNTUNED.items():
        for size in (smaller, 10 * smaller):
            with prepared(function, size):
                command, call = build(settings)
                file = str(settings.get("report.form") or settings.get("data.path", "table.csv"))
                steps = (
                    (command, forget),
                    (call, forget),
                    (command, edit_a_note),
                    ([*REPORTGEN, "inspect", file],),
                )
                row(title, f"{size:,}", *(f"{measure(*step, runs=1)[0]:.2f} s" for step in steps))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        print(f"\n`--help` takes {measure([*REPORTGEN, '--help'])[0]:.2f} s.")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["baseline", "labs", "untuned"]:
        {"baseline": against_baseline, "labs": labs, "untuned": untuned}[name]()
        print()
