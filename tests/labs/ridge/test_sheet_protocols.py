"""What course sheets set for ridge, against scikit-learn and the textbook's formulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_score, train_test_split

from tests.support import compose, find, lab, make_table, prose

FRAME = make_table(150, shared=0.8, noise=3)
X, Y = FRAME.values[:, :-1], FRAME.y.values
ALPHAS = [0.1, 10, 1000, 100_000]
UNSCALED = {"ridge__scaling": "none", "ridge__alphas": ALPHAS}


def errors(model, X, y):
    return np.mean((model.predict(X) - y) ** 2)


def test_no_intercept_with_two_kinds_of_folds_and_the_test_error_at_each_alpha():
    results = lab(FRAME, ridge__intercept=False, ridge__folds=[5, 10], **UNSCALED)
    X_train, X_test, y_train, y_test = train_test_split(X, Y, test_size=0.2, random_state=0)
    models = [Ridge(alpha, fit_intercept=False).fit(X_train, y_train) for alpha in ALPHAS]
    assert_allclose(results.alpha.test_mse, [errors(model, X_test, y_test) for model in models])
    for folds, found in ((5, results.alpha.cv_mse), (10, results.alpha.other_folds[0].cv_mse)):
        scores = [
            cross_val_score(model, X_train, y_train, cv=folds, scoring="neg_mean_squared_error")
            for model in models
        ]
        assert_allclose(found, -np.mean(scores, axis=1))
    assert {model.intercept for model in results.models.values()} == {0}
    assert find(results)["agreement"]["verdict"] == "agree"
    assert "With 10 folds" in prose(compose(results=results).sections)


def test_scaled_features_still_pass_through_the_origin():
    results = lab(FRAME, ridge__intercept=False, ridge__alpha=0, split__test_size=0)
    assert results.main.intercept == 0
    assert_allclose(
        list(results.main.coefficients.values()), LinearRegression(fit_intercept=False).fit(X, Y).coef_
    )
    assert results.exploration.correlations["f0"] == pytest.approx(np.corrcoef(X[:, 0], Y)[0, 1])


def test_validation_rows_choose_alpha():
    results = lab(FRAME, split__test_size=0, split__validation_size=0.3, **UNSCALED)
    X_train, X_check, y_train, y_check = train_test_split(X, Y, test_size=0.3, random_state=0)
    expected = [errors(Ridge(alpha).fit(X_train, y_train), X_check, y_check) for alpha in ALPHAS]
    assert (results.split.train, results.split.validation, results.split.test) == (105, 45, 0)
    assert results.alpha.chosen == ALPHAS[np.argmin(expected)]
    assert results.main.validation.mse == pytest.approx(min(expected))
    assert "The 45 validation rows chose" in prose(compose(results=results).sections)


def test_hoerl_and_kennards_formulas():
    results = lab(FRAME, ridge__hoerl_kennard=True, split__test_size=0)
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    fit = LinearRegression().fit(Z, Y)
    noise = errors(fit, Z, Y) * 150 / (150 - 5)
    canonical = np.linalg.eigh(Z.T @ Z)[1].T @ fit.coef_
    assert results.alpha.hoerl_kennard.alpha == pytest.approx(noise / max(canonical**2))
    assert results.alpha.hoerl_kennard.baldwin == pytest.approx(4 * noise / (fit.coef_ @ fit.coef_))
    assert "Hoerl–Kennard公式给出" in prose(compose(results=results, language="zh").sections)
