"""Verdicts on what the data show."""

from typing import Protocol

from reportgen.dataset.record import DataRecord
from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register
from reportgen.labs.common.results import Split
from reportgen.labs.insight import rules
from reportgen.labs.insight.results import Insight, Validation

topics = Register(
    split_luck="本次划分", typical="正常", lucky="偏有利", unlucky="偏不利", leakage="数据泄漏",
    suspected="可疑", target_limit="目标的上下限", floor="有下限", ceiling="有上限", structure="非线性结构",
    curve="曲线", interaction="交互作用", log_target="宜取对数", dependence="样本间的依赖",
    inflates="使得分虚高", harmless="影响不大",
)  # fmt: skip


class Examined(Protocol):
    data: DataRecord
    split: Split
    validation: Validation
    insight: Insight


@topics.topic("typical", "lucky", "unlucky", NOT_APPLICABLE)
def split_luck(results: Examined) -> Finding:
    fair = results.validation
    if fair.usual is None or fair.test_r2 is None:
        return {"verdict": NOT_APPLICABLE}
    low, high = fair.usual
    is_usual = low <= fair.test_r2 <= high
    verdict = "lucky" if fair.test_r2 > high else "unlucky"
    is_typical = is_usual or abs(fair.test_r2 - fair.r2) <= rules.LUCK_GAP
    # Test rows that are training rows are no luck.
    if not is_typical and verdict == "lucky" and leakage(results)["rows"]:
        return {"verdict": NOT_APPLICABLE}
    # Nor is the lower score of a model that had far fewer rows to learn from.
    is_starved = results.split.train < rules.COMPARABLE_TRAINING * results.data.rows_used
    if not is_typical and verdict == "unlucky" and is_starved:
        return {"verdict": NOT_APPLICABLE}
    return {"verdict": "typical" if is_typical else verdict, "low": low, "high": high, "within": is_usual}


@topics.topic("none", "suspected")
def leakage(results: Examined) -> Finding:
    leak, repeats = results.insight.leak, results.insight.repeats
    rows = (
        repeats.rows
        if repeats and repeats.rows >= max(rules.LEAKED_ROWS * results.split.test, rules.FEWEST_LEAKED_ROWS)
        else 0
    )
    return {
        "verdict": "suspected" if leak or rows else "none",
        "columns": leak.columns if leak else [],
        "rows": rows,
        "flatters": not repeats
        or repeats.r2_without is None
        or repeats.r2_without < (results.validation.test_r2 or 0) - rules.LUCK_GAP,
    }


@topics.topic("inflates", "harmless", NOT_APPLICABLE)
def dependence(results: Examined) -> Finding:
    fair = results.validation
    if fair.shuffled_r2 is None:
        return {"verdict": NOT_APPLICABLE}
    inflates = fair.shuffled_r2 > max(fair.r2, 0) + rules.INFLATED
    return {"verdict": "inflates" if inflates else "harmless"}


@topics.topic("none", "floor", "ceiling")
def target_limit(results: Examined) -> Finding:
    pile = results.insight.pile
    return {"verdict": pile.side, "value": pile.value, "rows": pile.rows} if pile else {"verdict": "none"}


@topics.topic("none", "curve", "interaction", "log_target", NOT_APPLICABLE)
def structure(results: Examined) -> Finding:
    if found := results.insight.structure:
        return {"verdict": found.kind, "columns": found.columns, "r2": found.r2, "base_r2": found.base_r2}
    return {"verdict": "none" if results.insight.tried else NOT_APPLICABLE}
