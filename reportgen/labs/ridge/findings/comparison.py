"""Verdicts on ridge beside least squares."""

from statistics import fmean

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.regression.findings import data
from reportgen.labs.regression.findings.prediction import fit
from reportgen.labs.regression.judging import against, size
from reportgen.labs.regression.rules import MATERIAL_MSE, VIF_SEVERE
from reportgen.labs.ridge import rules
from reportgen.labs.ridge.results import Results

topics = Register(
    ridge_vs_ols="岭回归对比最小二乘", better="更好", tie="持平", worse="更差", stability="系数稳定性",
    steadier="更稳定", similar="相近", less_steady="更不稳定",
)  # fmt: skip


@topics.topic("none", "moderate", "severe")
def collinearity(results: Results) -> Finding:
    """With what the penalty does about it."""
    finding, conditioning = data.collinearity(results), results.conditioning
    after, before, eased = max(conditioning.column_vif.values()), conditioning.before, conditioning.after
    return finding | {
        "ridge_vif": after,
        "tamed": after <= VIF_SEVERE,
        "reduced": after < rules.STEADIER * (finding["vif"] or 0),
        "eased": bool(before and eased and eased < rules.STEADIER * before),
    }


@topics.topic("better", "tie", "worse", NOT_APPLICABLE)
def ridge_vs_ols(results: Results) -> Finding:
    loo, mse, ols = results.leave_one_out, results.validation.loss, results.validation.rivals["ols"]
    if results.alpha.source == "fixed" and not results.alpha.chosen:
        return {"verdict": NOT_APPLICABLE, "leave_one_out": loo and against(loo.ridge.mse, loo.ols.mse)}
    material = abs(mse - ols.loss) > MATERIAL_MSE * ols.loss + 1e-12 * results.baseline.train.mse
    verdict = "tie" if not (ols.clear and material) else "better" if mse < ols.loss else "worse"
    return {
        "verdict": verdict,
        "ridge_mse": mse,
        "ols_mse": ols.loss,
        "clear": ols.clear,
        "material": material,
    }


@topics.topic("steadier", "similar", "less_steady", NOT_APPLICABLE)
def stability(results: Results) -> Finding:
    ols, ridge = results.stability.ols.deviation, results.stability.ridge.deviation
    if max(ols.values()) <= 1e-7 * size(results.models["ols"]):  # an exact fit does not vary
        return {"verdict": NOT_APPLICABLE, "shrunk": False}
    if (
        size(results.main) < rules.SHRUNK_AWAY * size(results.models["ols"])
        and fit(results)["verdict"] == "none"
    ):
        return {"verdict": NOT_APPLICABLE, "shrunk": True}
    ratio = fmean(ridge.values()) / fmean(ols.values())
    verdict = (
        "steadier" if ratio < rules.STEADIER else "less_steady" if ratio > 2 - rules.STEADIER else "similar"
    )
    features = results.preparation.features
    crowded = features < results.stability.rows < rules.ROWS_PER_RESAMPLED_FEATURE * (features + 1)
    return {"verdict": verdict, "ratio": ratio, "feature": largest_first(ols)[0], "crowded": crowded}
