import itertools

import numpy as np
import pandas as pd
import pytest

from tests.dataset.tables import assert_is_sample, decisions, load, sample, save, save_workbook

FRAME = sample(20)
NUMBERS = ["a", "b", "y"]


def row(rows, statistic="sum", columns=NUMBERS, label=None):
    return pd.DataFrame([{**rows[list(columns)].agg(statistic).round(2), "g": label}])


def grouped(summary, sizes=(7, 6, 7), above=False):
    groups = [FRAME[start:stop] for start, stop in itertools.pairwise(np.cumsum([0, *sizes]))]
    return [part for rows in groups for part in [rows, summary(rows)][:: -1 if above else 1]]


FOUR = grouped(row, (5, 5, 5, 5))
LAYOUTS = {
    "lone sum": [FRAME, row(FRAME, columns="y")],
    "stale sum": [FRAME, row(FRAME[:-3], columns="y")],
    "lone mean": [FRAME, row(FRAME, "mean", "y")],
    "unknown label": [FRAME, row(FRAME, label="Gesamt")],
    "rounded means": [FRAME, row(FRAME, "mean", label="Moyenne")],
    "sums and a ratio": [FRAME, row(FRAME, columns="by", label="Tous").assign(a=3.14)],
    "statistics": [FRAME, *(row(FRAME, name) for name in ("max", "sum", "mean", "std", "median"))],
    "above": [row(FRAME, label="All"), FRAME],
    "subtotals": [*grouped(lambda rows: row(rows, columns="y", label="Part")), row(FRAME, columns="y")],
    "subtotals alone": grouped(lambda rows: row(rows, label=rows.g.iloc[-1])),
    "group means": grouped(lambda rows: row(rows, "mean")),
    "small groups": grouped(lambda rows: row(rows, columns="by", label="Part"), (1, 2, 9, 1, 7)),
    "pivot table": [*grouped(lambda rows: row(rows, label="Part"), above=True), row(FRAME, label="All")],
    "two levels": [*FOUR[:4], row(FRAME[:10]), *FOUR[4:], row(FRAME[10:]), row(FRAME)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_summary_is_told_by_its_arithmetic(tmp_path, layout):
    frame = pd.concat(LAYOUTS[layout])[list(FRAME)]
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    for path in (save(tmp_path, frame), save_workbook(tmp_path, only=[list(frame), *rows])):
        table = load(path)
        assert_is_sample(table)
        assert decisions(table)["totals"].count == len(frame) - 20


def test_a_total_among_units_and_in_a_test_file(tmp_path):
    def priced(rows, name):
        frame = pd.concat([rows, row(rows, label="Gesamt")])
        return save(tmp_path, frame.assign(b=frame.b.map("${:,.0f}".format)), name)

    table = load(priced(FRAME[:12], "a.csv"), {"test_path": str(priced(FRAME[12:], "b.csv"))})
    assert_is_sample(table)
    assert table.is_test.sum() == decisions(table)["test_file"].count == 8


STEPS = np.arange(1, 13)
DESIGN = np.array([*itertools.product([10, 20, 30], repeat=2)])[[0, 1, 2, 3, 5, 6, 7, 8, 4]]
INNOCENT = {
    "proportional": {"x": STEPS * 0.5, "z": STEPS * 1.25, "y": STEPS * 3.75},
    "doubling": {"t": STEPS, "y": 2.0**STEPS},
    "fibonacci": {"x": [1, 2, 3, 5, 8, 13, 21, 34], "y": [2, 3, 5, 8, 13, 21, 34, 55]},
    "centre point": {"p": DESIGN[:, 0], "q": DESIGN[:, 1], "y": DESIGN @ [1.5, 2.25] + np.arange(9) % 3 / 7},
    "each row twice": FRAME.loc[np.repeat(range(20), 2)],
    "each row four times": FRAME.loc[np.repeat(range(20), 4)],
}


@pytest.mark.parametrize("name", INNOCENT)
def test_regular_data_keep_their_rows(name):
    frame = pd.DataFrame(INNOCENT[name])
    assert load(frame).record.rows_used == len(frame)


def test_small_whole_numbers_keep_their_rows():
    rng = np.random.default_rng(0)
    for _ in range(60):
        frame = pd.DataFrame(
            rng.integers(0, rng.choice([3, 6, 30]), (rng.integers(10, 60), rng.integers(2, 5)))
        )
        assert load(frame.add_prefix("x"), kind="none").record.rows_used == len(frame)
