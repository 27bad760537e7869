"""What a straight line misses: a curve in one feature, a product of two, or a target on a log scale."""

from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from reportgen.labs.common.design import Design, leading
from reportgen.labs.common.results import Curve
from reportgen.labs.insight import rules
from reportgen.labs.insight.folds import Folds
from reportgen.labs.insight.learning import MODEL, Learner, Tally
from reportgen.labs.insight.results import Structure, StructurePlots

MOST_SQUARED, MOST_PAIRED = 60, 14
MOST_POINTS = 1500
Kind = Literal["curve", "interaction", "log_target"]


class Search(NamedTuple):
    """The rows that are searched, and the plain model's held-out losses on them."""

    learner: Learner
    X: np.ndarray
    y: np.ndarray
    folds: Folds
    tally: Tally
    losses: np.ndarray


def products_to_try(design: Design, X: np.ndarray, y: np.ndarray) -> dict[Kind, list[tuple[int, int]]]:
    """Squares of the leading numeric features and products of leading pairs, unless the model has them."""
    if design.recipe.degree > 1:
        return {}
    relevance = (y - y.mean()) @ X / np.maximum(X.std(axis=0), 1e-300)
    terms = design.terms
    squared = [
        j
        for j in leading(relevance, MOST_SQUARED)
        if terms[j].kind == "number" and len(np.unique(X[:200, j])) > 2
    ]
    # The feature that is drawn along the axis comes first: the one with more values.
    paired = sorted(leading(relevance, MOST_PAIRED), key=lambda j: -len(np.unique(X[:200, j])))
    pairs = [(j, k) for j, k in combinations(paired, 2) if terms[j].columns != terms[k].columns]
    products: dict[Kind, list[tuple[int, int]]] = {"curve": [(j, j) for j in squared], "interaction": pairs}
    return {kind: each for kind, each in products.items() if each}


def find_structure(
    design: Design, search: Search, may_log: bool
) -> tuple[list[str], Structure | None, StructurePlots | None]:
    """The kinds that were tried, and the best if it clearly wins in validation."""
    learner, X, y, folds, tally, losses = search
    products, Z = products_to_try(design, X, y), X - X.mean(axis=0)
    candidates: list[tuple[Kind, tuple[int, ...], np.ndarray]] = []
    for kind, pairs in products.items():
        columns = Z[:, [j for j, _ in pairs]] * Z[:, [k for _, k in pairs]]
        gains = learner.gains(X, y, columns)
        if gains[best := int(gains.argmax())] >= 0.8 * rules.STRUCTURE_GAIN:
            term = columns[:, best] / columns[:, best].std()
            validated = learner.validate(np.column_stack([X, term]), y, folds)[MODEL]
            candidates.append((kind, tuple(dict.fromkeys(pairs[best])), validated))
    if may_log and (logged := learner.validate_logged(X, y, folds)) is not None:
        candidates.append(("log_target", (), logged))
    tried = [*products, *(["log_target"] if may_log else [])]
    winners = [
        (kind, places, validated)
        for kind, places, validated in candidates
        if validated.sum() <= (1 - rules.STRUCTURE_GAIN) * losses.sum() and tally.r2(validated) > 0
        if 2 * tally.lead(validated, losses) > rules.STRUCTURE_Z
    ]
    if not winners or tally.r2(losses) > 1 - 1e-9:
        return tried, None, None
    kind, places, validated = min(winners, key=lambda winner: winner[2].sum())
    terms = [design.terms[place] for place in places]
    named = [term.columns[0] for term in terms], [term.name for term in terms]
    found = Structure(kind, *named, tally.r2(validated), tally.r2(losses), len(y))
    return tried, found, plot(design, search, places)


def plot(design: Design, search: Search, places: tuple[int, ...]) -> StructurePlots:
    residuals = search.learner.residuals(search.X, search.y)
    values = [search.X[:, j] * design.prepared.scale[j] + design.prepared.offset[j] for j in places]
    x = values[0] if values else search.y - residuals
    sides, threshold = [np.ones(len(x), bool)], None
    if values[1:]:
        second = np.array([float(f"{value:.12g}") for value in values[1]])
        threshold = float(
            np.median(second) if np.median(second) < second.max() else second[second < second.max()].max()
        )
        sides = [second <= threshold, second > threshold]
        threshold = threshold if design.terms[places[1]].kind == "number" else None
    step = -(-len(x) // MOST_POINTS)
    points = [Curve(x[side][::step].tolist(), residuals[side][::step].tolist()) for side in sides]
    return StructurePlots(points, [local_means(x[side], residuals[side]) for side in sides], threshold)


def local_means(x: np.ndarray, y: np.ndarray) -> Curve:
    bins = int(np.clip(len(x) // 15, 2, 12))
    labels = np.unique(np.searchsorted(np.sort(x), x) * bins // len(x), return_inverse=True)[1]
    return Curve(*((np.bincount(labels, values) / np.bincount(labels)).tolist() for values in (x, y)))
