"""CPU time of a rebuild without edits from Word, and with 5 and 200: python -m benchmarks.edits"""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.edits.student import Student

RUNS = 5


def build(folder: Path, seed: int) -> float:
    command = [sys.executable, "-m", "reportgen", "build", "--lang", "en", "--set", f"split.seed={seed}"]
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start


def rebuild(folder: Path, *rounds: int) -> float:
    """The last of these rounds of edits. The results change each time, and come from the cache."""
    shutil.rmtree(folder / "edits", ignore_errors=True)
    build(folder, 0)
    student, seconds = Student(Random(0)), 0.0
    for number, count in enumerate(rounds, 1):
        if count:
            student.edit(folder / "output/report.docx", count)
        seconds = build(folder, number % 2)
    return seconds


if __name__ == "__main__":
    cases = {"no edits": [0], "5 edits": [5], "5 more, later": [5, 5], "200 edits": [200]}
    with tempfile.TemporaryDirectory() as name:
        build(Path(name), 1)
        times = [[rebuild(Path(name), *rounds) for rounds in cases.values()] for _ in range(RUNS)]
    for case, seconds in zip(cases, zip(*times, strict=True), strict=True):
        print(f"{case:<14}{statistics.median(seconds):.2f} s")
