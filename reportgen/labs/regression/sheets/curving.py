"""With one feature: which degree underfits, and which overfits?"""

import numpy as np

from reportgen.dataset.preparing import Recipe, Rows, impute, prepare
from reportgen.labs.common.results import Curve
from reportgen.labs.regression.predicting import sample_points
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.selection import cross_validate
from reportgen.labs.regression.sheets.results import Degrees
from reportgen.labs.regression.spectrum import Fit, least_squares

HIGHEST_DEGREE = 9


def curves(problem: Problem, ridge: Fit, folds: int) -> tuple[Degrees | None, Curve | None, dict[str, Curve]]:
    """Errors by degree, the training points, and curves for ridge and the lowest, best and top degree."""
    if problem.train.numbers.shape[1] != 1 or problem.train.codes.shape[1]:
        return None, None, {}
    rows = problem.sample_rows()
    x = problem.train.numbers.copy()
    impute(x, x[:0], problem.recipe.clip)
    line = np.linspace(x.min(), x.max(), 200)[:, None]
    terms = (
        line ** np.arange(1, problem.recipe.degree + 1) - problem.prepared.offset
    ) / problem.prepared.scale
    drawn = {"ridge": Curve(line[:, 0].tolist(), (terms @ ridge[0] + ridge[1]).tolist())}

    # Powers of a centred feature span the same polynomials and stay distinguishable.
    sample = problem.train.take(np.arange(rows))
    sample = sample._replace(numbers=(sample.numbers - x.mean()) / x.std())
    grid = Rows((line - x.mean()) / x.std(), np.empty((len(line), 0), dtype=np.int32), line[:, 0])
    fitting_rows = rows - -(-rows // folds)
    highest = min(max(HIGHEST_DEGREE, problem.recipe.degree), fitting_rows - 1, len(np.unique(x[:rows])) - 1)
    degrees = list(range(1, max(highest, 1) + 1))
    recipes = {degree: Recipe("standard", degree, problem.recipe.clip) for degree in degrees}
    errors = np.array([cross_validate(sample, recipe, np.zeros(1), folds) for recipe in recipes.values()])
    validation = errors.mean(axis=(2, 3))[:, 1]
    best = degrees[int(np.argmax(validation <= validation.min() + 1e-12 * sample.y.var()))]
    training = []
    for degree, recipe in recipes.items():
        X, X_line, *_ = prepare(sample, grid, recipe)
        w, b = least_squares(X, sample.y)
        training.append(float(np.mean((X @ w + b - sample.y) ** 2)))
        if degree in (1, best, degrees[-1]):
            drawn[str(degree)] = Curve(line[:, 0].tolist(), (X_line @ w + b).tolist())
    record = Degrees(degrees, training, validation.tolist(), best, rows)
    return record, sample_points(x[:rows, 0], sample.y), drawn
