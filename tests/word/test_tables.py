import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.document import Text
from reportgen.word.columns import lay_out, measure
from tests.office import W, part, rendered_text
from tests.word.trees import table, written

TEXT_WIDTH = 9072


def rows_of(block, **style):
    return part(written(block, **style)).findall(f".//{W}tr")


def right_indents(*cells):
    _, *numbers, dash = rows_of(table(["name", "value"], *(["row", c] for c in (*cells, "—"))), table_size=10)
    assert dash[-1].find(f".//{W}jc").get(W + "val") == "center"
    return [int(row.find(f".//{W}ind").get(W + "right")) for row in numbers]


def test_decimal_points_line_up():
    whole, tenths, small = right_indents("1,204", "12.5", "−0.0031")
    # At 10 points a Times digit is 100 twips wide and a full stop 50.
    assert (whole - tenths, whole - small) == (150, 450)


@pytest.mark.parametrize("other", [[Text("1.234×10"), Text("7", superscript=True)], "1.2e-05", "0.001234"])
def test_mixed_notations_and_distant_magnitudes_are_flush_right(other):
    assert len(set(right_indents("252048", "12.5", other))) == 1


def test_eight_columns_with_long_names_fit_and_no_number_wraps():
    numbers = ["−1,234,567.891", "0.000012345", "98,765.4321", "−45.678%", "1,000,000", "3.14159", "−2.71828"]
    header = ["Feature", *["Standard deviation of the estimate"] * 7]
    content = written(table(header, ["an_unbroken_name_that_runs_on_and_on_and_on", *numbers]))
    assert sum(int(column.get(W + "w")) for column in part(content).iter(W + "gridCol")) <= TEXT_WIDTH
    assert set(numbers) <= set(rendered_text(content).split())


@pytest.mark.parametrize(("count", "kept"), [(10, 10), (60, 5)])
def test_a_short_table_stays_on_one_page_and_a_long_one_repeats_its_heading(count, kept):
    rows = rows_of(table(["a", "b"], *[["x", "1"]] * count))
    assert sum(row.find(f".//{W}keepNext") is not None for row in rows) == kept
    assert [row for row in rows if row.find(f".//{W}tblHeader") is not None] == rows[:1]


@pytest.mark.parametrize(("rules", "count"), [("three-line", 2), ("grid", 6)])
def test_rules(rules, count):
    assert len(part(written(table(["a"], ["x"]), table_rules=rules)).find(f".//{W}tblBorders")) == count


def test_ragged_rows_are_filled_out():
    rows = rows_of(table(["a", "b"], ["x"], ["x", "1", "2"]))
    assert [len(row.findall(W + "tc")) for row in rows] == [3, 3, 3]


@given(
    st.lists(st.tuples(st.text(max_size=40), st.text(max_size=60)), min_size=1, max_size=30),
    st.integers(2000, 9000),
)
def test_any_table_fits_its_place(texts, width):
    columns = [measure([Text(name)], [[Text(value)]], True, "Arial") for name, value in texts]
    widths = lay_out(columns, width, 10.5).widths
    assert sum(widths) <= width and min(widths) > 0


def test_a_wide_table_of_output_is_cut_into_pieces_that_each_name_their_rows():
    names = [f"column_{n}" for n in range(24)]
    block = table(["", *names], ["first", *["1234.5678"] * 24])
    block.stub = 1
    rows = [["".join(cell.itertext()) for cell in row.iter(W + "tc")] for row in rows_of(block)]
    assert len(rows) > 2 and {row[0] for row in rows[1::2]} == {"first"}
    assert [name for row in rows[::2] for name in row[1:]] == names


def test_a_short_chinese_label_is_not_broken_where_room_is_short():
    label, number = (measure([], [[Text(text)]], text.isascii(), "Arial") for text in ("最大差异", "27.089"))
    layout = lay_out([label, *[number] * 4], 4000, 9)
    assert layout.widths[0] - 2 * layout.padding >= 4 * layout.size * 20
