import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.numerals import LOWERED, column, correlation, number, percent, r_squared


def read(text):
    return float(text.replace("−", "-").replace("×10", "e").translate(LOWERED))


@given(st.floats(-1e200, 1e200, allow_subnormal=False))
def test_a_number_keeps_four_digits_at_any_magnitude(value):
    assert read(number(value)) == pytest.approx(value, rel=5.1e-4, abs=0)
    assert len(number(value)) <= 13


@given(st.lists(st.floats(-1e12, 1e12, allow_subnormal=False), min_size=1, max_size=8))
def test_a_column_never_rounds_a_value_away(values):
    assert [read(cell) for cell in column(values)] == pytest.approx(values, rel=0.34, abs=0)


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (number(0.05), "0.05"),
        (number(2.50004), "2.500"),
        (number(-1.23456e-7), "−1.235×10⁻⁷"),
        (number(None), "—"),
        (r_squared(0.3322), "0.332"),
        (r_squared(0.29996), "0.29996"),
        (r_squared(0.99999999), "0.999999"),
        (r_squared(1.0), "1.000"),
        (percent(0.9996), "99.9%"),
        (correlation(-0.9961), "−0.9961"),
        (correlation(0.994), "0.99"),
        (percent(0.9987), "99.9%"),
    ],
)
def test_rounding_does_not_mislead(shown, expected):
    assert shown == expected
