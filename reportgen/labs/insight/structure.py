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
    left_out: int


class Candidate(NamedTuple):
    kind: Kind
    places: tuple[int, ...]
    losses: np.ndarray
    logged: bool = False


class Searched(NamedTuple):
    tried: list[str] = []  # noqa: RUF012
    found: Structure | None = None  # it clearly wins in validation
    unproven: Structure | None = None
    plots: StructurePlots | None = None


def best_term(search: Search, columns: np.ndarray) -> tuple[int, np.ndarray] | None:
    """The most promising of these further columns, with its held-out losses, if it could gain enough."""
    gains = search.learner.gains(search.X, search.y, columns)
    if gains[best := int(gains.argmax())] < 0.8 * rules.STRUCTURE_GAIN:
        return None
    extended = np.column_stack([search.X, columns[:, best] / columns[:, best].std()])
    return best, search.learner.validate(extended, search.y, search.folds)[MODEL]


def best_curve(design: Design, search: Search, places: list[int]) -> Candidate | None:
    values = search.X[:, places] * design.prepared.scale[places] + design.prepared.offset[places]
    positive = np.flatnonzero(values.min(axis=0) > 1e-9 * values.max(axis=0))
    if not (
        best := best_term(
            search, np.column_stack([(values - values.mean(axis=0)) ** 2, np.log(values[:, positive])])
        )
    ):
        return None
    return Candidate(
        "curve", (places[[*range(len(places)), *positive][best[0]]],), best[1], best[0] >= len(places)
    )


def best_interaction(search: Search, pairs: list[tuple[int, int]]) -> Candidate | None:
    Z = search.X - search.X.mean(axis=0)
    products = Z[:, [j for j, _ in pairs]] * Z[:, [k for _, k in pairs]]
    if not (best := best_term(search, products)):
        return None
    # The product of two features that go together is only a curve in either.
    with_squares = np.column_stack([search.X, Z[:, pairs[best[0]]] ** 2])
    beyond = search.learner.gains(with_squares, search.y, products[:, best[0], None])[0]
    return Candidate("interaction", pairs[best[0]], best[1]) if beyond >= 0.8 * rules.STRUCTURE_GAIN else None


def helps(design: Design, search: Search, candidate: Candidate) -> bool:
    if candidate.places:
        places = list(candidate.places)
        values = search.X[:, places] * design.prepared.scale[places] + design.prepared.offset[places]
        centred = values - values.mean(axis=0)
        with np.errstate(all="ignore"):
            column = np.log(values[:, 0]) if candidate.logged else centred[:, 0] * centred[:, -1]
        if not np.isfinite(column).all():
            return False
        losses = search.learner.validate(
            np.column_stack([search.X, column / column.std()]), search.y, search.folds
        )[MODEL]
    elif (logged := search.learner.validate_logged(search.X, search.y, search.folds)) is None:
        return False
    else:
        losses = logged
    return bool(losses.sum() < search.losses.sum())


def candidates(design: Design, search: Search, may_log: bool) -> dict[str, Candidate | None]:
    """The best of each kind that can be tried. A model of higher degree has the curves and products."""
    X, y, terms, best = search.X, search.y, design.terms, dict[str, Candidate | None]()
    if design.recipe.degree == 1:
        relevance = (y - y.mean()) @ X / np.maximum(X.std(axis=0), 1e-300)
        distinct = {j: len(np.unique(X[:200, j])) for j in leading(relevance, MOST_SQUARED)}
        # The feature that is drawn along the axis comes first: the one with more values.
        paired = sorted(list(distinct)[:MOST_PAIRED], key=lambda j: -distinct[j])
        if curved := [j for j in distinct if distinct[j] > 2]:
            best["curve"] = best_curve(design, search, curved)
        if pairs := [(j, k) for j, k in combinations(paired, 2) if terms[j].columns != terms[k].columns]:
            best["interaction"] = best_interaction(search, pairs)
    if may_log:
        logged = search.learner.validate_logged(X, y, search.folds)
        best["log_target"] = None if logged is None else Candidate("log_target", (), logged)
    return best


def find_structure(design: Design, search: Search, whole: Search | None, may_log: bool) -> Searched:
    """`whole` has the rows that `search` leaves out, if it leaves any out."""
    tally, losses, tried = search.tally, search.losses, candidates(design, search, may_log)
    most = (1 - rules.STRUCTURE_GAIN) * losses.sum() if tally.r2(losses) < 1 - 1e-9 else 0
    gaining = [
        each for each in tried.values() if each and each.losses.sum() < most and tally.r2(each.losses) > 0
    ]
    clear = [each for each in gaining if 2 * tally.lead(each.losses, losses) > rules.STRUCTURE_Z]
    if not gaining:
        return Searched(list(tried))
    best = min(clear or gaining, key=lambda each: each.losses.sum())
    terms = [design.terms[place] for place in best.places]
    named = [term.columns[0] for term in terms], [term.name for term in terms]
    scores = tally.r2(best.losses), tally.r2(losses)
    hurts = whole is not None and not helps(design, whole, best)
    found = Structure(best.kind, *named, *scores, len(search.y), search.left_out, hurts, best.logged)
    return (
        Searched(list(tried), found, None, plot(design, search, best.places))
        if clear
        else Searched(list(tried), None, found)
    )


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
