"""Data with a planted feature gets it named, in both languages, and plain data raises no alarm."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from reportgen.labs.insight.findings import topics
from tests.support import compose, find, lab, make_table, prose, sample, section


def normal(rows, columns, seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, columns))).add_prefix("x").round(3)


def noise(rows, seed=1):
    return normal(rows, 1, seed).x0


def prices():
    return normal(200, 3).assign(y=lambda t: np.exp(4 + 0.3 * t.x0 + 0.4 * noise(200)).round(2))


def patients():
    frame = normal(40, 30).assign(y=noise(40)).loc[np.repeat(range(40), 5)].reset_index(drop=True)
    return (frame + 0.02 * normal(200, 31, 2).values).assign(patient_id=np.repeat(range(101, 141), 5))


def walks(seed):
    return (
        normal(300, 8, seed)
        .assign(y=noise(300, seed + 50))
        .cumsum()
        .assign(date=pd.date_range("2023-01-01", periods=300))
    )


def shares():
    parts = (np.random.default_rng(0).dirichlet([2, 3, 4], 200) * 100).round(1)
    return pd.DataFrame(parts, columns=["sand", "silt", "clay"]).assign(
        x=noise(200, 3), y=lambda t: t.sand + 5 * noise(200)
    )


def members():
    frame = normal(600, 4).assign(member=["yes", "no", "no"] * 200)
    return frame.assign(y=frame.x0 + 4 * frame.x1 * (frame.member == "yes") + noise(600) / 2)


# The table, its verdicts, and words of the English report.
CASES = {
    "plain": (
        lambda: make_table(300),
        "leakage=none target_limit=none structure=none dependence=not_applicable split_luck=typical",
        "No single change that was tried",
    ),
    "logged copy": (
        lambda: prices().assign(twin=lambda t: np.log(t.y)),
        "leakage=suspected",
        "twin appears to be y",
    ),
    "rounded copy": (
        lambda: prices().assign(twin=lambda t: (t.y / 1000).round(3)),
        "structure=not_applicable",
        "in another form",
    ),
    "grades": (
        lambda: prices().assign(band=lambda t: pd.cut(t.y, [0, 40, 70, 999], labels=list("CBA")).astype(str)),
        "leakage=suspected",
        "cut into grades",
    ),
    "index": (
        lambda: prices().assign(
            area=np.exp(3 + noise(200, 5) / 2).round(1), rate=lambda t: (t.y / t.area).round(3)
        ),
        "leakage=suspected",
        "area and rate give y almost exactly",
    ),
    "repeated rows": (
        lambda: pd.concat([normal(40, 30).assign(y=noise(40))] * 4),
        "fit=none dependence=inflates leakage=suspected",
        "repeat a training row",
    ),
    "a few repeats": (
        lambda: pd.concat([make_table(300), make_table(300)[:5]]),
        "dependence=harmless leakage=none",
        "holds them in one fold",
    ),
    "patients": (
        patients,
        "fit=none dependence=inflates split_luck=not_applicable",
        "rows of the same patient_id",
    ),
    "ceiling": (
        lambda: make_table(300).assign(y=lambda t: t.y.clip(upper=52)),
        "target_limit=ceiling",
        "exactly 52, its greatest",
    ),
    "floor": (
        lambda: make_table(300).assign(y=lambda t: (t.y - 48).clip(lower=0)),
        "target_limit=floor",
        "never negative",
    ),
    "curve": (
        lambda: normal(600, 4).assign(y=lambda t: 2 * t.x2**2 + noise(600) / 2),
        "structure=curve fit=none",
        "the features do carry information",
    ),
    "interaction": (members, "structure=interaction", "product of x1 and member=yes"),
    "product": (
        lambda: normal(500, 5).assign(y=lambda t: np.exp(t.sum(axis=1) / 3 + noise(500) / 20)),
        "structure=log_target",
        "logarithm of the target",
    ),
    "shares": (shares, "collinearity=severe", "sand, silt and clay always add up to"),
    "thin level": (
        lambda: make_table(300).assign(kind=["a"] * 150 + ["b"] * 143 + ["c"] * 7),
        "collinearity=none",
        "kind=c rests on",
    ),
    "zeros": (
        lambda: make_table(300).assign(f0=lambda t: (t.f0 + 100).where(t.index >= 30, 0)),
        "leakage=none",
        "30 values are exactly zero",
    ),
}


@cache
def results_of(case):
    return lab(CASES[case][0]())


@pytest.mark.parametrize("case", CASES)
def test_it_is_found_and_worded(case):
    expected = dict(pair.split("=") for pair in CASES[case][1].split())
    assert {topic: find(results_of(case))[topic]["verdict"] for topic in expected} == expected
    english, chinese = (
        prose(compose(results=results_of(case), language=name).sections) for name in ("en", "zh")
    )
    assert CASES[case][2] in english
    assert not any(mark in text for text in (english, chinese) for mark in ("**", "None", "。。", ".."))


def test_the_cases_cover_every_verdict():
    covered = {tuple(pair.split("=")) for case in CASES.values() for pair in case[1].split()}
    splits = (lab(sample("diabetes"), "progression", split__seed=seed) for seed in (0, 9))
    covered |= {("split_luck", find(results)["split_luck"]["verdict"]) for results in splits}
    assert covered >= {
        (topic, verdict) for topic, verdicts in topics.verdicts.items() for verdict in verdicts
    }


def test_the_product_of_twin_features_is_called_a_curve():
    frame = normal(600, 3).assign(x1=lambda t: t.x0 + t.x1 / 4)
    assert (
        lab(frame.assign(y=((frame.x0 + frame.x1) / 2) ** 2 + noise(600) / 2)).insight.structure.kind
        == "curve"
    )


def test_a_logarithm_is_found_despite_one_wild_row_which_is_named():
    frame = normal(400, 2).assign(
        age=np.exp(2 + noise(400, 3)), y=lambda t: t.x0 + 3 * np.log(t.age) + noise(400) / 3
    )
    frame.loc[16, "y"] = 60
    results = lab(frame)
    assert (results.insight.structure.logged, results.insight.structure.columns) == (True, ["age"])
    assert "row 17 of the cleaned table" in prose(compose(results=results).sections)


def test_a_series_with_no_date_and_a_column_of_codes_are_remarked_on():
    frame = make_table(200).assign(season=[1, 2, 3, 4] * 50).sort_values("y")
    text = prose(compose(results=lab(frame)).sections)
    assert "rises steadily down the table" in text and "season takes only a few whole values" in text


def test_a_leak_opens_the_discussion_and_is_scored_without():
    results = results_of("logged copy")
    report = compose(results=results)
    assert "twin" in prose([section(report, "abstract")])
    assert prose([section(report, "discussion")]).startswith("The target may have leaked")
    assert results.insight.leak.without[0] == pytest.approx(lab(prices()).validation.r2, abs=0.005)


@pytest.mark.parametrize("seed", range(6))
def test_random_walks_predict_nothing(seed):
    results = lab(walks(seed))
    assert (results.validation.scheme, find(results)["fit"]["verdict"]) == ("forward", "none")


@pytest.mark.parametrize("seed", range(8))
def test_linear_data_raise_no_alarm(seed):
    findings = find(lab(make_table(100, 8, shared=seed / 10, seed=seed)))
    assert [findings[topic]["verdict"] for topic in ("leakage", "target_limit", "structure")] == ["none"] * 3


def test_series_that_only_grow_together_are_no_leak():
    assert lab(sample("longley"), "employed").insight.leak is None


def test_counts_and_ratings_have_no_floor():
    random = np.random.default_rng(0)
    for y in (random.geometric(0.1, 2000) - 1, random.integers(1, 6, 2000)):
        assert lab(normal(2000, 2).assign(y=y)).insight.pile is None
