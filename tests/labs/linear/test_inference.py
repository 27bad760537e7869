"""The tests, intervals and diagnostics, against statsmodels."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats import diagnostic
from statsmodels.stats.stattools import durbin_watson

from reportgen.labs.linear.selecting import independent_columns, stepwise
from reportgen.labs.linear.solvers import normal_equations
from tests.support import lab, make_table, sample, write

FRAME = make_table(60, 3, shared=0.5).assign(f2=lambda frame: frame.f2 + 300)
FRAME["y"] += FRAME.f0**2 / 2


def linear(frame, target="y", **more):
    return lab(frame, target, report__lab="linear", **{"split__test_size": 0} | more)


def oracle(frame, intercept=True, target="y"):
    X = frame.drop(columns=target)
    return sm.OLS(frame[target], sm.add_constant(X) if intercept else X).fit()


def assert_same_tests(found, expected):
    tests = [*filter(None, [found.intercept]), *found.coefficients.values()]
    table = np.column_stack(
        [expected.params, expected.bse, expected.tvalues, expected.pvalues, expected.conf_int()]
    )
    assert [[t.estimate, t.se, t.t, t.p, t.low, t.high] for t in tests] == pytest.approx(table, rel=1e-6)
    assert [found.f, found.p, found.r2, found.adjusted_r2, found.residual_se**2] == pytest.approx(
        [expected.fvalue, expected.f_pvalue, expected.rsquared, expected.rsquared_adj, expected.scale]
    )
    assert [found.model_ss, found.residual_ss] == pytest.approx([expected.ess, expected.ssr])


@pytest.mark.parametrize(("scaling", "intercept"), [*product(["standard", "minmax", "none"], [True, False])])
def test_tests_and_intervals(scaling, intercept, tmp_path):
    new = FRAME.drop(columns="y")[:3] * 1.5
    path = write(tmp_path / "new.csv", new.to_csv(index=False))
    results = linear(FRAME, linear__scaling=scaling, linear__intercept=intercept, predict__path=str(path))
    expected = oracle(FRAME, intercept)
    assert_same_tests(results.inference, expected)
    predicted = expected.get_prediction(sm.add_constant(new) if intercept else new).summary_frame()
    assert [[p.value, p.mean_low, p.mean_high, p.low, p.high] for p in results.predictions] == pytest.approx(
        predicted.drop(columns="mean_se").to_numpy()
    )


def test_longleys_certified_digits():
    frame = sample("longley")
    assert_same_tests(linear(frame, "employed").inference, oracle(frame, target="employed"))


@pytest.mark.parametrize("intercept", [True, False])
def test_the_checks_of_the_assumptions(intercept):
    found, expected = linear(FRAME, linear__intercept=intercept).diagnostics, oracle(FRAME, intercept)
    reset = diagnostic.linear_reset(expected, 3, use_f=True)
    lagged = sm.OLS(expected.resid, np.c_[expected.model.exog, np.r_[0, expected.resid[:-1]]]).fit()
    answers = {
        "linearity": (reset.fvalue, reset.pvalue),
        "variance": diagnostic.het_breuschpagan(expected.resid, oracle(FRAME).model.exog)[:2],
        "independence": (lagged.tvalues.iloc[-1] ** 2, lagged.pvalues.iloc[-1]),
        "normality": stats.shapiro(expected.resid),
    }
    for name, answer in answers.items():
        assert [found.checks[name].statistic, found.checks[name].p] == pytest.approx([*answer], rel=1e-5)
    assert found.durbin_watson == pytest.approx(durbin_watson(expected.resid))
    robust = expected.get_robustcov_results("HC3").pvalues[-3:]
    assert list(found.robust_p.values()) == pytest.approx(robust)


def test_cooks_distance_names_the_row_and_what_it_moves():
    frame = FRAME.copy()
    frame.loc[17, ["f0", "y"]] = 6, 30
    found, influence = linear(frame).diagnostics, oracle(frame).get_influence()
    top = found.largest
    assert (top.row, top.moves, found.influential) == (18, "f0", [18])
    assert [top.distance, top.leverage, top.studentised, top.without] == pytest.approx(
        [
            influence.cooks_distance[0][17],
            influence.hat_matrix_diag[17],
            influence.resid_studentized_internal[17],
            oracle(frame.drop(17)).params["f0"],
        ]
    )


def test_only_what_a_singular_table_determines_is_tested():
    results = linear(FRAME.assign(twin=FRAME.f0 * 2 + FRAME.f1)[["f0", "f1", "f2", "twin", "y"]])
    tests, expected = results.inference.coefficients, oracle(FRAME)
    assert [name for name, test in tests.items() if test.se is None] == ["f0", "f1", "twin"]
    assert [tests["f2"].t, results.inference.f] == pytest.approx([expected.tvalues["f2"], expected.fvalue])
    assert results.stepwise.redundant == ["twin"]


def test_the_selected_model_is_fitted_afresh():
    frame = FRAME.assign(idle=np.random.default_rng(1).normal(size=60), kind=np.resize(list("abc"), 60))
    results = linear(frame)
    assert (results.stepwise.features, results.stepwise.dropped) == (["f0", "f1", "f2"], ["idle", "kind"])
    assert [move.features for move in results.stepwise.moves] in ([6, 5, 3], [6, 4, 3])
    assert_same_tests(results.stepwise.inference, oracle(FRAME))


def search(X, y, groups):
    """Stepwise selection by refitting every candidate."""

    def aic(chosen):
        Z = X[:, np.isin(groups, list(chosen))]
        residual = y - Z @ np.linalg.lstsq(Z, y, rcond=None)[0]
        return len(y) * np.log(residual @ residual / len(y)) + 2 * Z.shape[1]

    chosen = set(groups)
    while aic(best := min((chosen ^ {group} for group in set(groups)), key=aic)) < aic(chosen):
        chosen = best
    return np.isin(groups, list(chosen)), aic(chosen)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 9), st.sampled_from([0, 3]))
def test_stepwise_takes_the_steps_of_a_plain_search(seed, columns, shared):
    random = np.random.default_rng(seed)
    X = random.normal(size=(20, columns)) + shared * random.normal(size=(20, 1))
    y, groups = X @ random.normal(0, 0.3, columns) + random.normal(size=20), random.integers(0, 7, columns)
    kept, moves = stepwise(X, y, groups, 20, False)
    expected, aic = search(X, y, groups)
    assert kept.tolist() == expected.tolist() and moves[-1][4] == pytest.approx(aic)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 12), st.integers(1, 12), st.booleans())
def test_the_normal_equations_give_the_shortest_solution(seed, rows, columns, intercept):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(rows, columns)), random.normal(size=rows)
    w, b = normal_equations(X, y, intercept)
    assert w == pytest.approx(np.linalg.pinv(X - X.mean(0) * intercept, 1e-10) @ y, abs=1e-6)
    assert b == pytest.approx((y - X @ w).mean() * intercept)
    assert independent_columns(X).tolist() == [place < rows for place in range(columns)]


def test_a_level_with_one_row_has_no_distance_and_no_robust_test():
    found = linear(FRAME.assign(kind=["a"] * 59 + ["b"]), data__keep=["kind"]).diagnostics
    assert (found.pinned, list(found.robust_p)) == (1, ["f0", "f1", "f2"])
    expected = oracle(FRAME[:59]).get_influence().resid_studentized_internal[found.largest.row - 1]
    assert found.largest.studentised == pytest.approx(expected)
