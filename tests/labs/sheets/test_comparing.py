"""Degrees, penalties and sample sizes side by side."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from reportgen import UserError
from tests.support import compose, find, lab, make_table, prose, write

BENT = make_table(100, 2).assign(y=lambda frame: frame.y + frame.f0**2)
TRAIN, TEST = train_test_split(BENT, test_size=0.2, random_state=0)


def test_the_training_error_by_degree_is_that_of_the_training_rows():
    x = np.linspace(0, 1, 14)
    y = np.sin(6 * x) + np.random.default_rng(0).normal(0, 0.2, 14)
    degrees = lab(pd.DataFrame({"x": x, "y": y}), split__test_size=0).degrees
    expected = [np.mean((np.polyval(np.polyfit(x, y, degree), x) - y) ** 2) for degree in degrees.degrees]
    assert degrees.train_mse == pytest.approx(expected)


def oracle(degree, alpha=0):
    model = Ridge(alpha) if alpha else LinearRegression()
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)


def mse(model, rows):
    return np.mean((model.predict(rows.drop(columns="y")) - rows.y) ** 2)


def fitted(model, rows):
    return model.fit(rows.drop(columns="y"), rows.y)


def folded(model, rows):
    scores = cross_val_score(model, rows.drop(columns="y"), rows.y, scoring="neg_mean_squared_error")
    return -scores.mean()


def text_of(results, name="ridge"):
    for template in ("guided", "brief", "standard"):
        for language in ("zh", "en"):
            report = compose(results=results, language=language, report__lab=name, report__template=template)
    return prose(report.sections)


@pytest.mark.parametrize("name", ["linear", "ridge"])
def test_validation_chooses_among_the_degrees(name):
    results = lab(BENT, report__lab=name, **{f"{name}__degree": [6, 1, 2]})
    assert results.preparation.degree == 2
    for trial, degree in zip(results.degree_comparison[:2], (1, 2), strict=True):
        model = fitted(oracle(degree), TRAIN)
        expected = [mse(model, TRAIN), folded(oracle(degree), TRAIN), mse(model, TEST)]
        assert [trial.train_mse, trial.cv_mse, trial.new_mse] == pytest.approx(expected)
    assert "Degree 1 underfits" in (text := text_of(results, name)) and "Degree 6 overfits" in text


def test_a_validation_part_takes_the_place_of_folds():
    results = lab(BENT, report__lab="linear", linear__degree=[1, 2], split__validation_size=0.25)
    assert results.degree_comparison[1].cv_mse == pytest.approx(results.models["ols"].validation.mse)


def test_penalties_and_sizes_are_tried_on_the_model():
    results = lab(BENT, ridge__degree=2, ridge__alpha=3, ridge__penalties=[100, 0, 1], ridge__sizes=[60, 7])
    for trial, alpha in zip(results.comparisons.penalties, (0, 1, 100), strict=True):
        model = fitted(oracle(2, alpha), TRAIN)
        expected = [np.linalg.norm(model[-1].coef_), folded(oracle(2, alpha), TRAIN)]
        assert [trial.norm, trial.cv_mse] == pytest.approx(expected)
    expected = [mse(fitted(oracle(2, 3), TRAIN[:rows]), TEST) for rows in (7, 60)]
    assert find(results)["listed_sizes"]["errors"] == pytest.approx(expected)
    assert "the model underfits" in (text := text_of(results)) and "more data reduce overfitting" in text


def test_a_size_beyond_the_table_is_refused():
    with pytest.raises(UserError, match=r"linear\.sizes has 81, but there are only 80"):
        lab(BENT, report__lab="linear", linear__sizes=[10, 81])


def test_new_inputs_are_prepared_as_the_training_rows_were(tmp_path):
    frame = BENT.assign(kind=np.resize(["b", "a"], 100))
    path = write(tmp_path / "new.csv", "kind,f1,f0\nb,2,0.5\na,1,99\n")
    results = lab(frame, ridge__alpha=1, predict__path=str(path))
    model, (first, second) = results.main, results.predictions
    weights = np.array(list(model.coefficients.values()))
    expected = model.intercept + np.array([[0.5, 2, 1], [99, 1, 0]]) @ weights
    assert [first.value, second.value] == pytest.approx(expected)
    assert (first.low, first.outside, second.outside) == (None, [], ["f0"])
    assert "beyond the range of the training rows" in text_of(results)
