import re
from functools import cache

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from reportgen.exhibits import Lettering
from reportgen.figures.drawing import draw
from reportgen.labs.common.offering import publishable
from reportgen.labs.logistic.findings import topics
from reportgen.labs.logistic.record import figures
from reportgen.labs.logistic.results import Results, Separation
from reportgen.templating.composing import Composer
from tests.labs.logistic.tables import blobs, drawn, find, lab, ring, text, with_a_pure_level
from tests.support import project

FREE = {"logistic__alpha": 0}
TWINS = drawn([2.0, 1.0]).eval("twin = f0 + 0.1 * sin(40 * f1)")
CASES = {
    "clear": (drawn([4.0, -3.0]), {}, "fit=strong balance=balanced separation=overlapping odds=found"),
    "usual": (drawn([1.0, 0.8]), {}, "fit=moderate agreement=agree convergence=converged mistakes=some"),
    "faint": (drawn([0.5], 1500), {"split__test_size": 0}, "fit=weak penalty=tie"),
    "noise": (blobs(90, 20, 3, apart=0), {}, "fit=none penalty=helps odds=not_applicable"),
    "rare": (drawn([1.5, 1.0], 600, -3.5), {}, "balance=imbalanced"),
    "two rows": (blobs(80).assign(y=["c"] * 2 + ["a", "b"] * 39), {}, "balance=imbalanced"),
    "two rare rows": (blobs(40).assign(y=["bad"] * 2 + ["ok"] * 38), {}, "fit=none"),
    "letters": (blobs(260, 2, 26, 3, labels=list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")), {"logistic__alpha": 1}, ""),
    "apart": (blobs(apart=9), {}, "separation=separable mistakes=none"),
    "apart, free": (blobs(apart=9), FREE, "agreement=not_applicable convergence=not_converged"),
    "pure level": (with_a_pure_level(), FREE, "separation=separable odds=not_applicable"),
    "levels only": (with_a_pure_level()[["kind", "y"]], {}, "separation=separable"),
    "wide": (blobs(40, 120, apart=0.2), {}, "separation=separable"),
    "dependent": (drawn([1.0, 1.0]).eval("sum = f0 + f1"), FREE, "agreement=agree odds=not_applicable"),
    "twins": (TWINS.drop(columns="f1"), {"logistic__alpha": 0.01}, "convergence=accelerated odds=none"),
    "too fast": (blobs(), {"descent__rate": 500}, "convergence=diverged agreement=disagree"),
    "batches": (blobs(), {"descent__batch": 1, "descent__rates": [0.05, 0.01]}, "convergence=not_converged"),
    "ring": (ring(), {"logistic__degree": 3}, "degree=curve"),
    "straight ring": (ring(), {}, "fit=none structure=curve"),
    "no curve": (drawn([1.5, 1.0]), {"logistic__degree": 2}, "degree=line"),
    "leak": (blobs().assign(z=np.tile(["p", "q"], 60)), {}, "leakage=suspected"),
}


@cache
def results_of(case):
    frame, settings, _ = CASES[case]
    return msgspec.json.decode(msgspec.json.encode(lab(frame, **settings)), type=Results)


@pytest.mark.parametrize("case", CASES)
def test_the_verdicts_are_reached_and_worded(case):
    results, expected = results_of(case), dict(pair.split("=") for pair in CASES[case][2].split())
    assert {topic: find(results)[topic]["verdict"] for topic in expected} == expected
    for language in ("en", "zh"):
        assert not re.findall(r"\{\{|\{%|\*\*|\bnan\b|\binf\b|\bNone\b(?! )", text(results, language))


def test_no_verdict_lacks_a_case():
    reached = {pair for _, _, pairs in CASES.values() for pair in pairs.split()}
    own = (
        "balance",
        "separation",
        "fit",
        "penalty",
        "agreement",
        "convergence",
        "mistakes",
        "odds",
        "degree",
    )
    verdicts = {f"{topic}={verdict}" for topic in own for verdict in topics.verdicts[topic]}
    assert verdicts - reached == {"separation=not_applicable", "degree=not_applicable"}
    unsettled = replace(results_of("usual"), separation=Separation("unknown", [], []))
    assert "left open" in text(unsettled) and "无法判断" in text(unsettled, "zh")


@pytest.mark.parametrize("template", ["brief", "guided"])
@pytest.mark.parametrize("case", ["usual", "noise", "pure level"])
def test_the_other_templates_hold_the_scores(template, case):
    loss = f"{results_of(case).models['newton'].test.log_loss:.4f}"
    assert all(
        loss in text(results_of(case), language, report__template=template) for language in ("en", "zh")
    )


def test_with_no_minimum_nothing_is_said_to_reach_one():
    said = text(results_of("pure level"))
    assert "no finite unpenalised fit" in said and "kind=w" in said
    assert "reached the minimum" not in said and "held fixed" not in said


def test_a_rare_class_leads_the_abstract():
    assert re.search(r"finds \S+ of the rows of the rare class, yes.*accuracy", text(results_of("rare")))


@pytest.mark.parametrize("case", ["faint", "letters", "levels only"])
def test_the_figures_of_awkward_tables_are_drawn(case):
    class Keys(Lettering):
        def __missing__(self, key):
            return key

    sketches = figures(results_of(case))
    for sketch in filter(None, (sketches[name] for name in ("classes", "confusion", "boundary"))):
        words = Keys()
        words.labels = {name: name for name in sketch.names}
        assert draw(sketch, words, True).png().startswith(b"\x89PNG")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("case", ["usual", "noise"])
def test_every_part_that_a_form_may_ask_for_is_written(case, language):
    opened, results = project(report__lab="logistic"), results_of(case)
    subject = opened.lab.offer(results, publishable(opened.lab, results) | opened.names())
    composer = Composer(opened.pack, language, subject)
    keys = composer.listed("on_request")
    assert len(keys) > 20 and all(composer.section(key).blocks for key in keys)


@pytest.mark.parametrize("alpha", [1e-300, 1e100])
def test_extreme_settings_leave_every_number_finite(alpha):
    results = lab(blobs(classes=3), logistic__alpha=alpha, descent__rate=1e100)
    stored = msgspec.json.decode(msgspec.json.encode(results), type=Results)
    assert find(stored)["convergence"]["verdict"] == "diverged" and "diverges" in text(stored)
