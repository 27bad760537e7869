"""Verdicts on the data."""

from reportgen.labs.common.judging import Finding, Register, largest_first
from reportgen.labs.common.rules import (
    ROWS_PER_FEATURE,
    STRONG_CORRELATION,
    TWIN_CORRELATION,
    UNLIKE_SCALES,
    WEAK_CORRELATION,
)
from reportgen.labs.regression import rules
from reportgen.labs.regression.results import RegressionResults

topics = Register(
    collinearity="共线性", moderate="中等", severe="严重", sample_size="样本量", adequate="充足", thin="偏少",
    wide="不多于特征数", small="很少", target_shape="目标分布", symmetric="对称", right_skewed="右偏",
    left_skewed="左偏",
)  # fmt: skip


@topics.topic("none", "moderate", "severe")
def collinearity(results: RegressionResults) -> Finding:
    dependent = [name for name, vif in results.column_vif.items() if vif is None]
    bounded = {name: vif for name, vif in results.column_vif.items() if vif is not None}
    ranked = largest_first(bounded)
    worst = bounded[ranked[0]] if ranked else 0
    severe = bool(dependent) or worst > rules.VIF_SEVERE
    limit = rules.VIF_SEVERE if severe else rules.VIF_MODERATE
    closest = abs(pair[2]) if (pair := results.exploration.closest_pair) else 0
    return {
        "verdict": "severe" if severe else "moderate" if worst > limit else "none",
        "singular": bool(dependent),
        "too_few_rows": results.preparation.features >= results.split.train,
        "dependent": dependent,
        "features": [name for name in ranked if bounded[name] > limit],
        "feature": ranked[0] if ranked else None,
        "vif": worst if ranked else None,
        "strong_pair": closest >= STRONG_CORRELATION,
        "twin_pair": closest >= TWIN_CORRELATION,
    }


@topics.topic("adequate", "thin", "wide", "small")
def sample_size(results: RegressionResults) -> Finding:
    per_feature = results.split.train / results.preparation.features
    verdict = "small" if results.leave_one_out else "thin" if per_feature < ROWS_PER_FEATURE else "adequate"
    return {"verdict": "wide" if per_feature <= 1 else verdict, "rows_per_feature": per_feature}


@topics.topic("symmetric", "right_skewed", "left_skewed")
def target_shape(results: RegressionResults) -> Finding:
    exploration = results.exploration
    side = "right_skewed" if exploration.skewness > 0 else "left_skewed"
    related = largest_first(exploration.correlations)[:2]
    spreads = {column.name: column.deviation for column in exploration.columns if column.deviation}
    ranked = largest_first(spreads)
    return {
        "verdict": side if abs(exploration.skewness) > rules.SKEWED else "symmetric",
        "discrete": exploration.distinct_targets <= min(rules.FEW_TARGET_VALUES, results.data.rows_used / 5),
        "related": related,
        "faint": abs(exploration.correlations[related[0]]) < WEAK_CORRELATION,
        "widest": [ranked[0], spreads[ranked[0]]] if ranked else None,
        "narrowest": [ranked[-1], spreads[ranked[-1]]] if ranked else None,
        "unlike_scales": bool(ranked) and spreads[ranked[0]] > UNLIKE_SCALES * spreads[ranked[-1]],
    }
