"""Sentences that a quirk of the data once made false."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from reportgen.labs.ridge.experiments import resampling
from reportgen.labs.ridge.figures import round_the_least
from reportgen.numerals import percent
from tests.support import compose, find, lab, make_table, prose, sample

RANDOM = np.random.default_rng(0)


def text_of(results, language="en"):
    return prose(compose(results=results, language=language).sections)


def test_a_rare_reference_level_is_no_collinearity_and_no_instability():
    frame = make_table(1000).assign(kind=["a"] * 6 + ["b", "c"] * 497)
    results = lab(frame, ridge__alpha=10)
    assert results.vif["kind=b"] > 20 and results.column_vif["kind"] < 1.1
    assert [find(results)[topic]["verdict"] for topic in ("collinearity", "stability")] == ["none", "similar"]


def test_a_bend_does_not_hide_that_the_spread_grows():
    x = RANDOM.uniform(0, 3, 2000)
    results = lab(
        pd.DataFrame({"x": x, "y": 5 * x + 30 * np.exp(-4 * x) + x / 3 * RANDOM.normal(size=2000) + 3 * x})
    )
    assert "narrows" not in text_of(results)


def test_a_coefficient_of_zero_has_no_sign_to_change():
    frame = make_table(200, shared=0.5)
    assert lab(frame.assign(y=frame.f0 + frame.f1 / 10), ridge__alpha=20).trace.sign_changes == []


def test_twin_features_are_called_so():
    assert "the same information or very nearly" in text_of(results := lab(make_table(shared=0.997)))
    assert "几乎相同" in text_of(results, "zh")


def test_resamples_of_a_large_table_surround_the_fit_with_the_right_spread():
    results = lab(make_table(20_000))
    for name, draws in results.plots.resampled["ols"].items():
        assert min(draws) < results.models["ols"].standardised[name] < max(draws)
        assert np.std(draws) == pytest.approx(16_000**-0.5, rel=0.4)  # the noise has a variance of 1


def test_first_order_resamples_are_as_wide_as_refitted_ones(monkeypatch):
    frame = make_table(2000, 8, shared=0.9)
    refitted = lab(frame, ridge__alpha=100).stability
    monkeypatch.setattr(resampling, "SAMPLE_ROWS", 0)
    quick = lab(frame, ridge__alpha=100).stability
    assert quick.first_order and not refitted.first_order
    for model in ("ols", "ridge"):
        spreads = [np.mean(list(getattr(each, model).deviation.values())) for each in (quick, refitted)]
        assert spreads[0] == pytest.approx(spreads[1], rel=0.2)


def test_a_log_target_is_not_advised_untried():
    x = RANDOM.uniform(1, 3, 600)
    text = text_of(lab(pd.DataFrame({"x": x, "y": 50 + 10 * x + x**2 * RANDOM.normal(size=600)})))
    assert "widens" in text and "transformed target" not in text and "logarithm of the target" not in text


def test_a_level_is_read_against_its_reference_in_the_datas_units():
    frame = make_table(300, 2).assign(smoker=["no", "no", "yes"] * 100)
    frame["y"] += 20 * (frame.smoker == "yes")
    text = text_of(lab(frame, ridge__alpha=0, split__test_size=0))
    lift = LinearRegression().fit(np.c_[frame.f0, frame.f1, frame.smoker == "yes"], frame.y).coef_[2]
    assert f"smoker=yes is {lift:.1f} higher than for no" in text and "no (200); yes (100)" in text


def test_thirteen_features_are_all_shown():
    text = text_of(lab(make_table(300, 13)))
    assert "left out" not in text and "Not shown" not in text


def test_the_close_up_shows_the_least_error():
    errors = np.array(lab(sample("diabetes"), "progression").alpha.cv_mse)
    shown = errors[round_the_least(errors)]
    assert shown.min() == errors.min() and shown[0] - shown.min() > 0.3 * np.ptp(shown)


def test_a_vanishing_share_is_not_spelt_out():
    assert [percent(2.7e-8), percent(1e-4)] == ["<0.01%", "0.01%"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("template", ["standard", "brief", "worksheet", "guided"])
def test_the_report_never_says_that_the_student_wrote_our_solvers(template, language):
    text = prose(compose(language=language, report__template=template).sections)
    assert not any(words in text for words in ("handwritten", "by hand", "手写", "亲手"))
    assert "The code came with it" in text or "均为该工具自带" in text


def test_two_leaders_of_three_features_stand_out():
    frame = make_table(300, 3)
    assert "none stands out" not in text_of(lab(frame.assign(y=frame.y - frame.f2 / 100)))
    assert "none stands out" in text_of(lab(make_table(3000, 6)))


def test_a_log_target_that_one_far_row_would_wreck_is_said_to_fail_on_all_rows():
    frame = make_table(500, 4)
    frame["y"] = np.exp(
        0.3 * (frame.f0 + frame.f1 / 10 + frame.f2 / 100 + frame.f3) + 0.02 * RANDOM.normal(size=500)
    )
    frame.loc[0, ["f0", "y"]] = 14, 0.5
    assert "though on all rows it does no good" in text_of(lab(frame))
