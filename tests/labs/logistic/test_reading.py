"""What the report reads from a fit holds for the data."""

import numpy as np
import pandas as pd
from msgspec.structs import replace
from pytest import approx
from scipy.stats import binomtest

from tests.labs.logistic.tables import blobs, drawn, find, lab, text
from tests.labs.logistic.test_verdicts import results_of


def test_a_feature_of_two_values_is_read_from_one_to_the_other():
    rows = [(-1, "no")] * 40 + [(-1, "yes")] * 10 + [(1, "no")] * 15 + [(1, "yes")] * 35
    results = lab(pd.DataFrame(rows, columns=["flag", "y"]), logistic__alpha=0, split__test_size=0)
    assert np.exp(results.effects[0].log_odds) == approx(35 / 15 / (10 / 40))
    assert "are 9.33 times those where it is −1" in text(results) and "是取−1时的9.33倍" in text(
        results, "zh"
    )


def test_the_figures_do_not_put_every_row_on_four_points():
    frame = drawn([3.0, 2.0, 0.3]).eval("f0 = 1 * (f0 > 0)").eval("f1 = 1 * (f1 > 0)")
    results = lab(frame)
    assert results.exploration.drawn == "f2" and results.boundary.columns == ["f0", "f2"]
    results = lab(frame.eval("f2 = 1 * (f2 > 0)"))
    assert results.exploration.drawn is None and results.boundary is None


def test_a_reversal_is_named_only_where_the_feature_alone_clearly_leans():
    random = np.random.default_rng(0)
    member, masking = random.random(1500) < 0.5, random.normal(size=1500)
    debt, own = random.normal(size=1500) + 1.5 * member, random.normal(size=1500)
    y = 1.5 * debt - member + 2 * own + random.logistic(size=1500) > 1
    masking -= np.where(y, masking[y].mean() - 0.01, masking[~y].mean())  # alone it tells next to nothing
    columns = {"debt": debt, "member": np.where(member, "yes", "no"), "mixed": own + 3 * masking}
    results = lab(pd.DataFrame(columns | {"masking": masking, "y": y * 1}), split__test_size=0)
    assert results.models["newton"].coefficients["masking"] < 0
    assert find(results)["odds"]["reversed"] == ["member=yes"] and "opposite way" in text(results)


def test_no_odds_rest_on_a_class_of_a_few_rows_and_ordered_classes_are_noticed():
    random = np.random.default_rng(0)
    x = random.normal(size=(600, 2))
    results = lab(
        pd.DataFrame(x, columns=["a", "b"]).assign(
            y=np.digitize(x @ [1, 0.3] + 0.4 * random.normal(size=600), [-2.2, -0.5, 0.5]) + 8
        )
    )
    assert results.classes[0].train < 30 and all("8" not in (e.favoured, e.against) for e in results.effects)
    counts = np.array(results.evaluation.confusion)
    assert find(results)["mistakes"]["neighbouring"] == np.trace(counts, 1) + np.trace(counts, -1)
    assert all(words in text(results) for words in ("not compared", "near misses", "very uncertain scores"))


def test_the_test_accuracy_has_wilsons_interval():
    found = find(results_of("usual"))["mistakes"]
    expected = binomtest(found["rows"] - found["wrong"], found["rows"]).proportion_ci(method="wilson")
    assert found["accuracy_interval"] == approx(tuple(expected))


def test_the_summary_claims_no_more_than_the_fair_estimate():
    results = results_of("usual")
    fair = replace(results.validation, r2=0.51, low=0.44, high=0.58, usual=(0.4, 0.6), test_r2=0.9)
    said = text(replace(results, validation=fair))
    assert "The fit is moderate to strong" in said and "split was a lucky one" in said
    assert "no lower on unseen rows" in said and "loses no more" not in said


def test_runs_that_were_cut_short_and_columns_of_codes_are_named():
    results = lab(blobs().assign(region=np.arange(120) // 30))
    assert "codes of categories" in text(results) and "To save time" not in text(results)
    assert "at most 400 steps" in text(replace(results, descent=replace(results.descent, other_steps=400)))
