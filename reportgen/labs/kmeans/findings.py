"""The k-means lab's verdicts."""

from math import isclose

from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.kmeans import rules
from reportgen.labs.kmeans.results import Chance, Results
from reportgen.labs.unsupervised import offering as shared
from reportgen.labs.unsupervised.rules import CHANCE_DEVIATIONS

FINDINGS = Register(
    shared.FINDINGS,
    clustering="簇结构",
    choice="k 的取值",
    best="轮廓系数最高",
    near="轮廓系数接近最高",
    worse="轮廓系数较低",
    starts="初始中心的影响",
    same="无",
    vary="有",
    convergence="收敛情况",
    converged="收敛",
    not_converged="未收敛",
    sizes="簇的大小",
    ordinary="正常",
    tiny="有极小的簇",
    mixture="高斯混合模型",
    similar="与 k-means 相近",
    different="与 k-means 不同",
    collapsed="退化",
    local_minimum="停在局部极小",
    empty_cluster="出现空簇",
    manhattan="使用了曼哈顿距离",
    medians="使用了中位数",
    stopped_early="尚未收敛",
    never_moved="中心仍是样本点",
)


def silhouette_limits(chance: Chance) -> list[float]:
    return [
        mean + max(CHANCE_DEVIATIONS * deviation, rules.SILHOUETTE_EXCESS)
        for mean, deviation in zip(chance.mean, chance.deviation, strict=True)
    ]


@FINDINGS.topic("none", "weak", "clear")
def clustering(results: Results) -> Finding:
    chance, k = results.chance, results.clusters.k
    coarse = chance.distinct < rules.DISTINCT_SHARE * chance.rows
    margins = [
        score - limit for score, limit in zip(chance.silhouette, silhouette_limits(chance), strict=True)
    ]
    above = max(margins) > 0
    valley = chance.depth > chance.chance_depth + rules.VALLEY_EXCESS
    # The text quotes the k used, unless only another stands out or the rows are too few to test it.
    is_quotable = k in chance.ks and (margins[chance.ks.index(k)] > 0 or not above)
    place = chance.ks.index(k) if is_quotable else margins.index(max(margins))
    separated = results.clusters.silhouette > rules.CLEAR_SILHOUETTE
    # A silhouette that stands out only at another k says nothing for the clusters used.
    suits = (above and is_quotable) or (valley and choice(results)["verdict"] != "worse")
    found = valley or (above and not coarse)
    return {
        "verdict": "none" if not found else "clear" if separated and suits else "weak",
        "valley": valley,
        "above": above,
        "coarse": coarse,
        "few": chance.rows < rules.FEW_ROWS,
        "separated": separated,
        "k": chance.ks[place],
        "silhouette": chance.silhouette[place],
        "chance": chance.mean[place],
        "used_within_chance": k in chance.ks and not is_quotable,
    }


@FINDINGS.topic("best", "near", "worse")
def choice(results: Results) -> Finding:
    search, k = results.search, results.clusters.k
    scores = dict(zip(search.ks, search.silhouette, strict=True))
    best, *others = sorted(scores, key=lambda each: -round(scores[each], 10))
    rival = best if best != k else others[0] if others else None
    is_close = rival is not None and abs(scores[k] - scores[rival]) < rules.CLOSE_SILHOUETTES
    # The elbow lies farthest below the chord from k = 1 to the last k.
    slope = (search.total - search.inertia[-1]) / (search.ks[-1] - 1)
    below = {
        j: search.total - slope * (j - 1) - loss for j, loss in zip(search.ks, search.inertia, strict=True)
    }
    return {
        "verdict": "best" if k == best else "near" if is_close else "worse",
        "silhouette": scores[k],
        "rival": rival,
        "rival_silhouette": scores[rival] if rival else None,
        "close": is_close,
        "elbow": max(below, key=lambda j: below[j]) if search.ks[2:] else None,
        "edge": bool(others) and best == search.ks[-1] and not search.fixed,
    }


def same_loss(first: float, second: float) -> bool:
    return isclose(first, second, rel_tol=rules.SAME_LOSS)


@FINDINGS.topic("same", "vary")
def starts(results: Results) -> Finding:
    plus_plus, random = results.search.plus_plus, results.search.random
    lowest, highest = min(plus_plus + random), max(plus_plus + random)
    reached = sum(same_loss(loss, lowest) for loss in plus_plus)
    return {
        "verdict": "same" if same_loss(lowest, highest) else "vary",
        "lowest": lowest,
        "highest": highest,
        "plus_plus": reached,
        "usually": reached >= rules.USUAL_START * len(plus_plus),
        "random": sum(same_loss(loss, lowest) for loss in random),
    }


@FINDINGS.topic("converged", "not_converged")
def convergence(results: Results) -> Finding:
    losses = results.clusters.losses
    return {
        "verdict": "converged" if results.clusters.converged else "not_converged",
        "iterations": len(losses) - 1,
        "fell": not same_loss(losses[0], losses[-1]),
        "sampled": results.search.rows < results.data.rows_used,
    }


@FINDINGS.topic("agree", "disagree")
def agreement(results: Results) -> Finding:
    library = results.library
    same_path = library.same_start_ari == 1 and isclose(
        library.same_start, library.ours, rel_tol=rules.AGREEMENT
    )
    at_rest = isclose(library.from_result, library.ours, rel_tol=rules.AGREEMENT)
    other = "lower" if library.own_starts < library.ours else "higher"
    return {
        "verdict": "agree" if same_path or at_rest else "disagree",
        "same_path": same_path,
        "other_partition": library.own_starts_ari < rules.SIMILAR_PARTITIONS,
        "own_starts": "same" if same_loss(library.own_starts, library.ours) else other,
    }


@FINDINGS.topic("ordinary", "tiny")
def sizes(results: Results) -> Finding:
    clusters = results.clusters
    few = max(min(rules.TINY_CLUSTER, 0.2 / clusters.k) * results.data.rows_used, 1)
    tiny = [place + 1 for place, size in enumerate(clusters.sizes) if size <= few]
    profiles = [
        [
            name
            for name in largest_first(offsets)[: rules.NAMED_FEATURES]
            if abs(offsets[name]) >= rules.NOTABLE_OFFSET
        ]
        for offsets in clusters.offsets[: rules.LARGEST_K]
    ]
    first, *others = clusters.separation.values()
    return {
        "verdict": "tiny" if tiny else "ordinary",
        "tiny": tiny,
        "profiles": profiles,
        "even": bool(others) and min(others) >= rules.EVEN_SEPARATION * first,
    }


@FINDINGS.topic("similar", "different", "collapsed")
def mixture(results: Results) -> Finding:
    found = results.mixture
    likeness = "similar" if found.kmeans_ari >= rules.SIMILAR_PARTITIONS else "different"
    return {
        "verdict": "collapsed" if found.collapsed else likeness,
        "identical": found.kmeans_ari > 1 - 1e-12,
        "rose": found.likelihoods[-1] - found.likelihoods[0] > 0.001,
        "agrees": found.sklearn is not None and abs(found.sklearn - found.likelihoods[-1]) < 0.001,
    }


@FINDINGS.topic("negligible", "matters")
def scaling(results: Results) -> Finding:
    if not results.rescaled:
        return {"verdict": NOT_APPLICABLE}
    return {"verdict": "negligible" if results.rescaled.kmeans_ari >= rules.SIMILAR_PARTITIONS else "matters"}


@FINDINGS.topic("close", "partial", "slight")
def target_match(results: Results) -> Finding:
    if not results.match:
        return {"verdict": NOT_APPLICABLE}
    rows, k, ari = results.data.rows_used, results.clusters.k, results.clusters.ari
    # Like the ARI, a numeric target's score allows for what chance would give.
    score = 1 - (1 - results.match.explained) * (rows - 1) / (rows - k) if ari is None else ari
    partial = "partial" if score >= max(rules.PARTIAL_MATCH, min(10 / rows, 0.5)) else "slight"
    classes = len(results.data.classes)
    by_k = dict(zip(results.search.ks, results.search.ari, strict=False))
    return {
        "verdict": "close" if score >= rules.SIMILAR_PARTITIONS else partial,
        "at_classes": None if classes == k else by_k.get(classes),
        "at_k": by_k.get(k),  # on the rows of the search
        "majority": sum(map(max, results.match.counts)),
        "commonest": max(map(sum, zip(*results.match.counts, strict=True)), default=0),
        "exact": [
            (place + 1, results.data.classes[code])
            for place, row in enumerate(results.match.counts)
            for code, count in enumerate(row)
            if 1 < count == sum(row) == sum(other[code] for other in results.match.counts)
        ],
    }


@FINDINGS.topic(
    "agrees",
    "local_minimum",
    "empty_cluster",
    "manhattan",
    "medians",
    "stopped_early",
    "never_moved",
    "differs",
)
def own_code(results: Results) -> Finding:
    return shared.own_outcome(results)
