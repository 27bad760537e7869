"""What the report reads from a fit holds for the data."""

import re

import numpy as np
import pandas as pd
from msgspec.structs import replace
from pytest import approx
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from reportgen.labs.logistic.figures import class_names
from reportgen.labs.logistic.tables import losses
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


def test_a_feature_that_carries_the_model_is_named_and_no_faint_runner_up():
    frame = drawn([6.0, 0.0, 0.0])
    results = lab(frame, split__test_size=0)
    alone = make_pipeline(StandardScaler(), LogisticRegression()).fit(frame[["f0"]], frame.y)
    assert results.exploration.lone_accuracy == approx(alone.score(frame[["f0"]], frame.y))
    assert "A model of f0 alone" in text(results) and "其余特征对准确率贡献很小" in text(results, "zh")
    assert "followed by" not in text(results) and "其次是" not in text(results, "zh")
    shared = text(results_of("clear"))
    assert "followed by f1" in shared and "add little" not in shared


def test_slow_descent_is_put_down_to_the_penalty_only_where_that_caps_the_rate():
    results = lab(drawn([0.0, 0.0], 150, intercept=1), logistic__alpha=10_000)
    assert results.descent.accelerated and "where the loss is flat" not in text(results)
    assert "the large α = 10000" in text(results) and "较大的α = 10000" in text(results, "zh")
    assert "where the loss is flat" in text(results_of("twins"))


def test_a_loss_has_the_same_digits_in_prose_as_in_its_table():
    results = lab(blobs(apart=9), logistic__alpha=3)
    loss = results.models["newton"].test.log_loss
    shown = losses([loss])[0]
    assert 0.001 < loss < 0.1 and f"log loss is {shown} against" in text(results)
    assert "without the penalty and" not in text(results)  # a fit that does not exist has no score to quote


def test_a_negative_class_is_printed_with_a_minus_and_stored_as_typed():
    results = lab(blobs(classes=3, apart=1, labels=[-1, 0, 1]))
    assert results.classes[0].label == "-1" and class_names(["-1", "-a", "1-2"]) == ["−1", "-a", "1-2"]
    for said in (text(results), text(results, "zh")):
        assert "−1" in said and not re.search(r"(?<!\w)-1", said)


def test_ratios_that_cannot_be_read_do_not_deny_a_relation():
    assert "does not make the features unrelated" in text(results_of("twins"))
