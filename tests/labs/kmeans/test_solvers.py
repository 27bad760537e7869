"""The NumPy solvers and scores against scikit-learn's."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from reportgen.labs.kmeans.lloyd import lloyd, plus_plus
from reportgen.labs.kmeans.mixture import em, from_clusters
from reportgen.labs.kmeans.reference import fit_mixture
from reportgen.labs.kmeans.scoring import adjusted_rand, silhouettes
from reportgen.labs.kmeans.structureless import one_peak, structureless
from tests.labs.unsupervised.clouds import blobs, normal, run


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(8, 300), st.integers(1, 30), st.integers(2, 6), st.integers(0, 99))
def test_any_table_is_clustered_and_scored_as_scikit_learn_does(rows, columns, k, seed):
    X, random = normal(rows, columns, seed=seed), np.random.RandomState(seed)
    found = lloyd(X, plus_plus(X, k, random))
    library = KMeans(k, init=found.start, n_init=1, tol=0).fit(X)
    assert found.centres == approx(library.cluster_centers_) and found.losses[-1] == approx(library.inertia_)
    assert (np.diff(found.losses) <= 1e-9).all()
    assert silhouettes(X, [found.labels])[0] == approx(silhouette_samples(X, found.labels), abs=1e-7)
    other = random.randint(4, size=rows)
    assert adjusted_rand(found.labels, other) == approx(adjusted_rand_score(found.labels, other))


def test_an_emptied_cluster_takes_the_farthest_row():
    found = lloyd(np.array([[0.0], [1], [10], [30]]), np.array([[0.0], [5], [1000]]))
    assert found.emptied and sorted(found.centres.ravel()) == [0.5, 10, 30]


@pytest.mark.parametrize("diagonal", [False, True])
def test_em_climbs_to_scikit_learns_likelihood(diagonal):
    X, groups = blobs(spread=2)
    start = from_clusters(X, groups, diagonal)
    _, shares, likelihoods = em(X, start)
    assert (np.diff(likelihoods) > 0).all() and shares.sum(axis=0) == approx(1)
    assert likelihoods[-1] == approx(fit_mixture(X, start))


def test_structureless_tables_keep_the_correlations_and_fill_the_valleys():
    X = np.exp(normal(400, 3, shared=0.6) / 2)
    assert np.corrcoef(next(structureless(X, 1, 0)).T) == approx(np.corrcoef(X.T), abs=0.03)
    apart = np.r_[np.linspace(0, 1, 100), np.linspace(9, 10, 100)]
    assert np.diff(one_peak(apart)).max() < 0.2


def test_a_large_table_is_finished_on_all_its_rows():
    X, groups = blobs(3000)
    clusters = run("kmeans", X, scaling="none").clusters
    means = sorted(X[groups == group].mean(axis=0).tolist() for group in range(3))
    assert np.array(sorted(list(centre.values()) for centre in clusters.centres)) == approx(np.array(means))
    assert clusters.sizes == [1000] * 3
