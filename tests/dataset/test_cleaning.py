import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.dataset.cleaning.counting import repeated_rows
from reportgen.dataset.record import TargetNeeded
from reportgen.errors import UserError
from tests.dataset.tables import SAMPLE, decisions, load, sample, save

COUNT = list(range(1, 21))
SCATTERED = [7919 * i % 1009 for i in COUNT]
DAYS = pd.date_range("2020-01-10", periods=20, freq="2D")


def with_first(name, values):
    return pd.concat([pd.DataFrame({name: list(values)}), SAMPLE], axis=1)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("plot", COUNT, "row_number"),
        ("plot", [*range(1001, 1010), *range(1013, 1024)], "row_number"),
        ("手机号", [13800000000 + n for n in SCATTERED], "identifier"),
        ("when", DAYS.strftime("%Y%m%d%H%M%S"), "date"),
        ("Unnamed: 0", SCATTERED, "row_number"),
        ("PassengerId", SCATTERED, "identifier"),
        ("学号", SCATTERED, "identifier"),
        ("who", [f"p{i}" for i in COUNT], "identifier"),
        ("model", [f"car {i % 17}" for i in COUNT], "free_text"),
        ("when", DAYS.strftime("%d/%m/%Y"), "date"),
        ("when", DAYS.strftime("%Y%m%d"), "date"),
        ("date", range(44000, 44040, 2), "date"),
        ("same", [3] * 20, "constant"),
        ("rare", [1, 2, *[None] * 18], "mostly_empty"),
        ("blank", [None] * 20, "empty"),
        ("train", ["T", "F"] * 10, "split"),
        ("part", ["训练", "测试"] * 10, "split"),
    ],
)
def test_columns_that_are_no_features(tmp_path, name, values, reason):
    path = save(tmp_path, with_first(name, values))
    assert load(path).record.excluded == {name: reason}
    assert (name in load(path, keep=[name]).features) == (reason not in ("constant", "empty"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", range(2001, 2021)),
        ("t", COUNT),
        ("x1", COUNT),
        ("月份", COUNT),
        ("load (kg)", COUNT),
        ("pressure", range(10, 210, 10)),
        ("octane number", range(80, 100)),
        ("cases", np.cumsum(COUNT)),
        ("hr", [*range(12), *range(8)]),
        ("humid", SCATTERED),
    ],
)
def test_a_sorted_measurement_is_a_feature(name, values):
    assert load(with_first(name, values)).record.excluded == {}


def test_a_count_is_the_feature_where_there_is_no_other():
    table = load(pd.DataFrame({"layers": COUNT, "y": [2 * x + 1 for x in COUNT]}))
    assert table.record.numeric == ["layers"]


def test_a_kept_date_counts_days():
    table = load(with_first("when", DAYS.strftime("%d/%m/%Y")), keep=["when"])
    assert table.features.when.tolist() == list(range(0, 40, 2))


@pytest.mark.parametrize(
    "wanted", ["Sale Price (USD)", "saleprice(usd)", "sale_price", "ＳＡＬＥ price", "4"]
)
def test_a_name_matches_loosely(wanted):
    assert (
        load(SAMPLE.rename(columns={"y": "Sale Price (USD)"}), target=wanted).record.target
        == "Sale Price (USD)"
    )


def test_only_a_unit_may_be_left_off_a_name():
    assert load(SAMPLE.rename(columns={"y": "y/万元"})).record.target == "y/万元"
    with pytest.raises(UserError, match="no column"):
        load(SAMPLE.rename(columns={"y": "price/area"}), target="price")


@pytest.mark.parametrize("names", ["a b g price", "target b g y", "x y g z"])
def test_the_target_is_asked_for_unless_plain(names):
    with pytest.raises(TargetNeeded, match="--target") as caught:
        load(SAMPLE.set_axis(names.split(), axis=1))
    assert caught.value.columns == names.split()


@pytest.mark.parametrize(("rows", "width", "parts"), [(50, 8, 1), (50, 8, 2), (50, 8, 6), (20, 400, 2)])
def test_columns_that_add_up_to_the_target_are_named(rows, width, parts):
    frame = (
        pd.DataFrame(np.random.default_rng(1).integers(0, 500, (rows, width))).add_prefix("f").astype(float)
    )
    names = list(frame)[1 : parts + 1]
    frame = frame.assign(y=frame[names].sum(axis=1), twin=frame.f0 * 2)
    frame.loc[3, "f1"] = np.nan
    with pytest.raises(UserError) as caught:
        load(frame)
    assert f"y = {' + '.join(names)} exactly" in str(caught.value)
    assert decisions(load(frame, keep=["f1"]))["parts_kept"].columns == names
    assert load(frame, drop=["f1"]).record.excluded == {"f1": "dropped"}


def test_other_exact_fits_are_ordinary():
    wide = pd.DataFrame(np.random.default_rng(1).normal(size=(12, 60))).rename(columns={59: "y"})
    assert len(load(wide).record.numeric) == 59
    assert load(SAMPLE.assign(y=SAMPLE.a + 2 * SAMPLE.b + 1)).record.numeric == ["a", "b"]


def test_the_record_accounts_for_every_row_and_column():
    frame = sample(200)
    frame.loc[::9, "a"], frame.loc[::50, "y"], frame.loc[7, "b"] = np.nan, np.nan, 10**6
    frame = pd.concat([frame, frame[5:15]]).assign(id=range(210))
    used = frame.dropna(subset="y").drop(columns="id")
    low, high = (used[["a", "b"]].quantile(share) for share in (0.25, 0.75))
    beyond = used[["a", "b"]].lt(low - 1.5 * (high - low)) | used[["a", "b"]].gt(high + 1.5 * (high - low))
    record = load(frame).record
    assert (record.rows_read, record.rows_without_target, record.rows_used) == (210, 4, 206)
    assert record.columns_read == 1 + len(record.numeric) + len(record.categorical) + len(record.excluded)
    assert record.missing == {"a": used.a.isna().sum()}
    assert record.outliers == {name: count for name, count in beyond.sum().items() if count}
    assert record.duplicates == used.duplicated().sum() == 10
    assert load(frame, duplicates="drop").target.tolist() == used.drop_duplicates().y.tolist()


@given(st.lists(st.tuples(*[st.sampled_from([0.0, 1.0, np.nan])] * 3), min_size=1, max_size=30))
def test_repeated_rows_are_those_that_pandas_finds(rows):
    assert (
        repeated_rows(list(np.array(rows).T)).tolist()
        == np.flatnonzero(pd.DataFrame(rows).duplicated()).tolist()
    )


def test_a_frame_of_every_dtype_is_read_and_left_alone():
    frame = pd.DataFrame(
        {
            0: SAMPLE.a.mask(SAMPLE.index == 2, -999),
            "nullable": SAMPLE.b.astype("Int64").mask(SAMPLE.index == 1),
            "when": DAYS,
            "coded": pd.Categorical([1, 2] * 10),
            "flag": pd.array([None, *[True, False] * 9, True]),
            "text": SAMPLE.g.astype("string"),
            "y": SAMPLE.y,
        }
    ).set_axis(pd.MultiIndex.from_product([range(4), range(5)]))
    before = frame.copy(deep=True)
    table = load(frame)
    table.target[:] = 0
    pd.testing.assert_frame_equal(frame, before)
    assert (table.record.numeric, table.record.categorical) == (["0", "nullable"], ["coded", "flag", "text"])
    assert table.record.missing == {"0": 1, "nullable": 1, "flag": 1}
    assert list(table.features.dtypes.astype(str)) == ["float64"] * 2 + ["category"] * 3
    assert list(table.features.index) == list(range(20))


def test_levels_of_column_names_are_joined():
    frame = SAMPLE.set_axis(pd.MultiIndex.from_tuples([("x", 1), ("x", 2), ("g", ""), ("y", "")]), axis=1)
    assert list(load(frame).features) == ["x 1", "x 2", "g"]


def test_a_frame_has_a_checksum_of_its_content():
    changed = [
        SAMPLE.assign(g=SAMPLE.g.str.upper()),
        SAMPLE.assign(a=SAMPLE.a + 1),
        SAMPLE.rename(columns={"a": "c"}),
    ]
    assert load(SAMPLE).record.checksum == load(SAMPLE.copy()).record.checksum
    assert len({load(frame).record.checksum for frame in [SAMPLE, *changed]}) == 4
