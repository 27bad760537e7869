import numpy as np
import pandas as pd
import pytest

from reportgen.errors import UserError
from tests.dataset.tables import load, sample, save

FRAME = sample(100)
OWNER = np.repeat(range(20), 5)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("patient_id", OWNER + 101),
        ("subject", OWNER + 1),
        ("学号", OWNER + 20240101),
        ("store_id", [f"S{n:02}" for n in OWNER]),
        ("姓名", ["王" + "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉"[n] for n in OWNER]),
    ],
)
def test_an_identifier_that_repeats_groups_the_rows(tmp_path, name, values):
    table = load(save(tmp_path, FRAME.assign(**{name: values})))
    assert table.record.group_column == name and name not in table.features
    assert table.groups.tolist() == OWNER.tolist()


def test_rows_are_independent_unless_something_ties_them():
    table = load(
        FRAME.assign(id=np.arange(100) * 3 + 7, subject=["art", "maths"] * 50, year_built=1900 + OWNER)
    )
    assert (table.groups, table.times, table.record.group_column, table.record.time_column) == (
        None,
        None,
        "",
        "",
    )
    assert "subject" in table.features


def test_named_groups_follow_the_rows_used_and_a_gap_stands_alone():
    frame = FRAME[:10].assign(g=["p", "p", "q", None, None, "q", "r", "r", "p", "q"])
    frame.loc[0, "y"] = np.nan
    table = load(frame, {"groups": "g"})
    assert table.groups.tolist() == [0, 1, 2, 3, 1, 4, 4, 0, 1] and table.record.excluded == {"g": "groups"}
    assert "g" in load(frame, {"groups": "g"}, keep=["g"]).features


@pytest.mark.parametrize(
    "spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%Y%m%d", "%Y年%m月%d日", "%d %b %Y"]
)
def test_dates_order_the_rows(tmp_path, spelling):
    order = np.random.default_rng(0).permutation(100)
    dates = [day.strftime(spelling) for day in pd.date_range("2023-11-20", periods=100)[order]]
    table = load(save(tmp_path, FRAME.assign(date=dates)))
    assert table.record.time_column == "date" and table.times.argsort().tolist() == order.argsort().tolist()


@pytest.mark.parametrize("spelling", ["%Y-%m-%dT%H:%M", "%m/%d/%y %I:%M %p", "%Y年%m月%d日 %H:%M:%S"])
def test_times_of_day_count_and_a_stray_word_does_not(tmp_path, spelling):
    dates = [moment.strftime(spelling) for moment in pd.date_range("2023-11-01", periods=100, freq="5h")]
    dates[50] = "pending"
    steps = np.diff(load(save(tmp_path, FRAME.assign(when=dates))).times) * 24
    assert steps == pytest.approx([5] * 49 + [0, 10] + [5] * 48)


def test_a_year_orders_the_rows_and_stays_a_feature():
    table = load(FRAME.assign(年份=1990 + OWNER, birth_date=pd.date_range("1980-01-01", periods=100)))
    assert table.record.time_column == "年份" and "年份" in table.features
    assert table.times.tolist() == (1990 + OWNER).tolist()


def test_a_named_time_must_be_sortable():
    assert load(FRAME, {"time": "b"}).times.tolist() == FRAME.b.tolist()
    with pytest.raises(UserError, match=r'split\.time "g"'):
        load(FRAME, {"time": "g"})
