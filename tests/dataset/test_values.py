import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.dataset.cleaning.bulk import read_bulk
from reportgen.dataset.reading.spelling import is_date, parse_quantity
from tests.dataset.tables import SAMPLE, decisions, load, save

FULL_WIDTH = str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")


@given(
    cents=st.integers(-(10**12), 10**12),
    marks=st.sampled_from([("", "."), (",", "."), ("'", "."), ("", ","), (".", ","), ("\xa0", ",")]),
    form=st.sampled_from(
        [("{}", ""), ("${}", "$"), ("{} €", "€"), ("{}%", "%"), ("{}平米", "平米"), ("{} m²", "m2")]
    ),
    is_wide=st.booleans(),
)
def test_a_formatted_number_is_read_back(cents, marks, form, is_wide):
    text = form[0].format(f"{cents / 100:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]}))
    quantity = parse_quantity(text.translate(FULL_WIDTH) if is_wide else text)
    assert quantity.value(".") == quantity.value(",") == cents / 100
    assert quantity.unit == form[1]


@given(
    cents=st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=20),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ",")]),
    form=st.sampled_from([("", ""), ("$", ""), ("Rs. ", ""), ("", " €"), ("", "万"), ("", " m2")]),
)
def test_numbers_spelt_alike_are_read_at_once(cents, marks, form):
    spelling = {ord(","): marks[0], ord("."): marks[1]}
    cells = ["-" * (c < 0) + f"{abs(c) / 100:,.2f}".translate(spelling).join(form) for c in cents]
    bulk = read_bulk([*cells, "n/a", "1,2.3", 4.0], cells, marks[1])
    assert bulk.where.tolist() == [True] * len(cells) + [False] * 3
    assert bulk.values.tolist() == [c / 100 for c in cents]
    assert bulk.unit == "".join(form).strip()


@given(
    before=st.sampled_from(["", "−", "+", "(", "$", "$-", "约", "x", ".", "１"]),
    after=st.sampled_from(["", "-", ")", "%", "e3", " 000", "*", "班", "³"]),
    digits=st.lists(
        st.from_regex(r"-?[0-9]{1,4}([.,][0-9]{1,3}){0,2}", fullmatch=True), min_size=1, max_size=6
    ),
    decimal=st.sampled_from(".,"),
)
def test_reading_at_once_agrees_with_reading_singly(before, after, digits, decimal):
    cells = ["-" * d.startswith("-") + before + d.lstrip("-") + after for d in ["12", *digits]]
    bulk = read_bulk(cells, cells, decimal)
    assert bulk or (before, after) != ("", "")
    for cell, value in zip(np.array(cells)[bulk.where], bulk.values, strict=True) if bulk else ():
        assert (parse_quantity(cell).value(decimal), parse_quantity(cell).unit) == (value, bulk.unit)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_is_read_exactly(number):
    assert parse_quantity(repr(number)).value(".") == number


@given(st.text("0123456789.,-+eE ()%$'万٣²", max_size=8))
def test_no_text_breaks_the_number_parser(text):
    quantity = parse_quantity(text)
    assert quantity is None or not np.isnan(quantity.value("."))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(1,200)", -1200),
        ("−3", -3),
        ("1.5D+03", 1500),
        ("1,23,456", 123456),
        ("$(300.50)", -300.5),
        ("$ -", 0),
        ("5.25-", -5.25),
        ("89.5㎡", 89.5),
    ],
)
def test_other_ways_to_write_a_number(text, value):
    assert parse_quantity(text).value(".") == value


@pytest.mark.parametrize(
    "text", ["x1", "2室1厅", "1st", "3班", "18-25", "1,2,3", "10.03.2004", "<5", "3+", "10³"]
)
def test_what_is_no_number(text):
    assert parse_quantity(text) is None


@given(
    st.datetimes(pd.Timestamp("1900"), pd.Timestamp("2100")),
    st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%y", "%d.%m.%Y %H:%M", "%Y-%m-%dT%H:%M:%SZ", "%b %d, %Y", "%d-%b-%y", "%H:%M"]
    ),
)
def test_dates_are_told(moment, form):
    assert is_date(moment.strftime(form))


@pytest.mark.parametrize("text", ["mar", "10-19", "2020", "Marketing 1", "1/2", "3 days"])
def test_what_is_no_date(text):
    assert not is_date(text)


def read(tmp_path, cells, **settings):
    """The table with `cells`, repeated as needed, as its column c."""
    return load(save(tmp_path, SAMPLE.assign(c=(cells * 20)[:20])), **settings)


@pytest.mark.parametrize("gap", ["?", "NA", "-", "#N/A", "缺失", " ", "None", "n/a", "inf", "oops"])
def test_a_gap_or_one_word_leaves_a_column_numeric(tmp_path, gap):
    table = read(tmp_path, [gap] + [1, 2] * 10)
    np.testing.assert_array_equal(table.features.c, [np.nan] + [1, 2] * 9 + [1])


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Big"],
        ["+", "-"],
        ["AA", "Aa", "aa"],
        ["2", "3", "more"],
        ["1A", "1B", "2C"],
        ["1Fam"] * 19 + ["Duplex"],
    ],
)
def test_categories_stay_categories(tmp_path, cells):
    assert read(tmp_path, cells).features.c.tolist() == (cells * 20)[:20]


@pytest.mark.parametrize(
    ("cells", "values", "label"),
    [
        (["12%", "7.5%"], [12, 7.5], "c (%)"),
        (["$1,200", "$90"], [1200, 90], "c ($)"),
        (["335万", "420万", "380"], [335, 420, 380], "c (万)"),
        (["1.2万", "8000"], [12000, 8000], None),
        (["2亿元", "500万元"], [2e8, 5e6], "c (元)"),
        (["−1.5", "−2", "3"], [-1.5, -2, 3], None),
        (["1.2w", "8000"], [12000, 8000], None),
        (["50%", "0.25"], [0.5, 0.25], None),
        (["2 years", "1 year", "3 years"], [2, 1, 3], "c (years)"),
        (["5千克", "0"], [5, 0], "c (千克)"),
    ],
)
def test_units(tmp_path, cells, values, label):
    table = read(tmp_path, cells)
    assert table.features.c.tolist() == (values * 20)[:20]
    assert table.record.labels.get("c") == label


def test_mixed_units_are_not_taken_for_one(tmp_path):
    cells = [f"{i}km" if i % 2 else f"{i}00m" for i in range(1, 21)]
    assert read(tmp_path, cells).record.excluded == {"c": "mixed_units"}


@pytest.mark.parametrize(
    ("cells", "gaps"),
    [
        ([-999, 3, 50, 7], 5),
        ([-200, 1.5, -2, 30], 5),
        ([9999, 3, 50, 7], 5),
        ([-9999, -999, 50, 7], 10),
        ([999, 5, 20, 450], 0),
        ([-200, -100, 0, 100], 0),
        ([-200, 0, 200, 400], 0),
        ([-99, -80, 10, 60], 0),
    ],
)
def test_a_code_is_missing_only_where_it_stands_apart(tmp_path, cells, gaps):
    assert read(tmp_path, cells).record.missing.get("c", 0) == gaps


def test_the_user_has_the_last_word_on_gaps(tmp_path):
    assert read(tmp_path, [-999, 3, 50, 7], not_missing=["-999"]).features.c[0] == -999
    assert read(tmp_path, ["NA", "EU"], not_missing=["NA"]).features.c[0] == "NA"
    assert read(tmp_path, ["EU", "n.k.", "US", "EU"], missing=["N.K."]).record.missing == {"c": 5}
    coded = read(tmp_path, [-1, 3, 5, 7], missing=["-1"])
    assert coded.record.missing == {"c": 5} and decisions(coded)["missing_code"].count == 5


def test_spellings_of_a_category_are_joined_unless_the_user_names_the_column(tmp_path):
    cells = ["EAST", "East", "East", "East.", "Ｅａｓｔ", "West"]
    table = read(tmp_path, cells)
    assert set(table.features.c) == {"East", "West"} and decisions(table)["spellings"].columns == ["c"]
    assert set(read(tmp_path, cells, categorical=["c"]).features.c) == set(cells)


def test_numbers_can_be_made_categories(tmp_path):
    assert read(tmp_path, [1, 2, 10], categorical=["c"]).features.c.tolist()[:3] == ["1", "2", "10"]
