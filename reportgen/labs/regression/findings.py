"""Verdicts that any regression makes."""

from reportgen.labs.common.judging import Finding, Register, largest_first
from reportgen.labs.common.rules import (
    ROWS_PER_FEATURE,
    UNLIKE_SCALES,
    WEAK_CORRELATION,
)
from reportgen.labs.regression import rules
from reportgen.labs.regression.results import RegressionResults

topics = Register(
    sample_size="样本量", adequate="充足", thin="偏少", wide="不多于特征数", small="很少",
    target_shape="目标分布", symmetric="对称", right_skewed="右偏", left_skewed="左偏",
)  # fmt: skip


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
