"""Columns that only seem to be features, and features that only seem not to be."""

import msgspec
import numpy as np
import pandas as pd
import pytest

from tests.dataset.tables import load, sample, save

FRAME = sample(60)
WESTERN = ["Ann Example", "Bo Sample", "Cy O'Test", "Di Dummy-Case", "Ed Placeholder", "Flo Filler"]
CHINESE = ["张三", "李四", "王五", "赵六一", "孙七", "周八二"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("name", WESTERN),
        ("Student Name", WESTERN[:2]),
        ("teacher", WESTERN),
        ("姓名", CHINESE[:3]),
        ("销售员", CHINESE[:3]),
        ("备注", CHINESE),
        ("学号", [20240101, 20240102, 20240103]),
        ("证件", [f"110101199{n}0307123{'X12'[n % 3]}" for n in range(6)]),
        ("code2", [f"110101199{n}03071231" for n in range(6)]),
        ("SSN", [900101234 + 1111 * n for n in range(6)]),
        ("联系电话", [13800000000 + 1111 * n for n in range(6)]),
        ("contact details", [f"user{n}@example.org" for n in range(6)]),
    ],
)
def test_people_are_left_out_unless_kept(tmp_path, name, values):
    path = save(tmp_path, FRAME.assign(**{name: values * (60 // len(values))}))
    table = load(path)
    assert table.record.excluded == {name: "identifier"} and list(table.features) == ["a", "b", "g"]
    assert not any(str(value)[:8] in msgspec.json.encode(table.record).decode() for value in values)
    assert name in load(path, keep=[name]).features


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("student", ["Yes", "No"]),
        ("owner", ["First Owner", "Second Owner", "Third Owner"]),
        ("phone", ["yes", "no"]),
        ("mobile", [0, 1]),
        ("subject", ["Art", "Maths", "Music", "History", "Physics"]),
        ("city_name", ["New York", "San Diego", "Boston"]),
        ("颜色", ["白色", "黄色", "金色", "朱红色", "高级灰"]),
        ("城市", ["苏州", "郑州", "唐山", "金华", "常州", "武汉"]),
        ("学历", ["高中", "高职"]),
        ("从业人员", [1200, 3400, 560]),
    ],
)
def test_categories_are_not_taken_for_people(name, values):
    assert name in load(FRAME.assign(**{name: values * (60 // len(values))})).features


def test_a_column_that_differs_only_by_rounding_is_constant():
    frame = FRAME.assign(rate=[0.3, 0.1 + 0.2] * 30, tiny=[1e-20, 2e-20] * 30, large=[1e15, 1e15 + 2] * 30)
    assert load(frame).record.excluded == {"rate": "constant"}


@pytest.mark.parametrize("place", [0, 3])
def test_a_dose_that_counts_up_is_a_feature(place):
    frame = FRAME.assign(y=FRAME.y + FRAME.a + 0.2 * np.arange(60))
    frame.insert(place, "fertilizer", range(1, 61))
    assert "fertilizer" in load(frame).features
    assert "fertilizer" not in load(frame.assign(y=np.sort(frame.y))).features
    assert "No" not in load(frame.rename(columns={"fertilizer": "No"})).features


@pytest.mark.parametrize(
    ("name", "cells", "numbers"),
    [
        ("time", ["2:10:05", "3:00:00"], [7805, 10800]),
        ("time", ["59:30", "1:02:10"], [3570, 3730]),
        ("song", ["3:45", "4:05.5"], [225, 245.5]),
        ("用时", ["12:30", "09:05"], [750, 545]),
        ("wait", pd.to_timedelta(["1 days 00:00:01", "-1 min"]), [86401, -60]),
    ],
)
def test_a_duration_is_a_number(tmp_path, name, cells, numbers):
    frame = FRAME.assign(**{name: list(cells) * 30})
    for source in (frame, save(tmp_path, frame)):
        assert load(source).features[name].tolist() == numbers * 30
    assert load(frame, target=name).target.tolist() == numbers * 30


@pytest.mark.parametrize(("name", "cells"), [("time", ["08:15", "17:40"]), ("start", ["6:00:00", "7:30:00"])])
def test_a_time_of_day_is_no_duration(name, cells):
    assert load(FRAME.assign(**{name: cells * 30})).record.excluded == {name: "date"}


def test_two_values_have_no_outliers():
    assert "rare" not in load(FRAME.assign(rare=[1] * 3 + [0] * 57)).record.outliers


def test_zeros_far_below_a_range_are_suspected_and_left():
    rng, zeros = np.random.default_rng(0), np.arange(60) < 6
    columns = {
        "pressure": rng.normal(72, 11, 60),
        "rain": rng.exponential(5, 60),
        "rooms": rng.integers(3, 6, 60),
    }
    table = load(FRAME.assign(**{name: np.where(zeros, 0, values) for name, values in columns.items()}))
    assert table.record.suspect_zeros == {"pressure": 6} and (table.features.pressure == 0).sum() == 6


def test_decimals_with_many_leading_zeros(tmp_path):
    cells = [f"0.{'0' * 16}{1234 + 7 * n}" for n in range(60)]
    assert load(save(tmp_path, FRAME.assign(a=cells))).features.a.tolist() == list(map(float, cells))
