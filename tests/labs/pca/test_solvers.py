"""The NumPy solvers against scikit-learn's."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from reportgen.labs.unsupervised.decomposing import by_eigen, by_svd
from tests.labs.unsupervised.clouds import normal, run


@pytest.mark.parametrize("solver", [by_eigen, by_svd])
@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(4, 80), st.integers(2, 40), st.integers(0, 99))
@example(5000, 6, 0)
def test_tall_and_wide_tables(solver, rows, columns, seed):
    X = normal(rows, columns, 0.3, seed)
    variances, loadings = solver(X - X.mean(axis=0))
    library = PCA(min(rows - 1, columns), svd_solver="full").fit(X)
    assert variances == approx(library.explained_variance_)
    assert loadings == approx(library.components_, abs=1e-6)  # it too makes the largest loading positive


@pytest.mark.parametrize(("scaling", "scaler"), [("standard", StandardScaler), ("minmax", MinMaxScaler)])
def test_the_experiments_match_a_plain_script(scaling, scaler):
    X = normal(shared=0.5) * [1, 10, 100, 3] + 50
    results, Z = run("pca", X, scaling=scaling, components=2), scaler().fit_transform(X)
    library = PCA(2).fit(Z)
    error = np.mean((Z - library.inverse_transform(library.transform(Z))) ** 2)
    assert [results.reconstruction.measured, results.reconstruction.errors[2]] == approx([error, error])
    assert results.rescaled.variants[1].first_share == approx(PCA().fit(X).explained_variance_ratio_[0])
    assert results.chance.observed == approx(np.linalg.eigvalsh(np.corrcoef(X.T))[::-1])
    assert run("pca", X, scaling=scaling, components=0.8).components.kept == PCA(0.8).fit(Z).n_components_
