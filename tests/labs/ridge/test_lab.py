"""The lab's numbers against scikit-learn, NumPy and published figures."""

import numpy as np
import pandas as pd
import pytest
from msgspec import structs
from numpy.testing import assert_allclose
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LassoCV, LinearRegression, Ridge
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

from reportgen import UserError
from tests.support import lab, make_table, sample

SCALERS = {"standard": StandardScaler(), "minmax": MinMaxScaler(), "none": "passthrough"}


def split(frame, test_size=0.2, seed=0):
    return train_test_split(frame.drop(columns="y"), frame.y, test_size=test_size, random_state=seed)


def values(by_name):
    return np.array(list(by_name.values()))


@pytest.mark.parametrize(
    ("scaling", "degree"), [("standard", 1), ("minmax", 1), ("none", 1), ("standard", 2)]
)
def test_a_students_own_pipeline_gets_the_same_numbers(scaling, degree):
    frame, grid = make_table(shared=0.9), [0.01, 0.3, 3, 30]
    frame.iloc[::9, 1] = np.nan
    protocol = {"ridge__scaling": scaling, "ridge__degree": degree, "ridge__alphas": grid, "ridge__folds": 7}
    results = lab(frame, split__test_size=0.3, split__seed=5, **protocol)
    X, X_test, y, y_test = split(frame, 0.3, 5)
    steps = SimpleImputer(strategy="median"), PolynomialFeatures(degree, include_bias=False), SCALERS[scaling]
    search = GridSearchCV(
        make_pipeline(*steps, Ridge()), {"ridge__alpha": grid}, cv=7, scoring="neg_mean_squared_error"
    ).fit(X, y)
    predicted = search.predict(X_test)
    assert_allclose(results.alpha.cv_mse, -search.cv_results_["mean_test_score"], rtol=1e-7)
    assert results.alpha.chosen == search.best_params_["ridge__alpha"]
    for name in ("closed_form", "augmented", "gradient_descent", "sklearn"):
        scores = results.models[name].test
        expected = [score(y_test, predicted) for score in (mean_squared_error, mean_absolute_error, r2_score)]
        assert_allclose([scores.mse, scores.mae, scores.r2], expected, rtol=1e-5)


def test_coefficients_in_the_datas_units_give_the_predictions():
    frame = make_table()
    model = lab(frame, ridge__alpha=20).models["closed_form"]
    _, X_test, _, y_test = split(frame)
    predicted = X_test @ values(model.coefficients) + model.intercept
    assert mean_squared_error(y_test, predicted) == pytest.approx(model.test.mse)


def test_longley_keeps_the_digits_that_nist_certifies():
    ols = lab(sample("longley"), "employed", split__test_size=0).models["ols"]
    certified = [
        *(-3482258.63459582, 15.0618722713733, -0.358191792925910e-01, -2.02022980381683),
        *(-1.03322686717359, -0.511041056535807e-01, 1829.15146461355),
    ]
    assert_allclose([ols.intercept, *ols.coefficients.values()], certified, rtol=1e-10)


def test_alpha_is_the_lambda_of_mass():
    """R: coef(MASS::lm.ridge(progression ~ ., diabetes, lambda = 50))"""
    model = lab(sample("diabetes"), "progression", ridge__alpha=50, split__test_size=0).models["closed_form"]
    from_r = [-222.891543, 8.17440731e-03, -19.4207217, 5.22903666]
    assert_allclose([model.intercept, *model.coefficients.values()][:4], from_r, rtol=1e-7)


def test_vif_is_one_over_what_the_others_leave_unexplained():
    frame = make_table(shared=0.9)
    X = split(frame)[0]
    explained = [LinearRegression().fit(X.drop(columns=n), X[n]).score(X.drop(columns=n), X[n]) for n in X]
    assert_allclose(values(lab(frame).vif), 1 / (1 - np.array(explained)))


def test_only_dependent_columns_have_no_vif():
    frame = make_table().assign(total=lambda table: table.f0 + table.f1)
    assert [name for name, vif in lab(frame).vif.items() if vif is None] == ["f0", "f1", "total"]


def test_conditioning_before_and_after():
    frame = make_table(shared=0.95)
    Z = StandardScaler().fit_transform(split(frame)[0])
    found = lab(frame, ridge__alpha=7).conditioning
    assert found.before == pytest.approx(np.linalg.cond(Z.T @ Z))
    assert found.after == pytest.approx(np.linalg.cond(Z.T @ Z + 7 * np.eye(4)))


def test_the_one_standard_error_rule_takes_the_largest_alpha_within_it():
    alpha = lab(make_table(shared=0.9), ridge__rule="1se").alpha
    place, limit = alpha.grid.index(alpha.chosen), alpha.best_mse + alpha.best_se
    assert alpha.chosen > alpha.best
    assert alpha.cv_mse[place] <= limit < min(alpha.cv_mse[place + 1 :])


@pytest.mark.parametrize(("rows", "columns"), [(120, 4), (60, 90)])
@pytest.mark.parametrize("scaling", ["standard", "minmax"])
def test_the_variants_are_the_fits_that_they_claim(rows, columns, scaling):
    frame = make_table(rows, columns)
    variants = lab(frame, ridge__alpha=30, ridge__scaling=scaling).variants
    X, X_test, y, y_test = split(frame)
    with_ones = make_pipeline(SCALERS[scaling], PolynomialFeatures(1), Ridge(30, fit_intercept=False))
    for model, reference in ((variants.rescaled, Ridge(30)), (variants.penalised, with_ones)):
        assert model.test.mse == pytest.approx(
            mean_squared_error(y_test, reference.fit(X, y).predict(X_test))
        )


def test_a_small_table_is_scored_by_leaving_each_row_out():
    frame = make_table(13)
    model = make_pipeline(StandardScaler(), Ridge(2))
    predicted = cross_val_predict(model, frame.drop(columns="y"), frame.y, cv=LeaveOneOut())
    assert lab(frame, ridge__alpha=2).leave_one_out.ridge.r2 == pytest.approx(r2_score(frame.y, predicted))


def test_the_lasso_is_the_one_that_exact_cross_validation_chooses():
    frame = sample("diabetes").rename(columns={"progression": "y"})
    X, _, y, _ = split(frame)
    Z = StandardScaler().fit_transform(X)
    penalties = np.abs(Z.T @ (y - y.mean())).max() / len(y) * np.geomspace(1, 1e-3, 25)
    exact = LassoCV(alphas=penalties, tol=1e-10, max_iter=100_000).fit(Z, y).coef_
    assert_allclose(values(lab(frame).models["lasso"].standardised), exact, atol=0.1)


def test_the_trace_runs_from_least_squares_to_nearly_zero():
    results = lab(make_table(shared=0.9))
    for name, curve in results.plots.trace.items():
        assert curve[0] == pytest.approx(results.models["ols"].standardised[name], rel=0.01)
        assert abs(curve[-1]) < 0.05 * abs(curve[0])


def test_test_rows_have_no_part_in_the_fit():
    frame = make_table().assign(part=["train"] * 90 + ["test"] * 30)
    changed = frame.copy()
    changed.iloc[90:, :5] *= 3
    first, second = (lab(table, split__column="part") for table in (frame, changed))
    assert structs.replace(first.alpha, test_mse=[]) == structs.replace(second.alpha, test_mse=[])
    assert first.models["closed_form"].coefficients == second.models["closed_form"].coefficients


def test_a_large_table_is_fitted_whole_though_side_experiments_sample():
    frame = make_table(9000)
    results = lab(frame, ridge__alpha=500)
    X, _, y, _ = split(frame)
    reference = make_pipeline(StandardScaler(), Ridge(500)).fit(X, y)[-1]
    assert_allclose(values(results.models["sklearn"].standardised), reference.coef_)
    assert_allclose(values(results.models["lasso"].standardised), 1, atol=0.05)
    assert results.sparse.rows == 5000


@pytest.mark.parametrize("unit", [1e-6, 1e9])
def test_the_targets_unit_changes_no_choice(unit):
    frame = make_table(shared=0.8)
    plain, scaled = lab(frame), lab(frame.assign(y=frame.y * unit))
    assert scaled.alpha.chosen == plain.alpha.chosen
    for name, model in plain.models.items():
        assert scaled.models[name].test.r2 == pytest.approx(model.test.r2)


@pytest.mark.parametrize(
    ("frame", "settings", "words"),
    [
        (make_table(10), {"ridge__folds": 9}, "ridge.folds"),
        (make_table(10), {"split__test_size": 0.8}, "split.test_size"),
        (make_table(60, 40), {"ridge__degree": 3}, "ridge.degree"),
        (pd.DataFrame({"x": np.geomspace(1, 1e70, 20), "y": np.arange(20) % 7 / 3}), {}, "larger units"),
    ],
)
def test_what_cannot_be_computed_names_the_remedy(frame, settings, words):
    with pytest.raises(UserError, match=words):
        lab(frame, **settings)
