import pytest

from reportgen.errors import UserError
from tests.labs.logistic.tables import blobs, drawn, find, lab, text
from tests.support import write

DESCENT = """
import numpy as np

def fit(X, y, alpha):
    n, w, b = len(y), np.zeros(X.shape[1]), 0.0
    for _ in range(600):
        errors = 1 / (1 + np.exp(-(X @ w + b))) - y
        w = w - 0.5 * (X.T @ errors / n + alpha / n * w)
        b = b - 0.5 * errors.mean()
    return w, b
"""
LIBRARY = """
from sklearn.linear_model import LogisticRegression

def fit(X, y, alpha):
    model = LogisticRegression(C=1 / alpha, tol=1e-8).fit(X, y)
    return model.coef_, model.intercept_
"""
ONE_VS_REST = (
    DESCENT.replace("def fit", "def one")
    + """
def fit(X, y, alpha):
    return tuple(zip(*(one(X, y == k, alpha) for k in range(3))))
"""
)
CLASS = (
    DESCENT
    + """
class Mine:
    def __init__(self, lr=0.5, lam=0):
        self.lam = lam
    def fit(self, X, y):
        self.w, self.b = fit(X, y, self.lam)
    def predict_proba(self, X):
        return 1 / (1 + np.exp(-(X @ self.w + self.b)))
"""
)
TWO = drawn([1.5, -1.0], 150, intercept=1)


def check(tmp_path, source, frame=TWO, name="fit", alpha=0.5):
    return lab(frame, logistic__own=f"{write(tmp_path / 'mine.py', source)}:{name}", logistic__alpha=alpha)


@pytest.mark.parametrize(
    ("old", "new", "verdict", "cause"),
    [
        ("", "", "agrees", "agrees"),
        ("errors.mean()", "(errors.mean() + alpha / n * b)", "intercept_penalised", "intercept_penalised"),
        ("alpha / n * w", "alpha * w", "alpha_scaled_by_n", "alpha_scaled_by_n"),
        ("alpha / n * w", "2 * alpha / n * w", "differs", "factor_of_two"),
        ("alpha / n * w", "w / alpha / n", "differs", "alpha_as_c"),
        ("alpha / n * w", "0", "differs", "no_penalty"),
        ("- y", "- (1 - y)", "differs", "classes_swapped"),
        ("errors.mean()", "0", "differs", "no_intercept"),
        ("600", "600 if alpha > 1 else 20", "differs", "stopped_early"),
        ("600", "3", "differs", "nothing"),
    ],
)
def test_each_classic_slip_is_named(tmp_path, old, new, verdict, cause):
    results = check(tmp_path, DESCENT.replace(old, new))
    assert find(results)["own_code"] == {"verdict": verdict, "cause": cause}
    assert "y own code" in text(results) and "我自己编写的代码" in text(results, "zh")


def test_softmax_from_scikit_learn_agrees_but_is_no_independent_check(tmp_path):
    results = check(tmp_path, LIBRARY, blobs(classes=3))
    assert find(results)["own_code"]["verdict"] == "agrees"
    assert "not an independent check" in text(results)


def test_one_against_the_rest_is_not_softmax(tmp_path):
    assert check(tmp_path, ONE_VS_REST, blobs(classes=3)).own.matches == "one_vs_rest"


def test_a_class_is_read_by_its_probabilities(tmp_path):
    assert check(tmp_path, CLASS, name="Mine").own.matches == "agrees"


def test_code_without_a_penalty_is_compared_with_the_unpenalised_fit(tmp_path):
    source = DESCENT.replace(", alpha", "").replace("alpha / n * w", "0")
    assert "takes no penalty, and agrees" in text(check(tmp_path, source, alpha=20))
    separable = check(tmp_path, source, blobs(apart=9), alpha=0)
    assert find(separable)["own_code"] == {"verdict": "not_applicable", "cause": "no_minimum"}
    assert "no minimum to check it against" in text(separable) and "无从核对" in text(separable, "zh")


@pytest.mark.parametrize(
    ("new", "words"), [("return w", "weights, intercept"), ("return w / 0, b", "not finite")]
)
def test_an_unusable_answer_is_refused(tmp_path, new, words):
    with pytest.raises(UserError, match=f"mine.py.*{words}"):
        check(tmp_path, DESCENT.replace("return w, b", new))
