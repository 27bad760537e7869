import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import reportgen
from reportgen.errors import UserError
from reportgen.labs.insight.folds import shuffled
from reportgen.labs.insight.learning import MODEL
from reportgen.labs.logistic.learner import LogisticLearner
from tests.labs.logistic.tables import blobs, drawn, find, lab, with_a_pure_level
from tests.support import write


def pipeline(C=1.0):
    return make_pipeline(StandardScaler(), LogisticRegression(C=C, solver="newton-cg", tol=1e-9))


@pytest.mark.parametrize("classes", [2, 3])
def test_a_students_grid_search_gets_the_same_numbers(classes):
    frame = blobs(150, 4, classes, labels=["b", "c", "a"])
    results = lab(frame)
    X, X_test, y, y_test = train_test_split(
        frame.drop(columns="y"), frame.y, test_size=0.2, random_state=0, stratify=frame.y
    )
    grid = {"logisticregression__C": [1 / alpha for alpha in results.alpha.grid[::4]]}
    search = GridSearchCV(pipeline(), grid, scoring="neg_log_loss").fit(X, y)
    assert results.alpha.cv_log_loss[::4] == approx(-search.cv_results_["mean_test_score"], rel=1e-3)
    fitted, model = pipeline(1 / results.alpha.chosen).fit(X, y), results.models["newton"]
    assert model.test.accuracy == fitted.score(X_test, y_test)
    weight = model.coefficients["f1"]
    assert (weight["c"] if classes == 3 else weight) == approx(fitted[1].coef_[-1, 1] / X.f1.std(ddof=0))


def test_the_other_positive_class_changes_the_signs_and_no_row():
    frame = blobs(labels=[-1, 1])
    usual, turned = lab(frame), lab(frame, logistic__positive="-1.0")
    assert (usual.positive, turned.positive) == ("1", "-1")
    assert turned.models["newton"].intercept == approx(-usual.models["newton"].intercept)
    assert turned.models["newton"].test.recall == usual.evaluation.classes[0].recall


def test_descent_follows_the_sheet_from_zero():
    frame = drawn([1.0, -1.0], 60)
    sheet = {"descent__rate": 0.3, "descent__steps": 25, "logistic__scaling": "none", "split__test_size": 0}
    results = lab(frame, logistic__alpha=2, **sheet)
    X, y, thetas = np.c_[np.ones(60), frame[["f0", "f1"]]], (frame.y == "yes").to_numpy(), [np.zeros(3)]
    for _ in range(25):
        theta = thetas[-1]
        thetas.append(theta - 0.3 / 60 * (X.T @ (1 / (1 + np.exp(-X @ theta)) - y) + [0, 2, 2] * theta))
    for fit, theta in (
        (results.descent.first_step, thetas[1]),
        (results.models["gradient_descent"], thetas[-1]),
    ):
        assert [fit.intercept, *fit.coefficients.values()] == approx(theta)


def test_epochs_count_batches_and_validation_rows_are_watched():
    results = lab(blobs(100), descent__batch=25, descent__epochs=4, split__validation_size=0.2)
    assert (results.split.train, results.descent.main.steps, results.descent.epochs) == (60, 12, 4)
    assert find(results)["convergence"]["held_out"]["last"] == approx(
        results.models["gradient_descent"].validation.log_loss
    )


def test_an_odds_ratio_and_its_error_are_those_of_a_two_by_two_table():
    rows = [("a", "no")] * 40 + [("a", "yes")] * 10 + [("b", "no")] * 15 + [("b", "yes")] * 35
    (effect,) = lab(pd.DataFrame(rows, columns=["kind", "y"]), logistic__alpha=0, split__test_size=0).effects
    assert np.exp(effect.log_odds) == approx(35 / 15 / (10 / 40))
    assert effect.se == approx((1 / 40 + 1 / 10 + 1 / 15 + 1 / 35) ** 0.5)


def test_the_learner_scores_the_folds_as_scikit_learn_would():
    frame = blobs(100, 3, 3)
    X, y = frame.drop(columns="y").to_numpy(), frame.y.to_numpy()
    folds = shuffled(np.arange(100), 1, y)
    parts = [(np.flatnonzero(folds.labels[0] != n), np.flatnonzero(folds.labels[0] == n)) for n in range(5)]
    expected = -20 * cross_val_score(pipeline(0.5)[1], X, y, cv=parts, scoring="neg_log_loss")
    assert LogisticLearner(3, 2, 2).validate(X, y, folds)[MODEL][0] == approx(expected, rel=1e-3)


def test_a_folds_own_labels_do_not_choose_its_penalty():
    frame = blobs(100, 10)
    X, y = frame.drop(columns="y").to_numpy(), frame.y.to_numpy()
    folds, learner = shuffled(np.arange(100), 1, y), LogisticLearner(2, None, 1)
    blocks = folds.labels[0]
    usual, spoilt = (learner.choose(X, each, blocks, folds, 4) for each in (y, np.where(blocks, y, 1 - y)))
    assert usual[0] == spoilt[0] and usual[1:] != spoilt[1:]


def test_new_rows_may_have_gaps_and_lie_beyond_the_data(tmp_path):
    frame = with_a_pure_level()
    path = write(tmp_path / "new.csv", "f0,f1,f2,kind\n0.5,2,0.1,v\n,2,99,u\n")
    results = lab(frame, predict__path=str(path))
    model, (plain, odd) = results.models["newton"], results.predictions
    values = {"f0": 0.5, "f1": 2, "f2": 0.1, "kind=v": 1}
    z = model.intercept + sum(model.coefficients[name] * value for name, value in values.items())
    assert plain.probability == approx(1 / (1 + np.exp(-z)))
    assert (plain.outside, odd.outside, odd.inputs["f0"]) == ([], ["f2"], None)


@pytest.mark.parametrize(
    ("frame", "settings", "words"),
    [
        (blobs().assign(y=["c"] + ["a", "b"] * 59 + ["a"]), {}, '"c"'),
        (blobs(classes=3), {"logistic__positive": "1"}, "two classes"),
        (blobs(labels=["no", "yes"]), {"logistic__positive": "yess"}, 'Did you mean "yes"'),
        (blobs(), {"descent__steps": 10_000_000}, "descent.steps"),
        (
            blobs().assign(y=["c"] * 2 + ["a", "b"] * 59, part=["test"] * 20 + ["train"] * 100),
            {"split__column": "part"},
            '0 training rows of the class "c"',
        ),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(frame, settings, words):
    with pytest.raises(UserError, match=words):
        lab(frame, **settings)


@pytest.mark.parametrize(
    ("frame", "settings"),
    [
        (with_a_pure_level(), {"logistic.positive": "0", "descent.batch": 16, "split.validation_size": 0.1}),
        (blobs(90, 2, 3), {"logistic.degree": 2}),
    ],
)
def test_the_script_prints_the_reports_numbers(tmp_path, frame, settings):
    made = reportgen.build(frame, target="y", lab="logistic", out=tmp_path, settings=settings)
    printed = subprocess.run([sys.executable, made.script], capture_output=True, text=True, check=True).stdout
    models = [made.results["models"][name] for name in ("newton", "gradient_descent", "sklearn")]
    expected = [
        model[part]["log_loss"] for part in ("train", "test") for model in [*models, made.results["baseline"]]
    ]
    assert list(map(float, re.findall(r"log loss (\S+)", printed))) == approx(expected, abs=1e-6)
    assert {"confusion", "curves", "boundary", "descent", "classes"} <= made.figures.keys()


@pytest.mark.parametrize(("setting", "scheme"), [("split__groups", "grouped"), ("split__time", "forward")])
def test_folds_that_lack_a_class_still_give_an_estimate(setting, scheme):
    frame = blobs(200, apart=2).assign(visit=np.arange(200) // 10)
    frame.loc[190:, "y"] = 2
    fair = lab(frame, **{setting: "visit"}).validation
    assert fair.scheme == scheme and 0 < fair.loss < 2
