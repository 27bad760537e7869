"""Turns the logistic lab's results into verdicts."""

import re
from math import exp

from msgspec import structs

from reportgen.labs.common import rules as common_rules
from reportgen.labs.common.judging import NOT_APPLICABLE, Finding, Register, largest_first
from reportgen.labs.insight import findings as insight
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.results import Results

SOLVERS = "newton", "gradient_descent"
topics = Register(
    insight.topics,
    balance="类别分布", balanced="均衡", imbalanced="不均衡", separation="可分性", overlapping="有重叠",
    separable="线性可分", fit="拟合效果", weak="较弱", moderate="中等", strong="较强", penalty="正则化",
    helps="有益", tie="无明显差别", agreement="各解法一致性", agree="一致", disagree="不一致",
    convergence="梯度下降", converged="收敛", accelerated="加动量后收敛", not_converged="未收敛",
    diverged="发散", mistakes="误分类", some="有", odds="优势比", found="可解读", degree="多项式次数",
    line="直线", curve="曲线", own_code="自己的代码", agrees="正确", intercept_penalised="惩罚了截距",
    alpha_scaled_by_n="alpha 差了样本数倍", differs="结果不同",
)  # fmt: skip


@topics.topic("balanced", "imbalanced")
def balance(results: Results) -> Finding:
    rare, common = (pick(results.classes, key=lambda size: size.rows) for pick in (min, max))
    association = results.exploration.association
    related = largest_first(association)[:2]
    return {
        "verdict": "imbalanced" if common.rows > rules.IMBALANCE * rare.rows else "balanced",
        "rare": rare.label,
        "common": common.label,
        "rare_share": rare.rows / results.data.rows_used,
        "common_share": common.rows / results.data.rows_used,
        "is_even": rare.rows == common.rows,
        "few": [size.label for size in results.classes if size.rows < rules.FEW_IN_CLASS],
        "related": related,
        "faint": abs(association[related[0]]) < common_rules.WEAK_CORRELATION,
    }


@topics.topic("overlapping", "separable", NOT_APPLICABLE)
def separation(results: Results) -> Finding:
    found = results.separation
    return structs.asdict(found) | {
        "verdict": {"none": "overlapping", "unknown": NOT_APPLICABLE}.get(found.kind, "separable"),
        # Cover's count: below two rows for each weight, even random labels can usually be separated.
        "by_chance": results.split.train < 2 * (results.preparation.features + 1),
    }


def grade(r2: float) -> str:
    return "strong" if r2 >= rules.FIT_STRONG else "moderate" if r2 >= rules.FIT_MODERATE else "weak"


@topics.topic("none", "weak", "moderate", "strong")
def fit(results: Results) -> Finding:
    """By the probabilities, on the fair estimate. Right labels with overconfident probabilities are weak."""
    fair, counts = results.validation, results.validation_confusion
    sizes = [sum(row) for row in counts]
    accuracy, guess = sum(row[n] for n, row in enumerate(counts)) / sum(sizes), max(sizes) / sum(sizes)
    verdict = grade(fair.r2) if fair.r2 >= rules.FIT_WEAK and fair.low > 0 else "none"
    labels_only = verdict == "none" and accuracy - guess > 3 * (guess * (1 - guess) / fair.rows) ** 0.5
    rare = min(range(len(sizes)), key=lambda place: results.classes[place].rows)
    recalls = [row[place] / sum(row) for place, row in enumerate(counts) if any(row)]
    called = sum(row[rare] for row in counts)
    trained = 1 - results.models["newton"].train.log_loss / results.baseline.train.log_loss
    return {
        "verdict": "weak" if labels_only else verdict,
        "labels_only": labels_only,
        "span": list(dict.fromkeys([grade(fair.low), grade(fair.high)])),
        "r2": fair.r2,
        "log_loss": fair.loss,
        "accuracy": accuracy,
        "guess": guess,
        "beats_guess": accuracy > guess + 0.001,
        "mean_recall": sum(recalls) / len(recalls),
        "guess_recall": 1 / len(recalls),
        "rare_recall": counts[rare][rare] / sizes[rare] if sizes[rare] else None,
        "rare_precision": counts[rare][rare] / called if called else None,
        "leads_with_rare": balance(results)["verdict"] == "imbalanced" and sizes[rare] > 0,
        "train_r2": trained,
        "overfit": trained - max(fair.r2, 0) > rules.OVERFIT,
        "carried_by": None if verdict == "none" else carrying_feature(results),
    }


def carrying_feature(results: Results) -> str | None:
    """One of several that alone gives about the full model's lead over guessing."""
    first, *others = largest_first(results.exploration.association)
    full = results.models["newton"].train.accuracy
    lead, lost = full - results.baseline.train.accuracy, abs(full - results.exploration.lone_accuracy)
    return first if others and lead >= rules.CLEAR_LEAD and lost <= (1 - rules.NEARLY_ALL) * lead else None


@topics.topic("helps", "tie")
def penalty(results: Results) -> Finding:
    """The best penalty against the weakest tried, and against the one used."""
    tuned = results.alpha
    least = tuned.cv_log_loss[tuned.grid.index(tuned.best)]

    def is_worse(place: int) -> bool:
        return tuned.cv_log_loss[place] - least > max(rules.LOSS_GAIN * least, 2 * tuned.excess_se[place])

    used = tuned.grid.index(tuned.chosen) if tuned.chosen else 0
    free = results.penalties[0]
    compared = next(row for row in results.penalties if row.alpha == (tuned.chosen or tuned.best))
    return {
        "verdict": "helps" if is_worse(0) else "tie",
        "best_loss": least,
        "weakest_loss": tuned.cv_log_loss[0],
        "is_level": tuned.cv_log_loss[0] - least <= rules.LOSS_GAIN * least,
        "used_loss": tuned.cv_log_loss[used],
        "costly": is_worse(used),
        "strongest_hurts": is_worse(len(tuned.grid) - 1),
        "edge": {tuned.grid[0]: "low", tuned.grid[-1]: "high"}.get(tuned.best),
        "free": free,
        "compared": compared,
        "shrinks": compared.norm < 0.99 * free.norm,
    }


@topics.topic("agree", "disagree", NOT_APPLICABLE)
def agreement(results: Results) -> Finding:
    gaps = {name: results.gaps[name] for name in SOLVERS}
    has_minimum = results.alpha.chosen or results.separation.kind == "none"
    apart = [name for name, gap in gaps.items() if has_minimum and gap.judged > rules.AGREEMENT]
    return {
        "verdict": ("disagree" if apart else "agree") if has_minimum else NOT_APPLICABLE,
        "gaps": {name: g.coefficient if results.is_unique else g.probability for name, g in gaps.items()},
        "apart": apart,
        "cause": None if not apart else "descent" if apart == ["gradient_descent"] else "rounding",
    }


@topics.topic("converged", "accelerated", "not_converged", "diverged")
def convergence(results: Results) -> Finding:
    descent = results.descent
    run = descent.accelerated or descent.main
    verdict = run.outcome if run.outcome in ("converged", "diverged") else "not_converged"
    held_out, penalty_share = None, results.alpha.chosen / results.split.train * descent.limit / 2
    if curve := results.plots.held_out_loss:
        least, step = min(zip(curve.y, curve.x, strict=True))
        rose = curve.y[-1] > (1 + rules.LOSS_GAIN) * least
        held_out = {"last": curve.y[-1], "least": least, "step": step, "rose": rose}
    return {
        "verdict": "accelerated" if descent.accelerated and verdict == "converged" else verdict,
        "steps": run.steps,
        "has_minimum": agreement(results)["verdict"] != NOT_APPLICABLE,
        "held_out": held_out,
        "is_capped": not descent.is_rate_given and penalty_share > rules.PENALTY_CAPS,
    }


def wilson_interval(right: int, rows: int) -> tuple[float, float]:
    z = rules.Z_95
    centre, half = right + z**2 / 2, z * (right * (rows - right) / rows + z**2 / 4) ** 0.5
    return max((centre - half) / (rows + z**2), 0), min((centre + half) / (rows + z**2), 1)


def neighbouring(cells: list[tuple[int, int, int]], labels: list[str]) -> int:
    """The mistakes between adjacent classes, where those are numbers and such mistakes prevail."""
    if len(labels) < 4 or not all(re.fullmatch(r"-?\d+(\.\d+)?", label) for label in labels):
        return 0
    ranks = [sorted(labels, key=float).index(label) for label in labels]
    near = sum(count for count, a, b in cells if abs(ranks[a] - ranks[b]) == 1)
    return near if near >= max(rules.NEIGHBOURING * sum(cell[0] for cell in cells), rules.FEW_IN_CLASS) else 0


@topics.topic("none", "some")
def mistakes(results: Results) -> Finding:
    counts, classes = results.evaluation.confusion, results.evaluation.classes
    cells = [(n, a, b) for a, row in enumerate(counts) for b, n in enumerate(row) if a != b]
    count, actual, predicted = max(cells, key=lambda cell: cell[0])
    present = [each for each in classes if each.rows]
    guessed = [each.label for place, each in enumerate(classes) if any(row[place] for row in counts)]
    shares, threshold = balance(results), results.evaluation.threshold
    rare = next(each for each in classes if each.label == shares["rare"])
    finds_more = bool(threshold and threshold.recall > rare.recall)
    ranked = [each for each in classes if each.auc is not None]
    rows, wrong = sum(map(sum, counts)), sum(cell[0] for cell in cells)
    return {
        "verdict": "some" if count else "none",
        "rows": rows,
        "wrong": wrong,
        "accuracy_interval": wilson_interval(rows - wrong, rows),
        "neighbouring": neighbouring(cells, [each.label for each in classes]),
        "always": None if guessed[1:] else guessed[0],
        "scarce": [each.label for each in present if each.rows < rules.FEW_IN_CLASS],
        "commonest": {"actual": classes[actual].label, "predicted": classes[predicted].label, "rows": count},
        "hardest": min(present, key=lambda each: each.recall),
        "worst_ranked": min(ranked, key=lambda each: each.auc or 0, default=None),
        "rare": rare,
        "lower_threshold": finds_more
        and shares["verdict"] == "imbalanced"
        and fit(results)["verdict"] != "none",
        "never_predicted": [each.label for each in present if each.label not in guessed],
        "absent": [each.label for each in classes if not each.rows],
    }


def odds_ratio(log_odds: float) -> float:
    return exp(min(max(log_odds, -700), 700))


@topics.topic("found", "none", NOT_APPLICABLE)
def odds(results: Results) -> Finding:
    """Which effects can be put into words: those that stand apart from the other features, and from zero."""
    terms = {term.name: term for term in results.terms}
    shown = [terms[effect.feature] for effect in results.effects]
    references = list(dict.fromkeys(f"{t.columns[0]}={t.reference}" for t in shown if t.reference))
    few = [size.label for size in results.classes if size.train < rules.ROWS_FOR_ODDS]
    notes = {"references": references, "left_out": few if len(results.classes) - len(few) > 1 else []}
    causes = {
        "no_minimum": agreement(results)["verdict"] == NOT_APPLICABLE,
        "dependent": not results.is_unique,
        "no_fit": fit(results)["verdict"] == "none",
        "polynomial": results.preparation.degree > 1 and results.data.numeric,
    }
    if cause := next((cause for cause, holds in causes.items() if holds), None):
        return {"verdict": NOT_APPLICABLE, "cause": cause, "entangled": []} | notes

    read = [
        structs.asdict(effect) | {"ratio": odds_ratio(effect.log_odds), "term": terms[effect.feature]}
        for effect in results.effects
        if effect.is_clear and not effect.is_entangled
    ]
    return notes | {
        "verdict": "found" if read else "none",
        "read": read[:3],
        "entangled": [effect.feature for effect in results.effects if effect.is_entangled],
        "uncertain": [e.feature for e in results.effects if not e.is_entangled and not e.is_clear],
        "reversed": [e.feature for e in results.effects if e.is_reversed],
    }


@topics.topic("line", "curve", NOT_APPLICABLE)
def degree(results: Results) -> Finding:
    line, *higher = results.degree_comparison
    if not higher or not results.data.numeric:
        return {"verdict": NOT_APPLICABLE}
    best = min(results.degree_comparison, key=lambda each: each.cv_log_loss)
    margin = rules.DEGREE_GAIN * line.cv_log_loss
    return {
        "verdict": "curve" if best.cv_log_loss < line.cv_log_loss - margin else "line",
        "line": line,
        "best": best,
        "used_is_worse": higher[-1].cv_log_loss > best.cv_log_loss + margin,
    }


@topics.topic("agrees", "intercept_penalised", "alpha_scaled_by_n", "differs", NOT_APPLICABLE)
def own_code(results: Results) -> Finding:
    cause = results.own.matches if results.own else None
    if cause in (None, "no_minimum"):
        return {"verdict": NOT_APPLICABLE, "cause": cause}
    return {"verdict": cause if cause in topics.verdicts["own_code"] else "differs", "cause": cause}
