"""What is the data like?"""

import numpy as np

from reportgen.dataset.table import CleanTable
from reportgen.labs.common.exploring import (
    closest_pair,
    heat_map,
    shown_in_heat_map,
    summarise,
    summarise_categories,
    summarise_columns,
)
from reportgen.labs.common.results import HeatMap
from reportgen.labs.regression import rules
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.results import Exploration


def explore(table: CleanTable, problem: Problem) -> Exploration:
    lengths = problem.deviations * np.sqrt(len(problem.y))
    with_target = (problem.R.T @ problem.r / lengths / np.linalg.norm(problem.r)).clip(-1, 1)
    y = table.target
    z = (y - y.mean()) / y.std()
    return Exploration(
        target=summarise(table.record.target, y),
        skewness=float((z * z) @ z / len(y)),
        distinct_targets=len(np.unique(y)),
        columns=summarise_columns(table, with_target),
        categories=summarise_categories(table, problem.terms, with_target),
        correlations=problem.by_name(with_target),
        closest_pair=closest_pair(problem.R / lengths, problem.names),
    )


def histogram(y: np.ndarray, distinct: int) -> tuple[list[float], list[int]]:
    """Bin edges and counts. Whole-numbered targets get bins that hold equally many possible values."""
    bins = int(np.clip(np.sqrt(len(y)), 5, 30))
    if np.ptp(y) < 1e6 and np.abs(y).max() < 1e12 and (y == y.round()).all():
        one_each = distinct <= rules.FEW_TARGET_VALUES and np.ptp(y) <= 30
        width = 1 if one_each else np.ceil((np.ptp(y) + 1) / bins)
        counts, edges = np.histogram(y, np.arange(y.min() - 0.5, y.max() + width, width))
    else:
        counts, edges = np.histogram(y, np.linspace(y.min(), y.max(), bins + 1))
    return edges.tolist(), counts.tolist()


def correlate(problem: Problem, exploration: Exploration) -> HeatMap:
    with_target = np.array(list(exploration.correlations.values()))
    shown = shown_in_heat_map(with_target, problem.names, exploration.closest_pair)
    names = [*(problem.names[place] for place in shown), exploration.target.name]
    return heat_map(np.column_stack([problem.R[:, shown], problem.r]), names)
