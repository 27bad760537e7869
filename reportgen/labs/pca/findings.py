"""The PCA lab's verdicts."""

from math import log

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.pca import rules
from reportgen.labs.pca.results import Components, Results
from reportgen.labs.unsupervised import offering as shared
from reportgen.labs.unsupervised.rules import DOMINANT_VARIANCE, FAITHFUL_VIEW

FINDINGS = Register(
    shared.FINDINGS,
    correlation="特征间的相关结构",
    reduction="降维效果",
    large="显著",
    modest="有限",
    loadings="载荷",
    read="可以解释",
    unstable="方向不稳定",
    chance="不宜解释",
    rank="秩",
    full="满秩",
    dependent="特征线性相关",
    wide="特征多于样本",
    not_centred="未中心化",
    standardised="自行作了标准化",
    smallest_first="取了最小的特征值",
    unsorted="特征值未排序",
    rows_for_columns="把行当作了特征向量",
)


def shown_components(components: Components) -> int:
    return min(max(components.kept, 2), components.rank, rules.SHOWN_COMPONENTS)


def has_extreme_row(results: Results, place: int) -> bool:
    """Among few rows, any one has a large share."""
    return results.components.extreme_rows[place] > max(rules.EXTREME_ROW, 12 / results.data.rows_used)


@FINDINGS.topic("none", "weak", "clear")
def correlation(results: Results) -> Finding:
    chance = results.chance
    above = [value > limit for value, limit in zip(chance.observed, chance.limit, strict=True)]
    standing = [*above, False].index(False)
    one_row = bool(standing) and has_extreme_row(results, 0)
    is_clear = standing and not one_row and chance.observed[0] - chance.mean[0] >= rules.CLEAR_EXCESS
    return {
        "verdict": "clear" if is_clear else "weak" if standing or chance.dependent else "none",
        "standing": standing,
        "one_row": one_row,
    }


@FINDINGS.topic("large", "modest", "none")
def reduction(results: Results) -> Finding:
    components, features = results.components, results.preparation.features
    kept = components.kept
    size = "none" if kept == features else "large" if kept <= rules.COMPACT * features else "modest"
    plane = components.cumulative[1]
    return {
        "verdict": size,
        "share": components.cumulative[kept - 1],
        "lossless": kept == components.rank,
        "plane": plane,
        "bands": [
            (place + 1, name)
            for place, carried in enumerate(components.carried[:2])
            for name in results.possible_codes
            if carried.get(name, 0) >= rules.BANDED
        ],
        "faithful": plane >= FAITHFUL_VIEW,
    }


def are_distinct(first: float, second: float, rows: int) -> bool:
    """Whether two variances differ by more than sampling explains."""
    ratio = min(first, second) / max(first, second)
    return not ratio or rows * log((1 + ratio) ** 2 / (4 * ratio)) > rules.EQUAL_VARIANCES


def notable_loadings(weights: dict[str, float]) -> list[str]:
    ranked = largest_first(weights)
    return [name for name in ranked if abs(weights[name]) >= rules.NOTABLE_LOADING * abs(weights[ranked[0]])]


def name_loadings(weights: dict[str, float]) -> list[str]:
    """The largest few and, so that a contrast is not missed, the largest that pull the other way."""
    notable = notable_loadings(weights)
    opposed = [name for name in notable if weights[name] < 0][:2]
    return list(dict.fromkeys(notable[: rules.NAMED_LOADINGS] + opposed))


def reading(results: Results, place: int, found: Finding) -> Finding:
    components = results.components
    rows = results.chance.rows if results.chance.repeats_dropped else results.data.rows_used
    variances, weights = [*components.variances, 0], components.loadings[place]
    neighbours = [other for other in (place - 1, place + 1) if other >= 0]
    tied = [j + 1 for j in neighbours if not are_distinct(variances[place], variances[j], rows)]
    named = name_loadings(weights)
    largest = abs(weights[named[0]])
    negative = [name for name in named if weights[name] < 0]
    stands_out = place < found["standing"]
    kind = "single" if largest >= rules.SINGLE_FEATURE else "contrast" if negative else "together"
    # A late component can load heavily on a feature and still hold little of what that feature does.
    carried = max((components.carried[place][name] for name in named), default=0)
    if kind != "contrast" and carried < rules.MOSTLY:
        kind = "remainder" if place else "together"
    return {
        "carried": carried,
        "number": place + 1,
        "kind": "tied" if tied else kind if stands_out or found["verdict"] == "clear" else "chance",
        "tentative": not stands_out and not tied and found["verdict"] == "clear",
        "tied": tied,
        "positive": [name for name in named if name not in negative],
        "negative": negative,
        "others": len(notable_loadings(weights)) - len(named),
        "even": len(weights) > len(named) and min(weights.values()) >= rules.EVEN_LOADINGS * largest,
        "extreme_row": has_extreme_row(results, place),
    }


@FINDINGS.topic("read", "unstable", "chance")
def loadings(results: Results) -> Finding:
    """A direction is read only if the features are correlated and its variance stands apart."""
    found = correlation(results)
    count = min(shown_components(results.components), rules.READ_COMPONENTS)
    readings = [reading(results, j, found) for j in range(count)]
    if not found["standing"]:
        return {"verdict": "chance", "readings": [], "first": None}
    first = next((each for each in readings if each["kind"] not in ("tied", "chance")), None)
    return {"verdict": "read" if first else "unstable", "readings": readings, "first": first}


@FINDINGS.topic("agree", "disagree")
def agreement(results: Results) -> Finding:
    largest = max(results.solvers.variance_gap, results.solvers.loading_gap)
    return {"verdict": "agree" if largest <= rules.AGREEMENT else "disagree"}


@FINDINGS.topic("full", "dependent", "wide")
def rank(results: Results) -> Finding:
    features = results.preparation.features
    lacking = "dependent" if results.components.rank < features else "full"
    return {"verdict": "wide" if features >= results.data.rows_used else lacking}


@FINDINGS.topic("negligible", "matters")
def scaling(results: Results) -> Finding:
    own, other = results.rescaled.variants
    turns = results.rescaled.cosine < rules.SAME_DIRECTION
    matters = turns or abs(own.first_share - other.first_share) > rules.SAME_SHARE
    first, second, *_ = results.components.variances
    same_scores = results.rescaled.score_correlation >= rules.SAME_SCORES
    unscaled = own if own.scaling == "none" else other
    return {
        "verdict": "matters" if matters else "negligible",
        "unsteady": not are_distinct(first, second, results.data.rows_used),
        "same_scores": same_scores,
        # Where every feature says the same, the widest one's large share is not owed to its units.
        "dominated": not same_scores
        and unscaled.loading >= rules.SINGLE_FEATURE
        and results.scales.share > DOMINANT_VARIANCE
        and shared.scales(results)["verdict"] == "unlike",
    }


@FINDINGS.topic("close", "partial", "slight")
def target_match(results: Results) -> Finding:
    if not results.match:
        return {"verdict": NOT_APPLICABLE}
    rows, groups = results.data.rows_used, len(results.data.classes) or 2
    # Many classes in few rows account for much of any variance, so allow for chance.
    scores = [1 - (1 - share) * (rows - 1) / max(rows - groups, 1) for share in results.match]
    seen, least = max(scores[:2]), max(rules.PARTIAL_MATCH, min(10 / rows, rules.CLOSE_MATCH))
    best = scores.index(max(scores))
    return {
        "verdict": "close" if seen >= rules.CLOSE_MATCH else "partial" if seen >= least else "slight",
        "number": scores.index(seen) + 1,
        "later": best + 1 if best > 1 and scores[best] >= least else None,
        "chance": (groups - 1) / (rows - 1),
    }


@FINDINGS.topic(
    "agrees", "not_centred", "standardised", "smallest_first", "unsorted", "rows_for_columns", "differs"
)
def own_code(results: Results) -> Finding:
    return shared.own_outcome(results)
