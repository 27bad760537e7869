"""The script to hand in runs without reportgen and prints the report's numbers."""

import csv
import inspect
import io
import re
import runpy
import subprocess
import sys

import numpy as np
import pytest

import reportgen
from reportgen.labs.common import handin
from reportgen.labs.regression import solvers
from reportgen.labs.regression.sheets.descent import gradient_descent
from tests.support import dotted, make_table, write

MODELS = {
    "least squares": "ols",
    "closed form": "closed_form",
    "augmented": "augmented",
    "gradient descent": "gradient_descent",
    "scikit-learn": "sklearn",
}


def mixed_table(rows=90):
    frame = make_table(rows).assign(kind=np.resize(["=1+1", "None", "甲", "'q", None], rows))
    frame.iloc[::7, 0] = np.nan
    return frame.rename(columns={"f1": '@cmd "a", b'})


def build(frame, **settings):
    """With a template of no figures, which only cost time here."""
    return reportgen.build(frame, "y", template="bare", settings=dotted(settings))


@pytest.fixture(autouse=True)
def bare_template(folder):
    write(folder / "bare/template.toml", 'outline = ["aim"]')


def assert_prints_the_reports_numbers(built, printed):
    results = built.results
    assert float(re.search(r"alpha = (\S+)", printed)[1]) == pytest.approx(
        results["alpha"]["chosen"], rel=1e-5
    )
    for title, name in MODELS.items():
        model = results["models"][name]
        expected = [scores["mse"] for scores in (model["train"], model["test"]) if scores]
        shown = [float(mse) for mse in re.findall(rf"{title} +MSE (\S+)", printed)]
        assert shown[: len(expected)] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    ("frame", "settings"),
    [
        (mixed_table(), {"ridge__rule": "1se", "ridge__folds": 3, "split__seed": 9}),
        (mixed_table(), {"ridge__alpha": 0.5, "ridge__scaling": "minmax", "split__test_size": 0}),
        (mixed_table(), {"ridge__alphas": [0, 1, 10], "ridge__degree": 2, "data__outliers": "clip"}),
        (mixed_table().assign(part=["train"] * 70 + ["test"] * 20), {"split__column": "part"}),
        (make_table(13), {"ridge__scaling": "none"}),
        (mixed_table(), {"split__validation_size": 0.2}),
        (mixed_table(), {"ridge__intercept": False}),
        (make_table(30, 50), {}),
    ],
)
@pytest.mark.parametrize("most_csv_cells", [handin.MOST_CSV_CELLS, 0])
def test_every_protocol(frame, settings, most_csv_cells, monkeypatch, capsys):
    monkeypatch.setattr(handin, "MOST_CSV_CELLS", most_csv_cells)
    built = build(frame, **settings)
    runpy.run_path(str(built.script), run_name="__main__")
    assert_prints_the_reports_numbers(built, capsys.readouterr().out)


def test_it_needs_no_reportgen_and_holds_the_very_solvers(folder):
    mixed_table(30).to_csv("test.csv", index=False)
    built = build(mixed_table(), split__test_path="test.csv")
    blocked = (
        "import runpy, sys; sys.modules['reportgen'] = None; runpy.run_path(sys.argv[1], None, '__main__')"
    )
    done = subprocess.run([sys.executable, "-c", blocked, built.script], capture_output=True, check=True)
    assert_prints_the_reports_numbers(built, done.stdout.decode(errors="replace"))
    for solver in (solvers.closed_form, solvers.augmented, gradient_descent):
        assert inspect.getsource(solver) in built.script.read_text("utf-8")


def test_no_cell_of_the_table_is_a_formula():
    with build(mixed_table()).script.with_name("data.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]


def test_it_runs_where_the_output_is_no_console(monkeypatch):
    built = build(mixed_table())
    monkeypatch.setattr(sys, "stdout", printed := io.StringIO())  # as in IDLE
    runpy.run_path(str(built.script), run_name="__main__")
    assert "kind=甲" in printed.getvalue()
