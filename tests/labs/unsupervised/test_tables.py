"""What both labs do with a table, and that their scripts print their numbers."""

import numpy as np
import pytest
from pytest import approx

import reportgen
from reportgen.errors import UserError
from tests.labs.unsupervised.clouds import blobs, frame, printed_numbers, run, text
from tests.support import lab, write

X, GROUPS = blobs()
KINDS = np.array(["a", "b", "c"])[GROUPS]
MESSY = frame(X).mask(np.arange(X.size).reshape(X.shape) % 41 == 0).assign(kind=KINDS[::-1], y=KINDS)


@pytest.mark.parametrize("name", ["kmeans", "pca"])
def test_categories_stay_out_of_the_distance(name):
    results = run(name, frame(X).assign(kind=KINDS))
    assert results.data.excluded == {"kind": "category"} and results.preparation.features == 3
    assert "kind was left out" in text(name, results)
    with pytest.raises(UserError, match="holds categories"):
        lab(frame(X).assign(kind=KINDS), None, report__lab=name, data__keep=["kind"])
    with pytest.raises(UserError, match="holds categories"):
        run(name, MESSY[["kind", "y"]])


@pytest.mark.parametrize("name", ["kmeans", "pca"])
def test_nothing_is_said_of_training_rows(name):
    worded = text(name, run(name, MESSY, "y"))
    assert "column’s median" in worded and "training" not in worded


def test_a_file_of_one_column_is_clustered(tmp_path):
    path = write(tmp_path / "heights.csv", "height\n" + "".join(f"{value}\n" for value in X[:, 0]))
    assert lab(path, None, report__lab="kmeans").data.numeric == ["height"]


def test_the_kmeans_script_prints_the_reports_numbers(folder):
    built = reportgen.build(MESSY, "y", lab="kmeans")
    found, printed = built.results, printed_numbers(built)
    clusters = found["clusters"]
    wanted = [
        clusters["inertia"],
        clusters["ari"],
        *clusters["centres"][1].values(),
        *found["search"]["silhouette"],
    ]
    for value in (*wanted, *found["chance"]["mean"], found["mixture"]["likelihoods"][-1]):
        assert any(number == approx(value, rel=1e-5, abs=1e-6) for number in printed)


def test_the_pca_script_prints_the_reports_numbers(folder):
    built = reportgen.build(MESSY, "y", lab="pca", settings={"pca.components": 1})
    found, printed = built.results, printed_numbers(built)
    wanted = [*found["components"]["variance_ratio"], *found["components"]["loadings"][0].values()]
    for value in (*wanted, found["reconstruction"]["measured"], *found["chance"]["mean"]):
        assert any(number == approx(value, rel=1e-5, abs=1e-6) for number in printed)


@pytest.mark.parametrize("name", ["kmeans", "pca"])
def test_features_are_not_called_predictors_of_the_target(name):
    worded = text(name, run(name, MESSY, "y"), "zh")
    assert "3个特征和1个对照列" in worded and "自变量" not in worded
