"""The sheet's own optimiser, against a plain loop, and conjugate gradient."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reportgen
from reportgen import UserError
from reportgen.labs.regression.sheets.iterating import conjugate_gradient
from tests.support import compose, dotted, find, lab, make_table, prose

RANDOM = np.random.default_rng(0)
AGES = RANDOM.uniform(2, 8, 50)
GROWTH = pd.DataFrame({"age": AGES, "y": 0.75 + 0.06 * AGES + RANDOM.normal(0, 0.04, 50)})


def run(name="linear", frame=GROWTH, **more):
    return lab(frame, **{"report__lab": name, f"{name}__scaling": "none", "split__test_size": 0} | more)


def texts(results, name="linear"):
    """In English, once every template has been composed in both languages."""
    reports = [
        compose(results=results, language=language, report__lab=name, report__template=template)
        for template in ("guided", "brief", "standard")
        for language in ("zh", "en")
    ]
    return prose(reports[-1].sections)


def theta(model):
    return [model.intercept, *model.coefficients.values()]


def by_hand(rate, steps, alpha=0, intercept=True):
    x, y, b, w = GROWTH.age, GROWTH.y, 0, 0
    for _ in range(steps):
        error = b + w * x - y
        b, w = b - rate * error.mean() * intercept, w - rate * ((error * x).mean() + alpha / len(x) * w)
    return [b, w]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("name", "alpha"), [("linear", 0), ("ridge", 5)])
def test_the_steps_are_those_of_the_sheet(name, alpha, intercept):
    more = {f"{name}__intercept": intercept} | ({"ridge__alpha": alpha} if alpha else {})
    results = run(name, descent__rate=0.05, descent__steps=30, **more)
    assert theta(results.descent.first_step) == pytest.approx(by_hand(0.05, 1, alpha, intercept))
    assert theta(results.models["gradient_descent"]) == pytest.approx(by_hand(0.05, 30, alpha, intercept))
    assert ("contours" in texts(results, name)) == intercept


def test_left_to_run_it_reaches_the_penalised_solution():
    results = run("ridge", ridge__alpha=20, descent__rate=0.05)
    assert theta(results.models["gradient_descent"]) == pytest.approx(
        theta(results.models["sklearn"]), rel=1e-5
    )
    assert find(results)["convergence"]["verdict"] == "converged"


def test_stopping_short_is_no_disagreement():
    results = run(descent__rate=0.001, descent__steps=50)
    found = find(results, "linear")
    assert (found["convergence"]["verdict"], found["agreement"]["verdict"]) == ("not_converged", "agree")
    assert "more steps would close the gap" in texts(results)


@pytest.mark.parametrize(("batch", "steps", "word"), [(1, 1920, "Stochastic"), (20, 100, "Mini-batch")])
def test_batches_and_the_held_out_loss(batch, steps, word):
    results = lab(
        make_table(), report__lab="linear", descent__batch=batch, descent__epochs=20, descent__rate=0.01
    )
    prescribed, model = results.descent.prescribed, results.models["gradient_descent"]
    assert prescribed.run.steps == steps
    assert [prescribed.run.last_loss, prescribed.held_out.last] == pytest.approx(
        [model.train.mse / 2, model.test.mse / 2]
    )
    assert f"{word} gradient descent" in texts(results)


def test_the_validation_rows_are_followed_where_there_are_some():
    results = run(split__test_size=0.2, split__validation_size=0.2, descent__steps=10)
    held_out = results.descent.prescribed.held_out
    assert held_out.last == pytest.approx(results.models["gradient_descent"].validation.mse / 2)


def test_rates_are_compared_and_the_best_is_used():
    results = run(descent__rates=[1, 0.001, 0.05, 0.03], descent__steps=3000)
    assert results.descent.prescribed.run.rate == 0.05
    rates = find(results, "linear")["convergence"]["rates"]
    assert (rates["short"], rates["arrived"], rates["diverged"]) == ([0.001], [0.03, 0.05], [1])
    assert "At 1 descent diverges" in texts(results)


@pytest.mark.parametrize("name", ["linear", "ridge"])
@pytest.mark.parametrize(
    "more", [{"rate": 0.08}, {"rate": 1e100}, {"rate": 0.06, "batch": 1, "rates": [1e90]}]
)
def test_divergence_is_a_result(folder, name, more):
    chosen = {f"descent__{key}": value for key, value in more.items()}
    chosen |= {"report__lab": name, f"{name}__scaling": "none"}
    frame = GROWTH.assign(age=GROWTH.age * 3)
    built = reportgen.build(frame, "y", template="brief", settings=dotted(chosen))
    stored = json.loads(
        built.script.parents[1].joinpath("results.json").read_text("utf-8"), parse_constant=float.hex
    )
    assert stored["findings"]["convergence"]["verdict"] == "diverged"
    assert stored["findings"]["agreement"]["verdict"] == "agree"


def test_an_endless_run_is_refused():
    with pytest.raises(UserError, match=r"descent\.epochs"):
        run(descent__batch=1, descent__epochs=10**6)


def test_nothing_is_added_unless_it_is_set():
    text = prose(compose().sections)
    assert not [
        word for word in ("onjugate", "epoch", "first step", "learning curve", "new row") if word in text
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(0, 10**6),
    st.integers(3, 15),
    st.integers(1, 15),
    st.sampled_from([0, 0.1, 50]),
    st.booleans(),
)
def test_conjugate_gradient_reaches_the_minimum(seed, rows, columns, alpha, intercept):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(rows, columns)), random.normal(size=rows)
    (w, b), losses, outcome = conjugate_gradient(X, y, alpha, 500, 1e-11, intercept)
    stacked = np.vstack([X - X.mean(0) * intercept, alpha**0.5 * np.eye(columns)])
    assert outcome == "converged"
    assert w == pytest.approx(np.linalg.pinv(stacked, 1e-10)[:, :rows] @ y, abs=1e-6)
    assert losses[-1] == pytest.approx(((X @ w + b - y) ** 2).sum() + alpha * w @ w, abs=1e-8)
