import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, train_test_split

from reportgen.labs.logistic.descent import gradient_descent
from reportgen.labs.logistic.model import indicators, log_probabilities, objective, with_ones
from reportgen.labs.logistic.newton import fit_newton, hessian, newton
from reportgen.labs.logistic.scoring import score
from reportgen.labs.logistic.stratifying import split_classes, stratified_folds
from tests.labs.logistic.tables import blobs, lab

quick = settings(max_examples=30, deadline=None, derandomize=True)
seeds = st.integers(0, 10_000)
class_sizes = st.lists(st.integers(5, 40), min_size=2, max_size=5)


def arrays(*shape, **options):
    frame = blobs(*shape, **options)
    X, y = frame.drop(columns="y").to_numpy(), frame.y.to_numpy()
    return X, y, with_ones(X), indicators(y, y.max() + 1)


def shuffled_classes(sizes, seed):
    return np.random.default_rng(seed).permutation(np.repeat(np.arange(len(sizes)), sizes))


@quick
@given(class_sizes, st.sampled_from([0.2, 0.25, 0.3, 0.5]), seeds)
def test_the_split_is_scikit_learns(sizes, share, seed):
    y = shuffled_classes(sizes, seed)
    expected = train_test_split(np.arange(len(y)), test_size=share, random_state=seed, stratify=y)
    assert [part.tolist() for part in split_classes(y, share, seed)] == [part.tolist() for part in expected]


@quick
@given(class_sizes, seeds)
def test_the_folds_are_scikit_learns(sizes, seed):
    y = shuffled_classes(sizes, seed)
    for fold, (_, held_out) in enumerate(StratifiedKFold(5).split(y, y)):
        assert np.flatnonzero(stratified_folds(y, 5) == fold).tolist() == held_out.tolist()


@quick
@given(st.integers(10, 60), st.integers(1, 70), st.integers(2, 4), st.sampled_from([0.1, 1, 30]), seeds)
@pytest.mark.filterwarnings("ignore:.*[Ll]ine [Ss]earch")  # scikit-learn's, at the last digits
def test_newton_finds_scikit_learns_weights_on_tall_and_wide_tables(rows, columns, classes, alpha, seed):
    X, y, A, Y = arrays(rows, columns, classes, seed=seed)
    library = LogisticRegression(C=1 / alpha, solver="newton-cg", tol=1e-12, max_iter=500).fit(X, y)
    assert fit_newton(A, Y, alpha).theta == approx(np.vstack([library.intercept_, library.coef_.T]), abs=1e-4)


@pytest.mark.parametrize("classes", [2, 4])
def test_conjugate_gradients_and_momentum_reach_the_same_minimum(classes):
    _, _, A, Y = arrays(200, 5, classes)
    direct = newton(A, Y, 2).theta
    assert newton(A, Y, 2, most_direct=0).theta == approx(direct, abs=1e-5)
    *_, descended = gradient_descent(A, Y, 2, 0.01, 20_000, 1e-9, momentum=True)
    assert descended == approx(direct, abs=1e-5)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_derivatives_match_finite_differences(classes):
    _, _, A, Y = arrays(40, 2, classes)
    theta = np.random.default_rng(0).normal(size=(3, Y.shape[1])) / 10
    _, gradient, P = objective(A, Y, theta, 0.3)
    for place, nudge in enumerate(1e-6 * np.eye(theta.size)):
        up, down = (objective(A, Y, theta + sign * nudge.reshape(-1, 3).T, 0.3) for sign in (1, -1))
        assert (up[0] - down[0]) / 2e-6 == approx(gradient.T.ravel()[place], abs=1e-6)
        assert (up[1] - down[1]).T.ravel() / 2e-6 == approx(hessian(A, P, 0.3)[place], abs=1e-5)


def test_huge_scores_do_not_overflow():
    logs = log_probabilities(np.array([[1.0, 1e4], [1.0, -1e4]]), np.array([[0.0], [1.0]]))
    assert logs.tolist() == [[-1e4, 0], [0, -1e4]]


@quick
@given(class_sizes, seeds)
def test_the_scores_are_scikit_learns_with_ties(sizes, seed):
    y = shuffled_classes(sizes, seed)
    P = np.random.default_rng(seed).integers(1, 4, (len(y), len(sizes))).astype(float)
    P /= P.sum(axis=1, keepdims=True)
    found, is_binary = score(y, np.log(P)), len(sizes) == 2
    average = "binary" if is_binary else "macro"
    ratios = metrics.precision_recall_fscore_support(y, P.argmax(axis=1), average=average, zero_division=0)
    assert [found[key] for key in ("precision", "recall", "f1")] == approx(ratios[:3])
    assert found["log_loss"] == approx(metrics.log_loss(y, P))
    ranked = (y, np.log(P[:, 1])) if is_binary else (np.eye(len(sizes))[y], np.log(P))
    assert found["auc"] == approx(metrics.roc_auc_score(*ranked))
    assert found["average_precision"] == approx(metrics.average_precision_score(*ranked))


def is_separable(X, y):
    """Some direction raises a margin and lowers none: a linear programme."""
    A, unit = with_ones(X), np.eye(y.max() + 1)
    margins = np.array([np.kron(unit[k] - other, row) for row, k in zip(A, y, strict=True) for other in unit])
    return -linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun > 1e-6


@quick
@given(st.integers(2, 3), st.sampled_from([0.5, 1.5, 3]), st.booleans(), seeds)
def test_separation_is_found_where_a_linear_programme_finds_it(classes, apart, has_ties, seed):
    frame = blobs(54, 2, classes, apart, seed)
    frame = frame.round() if has_ties else frame
    results = lab(frame, logistic__alpha=1, split__test_size=0, descent__steps=1)
    assert results.data.numeric == ["f0", "f1"]
    expected = is_separable(frame[["f0", "f1"]].to_numpy(), frame.y.to_numpy(int))
    assert (results.separation.kind in ("complete", "partial")) == expected
