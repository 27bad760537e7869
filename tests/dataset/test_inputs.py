import pandas as pd
import pytest

from reportgen.dataset.loading import read_inputs
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings
from tests.dataset.tables import SAMPLE, load, save, save_workbook

TABLE = load(SAMPLE[["a", "g", "b", "y"]])


def inputs(folder, text, table=TABLE):
    return read_inputs(save(folder, text, "new.csv"), table, DataSettings())


@pytest.mark.parametrize(
    "text",
    [
        "a,g,b\n1.5,red,2000\n",
        "b,G,remark,a\n2000,RED,mine,1.5",
        "1.5,red,2000",
        "1.5 red 2000\n",
        "1.5,red,2000,9\n",
        "a,g,b,y\n1.5,red,2000,\n",
        "a;g;b\n1,5;red;2000\n;;\n",
        "a\tg\tb\n1.5\tred\t2,000\n",
        "a;g;b\n1,5;red;2.000\n",
        "a，g，b\n1.5，red，2000\n",
    ],
)
def test_one_row_however_it_is_typed(tmp_path, text):
    new = inputs(tmp_path, text)
    assert new.to_dict("records") == [{"a": 1.5, "b": 2000, "g": "red"}]
    assert new.dtypes.to_dict() == TABLE.features.dtypes.to_dict() and list(new) == list(TABLE.features)


@pytest.mark.parametrize("text", ["a\n3.5\n7\n", "3.5\n7", "A\r\n3.5\r\n\r\n7\r\n", '"a"\n"3.5"\n"7"\n'])
def test_one_column(tmp_path, text):
    assert inputs(tmp_path, text, load(SAMPLE[["a", "y"]])).a.tolist() == [3.5, 7]


def test_one_value_and_only_words(tmp_path):
    assert inputs(tmp_path, "3.5", load(SAMPLE[["a", "y"]])).a.tolist() == [3.5]
    assert inputs(tmp_path, "g\ndark green\n", load(SAMPLE[["g", "y"]])).g.tolist() == ["dark green"]
    words = load(SAMPLE[["g", "y"]].assign(h=["up", "down"] * 10))
    assert inputs(tmp_path, "h,g\nup,red\n", words).to_numpy().tolist() == [["red", "up"]]


def test_a_row_that_sums_the_others_is_an_input(tmp_path):
    rows = "".join(f"{n},{n}\n" for n in (1, 2, 3, 4, 5, 6, 21))
    assert len(inputs(tmp_path, "a,b\n" + rows, load(SAMPLE.drop(columns="g")))) == 7


def test_a_workbook(tmp_path):
    path = save_workbook(tmp_path, new=[["a", "b", "g"], [1.5, 2000, "red"], [2, 3000, "blue"]])
    assert read_inputs(path, TABLE, DataSettings()).to_numpy().tolist() == [
        [1.5, 2000, "red"],
        [2, 3000, "blue"],
    ]


def test_units_and_dates_count_as_in_the_table(tmp_path):
    frame = SAMPLE[["y"]].assign(price=["1.2万", "8000"] * 10, day=pd.date_range("2024-01-01", periods=20))
    new = inputs(tmp_path, "price,day\n2万,2024-02-01\n", load(save(tmp_path, frame), keep=["day"]))
    assert new.to_numpy().tolist() == [[20000, 31]]


def test_a_gap_passes_where_the_table_has_some(tmp_path):
    table = load(SAMPLE.assign(a=SAMPLE.a.mask(SAMPLE.index < 2, -999)))
    assert inputs(tmp_path, "a,b,g\n,1,red\n-999,2,red\n", table).a.isna().all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,g,b\n1,red,2\n1,redd,2\n", 'row 2 .* "redd", which the table never has. Did you mean "red"'),
        ("a,g\n1,red\n", 'no column "b"'),
        ("1,red\n", "2 columns, but the model has 3"),
        ("a,g,b\n1,red,2\nabc,red,2\n", 'row 2 .* "abc"'),
        ("a,g,b\nabc,red,2\n1,red,2\n3,red,4\n", 'row 1 .* "abc"'),
        ("a,g,b\n1,red,2\n1,red,lots\n", 'row 2 .* "lots"'),
        ("a,g,b\n1,red,2\nfew,red,lots\n", 'row 2 .* "few"'),
        ("a,g,b\n1kg,red,2\n", '"1kg"'),
        ("a,g,b\n1e999,red,2\n", '"a"'),
        ("a,g,b\n,red,2\n", '"a" has no value'),
        ("a,g,b\n", "no rows"),
    ],
)
def test_a_bad_input_is_named(tmp_path, text, message):
    with pytest.raises(UserError, match=f"new.csv.*{message}"):
        inputs(tmp_path, text)
