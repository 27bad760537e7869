"""Data with a known answer gets that verdict, and every verdict is worded in both languages."""

import numpy as np
import pytest
from msgspec.structs import replace

from reportgen.errors import UserError
from tests.labs.unsupervised.clouds import (
    assert_all_reached_and_worded,
    assert_verdicts,
    frame,
    normal,
    run,
    run_own,
    text,
)
from tests.support import find, sample

X, WINE = normal(shared=0.9), sample("wine")
PAIRS = normal(400, 2).repeat(2, axis=1) + 0.3 * normal(400, 4, seed=1)


def pca(*arguments, **options):
    return run("pca", *arguments, **options)


def gone_wrong():
    results = pca(X)
    return replace(results, solvers=replace(results.solvers, loading_gap=0.01))


CASES = {
    "plain": (
        lambda: pca(frame(X).assign(y=X[:, 0] + 1.3 * normal(seed=5)[:, 0]), "y"),
        "correlation=clear reduction=large loadings=read agreement=agree rank=full scaling=negligible "
        "target_match=partial scales=alike",
    ),
    "wine": (
        lambda: pca(WINE, "cultivar"),
        "reduction=modest scaling=matters target_match=close scales=unlike",
    ),
    "26 classes": (
        lambda: pca(frame(normal(260)).assign(y=[*"abcdefghijklmnopqrstuvwxyz"] * 10), "y"),
        "correlation=none reduction=none loadings=chance target_match=slight",
    ),
    "faint": (lambda: pca(normal(3000, shared=0.1)), "correlation=weak"),
    "one extreme row": (lambda: pca(np.r_[normal(), [[40] * 4]]), "correlation=weak"),
    "two equal pairs": (lambda: pca(PAIRS), "correlation=clear loadings=unstable"),
    "exact ties": (
        lambda: pca(np.tile(np.r_[np.eye(3), -np.eye(3)], (5, 1))),
        "agreement=agree loadings=chance",
    ),
    "dependent": (lambda: pca(np.c_[X, X[:, 0] + X[:, 1]], components=4), "rank=dependent agreement=agree"),
    "wide": (lambda: pca(normal(20, 60)), "rank=wide correlation=none agreement=agree"),
    "gone wrong": (gone_wrong, "agreement=disagree"),
}
EIGH = "def fit(X, k):\n    Z = {}\n    V = np.linalg.eigh(Z.T @ Z)[1]\n    return {}\n"
CENTRED, LEADING = "X - X.mean(axis=0)", "V[:, ::-1][:, :k]"
OWN = {
    "agrees": EIGH.format(CENTRED, f"Z @ {LEADING}"),
    "not_centred": EIGH.format("X", LEADING),
    "standardised": EIGH.format(f"({CENTRED}) / X.std(axis=0)", LEADING),
    "smallest_first": EIGH.format(CENTRED, "V[:, :k].T"),
    "unsorted": EIGH.format(CENTRED, "V[:, -k:]"),
    "rows_for_columns": EIGH.format(CENTRED, "V[::-1][:k]"),
    "differs": EIGH.format(CENTRED, "X[:k]"),
}


@pytest.mark.parametrize("case", CASES)
def test_known_answers(case):
    make, expected = CASES[case]
    assert_verdicts(
        "pca", make(), expected, ("standard", "brief", "guided") if case == "wine" else ("standard",)
    )


@pytest.mark.parametrize(
    "noise", [normal(300, 6), np.exp(normal(100, 8)), normal(300, 5) > 0, normal(20, 4).repeat(10, axis=0)]
)
def test_noise_is_given_no_meaning(noise):
    results = pca(noise)
    assert find(results, "pca")["loadings"]["verdict"] == "chance"
    assert "rows that are high in" not in text("pca", results)


def test_a_feature_dominates_only_by_its_units():
    assert not find(pca(normal(300, 6)), "pca")["scaling"]["dominated"]
    assert not find(pca(normal(shared=0.995) * [1, 1, 1, 100]), "pca")["scaling"]["dominated"]
    assert "mostly proline" in text("pca", pca(WINE, "cultivar"))


@pytest.mark.parametrize("outcome", OWN)
def test_a_students_slip_is_named(tmp_path, outcome):
    results = run_own("pca", tmp_path, OWN[outcome], X * [1, 2, 3, 4], scaling="none", components=2)
    assert_verdicts("pca", results, f"own_code={outcome}")


def test_a_class_from_scikit_learn_is_right_and_is_named(tmp_path):
    results = run_own("pca", tmp_path, "from sklearn.decomposition import PCA\nclass Mine(PCA): pass\n", X)
    assert (results.own.outcome, bool(results.own.library)) == ("agrees", True)


def test_refusals():
    with pytest.raises(UserError, match="is the only one"):
        pca(X[:, :1])
    for wanted in (5, 1.5):
        with pytest.raises(UserError, match="whole number up to 4"):
            pca(X, components=wanted)


def test_every_verdict_is_reached_and_worded():
    expected = [each for _, each in CASES.values()] + [f"own_code={outcome}" for outcome in OWN]
    assert_all_reached_and_worded("pca", expected)


def test_a_late_component_does_not_stand_for_a_feature_of_which_it_carries_little():
    noise = normal(2000, 7, seed=2)
    table = noise[:, :1] + noise[:, 1:] * [0.1, 0.1, 0.1, 0.1, 0.1, 0.7]
    results = pca(table)
    second = find(results, "pca")["loadings"]["readings"][1]
    Z = (table - table.mean(axis=0)) / table.std(axis=0)
    scores = Z @ np.linalg.eigh(Z.T @ Z)[1][:, -2]
    assert second["kind"] == "remainder"
    assert second["carried"] == pytest.approx(np.corrcoef(scores, table[:, 5])[0, 1] ** 2)
    assert "is mostly the single feature" not in text("pca", results)


def test_kaisers_rule_states_the_average_that_the_table_is_held_against():
    assert f"average variance of {50 / 49:.3f} " in text("pca", pca(normal(50, shared=0.5)))


def test_bands_in_the_projection_are_put_down_to_the_code_that_makes_them():
    results = pca(frame(normal(900, shared=0.9)).assign(sex=np.arange(900) % 3))
    assert find(results, "pca")["reduction"]["bands"] == [(2, "sex")]
    assert "The bands along PC2" in text("pca", results) and "几条带" in text("pca", results, "zh")


@pytest.mark.parametrize("seed", range(3))
def test_the_loadings_named_are_the_largest_of_all_and_are_in_the_table(seed):
    table = (normal(400, 3, seed=seed) * [3, 2, 1]) @ normal(3, 40, seed=seed + 9) + normal(400, 40, seed=7)
    results = pca(table)
    vectors = np.linalg.eigh(np.corrcoef(table.T))[1].T[::-1]
    for reading, vector in zip(find(results, "pca")["loadings"]["readings"], vectors, strict=False):
        order = (vector * np.sign(max(vector, key=abs))).argsort()
        assert reading["negative"][:2] == [f"f{j}" for j in order[:2]]
        assert reading["positive"] == [f"f{j}" for j in order[::-1][: len(reading["positive"])]]
        assert {*reading["positive"], *reading["negative"]} <= {*results.components.leading_features}


def test_near_copies_give_an_overall_level_whose_scores_survive_scaling():
    table = normal(200, 8, shared=0.995) * np.arange(1, 9)
    results = pca(table)
    Z = (table - table.mean(axis=0)) / table.std(axis=0)
    scores = [M @ np.linalg.eigh(np.cov(M.T))[1][:, -1] for M in (Z, table)]
    assert results.rescaled.score_correlation == pytest.approx(abs(np.corrcoef(*scores)[0, 1]), abs=1e-9)
    worded = text("pca", results)
    assert "weights all 8 features about equally" in worded and "hardly the rows’ relative" in worded
    assert "(1.00)" not in worded
    assert "about equally" not in text("pca", pca(WINE, "cultivar"))
