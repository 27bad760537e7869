"""The settings in docs/sheets.md, run as they are printed."""

import re
from pathlib import Path

import numpy as np
import pytest

import reportgen
from tests.support import make_table, write

GUIDE = (Path(__file__).parents[3] / "docs/sheets.md").read_text("utf-8")
SHEETS = re.findall(r"(?s)```toml\n(.*?)```", GUIDE)
# What each must give: its figures, and a value that only those settings lead to.
EXPECTED = [
    (
        "degree_fits penalty_fits size_fits learning conjugate",
        lambda r: r["degree_comparison"][-1]["train_mse"] == 0,
    ),
    ("line losses contour rate_losses", lambda r: len(r["predictions"]) == 2 and r["predictions"][0]["low"]),
    ("losses", lambda r: r["descent"]["prescribed"]["held_out"]["part"] == "validation"),
    ("validation", lambda r: len(r["alpha"]["test_mse"]) == 11 and r["models"]["sklearn"]["intercept"] == 0),
    ("qq cook", lambda r: r["inference"]["residual_df"] == 56 and r["stepwise"]["features"]),
    ("validation", lambda r: r["alpha"]["hoerl_kennard"]),
]


@pytest.fixture(autouse=True)
def course_files(folder):
    table = make_table(60, 3)
    table.to_csv("table.csv", index=False)
    X, y = table.drop(columns="y").to_numpy() / [3, 30, 300], table.y.to_numpy() - 50
    for name, values in {"train_X": X[:40], "train_y": y[:40], "test_X": X[40:], "test_y": y[40:]}.items():
        np.savetxt(f"{name}.csv", values, delimiter=",")
    np.savetxt("x.dat", X[:, 0])
    np.savetxt("y.dat", y)
    write(folder / "new.csv", "0.5\n-0.2\n")
    lines = (f"{target} 1:{a} 2:{b} 3:{c}\n" for target, (a, b, c) in zip(y, X, strict=True))
    write(folder / "scaled.txt", "".join(lines))


@pytest.mark.parametrize(
    ("sheet", "expected"), list(zip(SHEETS, EXPECTED, strict=True)), ids=range(len(SHEETS))
)
def test_a_sheet_builds_as_printed(folder, sheet, expected):
    write(folder / "reportgen.toml", sheet)
    built = reportgen.build()
    figures, is_as_set = expected
    assert set(figures.split()) <= {path.stem for path in (folder / "output/figures").iterdir()}
    assert is_as_set(built.results)
