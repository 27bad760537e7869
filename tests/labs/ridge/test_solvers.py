import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

from reportgen.labs.common.exploring import closest_pair
from reportgen.labs.regression.selection import decompose_quickly
from reportgen.labs.regression.sheets.descent import gradient_descent
from reportgen.labs.regression.solvers import augmented, closed_form
from reportgen.labs.regression.spectrum import compress, decompose, least_squares

alphas = st.floats(0.01, 1000)


@st.composite
def problems(draw, rows=(3, 40), columns=(1, 25)):
    """Tall or wide, off centre, sometimes with a repeated column."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    X = random.normal(3, 1, size=(draw(st.integers(*rows)), draw(st.integers(*columns))))
    if draw(st.booleans()):
        X[:, -1] = X[:, 0]
    return X, X @ random.normal(size=X.shape[1]) + random.normal(100, 1, size=len(X))


def stable_rate(X, alpha):
    return 1 / (2 * (np.linalg.norm(X - X.mean(axis=0), 2) ** 2 + alpha))


@pytest.mark.parametrize("solver", [closed_form, augmented])
@given(problems(), alphas)
def test_direct_solvers_match_scikit_learn(solver, problem, alpha):
    weights, intercept = solver(*problem, alpha)
    reference = Ridge(alpha, solver="svd").fit(*problem)
    assert_allclose(weights, reference.coef_, atol=1e-6)
    assert intercept == pytest.approx(reference.intercept_, abs=1e-5)


@given(problems(), st.floats(1, 1000), st.sampled_from([0, 0.5]))
def test_descent_reaches_the_same_minimum(problem, alpha, momentum):
    X, y = problem
    (w, b), losses, outcome = gradient_descent(X, y, alpha, stable_rate(X, alpha), 20_000, 1e-10, momentum)
    assert outcome == "converged"
    assert_allclose(w, Ridge(alpha, solver="svd").fit(X, y).coef_, atol=1e-6)
    assert losses[-1] == pytest.approx(np.sum((y - X @ w - b) ** 2) + alpha * w @ w)


@given(problems(), alphas)
def test_descent_diverges_above_the_limit(problem, alpha):
    X, y = problem
    assert gradient_descent(X, y, alpha, 2.2 * stable_rate(X, alpha), 2000, 1e-14)[2] == "diverged"


@given(problems(), alphas, st.floats(-1e4, 1e4))
def test_shifting_the_target_moves_only_the_intercept(problem, alpha, shift):
    X, y = problem
    (w, b), (shifted_w, shifted_b) = augmented(X, y, alpha), augmented(X, y + shift, alpha)
    assert_allclose(shifted_w, w, atol=1e-4)
    assert shifted_b == pytest.approx(b + shift, abs=1e-3)


@given(problems(), alphas)
def test_one_decomposition_answers_for_any_alpha(problem, alpha):
    Z, y = (values - values.mean(axis=0) for values in problem)
    spectrum, reference = decompose(Z, y), Ridge(alpha, solver="svd").fit(Z, y)
    hat = Z @ np.linalg.inv(Z.T @ Z + alpha * np.eye(Z.shape[1])) @ Z.T
    at = np.array([alpha])
    assert_allclose(spectrum.path(at)[:, 0], reference.coef_, atol=1e-7)
    assert spectrum.degrees_of_freedom(at)[0] == pytest.approx(np.trace(hat))
    assert spectrum.explained(at)[0] / (y @ y) == pytest.approx(reference.score(Z, y))


@given(problems(rows=(30, 60)))
def test_least_squares_predicts_as_scikit_learn_even_when_singular(problem):
    X, y = problem
    w, b = least_squares(X, y)
    distinct = np.unique(X, axis=1)
    assert_allclose(X @ w + b, LinearRegression().fit(distinct, y).predict(distinct))
    assert np.abs(w).max() < 100


def test_compressed_rows_keep_every_squared_error():
    random = np.random.default_rng(0)
    Z, y, w = random.normal(size=(5000, 7)), random.normal(size=5000), random.normal(size=7)
    R, r = compress(Z, y)
    assert len(R) == 8
    assert np.sum((r - R @ w) ** 2) == pytest.approx(np.sum((y - Z @ w) ** 2))


@pytest.mark.parametrize("pair", [(0, 1), (5, 290), (127, 128), (200, 299)])
def test_the_closest_pair_is_found_anywhere_in_a_wide_table(pair):
    X = np.random.default_rng(0).normal(size=(60, 300))
    X[:, pair[1]] -= 3 * X[:, pair[0]]
    X -= X.mean(axis=0)
    first, second, r = closest_pair(X / np.linalg.norm(X, axis=0), list(range(300)))
    assert (first, second) == pair and r == pytest.approx(np.corrcoef(X[:, pair].T)[0, 1])


@given(problems())
def test_the_quick_decomposition_gives_least_squares_too(problem):
    Z, y = (values - values.mean(axis=0) for values in problem)
    weights = decompose_quickly(Z, y, 0).path(np.zeros(1))[:, 0]
    assert_allclose(weights, np.linalg.lstsq(Z, y, rcond=1e-10)[0], rtol=1e-5, atol=1e-6)
