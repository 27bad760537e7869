"""Verdicts on the tests, their assumptions, single rows and the selection."""

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register
from reportgen.labs.linear import rules
from reportgen.labs.linear.results import Inference, Results
from reportgen.labs.regression import findings as regression
from reportgen.labs.regression.findings import data as regression_data
from reportgen.labs.regression.findings import prediction
from reportgen.labs.regression.sheets import findings as sheets
from reportgen.labs.regression.sheets.results import telling_digits

ASSUMPTIONS = ("linearity", "variance", "independence", "normality")
topics = Register(
    significance="F 检验", significant="显著", not_significant="不显著", assumptions="模型假设",
    not_rejected="未被拒绝", rejected="有的被拒绝", influential_rows="强影响点", found="已找到",
    selection="逐步回归", kept_all="全部保留", reduced="有所精简", emptied="全部剔除",
)  # fmt: skip


def no_inference(results: Results) -> Finding:
    is_saturated = results.rank + results.preparation.intercept >= results.split.train
    return {"verdict": NOT_APPLICABLE, "cause": "no_freedom" if is_saturated else "exact"}


def by_evidence(inference: Inference) -> list[str]:
    """The features, the largest |t| first and the undetermined last."""
    tests = inference.coefficients
    return sorted(
        tests, key=lambda name: -1 if tests[name].t is None else abs(tests[name].t or 0), reverse=True
    )


@topics.topic("significant", "not_significant", NOT_APPLICABLE)
def significance(results: Results) -> Finding:
    if not (inference := results.inference):
        return no_inference(results)
    p = {name: inference.coefficients[name].p for name in by_evidence(inference)}
    strongest = inference.coefficients[next(iter(p))]
    known = {name: value for name, value in p.items() if value is not None}
    return {
        "verdict": "significant" if inference.p < rules.LEVEL else "not_significant",
        "significant": [name for name in known if known[name] < rules.LEVEL],
        "insignificant": [name for name in known if known[name] >= rules.LEVEL],
        "undetermined": [name for name in p if name not in known],
        "masked": [
            name
            for name in regression_data.collinearity(results)["features"]
            if known.get(name, 0) >= rules.LEVEL
        ],
        "digits": telling_digits(strongest.estimate, strongest.se),
        "many": len(known) * rules.LEVEL >= 1,
    }


@topics.topic("not_rejected", "rejected", NOT_APPLICABLE)
def assumptions(results: Results) -> Finding:
    if not (results.inference and results.diagnostics):
        return no_inference(results)
    if not (checks := results.diagnostics.checks):
        return {"verdict": NOT_APPLICABLE, "cause": "few_rows"}
    failed = [name for name in ASSUMPTIONS if name in checks and checks[name].p < rules.LEVEL]
    tests, robust = results.inference.coefficients, results.diagnostics.robust_p
    changed = [
        name for name in robust if (robust[name] < rules.LEVEL) != ((tests[name].p or 0) < rules.LEVEL)
    ]
    slight = [name for name in failed if checks[name].share < rules.SLIGHT]
    is_large = results.inference.residual_df >= rules.LARGE_SAMPLE
    pattern = prediction.residual_pattern(results)["verdict"]
    return {
        "verdict": "rejected" if failed else "not_rejected",
        "failed": failed,
        "slight": slight,
        "serious": [name for name in failed if not (is_large and name in ("normality", *slight))],
        # The predictions' residuals are read by a rule of thumb, which need not agree with these tests.
        "seen_elsewhere": pattern in ("curved", "fanning") or results.insight.structure is not None,
        "unseen_elsewhere": pattern == "none" and bool({"linearity", "variance"} & {*failed}),
        "lost": [name for name in changed if robust[name] >= rules.LEVEL],
        "gained": [name for name in changed if robust[name] < rules.LEVEL],
        "little_power": results.split.train < rules.LITTLE_POWER,
        "large_sample": is_large,
        "alike": results.diagnostics.durbin_watson < 2,
    }


@topics.topic("none", "found", NOT_APPLICABLE)
def influential_rows(results: Results) -> Finding:
    if not results.diagnostics:
        return no_inference(results)
    verdict = "found" if results.diagnostics.influential else "none"
    return {"verdict": verdict, "notable_above": rules.NOTABLE / results.split.train}


@topics.topic("kept_all", "reduced", "emptied", NOT_APPLICABLE)
def selection(results: Results) -> Finding:
    if not results.inference:
        return no_inference(results)
    if not (stepwise := results.stepwise):
        return {"verdict": NOT_APPLICABLE, "cause": "too_many"}
    tests = stepwise.inference.coefficients if stepwise.inference else {}
    return {
        "verdict": "emptied" if not stepwise.features else "reduced" if stepwise.dropped else "kept_all",
        "doubtful": [name for name in stepwise.kept if name in tests and (tests[name].p or 0) >= rules.LEVEL],
    }


FINDINGS = Register(regression.topics, topics, sheets.topics)
