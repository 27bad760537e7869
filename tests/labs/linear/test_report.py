"""Data with a known answer gets that verdict, in both languages, and the script repeats the numbers."""

import re
import runpy
from functools import cache

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen.labs.linear import findings, rules
from reportgen.templating.phrases import load_phrases
from tests.support import compose, dotted, find, lab, make_table, project, prose, sample, write

FORMS = ("standard", "en"), ("standard", "zh"), ("brief", "zh"), ("guided", "en")
RANDOM = np.random.default_rng(0)
X, NOISE = RANDOM.uniform(0, 3, 300), RANDOM.normal(size=300)


def linear(frame, target="y", **settings):
    return lab(frame, target, report__lab="linear", **settings)


def one_feature(y, **settings):
    return linear(pd.DataFrame({"x": X, "y": y}), **settings)


def with_a_stray_row():
    frame = make_table(40).assign(idle=NOISE[:40])
    frame.loc[5, ["f0", "y"]] = 9, 20
    return linear(frame, split__test_size=0)


CASES = {
    "sound": (
        lambda: linear(make_table(seed=3)),
        "significance=significant assumptions=not_rejected influential_rows=none selection=kept_all",
        "all 4 features are significant",
    ),
    "noise": (
        lambda: linear(make_table(200, 2, signal=0, seed=2)),
        "significance=not_significant selection=emptied fit=none",
        "cannot be told from chance",
    ),
    "stray row": (with_a_stray_row, "influential_rows=found selection=reduced", "Without row 6,"),
    "curve": (lambda: one_feature(np.exp(X) + NOISE), "assumptions=rejected", "Linearity is rejected"),
    "funnel": (lambda: one_feature(X * (3 + NOISE)), "assumptions=rejected", "Constant variance is rejected"),
    "drift": (lambda: one_feature(X + NOISE.cumsum() / 5), "assumptions=rejected", "have similar residuals"),
    "skew": (lambda: one_feature(X + np.exp(NOISE)), "assumptions=rejected", "Normality is rejected"),
    "exact": (
        lambda: one_feature(2 * X + 1),
        "significance=not_applicable assumptions=not_applicable influential_rows=not_applicable",
        "exactly, to within rounding",
    ),
    "wide": (lambda: linear(make_table(30, 50)), "selection=not_applicable", "as many free parameters"),
    "tiny": (lambda: linear(make_table(8, 2)), "assumptions=not_applicable", "taken on trust"),
    "singular": (
        lambda: linear(make_table().assign(twin=lambda f: f.f0 + f.f1), linear__scaling="none"),
        "collinearity=severe agreement=agree",
        "there is no test",
    ),
    "one category": (
        lambda: linear(
            pd.DataFrame({"kind": np.resize(list("abc"), 300), "y": np.resize([1, 2, 4], 300) + NOISE})
        ),
        "significance=significant",
        "Shapiro",
    ),
    "through the origin": (
        lambda: one_feature(2 * X + NOISE, linear__intercept=False),
        "agreement=agree",
        "with no intercept",
    ),
    "longley": (
        lambda: linear(sample("longley"), "employed"),
        "collinearity=severe",
        "as ridge regression does",
    ),
}


@cache
def results_of(case):
    return CASES[case][0]()


def expected_of(case):
    return dict(pair.split("=") for pair in CASES[case][1].split())


def text_of(results, **settings):
    return prose(compose(results=results, report__lab="linear", **settings).sections)


def test_the_cases_cover_every_verdict():
    covered = {pair for case in CASES for pair in expected_of(case).items()}
    verdicts = findings.topics.verdicts
    assert covered >= {(topic, verdict) for topic in verdicts for verdict in verdicts[topic]}


@pytest.mark.parametrize("case", CASES)
def test_the_verdict_is_reached_and_worded(case):
    results, expected = results_of(case), expected_of(case)
    found = find(results, "linear")
    assert {topic: found[topic]["verdict"] for topic in expected} == expected
    texts = [text_of(results, report__template=template, language=language) for template, language in FORMS]
    assert CASES[case][2] in texts[0]
    for text in texts:
        assert not re.search(r"\b(None|nan|inf)\b(?! is rejected)|\{\{|α", text)
        assert len(re.findall("(?i)ridge|岭", text)) <= (found["collinearity"]["verdict"] == "severe")


@pytest.mark.parametrize("template", ["standard", "guided"])
def test_both_languages_have_the_same_phrases(template):
    pack = project(report__lab="linear", report__template=template).pack
    assert load_phrases(pack, "zh").keys() == load_phrases(pack, "en").keys()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_parts_that_forms_ask_for(tmp_path, language):
    keys = project(report__lab="linear").pack.own("on_request")[0]
    write(tmp_path / "all/template.toml", f"outline = {[*keys, 'references']}")
    report = compose(tmp_path, results_of("sound"), language, report__lab="linear", report__template="all")
    assert len(keys) > 20 and [section.key for section in report.sections][:-1] == keys


def test_too_many_features_for_stepwise(monkeypatch):
    monkeypatch.setattr(rules, "MOST_STEPWISE_FEATURES", 3)
    assert "Stepwise selection was not run" in text_of(linear(make_table()))


def test_false_alarms_are_about_as_rare_as_the_level():
    checks = [linear(make_table(40, 2, seed=seed)).diagnostics.checks.values() for seed in range(25)]
    assert sum(check.p < rules.LEVEL for each in checks for check in each) <= 10


@pytest.mark.parametrize(
    ("frame", "settings"),
    [
        (make_table().assign(kind=np.resize(["=a", "b", None], 120)), {"split__validation_size": 0.2}),
        (make_table(), {"linear__intercept": False, "descent__batch": 7, "descent__epochs": 3}),
        (make_table(), {"linear__degree": [1, 2], "descent__rate": 0.01, "descent__steps": 40}),
        (make_table(20, 30), {}),
    ],
)
def test_the_script_prints_the_reports_numbers(folder, capsys, frame, settings):
    write(folder / "bare/template.toml", 'outline = ["aim"]')
    built = reportgen.build(
        frame, "y", template="bare", settings=dotted(settings | {"report__lab": "linear"})
    )
    runpy.run_path(str(built.script), run_name="__main__")
    printed, results = capsys.readouterr().out, built.results
    for title in ("gradient descent", "conjugate gradient"):
        shown = float(re.findall(rf"{title} +MSE (\S+)", printed)[-1])
        assert shown == pytest.approx(results["models"][title.replace(" ", "_")]["test"]["mse"], rel=1e-6)
    if inference := results["inference"]:
        assert (
            f"F = {inference['f']:.6g}" in printed
            and f"se {inference['coefficients']['f1']['se']:.6g}" in printed
        )
        assert f"to {results['stepwise']['moves'][-1]['aic']:.6g}" in printed
    assert ("F = " in printed) == (len(frame) > frame.shape[1])
