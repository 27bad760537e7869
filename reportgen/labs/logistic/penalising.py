"""Which penalty, what does it change, and is there a fit without it?"""

import numpy as np

from reportgen.dataset.preparing import Recipe, Rows
from reportgen.labs.common.design import leading
from reportgen.labs.logistic.model import link
from reportgen.labs.logistic.newton import MOST_NEWTON_STEPS, Solution, fit_newton
from reportgen.labs.logistic.problem import Problem
from reportgen.labs.logistic.results import Degree, Penalised, Separation, Tuning
from reportgen.labs.logistic.selection import GRID, cross_validate, first_of_each_class, fold_mean

STRONGER = 100


def tune(rows: Rows, recipe: Recipe, fixed: float | None) -> Tuning:
    grid = sorted({*GRID, fixed or GRID[0]})
    train, folds = zip(*reversed(list(cross_validate(rows, recipe, grid[::-1]))), strict=True)
    means, by_row = [fold_mean(losses) for losses in folds], np.array([np.hstack(each) for each in folds])
    best = len(grid) - 1 - int(np.argmin(means[::-1]))  # of equals, the strongest
    root = np.sqrt(by_row.shape[1])
    return Tuning(
        chosen=grid[best] if fixed is None else fixed,
        source="validation" if fixed is None else "fixed",
        best=grid[best],
        grid=grid,
        train_log_loss=list(train),
        cv_log_loss=means,
        cv_se=(by_row.std(axis=1, ddof=1) / root).tolist(),
        excess_se=((by_row - by_row[best]).std(axis=1, ddof=1) / root).tolist(),
        folds=len(folds[0]),
        rows=len(rows.y),
    )


def tuning_rows(problem: Problem) -> Rows:
    design = problem.design
    return design.train.take(first_of_each_class(design.y, design.sample_rows()))


def compare_degrees(rows: Rows, recipe: Recipe, tuned: Tuning) -> list[Degree]:
    """Each at its own best penalty."""
    lower = [tune(rows, recipe._replace(degree=degree), None) for degree in range(1, recipe.degree)]
    return [
        Degree(degree, each.best, each.train_log_loss[place], each.cv_log_loss[place])
        for degree, each in enumerate([*lower, tuned], 1)
        for place in [each.grid.index(each.best)]
    ]


def fit_penalties(problem: Problem, tuned: Tuning) -> dict[float, Solution]:
    """With none, with the one used, with the best, and with a far stronger one."""
    alphas = {0.0, tuned.chosen, tuned.best, float(f"{STRONGER * max(tuned.chosen, tuned.best):.12g}")}
    return {alpha: fit_newton(problem.X, problem.Y, alpha) for alpha in sorted(alphas)}


def penalised(problem: Problem, alpha: float, theta: np.ndarray) -> Penalised:
    scores = problem.scores(theta)
    return Penalised(alpha, float(np.linalg.norm(theta[1:])), scores["train"], scores.get("test"))


def separation(problem: Problem, free: Solution) -> Separation:
    """Near a minimum Newton's steps vanish. With none, each still moves some row's log odds by 1 or more."""
    moves, P = problem.X @ free.step, link(problem.X @ free.theta)[0]
    if np.abs(P - problem.Y).max() < 0.5:
        return Separation("complete", problem.labels, [])
    if len(free.losses) > MOST_NEWTON_STEPS:
        return Separation("unknown", [], [])
    if (np.ptp(moves, axis=1) if P.shape[1] > 1 else np.abs(moves)).max() < 0.5:
        return Separation("none", [], [])
    certain = np.flatnonzero(np.abs(P - problem.Y).max(axis=0) < 1e-3)
    growth = np.abs(problem.standardised(free.step)).max(axis=1)
    fastest = [
        problem.design.names[place] for place in leading(growth, 3) if growth[place] > growth.max() / 4
    ]
    return Separation("partial", [problem.labels[code] for code in certain], fastest)
