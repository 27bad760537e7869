"""The fair estimate against scikit-learn on the same folds, and the folds themselves."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from reportgen import UserError
from reportgen.dataset.preparing import Recipe
from reportgen.labs.insight import folds as plans
from reportgen.labs.regression import learner
from tests.support import compose, find, lab, make_table, prose, sample

ALPHAS = np.array([0.1, 3, 30, 300])


@pytest.mark.parametrize(
    ("rows", "columns", "most_factorised"), [(200, 6, 10**6), (200, 6, 0), (60, 90, 10**6)]
)
def test_nested_validation_is_scikit_learns(rows, columns, most_factorised, monkeypatch):
    monkeypatch.setattr(learner, "MOST_FACTORISED", most_factorised)
    frame = make_table(rows, columns, shared=0.8, noise=5)
    X, y = frame.values[:, :-1] + 1000, frame.y.values
    folds = plans.shuffled(np.arange(rows), 1, None)
    losses = learner.LeastSquares(Recipe(), ALPHAS, "min", 1).validate(X, y, folds)
    for trial in folds.trials():
        held = folds.labels[0] == trial.held
        inner = PredefinedSplit(folds.labels[0][~held])
        search = GridSearchCV(
            make_pipeline(StandardScaler(), Ridge()),
            {"ridge__alpha": ALPHAS},
            cv=inner,
            scoring="neg_mean_squared_error",
        )
        for name, model in (("model", search), ("ols", make_pipeline(StandardScaler(), LinearRegression()))):
            errors = model.fit(X[~held], y[~held]).predict(X[held]) - y[held]
            assert_allclose(losses[name][0, trial.held], errors @ errors, rtol=1e-6)


@given(st.lists(st.integers(0, 30), min_size=40, max_size=200).filter(lambda codes: len(set(codes)) > 5))
def test_no_row_is_predicted_from_its_group_or_its_future(codes):
    codes = np.array(codes)
    for labels in (grouped := plans.grouped(codes, 2)).labels:
        for trial in grouped.trials():
            assert not set(codes[labels == trial.held]) & set(codes[np.isin(labels, trial.fitted)])
    forward = plans.forward(codes)
    for trial in (trial for trial in forward.trials() if trial.fitted):
        past, held = np.isin(forward.labels[0], trial.fitted), forward.labels[0] == trial.held
        assert codes[past].max() < codes[held].min()
        assert all(trial.held not in fitted + checked for fitted, checked in forward.inner(trial))


def test_every_fold_has_its_share_of_a_rare_class():
    classes = (np.arange(200) < 10).astype(float)
    for labels in plans.shuffled(np.arange(200), 3, classes).labels:
        assert np.bincount(labels[classes == 1]).tolist() == [2] * 5


def test_the_headline_does_not_follow_the_seed():
    runs = [lab(sample("diabetes"), "progression", split__seed=seed) for seed in (0, 1, 8)]
    assert np.ptp([run.validation.r2 for run in runs]) < 0.002
    assert all(run.validation.low < 0.49 < run.validation.high for run in runs)
    assert [find(run)["ridge_vs_ols"]["verdict"] for run in runs] == ["tie"] * 3
    assert find(runs[0])["split_luck"]["verdict"] == "unlucky"


def test_the_interval_holds_the_true_score_most_of_the_time():
    intervals = [
        lab(make_table(150, 2, noise=2**0.5, seed=seed), ridge__alpha=0).validation for seed in range(20)
    ]
    assert sum(fair.low < 0.5 < fair.high for fair in intervals) >= 17
    assert np.median([fair.high - fair.low for fair in intervals]) < 0.4


def test_a_named_column_overrules_what_is_found():
    frame = make_table(120).assign(
        ward=np.repeat(list("ABCDEF"), 20), day=pd.date_range("2024-01-01", periods=120)
    )
    assert lab(frame).validation.scheme == "repeated"  # its errors do not follow the date
    assert lab(frame, split__groups="ward").validation.scheme == "grouped"
    assert lab(frame, split__time="day").validation.scheme == "forward"
    with pytest.raises(UserError, match=r"split\.groups"):
        lab(frame.assign(ward=["A", "B"] * 60), split__groups="ward")


def test_a_small_training_file_is_named_and_not_called_unlucky(tmp_path):
    frame = make_table(500, 12, noise=3)
    frame[:30].to_csv(tmp_path / "few.csv", index=False)
    frame[30:].to_csv(tmp_path / "many.csv", index=False)
    results = lab(tmp_path / "few.csv", split__test_path=str(tmp_path / "many.csv"))
    assert results.validation.test_r2 < results.validation.usual[0] - 0.02
    assert find(results)["split_luck"]["verdict"] == "not_applicable"
    assert "500 rows of few.csv and many.csv" in prose(compose(results=results).sections)
