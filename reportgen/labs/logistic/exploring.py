"""Which features tell the classes apart, and where does the model draw the line?"""

import numpy as np

from reportgen.dataset.preparing import Rows, prepare, products
from reportgen.dataset.table import CleanTable
from reportgen.labs.common import exploring as common
from reportgen.labs.common.design import leading
from reportgen.labs.common.results import HeatMap
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.model import log_probabilities, with_ones
from reportgen.labs.logistic.newton import fit_newton
from reportgen.labs.logistic.problem import Problem
from reportgen.labs.logistic.results import Boundary, Exploration, Plane
from reportgen.labs.logistic.selection import first_of_each_class

MOST_POINTS = 1500


def class_offsets(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """Each class's mean less the overall mean, by feature; and the classes' shares."""
    members = problem.design.y == np.arange(len(problem.labels))[:, None]
    means = members.astype(float) @ problem.X / members.sum(axis=1, keepdims=True)
    return (means - problem.means)[:, 1:], members.mean(axis=1)


def correlation_ratios(offsets: np.ndarray, shares: np.ndarray, variances: np.ndarray) -> np.ndarray:
    return np.sqrt(shares @ offsets**2 / np.where(variances > 0, variances, np.inf)).clip(0, 1)


def explore(table: CleanTable, problem: Problem) -> tuple[Exploration, HeatMap, dict[str, list[float]]]:
    design, (offsets, shares) = problem.design, class_offsets(problem)
    ratios = correlation_ratios(offsets, shares, problem.deviations**2)
    signed = ratios * np.sign(offsets[1]) if len(shares) == 2 else ratios
    pair = closest_pair(problem)
    shown = common.shown_in_heat_map(ratios, design.names, pair)
    names = [design.names[place] for place in shown]
    heat_map = common.heat_map(design.X[:, shown] - problem.means[1:][shown], names)
    columns = plane_columns(problem, len(table.record.numeric))
    drawn = next((place for place in columns if place not in problem.ends), None)
    quantiles = {}
    for code, label in enumerate(problem.labels if drawn is not None else []):
        values = design.train.numbers[design.y == code, drawn]
        if len(known := values[~np.isnan(values)]):
            quantiles[label] = np.percentile(known, [0, 25, 50, 75, 100]).tolist()
    best = 1 + int(ratios.argmax())
    lone = with_ones((problem.X[:, [best]] - problem.means[best]) / (problem.deviations[best - 1] or 1))
    predicted = log_probabilities(lone, fit_newton(lone, problem.Y, 1).theta).argmax(axis=1)
    exploration = Exploration(
        columns=common.summarise_columns(table, ratios),
        closest_pair=pair,
        categories=common.summarise_categories(table, design.terms, ratios),
        association=design.by_name(signed),
        medians={label: values[2] for label, values in quantiles.items()},
        drawn=None if drawn is None else table.record.numeric[drawn],
        lone_accuracy=float((predicted == design.y).mean()),
    )
    return exploration, heat_map, quantiles


def closest_pair(problem: Problem) -> tuple[str, str, float] | None:
    if len(names := problem.design.names) < 2:
        return None
    units = np.where(problem.deviations > 0, problem.deviations, 1)
    pairs = []
    for first, row in enumerate(problem.covariance[:-1]):  # a row at a time, since a wide table's is large
        later = (row / units / units[first])[first + 1 :].clip(-1, 1)
        place = int(np.abs(later).argmax())
        pairs.append((names[first], names[first + 1 + place], float(later[place])))
    return max(pairs, key=lambda pair: abs(pair[2]))


def plane_columns(problem: Problem, numeric: int) -> list[int]:
    """The numeric column that parts the classes best, and the one that adds most to it.

    The first has more than two values if any has, since two such columns put every row on four points.
    """
    offsets, shares = class_offsets(problem)
    offsets, covariance = offsets[:, :numeric], problem.covariance[:numeric, :numeric]
    variances = covariance.diagonal()
    if not variances.any():
        return []
    is_graded = ~np.isin(np.arange(numeric), list(problem.ends))
    (first,) = leading(correlation_ratios(offsets, shares, variances) + (variances > 0) * (1 + is_graded), 1)
    slopes = covariance[first] / variances[first]
    left = variances - slopes * covariance[first]
    left[left <= 1e-9 * variances] = 0
    added = correlation_ratios(offsets - np.outer(offsets[:, first], slopes), shares, left)
    return [first, *leading(added + (left > 0), 1)] if left.any() else [first]


def boundary(
    problem: Problem, numeric: list[str], theta: np.ndarray, alpha: float
) -> tuple[Boundary | None, Plane | None]:
    """Of the model itself if it has one or two columns, and else of one fitted to the best two."""
    design = problem.design
    places = sorted(plane_columns(problem, len(numeric)))
    if not places or len(problem.labels) > rules.SHOWN_CURVES:
        return None, None
    rows = Rows(design.train.numbers[:, places], design.train.codes[:, :0], design.y)
    X, _, offset, scale, _ = prepare(rows, rows.take(np.arange(0)), design.recipe)
    is_whole = X.shape[1] == len(design.names)
    if not is_whole and problem.ends.keys() >= set(places):
        return None, None
    if not is_whole:
        theta = fit_newton(with_ones(X), problem.Y, alpha).theta
    predicted = log_probabilities(with_ones(X), theta).argmax(axis=1)
    outcome = float((predicted == rows.y).mean()), len(np.unique(predicted))
    shown = first_of_each_class(rows.y, MOST_POINTS, 0)
    values = (X * scale + offset)[shown, : len(places)]
    points = {label: values[rows.y[shown] == code].T.tolist() for code, label in enumerate(problem.labels)}
    terms = [list(term) for term in products(len(places), design.recipe.degree)]
    plane = Plane(points, terms, offset.tolist(), scale.tolist(), theta.tolist())
    return Boundary([numeric[place] for place in places], is_whole, *outcome), plane
