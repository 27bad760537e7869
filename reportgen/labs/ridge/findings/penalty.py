"""Verdicts on alpha and on what the penalty does."""

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.common.rules import (
    UNLIKE_SCALES,
)
from reportgen.labs.regression.judging import against, gap, size
from reportgen.labs.regression.results import Model
from reportgen.labs.regression.rules import MATERIAL_WEIGHT
from reportgen.labs.ridge import rules
from reportgen.labs.ridge.results import Results

topics = Register(
    alpha_edge="alpha 在网格中的位置", inside="在内部", low_edge="在下端", high_edge="在上端",
    stable_interval="alpha 与稳定区间", below="偏小", above="偏大", empty="无区间", scaling="特征缩放的影响",
    intercept_penalty="惩罚截距的影响", matters="明显", negligible="很小", sparsity="Lasso 的特征选择",
    drops_some="剔除部分", drops_all="全部剔除", drops_none="未剔除",
)  # fmt: skip


@topics.topic("inside", "low_edge", "high_edge", NOT_APPLICABLE)
def alpha_edge(results: Results) -> Finding:
    alpha = results.alpha
    low, high = min(alpha.grid), max(alpha.grid)
    verdict = "low_edge" if alpha.chosen == low else "high_edge" if alpha.chosen == high else "inside"
    noise = alpha.best_mse + alpha.best_se
    verdict = (
        NOT_APPLICABLE if alpha.source == "fixed" or alpha.by == "validation" or low == high else verdict
    )
    negligible = alpha.degrees_of_freedom >= results.conditioning.rank - rules.NEGLIGIBLE_FREEDOM
    flat_until = max(tried for tried, mse in zip(alpha.grid, alpha.cv_mse, strict=True) if mse <= noise)
    near_mean = alpha.degrees_of_freedom <= rules.NEGLIGIBLE_FREEDOM
    return {
        "verdict": verdict,
        "curve": low < high,
        "cut_short": (verdict == "low_edge" and not negligible) or (verdict == "high_edge" and not near_mean),
        "lowest_mse": alpha.cv_mse[alpha.grid.index(low)],
        "flat": alpha.cv_mse[alpha.grid.index(low)] <= noise,
        "rises_after": flat_until if flat_until < high else None,
        "near_best": alpha.chosen_mse <= noise,
        "gcv_agrees": alpha.gcv_mse <= noise,
        "negligible": negligible,
        "near_mean": near_mean,
    }


@topics.topic("inside", "below", "above", "empty")
def stable_interval(results: Results) -> Finding:
    trace = results.trace
    alpha = results.alpha.chosen or trace.lowest
    verdict = "below" if alpha < trace.steady_from else "above" if alpha > trace.fits_until else "inside"
    ols, ridge = results.models["ols"], results.models["closed_form"]
    return {
        "verdict": verdict if trace.stable else "empty",
        "costly": (rises := alpha_edge(results)["rises_after"]) is not None and trace.steady_from > rises,
        "partly_costly": rises is not None and trace.steady_from <= rises < trace.fits_until,
        "from_start": trace.steady_from == trace.lowest,
        "moved": gap(ridge, ols) > MATERIAL_WEIGHT * size(ols),
    }


def variant(results: Results, model: Model) -> Finding:
    ridge = results.models["closed_form"]
    mse, ridge_mse = model.scores.mse, ridge.scores.mse
    changes = {name: value - ridge.standardised[name] for name, value in model.standardised.items()}
    moved = gap(model, ridge) > MATERIAL_WEIGHT * size(ridge)
    error = against(mse, ridge_mse)
    return {
        "verdict": "matters" if moved or error != "similar" else "negligible",
        "mse": mse,
        "ridge_mse": ridge_mse,
        "error": error,
        "moved": moved,
        "feature": largest_first(changes)[0],
    }


@topics.topic("matters", "negligible")
def scaling(results: Results) -> Finding:
    variants = results.variants
    unlike = variants.widest[1] > UNLIKE_SCALES * variants.narrowest[1]
    return variant(results, variants.rescaled) | {"unlike_scales": unlike}


@topics.topic("matters", "negligible", NOT_APPLICABLE)
def intercept_penalty(results: Results) -> Finding:
    if not results.preparation.intercept:
        return {"verdict": NOT_APPLICABLE}
    return variant(results, results.variants.penalised)


@topics.topic("drops_some", "drops_all", "drops_none")
def sparsity(results: Results) -> Finding:
    dropped = {
        model: [name for name, value in results.models[model].standardised.items() if value == 0]
        for model in ("closed_form", "lasso", "elastic_net")
    }
    count = len(dropped["lasso"])
    verdict = (
        "drops_none" if not count else "drops_all" if count == results.preparation.features else "drops_some"
    )
    lasso, ridge = results.models["lasso"].scores.mse, results.models["closed_form"].scores.mse
    return {
        "verdict": verdict,
        "dropped": dropped,
        "mse": lasso,
        "ridge_mse": ridge,
        "error": against(lasso, ridge),
    }
