import pytest

from reportgen import UserError
from tests.support import compose, find, lab, make_table, prose, section, write

RIGHT = """import numpy as np

def fit(X, y, alpha):
    Z = X - X.mean(0)
    w = np.linalg.solve(Z.T @ Z + alpha * np.eye(X.shape[1]), Z.T @ y)
    return w, y.mean() - X.mean(0) @ w
"""
ALL_PENALISED = """import numpy as np

def fit(X, y, alpha):
    A = np.c_[np.ones(len(X)), X]
    w = np.linalg.solve(A.T @ A + alpha * np.eye(A.shape[1]), A.T @ y)
    return w[1:], w[0]
"""
AS_CLASS = f"""{RIGHT}
class Model:
    def __init__(self, rate=0.1, lam=1):
        self.lam = lam
    def train(self, X, y):
        self.theta = fit(X, y, self.lam)
    def predict(self, X):
        return X @ self.theta[0] + self.theta[1]
"""


def check(folder, source, name="fit", **settings):
    return lab(make_table(), ridge__own=f"{write(folder / 'mine.py', source)}:{name}", **settings)


@pytest.mark.parametrize("alpha", [1e-6, 5])
@pytest.mark.parametrize(
    ("source", "name", "verdict"),
    [
        (RIGHT, "fit", "agrees"),
        (AS_CLASS, "Model", "agrees"),
        (ALL_PENALISED, "fit", "intercept_penalised"),
        (RIGHT.replace("alpha * np", "len(X) * alpha * np"), "fit", "alpha_scaled_by_n"),
        (RIGHT.replace("alpha * np", "0 * np"), "fit", "differs"),
        (AS_CLASS.replace("lam", "l2_penality"), "Model", "agrees"),
        (RIGHT.replace("return w,", "return w * 1.1,"), "fit", "differs"),
    ],
)
def test_classic_slips_are_named_even_at_a_tiny_alpha(tmp_path, source, name, verdict, alpha):
    assert find(check(tmp_path, source, name, ridge__alpha=alpha))["own_code"]["verdict"] == verdict


def test_it_joins_the_comparison_and_the_listing(tmp_path):
    report = compose(results=check(tmp_path, RIGHT))
    assert "My code" in prose(report.sections)
    assert section(report, "code").blocks[-1].text == RIGHT.strip()


@pytest.mark.parametrize(("factor", "words"), [("0", "α has no effect"), ("2 * alpha", "factor of two")])
def test_other_slips_are_explained(tmp_path, factor, words):
    assert words in prose(
        compose(results=check(tmp_path, RIGHT.replace("alpha * np", f"{factor} * np"))).sections
    )


def test_changing_its_arguments_harms_nothing_else(tmp_path):
    results = check(tmp_path, RIGHT.replace("    Z =", "    X *= 2\n    y += 5\n    Z ="))
    assert results.variants == lab(make_table()).variants


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RIGHT.replace("Z.T @ y", "Z.T @ why"), "mine.py:5: NameError"),
        ("def fit(X, y, alpha)\n    pass", "mine.py:1: SyntaxError"),
        ("alpha = input()", "mine.py:1: EOFError.*__main__"),
        ("import sys\nsys.exit(3)", "mine.py:2: SystemExit"),
        ("def fit(X, y, alpha):\n    return X[0]", r"\(weights, intercept\)"),
        ("def fit(X, y, alpha):\n    return X[0] / 0, 1", "not finite"),
        (RIGHT.replace("def fit", "def fitt"), 'Did you mean "fitt"'),
    ],
)
def test_a_mistake_is_reported_at_its_line(tmp_path, source, words):
    with pytest.raises(UserError, match=words):
        check(tmp_path, source)


LEAST_SQUARES = """import numpy as np

def fit(X, y, alpha):
    w = np.linalg.lstsq(np.c_[np.ones(len(X)), X], y, rcond=None)[0]
    return w[1:], w[0]
"""
NO_INTERCEPT = """import numpy as np

def fit(X, y, alpha):
    return np.linalg.solve(X.T @ X + alpha * np.eye(X.shape[1]), X.T @ y), 0
"""


def own_finding(results):
    return find(results)["own_code"]


def test_least_squares_is_right_at_alpha_zero(tmp_path):
    assert own_finding(check(tmp_path, LEAST_SQUARES, ridge__alpha=0))["verdict"] == "agrees"


def test_any_of_a_singular_problems_solutions_is_right(tmp_path):
    frame = make_table()
    frame.insert(0, "twin", frame.f0 * 3 + frame.f1)
    source = LEAST_SQUARES.replace("X], y", "X[:, 1:]], y").replace("w[1:],", "np.r_[0, w[1:]],")
    results = lab(frame, ridge__own=f"{write(tmp_path / 'mine.py', source)}:fit", ridge__alpha=0)
    assert own_finding(results)["verdict"] == "agrees"


@pytest.mark.parametrize("scaling", ["standard", "none"])
@pytest.mark.parametrize("alpha", [0, 2])
def test_code_with_no_intercept_is_told_so(tmp_path, scaling, alpha):
    results = check(tmp_path, NO_INTERCEPT, ridge__scaling=scaling, ridge__alpha=alpha)
    english, chinese = (prose(compose(results=results, language=each).sections) for each in ("en", "zh"))
    assert "fits no intercept" in english and "too early" not in english
    assert "没有拟合截距" in chinese and "过早" not in chinese


def test_a_file_may_set_up_the_console_and_import_its_neighbours(tmp_path):
    write(tmp_path / "algebra.py", RIGHT)
    write(tmp_path / "unused.py", "")
    source = 'import sys\nsys.stdout.reconfigure(encoding="utf-8")\nfrom algebra import fit\n'
    results = check(tmp_path, source)
    assert own_finding(results)["verdict"] == "agrees"
    assert results.own_files == {"mine.py": source, "algebra.py": RIGHT}


def test_a_call_of_scikit_learn_is_named(tmp_path):
    source = """from sklearn.linear_model import Ridge

def fit(X, y, alpha):
    model = Ridge(alpha).fit(X, y)
    return model.coef_, model.intercept_
"""
    assert "calls scikit-learn’s Ridge" in prose(compose(results=check(tmp_path, source)).sections)
    assert "calls scikit-learn" not in prose(compose(results=check(tmp_path, RIGHT)).sections)


DESCENT = """import numpy as np

def descend(X, y, rate=0.1, steps=STEPS):
    w, b, losses = np.zeros(X.shape[1]), 0, []
    for _ in range(steps):
        error = X @ w + b - y
        w, b = w - rate * error @ X / len(y), b - rate * error.mean()
        losses.append(error @ error / len(y) / 2)
    return w, b, losses

class Model:
    def __init__(self, alpha=0.1):
        self.alpha = alpha
    def fit(self, X, y):
        self.w, self.b, self.loss_history = descend(X, y, self.alpha)
    def predict(self, X):
        return X @ self.w + self.b
"""


def check_several(folder, source, names, name="linear", **settings):
    path = write(folder / "mine.py", source)
    own = {f"{name}__own": [f"{path}:{each}" for each in names]}
    results = lab(make_table(), report__lab=name, **own, **settings)
    compose(results=results, language="zh", report__lab=name)
    return find(results, name)["own_code"], prose(compose(results=results, report__lab=name).sections)


def test_several_functions_with_their_losses(tmp_path):
    source = LEAST_SQUARES + DESCENT.replace("STEPS", "300")
    found, text = check_several(tmp_path, source, ["fit", "descend", "Model"])
    assert [(each["verdict"], each["losses"]) for each in found["each"]] == [
        ("agrees", 0),
        ("agrees", 300),
        ("agrees", 300),
    ]
    assert "The losses that my own code recorded" in text and "fit, descend and Model in mine.py" in text


def test_one_wrong_function_decides_the_verdict(tmp_path):
    found, text = check_several(tmp_path, LEAST_SQUARES + DESCENT.replace("STEPS", "20"), ["fit", "descend"])
    assert (found["verdict"], found["name"]) == ("differs", "descend") and "stopped too early" in text


def test_a_descent_that_stops_where_the_sheet_says_is_right(tmp_path):
    source = DESCENT.replace("STEPS", "20")
    found, _ = check_several(tmp_path, source, ["descend"], descent__rate=0.1, descent__steps=20)
    assert (found["verdict"], found["cause"]) == ("agrees", "prescribed")


def test_in_ridge_a_function_with_no_alpha_is_held_against_least_squares(tmp_path):
    source = RIGHT + DESCENT.replace("STEPS", "300")
    found, text = check_several(tmp_path, source, ["fit", "descend"], "ridge", ridge__alpha=30)
    assert found["verdict"] == "agrees" and "takes no α, and agrees with least squares" in text


@pytest.mark.parametrize(
    ("source", "cause"),
    [(NO_INTERCEPT, None), (NO_INTERCEPT.replace("), 0", ")"), None), (RIGHT, "has_intercept")],
)
def test_a_model_with_no_intercept(tmp_path, source, cause):
    found = own_finding(check(tmp_path, source, ridge__intercept=False, ridge__alpha=5))
    assert (found["verdict"], found["cause"]) == ("differs" if cause else "agrees", cause)
