"""Verdicts on the data."""

from reportgen.labs.common.judging import Finding, Register, largest_first
from reportgen.labs.common.rules import (
    STRONG_CORRELATION,
)
from reportgen.labs.regression import rules
from reportgen.labs.ridge.results import Results
from reportgen.labs.ridge.rules import STEADIER

topics = Register(collinearity="共线性", moderate="中等", severe="严重")


@topics.topic("none", "moderate", "severe")
def collinearity(results: Results) -> Finding:
    dependent = [name for name, vif in results.vif.items() if vif is None]
    bounded = {name: vif for name, vif in results.vif.items() if vif is not None}
    ranked = largest_first(bounded)
    worst = bounded[ranked[0]] if ranked else 0
    severe = bool(dependent) or worst > rules.VIF_SEVERE
    limit = rules.VIF_SEVERE if severe else rules.VIF_MODERATE
    pair, after = results.exploration.closest_pair, max(results.conditioning.ridge_vif.values())
    before, eased = results.conditioning.before, results.conditioning.after
    return {
        "verdict": "severe" if severe else "moderate" if worst > limit else "none",
        "singular": bool(dependent),
        "too_few_rows": results.preparation.features >= results.split.train,
        "dependent": dependent,
        "features": [name for name in ranked if bounded[name] > limit],
        "feature": ranked[0] if ranked else None,
        "vif": worst if ranked else None,
        "ridge_vif": after,
        "tamed": after <= rules.VIF_SEVERE,
        "reduced": after < STEADIER * worst,
        "eased": bool(before and eased and eased < STEADIER * before),
        "strong_pair": pair is not None and abs(pair[2]) >= STRONG_CORRELATION,
    }
