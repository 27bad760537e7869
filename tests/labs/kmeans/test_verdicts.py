"""Data with a known answer gets that verdict, and every verdict is worded in both languages."""

import numpy as np
import pytest
from msgspec.structs import replace

from reportgen.errors import UserError
from tests.labs.unsupervised.clouds import (
    assert_all_reached_and_worded,
    assert_verdicts,
    blobs,
    frame,
    normal,
    run,
    run_own,
    text,
)
from tests.support import find, sample

RANDOM = np.random.default_rng(1)
X, GROUPS = blobs()
IRIS = sample("iris")


def kmeans(*arguments, **options):
    return run("kmeans", *arguments, **options)


def gone_wrong():
    results = kmeans(X)
    library = replace(results.library, same_start=1, from_result=1, own_starts=1)
    return replace(results, library=library, clusters=replace(results.clusters, converged=False, emptied=1))


CASES = {
    "plain": (
        lambda: kmeans(frame(X).assign(y=GROUPS), "y"),
        "clustering=clear choice=best convergence=converged agreement=agree sizes=ordinary mixture=similar "
        "scaling=negligible target_match=close scales=alike",
    ),
    "iris": (
        lambda: kmeans(IRIS, "species"),
        "clustering=clear starts=same target_match=partial scales=unlike",
    ),
    "iris in three": (lambda: kmeans(IRIS, "species", k=3), "clustering=weak choice=worse mixture=different"),
    "wine": (lambda: kmeans(sample("wine"), "cultivar"), "clustering=weak scaling=matters"),
    "26 classes": (
        lambda: kmeans(frame(normal(260)).assign(y=[*"abcdefghijklmnopqrstuvwxyz"] * 10), "y", k=8),
        "clustering=none choice=near starts=vary target_match=slight",
    ),
    "numeric target": (
        lambda: kmeans(frame(X).assign(y=X[:, 0] + RANDOM.random(150)), "y"),
        "target_match=close",
    ),
    "one feature": (
        lambda: kmeans(np.r_[normal(100, 1), normal(100, 1) + 8]),
        "clustering=clear scaling=not_applicable",
    ),
    "outlier": (lambda: kmeans(np.r_[normal(), [[40] * 4]]), "clustering=none sizes=tiny mixture=collapsed"),
    "gone wrong": (gone_wrong, "agreement=disagree convergence=not_converged"),
}
STRUCTURELESS = {
    "uniform": RANDOM.random((300, 2)),
    "normal": normal(),
    "correlated": normal(shared=0.9),
    "skewed": np.exp(normal(shared=0.6)),
    "0/1": normal(300, 5) > 0,
    "correlated 0/1": normal(300, 6, shared=0.6) > 0,
    "one 0/1 column": np.c_[normal(300, 2), RANDOM.random(300) < 0.5],
    "counts": RANDOM.poisson(10, (400, 1)),
    "wide": normal(20, 60),
    "repeated rows": normal(20, 3).repeat(10, axis=0),
}
LLOYD = """
def fit(X, k):
    centres = {start}
    for _ in range({steps}):
        labels = (abs(X[:, None] - centres) ** {power}).sum(axis=2).argmin(axis=1)
        centres = np.array([np.{average}(X[labels == j], axis=0) for j in range(k)])
    return labels, centres
"""
RIGHT = {"start": "X[X[:, 0].argsort()[[10, 75, 140]]]", "steps": 100, "power": 2, "average": "mean"}
OWN = {
    "agrees": (LLOYD.format(**RIGHT), X),
    "local_minimum": (
        LLOYD.format(**RIGHT | {"start": "X[X[:, 0].argsort()[[0, 1, -1]]]"}),
        np.repeat([0, 100, 120], 50)[:, None] + normal(150, 2),
    ),
    "manhattan": (LLOYD.format(**RIGHT | {"power": 1}), normal(150)),
    "medians": (LLOYD.format(**RIGHT | {"average": "median"}), X),
    "stopped_early": (LLOYD.format(**RIGHT | {"steps": 1}), normal(150)),
    "empty_cluster": (LLOYD.format(**RIGHT | {"start": "np.r_[X[:2], X[:1] + 99]", "steps": 1}), X),
    "never_moved": ("def fit(X, k):\n    return X[:k]\n", X),
    "differs": ("def fit(X, k):\n    return 4 * np.eye(k, 4)\n", normal(150)),
}


@pytest.mark.parametrize("case", CASES)
def test_known_answers(case):
    make, expected = CASES[case]
    assert_verdicts(
        "kmeans", make(), expected, ("standard", "brief", "guided") if case == "iris" else ("standard",)
    )


@pytest.mark.parametrize("kind", STRUCTURELESS)
def test_one_cloud_is_never_called_clustered(kind):
    assert find(kmeans(STRUCTURELESS[kind]), "kmeans")["clustering"]["verdict"] == "none"


def test_a_gap_in_one_feature_of_many_is_found():
    hidden = normal(300, 5) + np.outer(np.arange(300) % 2, [8, 0, 0, 0, 0])
    assert find(kmeans(hidden), "kmeans")["clustering"]["valley"]


@pytest.mark.parametrize("outcome", OWN)
def test_a_students_slip_is_named(tmp_path, outcome):
    assert_verdicts("kmeans", run_own("kmeans", tmp_path, *OWN[outcome], k=3), f"own_code={outcome}")


def test_a_class_from_scikit_learn_is_right_and_is_named(tmp_path):
    results = run_own(
        "kmeans", tmp_path, "from sklearn.cluster import KMeans\nclass Mine(KMeans): pass\n", X, k=3
    )
    assert (results.own.outcome, bool(results.own.library)) == ("agrees", True)


def test_refusals(tmp_path):
    with pytest.raises(UserError, match="at most 3 clusters"):
        kmeans(normal(3).repeat(10, axis=0), k=4)
    with pytest.raises(UserError, match="centres as a 3 x 3 array"):
        run_own("kmeans", tmp_path, "def fit(X, k):\n    return X[:, 0]\n", X, k=3)


def test_every_verdict_is_reached_and_worded():
    expected = [each for _, each in CASES.values()] + [f"own_code={outcome}" for outcome in OWN]
    assert_all_reached_and_worded("kmeans", expected)


def test_iris_names_the_class_that_a_cluster_is_and_the_identical_mixture():
    results = kmeans(IRIS, "species")
    assert find(results, "kmeans")["target_match"]["exact"] == [(2, "setosa")]
    worded = text("kmeans", results)
    assert "Cluster 2 is exactly the class" in worded and "much the same way" not in worded
    assert "The best partition" not in worded and "were therefore standardised" not in worded


def test_a_cluster_is_described_by_its_own_feature_even_if_the_table_omits_it():
    results = kmeans(normal(800, 8) + 12 * np.eye(8)[np.arange(800) % 8], k=8)
    assert {name for name, _ in results.clusters.standouts} == {f"f{j}" for j in range(8)}
    assert text("kmeans", results).count("which the table leaves out") == 4
    assert text("kmeans", results, "zh").count("表中未列出的") == 4


def test_one_poor_start_does_not_make_the_partition_unsteady():
    results = kmeans(X)
    for poor, unsteady in ((1, False), (5, True)):
        losses = [1.0] * (10 - poor) + [2.0] * poor
        changed = replace(results, search=replace(results.search, plus_plus=losses, random=losses))
        assert ("changed with the start" in text("kmeans", changed)) == unsteady


def test_evidence_at_another_k_is_not_passed_off_for_the_k_used():
    results = kmeans(X)
    scores = [0.99 if k == 6 else 0.0 for k in results.chance.ks]
    changed = replace(results, chance=replace(results.chance, silhouette=scores))
    assert "At the k = 3 used, the silhouette is within" in text("kmeans", changed)
    assert "is within that limit" not in text("kmeans", results)


def test_a_code_that_collapses_the_mixture_is_named():
    results = kmeans(frame(X).assign(region=GROUPS + 1), k=3)
    assert results.mixture.constant == results.possible_codes == ["region"]
    assert "Every row has a responsibility" not in text("kmeans", results)


def test_clusters_are_not_clear_on_the_strength_of_another_k_alone():
    results = kmeans(X)
    scores = [0.99 if k == 6 else 0.0 for k in results.chance.ks]
    changed = replace(results, chance=replace(results.chance, silhouette=scores, depth=0))
    assert_verdicts("kmeans", changed, "clustering=weak choice=best")
    assert text("kmeans", changed).count("the evidence is for k = 6, not for the 3 clusters used") == 3


def test_the_elbow_is_given_and_discounted_where_there_are_no_clusters():
    results = kmeans(normal())
    assert "The elbow, taken as" in text("kmeans", results)
    assert "some point lies farthest below that line" in text("kmeans", results)
    assert "也总能这样找出一个肘部" in text("kmeans", results, "zh")


def test_rows_in_the_commonest_class_are_set_against_no_clustering():
    results = kmeans(frame(X).assign(y=np.where(GROUPS == 0, "a", "b")), "y")
    assert "150 of the 150 rows belong to the commonest class of their cluster, against 100 " in text(
        "kmeans", results
    )


def test_no_feature_is_singled_out_from_equals():
    assert "differ most in" not in text("kmeans", kmeans(normal() + 9 * (np.arange(200) % 2)[:, None]))
    assert "differ most in f0" in text(
        "kmeans", kmeans(normal() + np.outer(np.arange(200) % 2, [9, 4, 4, 0]))
    )


def test_a_sample_of_the_distinct_rows_is_called_one():
    assert "used a random sample of 500 distinct" in text("kmeans", kmeans(normal(600).repeat(2, axis=0)))
    assert "used 20 distinct" in text("kmeans", kmeans(STRUCTURELESS["repeated rows"]))
