"""Verdicts on how well the model predicts, and from what."""

from statistics import median

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.common.rules import (
    FAINT_CORRELATION,
)
from reportgen.labs.regression import rules
from reportgen.labs.regression.judging import against, size
from reportgen.labs.ridge.findings.data import collinearity
from reportgen.labs.ridge.results import Results

topics = Register(
    fit="预测能力", weak="弱", moderate="中等", strong="强", ridge_vs_ols="岭回归对比最小二乘", better="更好",
    tie="持平", worse="更差", generalisation="拟合程度", balanced="适度", overfit="过拟合", underfit="欠拟合",
    residual_pattern="残差形态", curved="弯曲", fanning="喇叭形", leading_features="主要特征", found="已找到",
)  # fmt: skip


@topics.topic("none", "weak", "moderate", "strong")
def fit(results: Results) -> Finding:
    test, alpha, baseline = results.models["closed_form"].test, results.alpha, results.baseline
    if loo := results.leave_one_out:
        basis, r2, rmse, mean_rmse = "loo", loo.ridge.r2 or 0.0, loo.ridge.rmse, loo.mean.rmse
    elif test and baseline.test and test.r2 is not None and results.split.test >= rules.FEWEST_TEST_ROWS:
        basis, r2, rmse, mean_rmse = "test", test.r2, test.rmse, baseline.test.rmse
    else:
        basis, r2, rmse, mean_rmse = "cv", alpha.cv_r2, alpha.chosen_mse**0.5, alpha.mean_mse**0.5
    verdict = "strong" if r2 >= rules.FIT_STRONG else "moderate" if r2 >= rules.FIT_MODERATE else "weak"
    cause = None
    # A little skill on one test set is luck unless cross-validation finds it too.
    if r2 < rules.FIT_WEAK or (verdict == "weak" and basis == "test" and alpha.cv_r2 < rules.FIT_WEAK):
        best_r2 = 1 - alpha.best_mse / baseline.train.mse
        verdict, cause = "none", "no_signal"
        if alpha.cv_r2 >= rules.FIT_WEAK:
            cause = "conflict"
        elif best_r2 >= rules.FIT_WEAK:
            cause = "alpha"
        elif alpha.source != "default":
            cause = "unexplored"
    return {
        "verdict": verdict,
        "basis": basis,
        "r2": r2,
        "rmse": rmse,
        "mean_rmse": mean_rmse,
        "cause": cause,
    }


@topics.topic("better", "tie", "worse", NOT_APPLICABLE)
def ridge_vs_ols(results: Results) -> Finding:
    ridge, ols = results.models["closed_form"].test, results.models["ols"].test
    comparison = results.comparison
    if not (ridge and ols and comparison):
        loo = results.leave_one_out
        return {"verdict": NOT_APPLICABLE, "leave_one_out": loo and against(loo.ridge.mse, loo.ols.mse)}
    clear = comparison.low > 0 or comparison.high < 0
    material = abs(comparison.difference) > rules.MATERIAL_MSE * ols.mse + 1e-20 * results.baseline.train.mse
    verdict = "tie" if not (clear and material) else "better" if ridge.mse < ols.mse else "worse"
    return {
        "verdict": verdict,
        "ridge_mse": ridge.mse,
        "ols_mse": ols.mse,
        "clear": clear,
        "material": material,
    }


@topics.topic("balanced", "overfit", "underfit")
def generalisation(results: Results) -> Finding:
    ridge, loo = results.models["closed_form"], results.leave_one_out
    train, held_out = ridge.train.r2 or 0.0, (loo.ridge.r2 or 0.0) if loo else results.alpha.cv_r2
    overfit = train - held_out > rules.OVERFIT_GAP and train >= rules.FIT_WEAK
    luck = ridge.test.r2 - held_out if ridge.test and ridge.test.r2 is not None else 0
    drops_on_test = train - (held_out + luck) > rules.OVERFIT_GAP
    return {
        "verdict": "overfit" if overfit else "underfit" if train < rules.FIT_MODERATE else "balanced",
        "train_r2": train,
        "held_out_r2": held_out,
        "mixed": fit(results)["basis"] == "test" and train >= rules.FIT_MODERATE and overfit != drops_on_test,
        "test": "similar" if abs(luck) <= rules.SPLIT_GAP else "lower" if luck < 0 else "higher",
    }


@topics.topic("none", "curved", "fanning", NOT_APPLICABLE)
def residual_pattern(results: Results) -> Finding:
    residuals = results.residuals
    limit = max(rules.PATTERN, rules.PATTERN_Z / residuals.rows**0.5)
    curved, fanning = abs(residuals.curvature) > limit, abs(residuals.fanning) > limit
    verdict = "curved" if curved else "fanning" if fanning else "none"
    return {
        "verdict": verdict if residuals.rows >= rules.FEWEST_RESIDUALS else NOT_APPLICABLE,
        "limit": limit,
        "fanning": fanning,
        "widens": residuals.fanning > 0,
        "offset": abs(residuals.mean) > limit * residuals.deviation + 1e-9 * results.baseline.train.rmse
        and residuals.rows >= rules.FEWEST_RESIDUALS,
        "banded": results.exploration.distinct_targets <= min(rules.FEW_TARGET_VALUES, residuals.rows / 5),
        "compressed": residuals.slope is not None
        and residuals.slope < rules.COMPRESSED
        and fit(results)["verdict"] != "none",
    }


@topics.topic("found", NOT_APPLICABLE)
def leading_features(results: Results) -> Finding:
    if fit(results)["verdict"] == "none":
        return {"verdict": NOT_APPLICABLE}
    ridge, correlations = results.models["closed_form"], results.exploration.correlations
    weights = ridge.standardised
    top = [
        name
        for name in largest_first(weights)[:3]
        if abs(weights[name]) > rules.MATERIAL_WEIGHT * size(ridge)
    ]
    if not top:
        return {"verdict": NOT_APPLICABLE}
    numeric, collinear = {term.name for term in results.terms if term.kind == "number"}, collinearity(results)
    entangled = top[0] in collinear["dependent"] + ([] if collinear["tamed"] else collinear["features"])
    typical = median(map(abs, weights.values()))
    return {
        "verdict": "found",
        "features": top,
        "stands_out": len(top) == len(weights) or size(ridge) >= rules.STANDS_OUT * typical,
        "reversed": [
            name
            for name in top
            if name in numeric and weights[name] * correlations[name] < 0
            if abs(correlations[name]) >= FAINT_CORRELATION
        ],
        "entangled": entangled,
        # Only then does "one unit more, all else equal" mean anything.
        "per_unit": top[0] in numeric and results.preparation.degree == 1 and not entangled,
    }
