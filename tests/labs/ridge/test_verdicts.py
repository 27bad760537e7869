"""Data with a known answer gets that verdict, and every verdict is worded in both languages."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from msgspec import structs

from reportgen.files import bundled
from reportgen.labs.insight import findings as insight
from reportgen.labs.regression.sheets.results import OwnCode
from reportgen.labs.ridge.findings import FINDINGS
from reportgen.templating.phrases import load_phrases
from tests.support import compose, find, lab, make_table, project, prose, sample, usual_results

RANDOM = np.random.default_rng(0)
X, NOISE = RANDOM.uniform(0, 3, 400), RANDOM.normal(size=400)


def one_feature(y, **settings):
    return lab(pd.DataFrame({"x": X, "y": y}), **settings)


def with_own_code(closest):
    gaps = dict.fromkeys(("agrees", "intercept_penalised", "alpha_scaled_by_n"), 0.5) | {closest: 0}
    return structs.replace(
        usual_results(),
        own_files={"mine.py": "def fit(): ..."},
        own=OwnCode("mine.py", "fit", "def fit(): ...", gaps, 10, gaps["agrees"]),
        models=usual_results().models | {"own": usual_results().models["sklearn"]},
    )


def with_stabilities_swapped():
    results = lab(make_table(shared=0.99), ridge__alpha=50)
    spreads = results.stability
    return structs.replace(results, stability=structs.replace(spreads, ols=spreads.ridge, ridge=spreads.ols))


def opposed_twins():
    """Only the small difference between two features predicts, so any real penalty loses it."""
    frame = make_table(columns=2, shared=0.999)
    return frame.assign(y=100 * (frame.f0 - frame.f1 / 10) + NOISE[:120])


CASES = {
    "plain": (
        lambda: lab(make_table(400)),
        "collinearity=none fit=strong ridge_vs_ols=tie agreement=agree convergence=converged "
        "generalisation=balanced stable_interval=inside stability=similar residual_pattern=none "
        "leading_features=found sample_size=adequate target_shape=symmetric scaling=negligible "
        "sparsity=drops_none degree=not_applicable own_code=not_applicable",
    ),
    "correlated": (
        lambda: lab(make_table(400, shared=0.89, noise=4)),
        "collinearity=moderate fit=moderate alpha_edge=inside stability=steadier",
    ),
    "weak": (lambda: lab(make_table(2000, signal=0.2)), "fit=weak generalisation=underfit"),
    "noise": (
        lambda: lab(make_table(200, signal=0, seed=2)),
        "fit=none stability=not_applicable leading_features=not_applicable "
        "alpha_edge=high_edge sparsity=drops_all",
    ),
    "crowded": (
        lambda: lab(make_table(150, 100, shared=0.9, signal=0.05)),
        "collinearity=severe ridge_vs_ols=better sample_size=thin sparsity=drops_some",
    ),
    "wide": (lambda: lab(make_table(60, 80), ridge__alpha=1), "sample_size=wide generalisation=overfit"),
    "heavy penalty": (
        lambda: lab(make_table(400), ridge__alpha=1000),
        "ridge_vs_ols=worse alpha_edge=not_applicable stable_interval=above scaling=matters "
        "intercept_penalty=matters",
    ),
    "longley": (
        lambda: lab(sample("longley"), "employed", ridge__alpha=1e-4),
        "collinearity=severe sample_size=small ridge_vs_ols=tie stable_interval=below "
        "convergence=accelerated residual_pattern=not_applicable intercept_penalty=negligible",
    ),
    "too long a step": (lambda: lab(make_table(), descent__rate=50), "convergence=diverged"),
    "twins": (lambda: lab(opposed_twins()), "stable_interval=empty"),
    "unscaled powers": (
        lambda: one_feature(
            np.sin(2 * X) + NOISE / 9, ridge__degree=9, ridge__scaling="none", ridge__alpha=1e-4
        ),
        "convergence=not_converged agreement=disagree",
    ),
    "exact": (lambda: one_feature(2 * X + 1), "alpha_edge=low_edge stability=not_applicable degree=line"),
    "convex": (
        lambda: one_feature(np.exp(X) + NOISE / 3),
        "residual_pattern=curved degree=curve target_shape=right_skewed",
    ),
    "funnel": (lambda: one_feature(-X * (1 + NOISE)), "residual_pattern=fanning target_shape=left_skewed"),
    "all rows": (lambda: lab(make_table(), split__test_size=0), "fit=strong ridge_vs_ols=tie"),
    "no penalty or intercept": (
        lambda: lab(make_table(), ridge__alpha=0, ridge__intercept=False),
        "ridge_vs_ols=not_applicable intercept_penalty=not_applicable",
    ),
    "swapped": (with_stabilities_swapped, "stability=less_steady"),
    **{
        f"own {verdict}": (lambda verdict=verdict: with_own_code(verdict), f"own_code={verdict}")
        for verdict in ("agrees", "intercept_penalised", "alpha_scaled_by_n")
    },
    "own differs": (
        lambda: structs.replace(
            with_own_code("agrees"), own=structs.replace(with_own_code("agrees").own, gap=0.3)
        ),
        "own_code=differs",
    ),
}


@cache
def results_of(case):
    return CASES[case][0]()


def expected_of(case):
    return dict(pair.split("=") for pair in CASES[case][1].split())


def test_the_cases_cover_every_verdict():
    covered = {pair for case in CASES for pair in expected_of(case).items()}
    listed = [topic for topic in FINDINGS.verdicts if topic.startswith("listed_")]  # in tests/labs/sheets
    listed += insight.topics.verdicts  # in tests/labs/insight
    covered |= {(topic, verdict) for topic in listed for verdict in FINDINGS.verdicts[topic]}
    assert covered == {
        (topic, verdict) for topic, verdicts in FINDINGS.verdicts.items() for verdict in verdicts
    }


@pytest.mark.parametrize("case", CASES)
def test_the_verdict_is_reached_and_worded(case):
    findings, expected = find(results_of(case)), expected_of(case)
    assert {topic: findings[topic]["verdict"] for topic in expected} == expected
    for template in ("standard", "brief", "worksheet", "guided"):
        for language in ("zh", "en"):
            text = prose(
                compose(results=results_of(case), language=language, report__template=template).sections
            )
            assert not re.findall(
                r"\{\{|\{%|\*\*|\b(?:nan|inf|None)\b|。。|\.\.| [,.] |[\U000f0000-\U000fffff]", text
            )
            assert bool(re.search("[\u4e00-\u9fff]", text)) == (language == "zh")


def test_both_languages_word_every_verdict():
    zh, en = (load_phrases(project().pack, language).keys() for language in ("zh", "en"))
    assert zh == en
    assert {
        f"verdict.{topic}.{verdict}" for topic in FINDINGS.verdicts for verdict in FINDINGS.verdicts[topic]
    } <= zh


def test_no_template_holds_a_threshold():
    for path in [*bundled("templates").rglob("*.md"), *bundled("templates").rglob("*.toml")]:
        for code in re.findall(r"\{[{%].*?[%}]\}", path.read_text("utf-8")):
            # Counting is allowed: one feature or several, a list short enough to spell out.
            assert not re.search(r"(?<!length) [<>]=? *(?![01]\b(?!\.)|3\b)[\d.]", code), (path, code)


def test_one_extreme_row_is_named_and_not_taken_for_a_pattern():
    frame = make_table(400).assign(part=["train"] * 300 + ["test"] * 100)
    frame.loc[399, "f0"] = 40
    results = lab(frame, split__column="part")
    assert find(results)["residual_pattern"]["verdict"] == "none"
    assert results.residuals.extreme.actual == frame.y[399]
    assert results.residuals.extreme.r2_without > 0.7 > results.models["closed_form"].test.r2
    assert "row 400 of the cleaned table causes" in prose(compose(results=results).sections)
    assert "第400条样本就占了" in prose(compose(results=results, language="zh").sections)


def test_every_change_of_sign_is_counted():
    results = results_of("crowded")
    ols, ridge = (results.models[name].standardised for name in ("ols", "closed_form"))
    assert set(results.trace.sign_changes) == {name for name in ols if ols[name] * ridge[name] < 0}


def test_a_collinear_coefficient_is_not_read_on_its_own():
    text = prose(compose(results=results_of("longley")).sections)
    assert "be read on its own" in text and "one more unit" not in text


def test_noise_is_never_called_useful():
    text = prose(compose(results=results_of("noise")).sections)
    assert "no reliable predictive power" in text
    assert "leans most" not in text and "accounts for only" not in text
    assert find(results_of("noise"))["leading_features"]["verdict"] == "not_applicable"


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        ({}, "Cross-validation in 5 folds chose", "one-standard-error"),
        ({"ridge__alpha": 2}, "fixed at α = 2", " chose α"),
        ({"ridge__rule": "1se"}, "one-standard-error rule", "with the lowest validation MSE"),
        ({"ridge__scaling": "none"}, "left unscaled", "were standardised"),
        ({"ridge__scaling": "minmax"}, "minimum and maximum", "were standardised"),
        ({"split__test_size": 0}, "No test set", "test MSE"),
        ({"ridge__degree": 2}, "14 polynomial terms", "one more unit"),
        ({"ridge__forest": True}, "random forest of 200 trees", "sample of"),
    ],
)
def test_the_text_follows_the_protocol(settings, said, unsaid):
    text = prose(compose(results=lab(make_table(), **settings)).sections)
    assert said in text
    assert unsaid not in text
