import pandas as pd

from reportgen.labs.regression.equation import fitted_equation, term_symbols
from tests.support import lab, make_table


def test_a_column_called_x3_is_written_as_x3():
    frame = make_table().set_axis(["x4", "x3", "x2", "x1", "y"], axis=1)
    assert term_symbols(lab(frame)) == {f"x{n}": f"x_{{{n}}}" for n in range(1, 5)}


def test_symbols_never_clash_with_a_columns_name():
    symbols = term_symbols(lab(make_table().rename(columns={"f0": "x2"})))
    assert sorted(symbols.values()) == [f"u_{{{n}}}" for n in range(1, 5)]


def test_powers_are_written_as_powers():
    frame = pd.DataFrame({"t": [n / 7 for n in range(60)], "y": [(n / 7) ** 2 + n % 3 for n in range(60)]})
    assert term_symbols(lab(frame, ridge__degree=2)) == {"t": "x", "t^2": "x^{2}"}


def test_a_long_model_says_how_much_it_leaves_out():
    equation = fitted_equation(lab(make_table(200, 30)))
    assert (len(equation["features"]), equation["omitted"]) == (12, 18)
    assert r"\cdots" in equation["tex"]
