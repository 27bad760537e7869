"""Verdicts on how well the model predicts, and from what. They rest on the fair estimate."""

from math import log10
from statistics import median

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.common.rules import FAINT_CORRELATION
from reportgen.labs.insight.findings import dependence
from reportgen.labs.regression import rules
from reportgen.labs.regression.equation import shown_features
from reportgen.labs.regression.judging import size
from reportgen.labs.regression.results import RegressionResults

topics = Register(
    fit="预测能力", weak="弱", moderate="中等", strong="强", generalisation="拟合程度", balanced="适度",
    overfit="过拟合", underfit="欠拟合", residual_pattern="残差形态", curved="弯曲", fanning="喇叭形",
    leading_features="主要特征", found="已找到",
)  # fmt: skip


@topics.topic("none", "weak", "moderate", "strong")
def fit(results: RegressionResults) -> Finding:
    fair = results.validation
    verdict = (
        "strong" if fair.r2 >= rules.FIT_STRONG else "moderate" if fair.r2 >= rules.FIT_MODERATE else "weak"
    )
    if fair.r2 < rules.FIT_WEAK or (verdict == "weak" and fair.low <= 0) or is_beaten_by_latest(results):
        verdict = "none"
    return {
        "verdict": verdict,
        "basis": "loo" if fair.scheme == "leave_one_out" else fair.scheme,
        "r2": fair.r2,
        "rmse": fair.loss**0.5,
        "mean_rmse": fair.rivals["mean"].loss ** 0.5,
        "uncertain": fair.low < rules.FIT_WEAK,
        "cause": cause_of_no_fit(results) if verdict == "none" else None,
    }


def is_beaten_by_latest(results: RegressionResults) -> bool:
    latest = results.validation.rivals.get("latest")
    return latest is not None and latest.loss <= results.validation.loss


def cause_of_no_fit(results: RegressionResults) -> str:
    if is_beaten_by_latest(results) and results.validation.r2 >= rules.FIT_WEAK:
        return "drift"
    if (found := results.insight.structure) and found.r2 >= rules.FIT_WEAK:
        return "structure"
    if dependence(results)["verdict"] == "inflates":
        return "dependence"
    if results.validation.r2 >= rules.FIT_WEAK:
        return "conflict"
    if results.has_better_setting:
        return "alpha"
    return "overfit" if (results.main.train.r2 or 0) >= rules.FIT_MODERATE else "no_signal"


@topics.topic("balanced", "overfit", "underfit")
def generalisation(results: RegressionResults) -> Finding:
    train, held_out, test = results.main.train.r2 or 0.0, results.validation.r2, results.validation.test_r2
    overfit = train - held_out > rules.OVERFIT_GAP and train >= rules.FIT_WEAK
    luck = 0 if test is None else test - held_out
    return {
        "verdict": "overfit" if overfit else "underfit" if train < rules.FIT_MODERATE else "balanced",
        "train_r2": train,
        "held_out_r2": held_out,
        "mixed": train >= rules.FIT_MODERATE and overfit != (train - held_out - luck > rules.OVERFIT_GAP),
        "test": "similar" if abs(luck) <= rules.SPLIT_GAP else "lower" if luck < 0 else "higher",
    }


@topics.topic("none", "curved", "fanning", NOT_APPLICABLE)
def residual_pattern(results: RegressionResults) -> Finding:
    residuals, spreads = results.residuals, results.residuals.spreads
    limit, enough = (
        max(rules.PATTERN, rules.PATTERN_Z / residuals.rows**0.5),
        residuals.rows >= rules.FEWEST_RESIDUALS,
    )
    widens = residuals.fanning > 0
    narrow, wide = (spreads[0], spreads[-1])[:: 1 if widens else -1] if spreads[2:] else (1, 1)
    fanning = abs(residuals.fanning) > limit and wide > rules.UNEVEN_SPREAD * narrow
    verdict = "curved" if abs(residuals.curvature) > limit else "fanning" if fanning else "none"
    return {
        "verdict": verdict if enough else NOT_APPLICABLE,
        "limit": limit,
        "fanning": fanning,
        "widens": widens,
        "steady": spreads in (sorted(spreads), sorted(spreads, reverse=True)),
        "offset": enough
        and abs(residuals.mean) > limit * residuals.deviation + 1e-9 * results.baseline.train.rmse,
        "banded": results.exploration.distinct_targets <= min(rules.FEW_TARGET_VALUES, residuals.rows / 5),
        "compressed": residuals.slope is not None
        and residuals.slope < rules.COMPRESSED
        and fit(results)["verdict"] != "none",
        "heavy_tail": not residuals.extreme
        and residuals.worst_rows > 1
        and residuals.worst_share > rules.HEAVY_TAIL,
    }


@topics.topic("found", NOT_APPLICABLE)
def leading_features(results: RegressionResults) -> Finding:
    weights, influence, shown = results.main.standardised, results.influence, shown_features(results)
    top = [
        name
        for name in largest_first(weights)[:3]
        if abs(weights[name]) > rules.MATERIAL_WEIGHT * size(results.main)
    ]
    if fit(results)["verdict"] == "none" or not top:
        return {"verdict": NOT_APPLICABLE}
    terms = {term.name: term for term in results.terms}
    # Each column by its largest coefficient in the table, which for a category is one of its levels.
    named = {
        name if terms[name].kind == "number" else terms[name].columns[0]: name for name in reversed(shown)
    }
    largest = max(influence.values())
    columns = [
        c
        for c in largest_first(influence)[:3]
        if c in named and influence[c] > rules.MATERIAL_WEIGHT * largest
    ]
    rest = [moved for column, moved in influence.items() if column not in columns]
    summed = results.insight.total.columns if results.insight.total else []
    # Collinearity moves a coefficient whether or not a penalty has steadied it.
    entangled = [
        c
        for c in columns
        if c in summed or (results.column_vif[c] or 2 * rules.VIF_SEVERE) > rules.VIF_SEVERE
    ]
    readable = [
        named[c] for c in columns if c not in entangled and named[c] not in results.insight.thin_levels
    ]
    correlations = results.exploration.correlations
    return {
        "verdict": "found",
        "features": top,
        "columns": columns,
        "stands_out": largest >= rules.STANDS_OUT * median(rest or [0]),
        "reversed": [
            c
            for c in columns
            if c in terms and weights[c] * correlations[c] < 0 and abs(correlations[c]) >= FAINT_CORRELATION
        ],
        "entangled": entangled,
        # Only without powers does "so much more, all else equal" mean anything.
        "per_unit": top[0] in readable and terms[top[0]].kind == "number" and results.preparation.degree == 1,
        "readings": [reading(results, name) for name in readable if results.preparation.degree == 1],
    }


def reading(results: RegressionResults, name: str) -> Finding:
    """A level against its reference, or a step in a number that is of a size with its spread."""
    term = next(term for term in results.terms if term.name == name)
    coefficient = results.main.coefficients[name]
    spread = results.main.standardised[name] / coefficient
    step = 1 if term.kind != "number" or 0.25 < spread < 100 else 10 ** round(log10(spread) - 0.3)
    reference = None if term.kind == "number" else term.reference
    return {
        "name": name,
        "column": term.columns[0],
        "reference": reference,
        "step": step,
        "change": step * coefficient,
    }
