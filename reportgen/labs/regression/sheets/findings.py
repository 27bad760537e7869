"""Verdicts on the solvers, the degrees and the student's own code."""

from math import inf

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register
from reportgen.labs.regression.judging import gap, size
from reportgen.labs.regression.sheets import rules
from reportgen.labs.regression.sheets.results import OwnCode, Run, SheetResults, Trial

NUMPY_SOLVERS = ("closed_form", "augmented", "gradient_descent", "conjugate_gradient")
ITERATIVE = ("gradient_descent", "conjugate_gradient")
topics = Register(
    agreement="各解法一致性", agree="一致", disagree="不一致", convergence="梯度下降", converged="收敛",
    accelerated="加动量后收敛", not_converged="未收敛", diverged="发散", degree="多项式次数", line="直线",
    curve="曲线", own_code="自己的代码", agrees="正确", intercept_penalised="惩罚了截距",
    alpha_scaled_by_n="alpha 差了样本数倍", differs="结果不同", listed_degrees="所列次数",
    listed_penalties="所列正则化系数", listed_sizes="所列样本量", compared="已比较",
)  # fmt: skip


def numpy_solvers(results: SheetResults) -> list[str]:
    return [name for name in NUMPY_SOLVERS if name in results.models]


@topics.topic("agree", "disagree")
def agreement(results: SheetResults) -> Finding:
    """A prescribed descent ends where the sheet says, so its falling short is no fault of a solver."""
    reference, descent = results.models["sklearn"], results.descent
    gaps = {name: gap(results.models[name], reference) for name in numpy_solvers(results)}
    rounding = 1e-14 * results.baseline.train.rmse  # all that there is, where every coefficient is zero
    apart = [name for name in gaps if gaps[name] > rules.AGREEMENT * size(reference) + rounding]
    is_short = descent.prescribed and descent.prescribed.run.outcome != "converged"
    aside = bool(is_short or (descent.prescribed and apart == ["gradient_descent"]))
    solvers = [name for name in gaps if not (aside and name == "gradient_descent")]
    apart, direct = [name for name in apart if name in solvers], [n for n in solvers if n not in ITERATIVE]
    descent_alone = apart == ["gradient_descent"] and convergence(results)["verdict"] == "not_converged"
    others = [gaps[name] for name in solvers if name != "gradient_descent"]
    return {
        "verdict": "disagree" if apart else "agree",
        "solvers": solvers,
        "direct": direct,
        "gaps": gaps,
        "largest": max(gaps[name] for name in solvers),
        "descent_furthest": not aside
        and gaps["gradient_descent"] > 100 * max(*others, 1e-14 * size(reference)),
        "descent_aside": aside,
        "apart": apart,
        "cause": None if not apart else "descent" if descent_alone else "rounding",
    }


@topics.topic("converged", "accelerated", "not_converged", "diverged")
def convergence(results: SheetResults) -> Finding:
    if prescribed := results.descent.prescribed:
        run, held_out, plots = prescribed.run, prescribed.held_out, results.sheet_plots.prescribed
        fall = run.first_loss - prescribed.least_loss
        return {
            "verdict": run.outcome.replace("unfinished", "not_converged"),
            "steps": run.steps,
            "near": run.near_by is not None,
            "fallen": (run.first_loss - run.last_loss) / fall
            if fall > 0 and run.last_loss is not None
            else 0,
            "unstable": run.rate >= prescribed.limit,
            "held_out_rises": bool(held_out and held_out.last > (1 + rules.RISEN) * held_out.lowest),
            "contour": bool(plots and plots.bowl),
            "narrow": prescribed.condition > rules.NARROW,
            "rates": sort_rates(prescribed.rates),
        }
    last = results.descent.accelerated or results.descent.good
    verdict = "accelerated" if results.descent.accelerated else "converged"
    return {"verdict": verdict if last.outcome == "converged" else "not_converged", "steps": last.steps}


def sort_rates(runs: list[Run]) -> Finding:
    arrived = {run.rate: run.near_by for run in runs if run.near_by is not None and run.outcome != "diverged"}
    return {
        "arrived": list(arrived),
        "quickest": [rate for rate, step in arrived.items() if step == min(arrived.values())],
        "short": [run.rate for run in runs if run.rate not in arrived and run.outcome != "diverged"],
        "lowest": min(runs, key=lambda run: run.last_loss or inf).rate if runs else None,
        "diverged": [run.rate for run in runs if run.outcome == "diverged"],
    }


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
    return (wrong or each or [{"verdict": NOT_APPLICABLE}])[0] | {
        "each": each,
        "tabled": own_is_tabled(results),
    }


def own_is_tabled(results: SheetResults) -> bool:
    """Whether the student's code has a table to itself, as opposed to a column beside the other solvers."""
    return [code.alpha for code in results.own_codes.values()] not in ([], [results.penalty or 0])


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


def held_out_basis(results: SheetResults, is_choice: bool = True) -> str:
    """The rows by which a comparison is read. Test rows may score a sample size, but not pick a model."""
    if results.comparisons.fresh_rows:
        return "fresh"
    if results.split.validation:
        return "validation"
    return "test" if results.split.test and not is_choice else "cv"


def held_out_errors(trials: list[Trial], basis: str) -> list[float]:
    return [(trial.new_mse or 0.0) if basis in ("fresh", "test") else trial.cv_mse for trial in trials]


def rank(results: SheetResults, trials: list[Trial], basis: str) -> Finding:
    """The places of the best trial, and of those before and after it that are clearly worse."""
    if not trials:
        return {"verdict": NOT_APPLICABLE}
    errors, rounding = held_out_errors(trials, basis), 1e-12 * results.baseline.train.mse
    best = next(place for place, error in enumerate(errors) if error <= min(errors) + rounding)
    worse = [p for p, error in enumerate(errors) if error > (1 + rules.DEGREE_GAIN) * errors[best] + rounding]
    return {
        "verdict": "compared",
        "basis": basis,
        "errors": errors,
        "best": best,
        "before": [place for place in worse if place < best],
        "after": [place for place in worse if place > best],
    }


@topics.topic("compared", NOT_APPLICABLE)
def listed_degrees(results: SheetResults) -> Finding:
    listed = results.degree_comparison if results.comparisons.degree_errors else []
    return rank(results, listed, held_out_basis(results))


@topics.topic("compared", NOT_APPLICABLE)
def listed_penalties(results: SheetResults) -> Finding:
    return rank(results, results.comparisons.penalties, held_out_basis(results))


@topics.topic("compared", NOT_APPLICABLE)
def listed_sizes(results: SheetResults) -> Finding:
    trials = results.comparisons.sizes
    finding = rank(results, trials, held_out_basis(results, is_choice=False))
    if not trials:
        return finding
    errors, margin, rounding = finding["errors"], 1 + rules.DEGREE_GAIN, 1e-12 * results.baseline.train.mse
    gaps = [error - trial.train_mse for error, trial in zip(errors, trials, strict=True)]
    improves = errors[0] > margin * errors[-1] + rounding
    return finding | {
        "trend": "falls" if improves else "rises" if errors[-1] > margin * errors[0] + rounding else "level",
        "exact": max(errors) <= rounding,
        "gap_narrows": improves and abs(gaps[-1]) < gaps[0],
        "gap_closed": abs(gaps[-1]) <= rules.DEGREE_GAIN * errors[-1] + rounding,
    }
