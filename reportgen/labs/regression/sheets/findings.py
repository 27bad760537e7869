"""Verdicts on the solvers, the degrees and the student's own code."""

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register
from reportgen.labs.regression.judging import gap, size
from reportgen.labs.regression.sheets import rules
from reportgen.labs.regression.sheets.results import OwnCode, SheetResults

NUMPY_SOLVERS = ("closed_form", "augmented", "gradient_descent")
topics = Register(
    agreement="各解法一致性", agree="一致", disagree="不一致", convergence="梯度下降", converged="收敛",
    accelerated="加动量后收敛", not_converged="未收敛", degree="多项式次数", line="直线", curve="曲线",
    own_code="自己的代码", agrees="正确", intercept_penalised="惩罚了截距",
    alpha_scaled_by_n="alpha 差了样本数倍", differs="结果不同",
)  # fmt: skip


@topics.topic("agree", "disagree")
def agreement(results: SheetResults) -> Finding:
    reference = results.models["sklearn"]
    gaps = {name: gap(results.models[name], reference) for name in NUMPY_SOLVERS}
    apart = [name for name in NUMPY_SOLVERS if gaps[name] > rules.AGREEMENT * size(reference)]
    descent_alone = apart == ["gradient_descent"] and convergence(results)["verdict"] == "not_converged"
    return {
        "verdict": "disagree" if apart else "agree",
        "gaps": gaps,
        "largest": max(gaps.values()),
        "descent_furthest": gaps["gradient_descent"]
        > 100 * max(gaps["closed_form"], gaps["augmented"], 1e-14 * size(reference)),
        "apart": apart,
        "cause": None if not apart else "descent" if descent_alone else "rounding",
    }


@topics.topic("converged", "accelerated", "not_converged")
def convergence(results: SheetResults) -> Finding:
    run = results.descent.accelerated or results.descent.good
    verdict = "accelerated" if results.descent.accelerated else "converged"
    return {"verdict": verdict if run.outcome == "converged" else "not_converged", "steps": run.steps}


@topics.topic("agrees", "intercept_penalised", "alpha_scaled_by_n", "differs", NOT_APPLICABLE)
def own_code(results: SheetResults) -> Finding:
    """Of several functions the first that is wrong speaks for all, and `each` has every one."""
    codes = list(results.own_codes.values())
    names = [code.name for code in codes]
    each = [
        judge_own(code) | {"several": len(codes) > 1, "namesake": names.count(code.name) > 1}
        for code in codes
    ]
    wrong = [finding for finding in each if finding["verdict"] != "agrees"]
    return (wrong or each or [{"verdict": NOT_APPLICABLE}])[0] | {"each": each}


def judge_own(own: OwnCode) -> Finding:
    closest = min(own.gaps, key=lambda kind: own.gaps[kind])
    if max(own.gaps["agrees"], own.gap) <= rules.OWN_AGREEMENT:
        verdict, cause = "agrees", None
    elif own.as_prescribed:
        verdict, cause = "agrees", "prescribed"
    elif own.intercept:
        verdict, cause = "differs", "no_intercept" if own.intercept == "missing" else "has_intercept"
    elif closest == "agrees" or own.gaps[closest] > rules.OWN_AGREEMENT:
        verdict, cause = "differs", None
    elif closest in ("no_penalty", "factor_of_two"):
        verdict, cause = "differs", closest
    else:
        verdict, cause = closest, None
    quoted = ("name", "file", "gap", "alpha", "probe_alpha", "library", "excess")
    return {key: getattr(own, key) for key in (*quoted, "losses", "first_loss", "last_loss")} | {
        "verdict": verdict,
        "cause": cause,
        "probed": own.probe_alpha != own.alpha,
        "near": own.excess is not None and own.excess <= rules.NEAR_MINIMUM,
    }


@topics.topic("line", "curve", NOT_APPLICABLE)
def degree(results: SheetResults) -> Finding:
    if not (degrees := results.degrees):
        return {"verdict": NOT_APPLICABLE}
    errors, lowest = degrees.cv_mse, degrees.cv_mse[degrees.best - 1]
    rounding = 1e-12 * results.baseline.train.mse
    margin = rules.DEGREE_GAIN * lowest + rounding
    return {
        "verdict": "curve" if errors[0] > lowest + margin else "line",
        "line_mse": errors[0],
        "best_mse": lowest,
        "exact": lowest <= rounding / rules.DEGREE_GAIN,
        "highest_overfits": errors[-1] > lowest + margin,
    }
