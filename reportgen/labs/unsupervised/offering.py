"""The verdicts, names and figures that k-means and PCA both offer."""

from typing import Any

from reportgen.exhibits import Sketch
from reportgen.labs.common import rules as common_rules
from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register
from reportgen.labs.common.offering import FLOWCHART, correlation_sketch
from reportgen.labs.lab import Published
from reportgen.labs.unsupervised import rules
from reportgen.labs.unsupervised.results import UnsupervisedResults

FINDINGS = Register(
    scales="特征尺度",
    alike="相近",
    unlike="悬殊",
    agreement="与 scikit-learn 的一致性",
    agree="一致",
    disagree="不一致",
    own_code="自编代码",
    agrees="一致",
    differs="不一致",
    weak="较弱",
    clear="明显",
    scaling="缩放的影响",
    matters="较大",
    negligible="很小",
    target_match="与目标列的吻合程度",
    close="高",
    partial="部分吻合",
    slight="很低",
)


@FINDINGS.topic("alike", "unlike")
def scales(results: UnsupervisedResults) -> Finding:
    found, pair = results.scales, results.exploration.closest_pair
    dominant = found.share > max(rules.DOMINANT_VARIANCE, min(2 / results.preparation.features, 0.8))
    is_unlike = found.widest[1] > common_rules.UNLIKE_SCALES * found.narrowest[1]
    return {
        "verdict": "unlike" if pair and (is_unlike or dominant) else "alike",
        "strong_pair": bool(pair and abs(pair[2]) > common_rules.STRONG_CORRELATION),
    }


def own_outcome(results: UnsupervisedResults) -> Finding:
    return {"verdict": results.own.outcome if results.own else NOT_APPLICABLE}


def figures(results: UnsupervisedResults) -> dict[str, Sketch | None]:
    heat_map = results.data_plots
    return {
        "correlation": correlation_sketch(heat_map) if heat_map.names[2:] else None,
        "flowchart": FLOWCHART,
    }


def names(results: UnsupervisedResults, published: Published, **shown: Any) -> dict[str, Any]:
    return published | {"shown": {"correlation": len(results.data_plots.names), **shown}}
