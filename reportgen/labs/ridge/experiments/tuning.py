"""Which alpha?"""

import numpy as np

from reportgen.dataset.splitting import k_folds
from reportgen.errors import UserError
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.selection import choose, cross_validate, errors_by_alpha, standard_error
from reportgen.labs.ridge.results import Alpha, HoerlKennard, OtherFolds
from reportgen.labs.ridge.settings import Options

SOLVABLE = 1e-11  # an alpha below this share of the largest eigenvalue drowns in rounding error


def decades(problem: Problem) -> tuple[int, int]:
    """Powers of ten between which the fit goes from least squares to nearly zero."""
    eigenvalues = problem.spectrum.eigenvalues
    # With many rows the best alpha is far below every eigenvalue, near the features' own variance.
    lowest = min(eigenvalues[-1], np.median(problem.deviations**2)) / 100
    if len(eigenvalues) >= len(problem.y) - 1:
        lowest = eigenvalues[-1] / 1000
    lowest = max(lowest, SOLVABLE * problem.standardised.eigenvalues[0] * problem.deviations.min() ** 2)
    return int(np.floor(np.log10(lowest) + 1e-9)), int(np.ceil(np.log10(eigenvalues[0] * 100) - 1e-9))


def log_grid(first: int, last: int) -> np.ndarray:
    per_decade = 10 if last - first <= 12 else 5
    return np.logspace(first, last, (last - first) * per_decade + 1)


def tune(problem: Problem, settings: Options) -> Alpha:
    """The first of `folds` chooses alpha, unless the course sets validation rows aside for that."""
    y, folds = problem.y, settings.folds[0]
    if len(y) < max(settings.folds):
        raise UserError(
            f"ridge.folds is {max(settings.folds)}, but there are only {len(y)} training rows. Lower it.",
            f"ridge.folds 为 {max(settings.folds)}，但训练集只有 {len(y)} 行，请减小该值。",
        )
    grid = np.array(settings.alphas, dtype=float) if settings.alphas else log_grid(*decades(problem))
    size, formulas = len(grid), hoerl_kennard(problem) if settings.hoerl_kennard else []
    alphas = np.array([*grid, *([] if settings.alpha is None else [settings.alpha]), *formulas])
    training, validation = cross_validate(problem.train, problem.recipe, alphas, folds)
    mse, error = validation.mean(axis=0), standard_error(validation)
    on_validation = held_out_errors(problem, problem.X_validation, problem.validation.y, grid)
    best = choose(grid, validation[:, :size], "min")
    chosen = (
        int(np.argmin(on_validation)) if on_validation else choose(grid, validation[:, :size], settings.rule)
    )
    chosen = chosen if settings.alpha is None else size
    gcv = int(generalised_cv(problem, grid).argmin())
    mean_errors = [np.mean((y[out] - y[kept].mean()) ** 2) for kept, out in k_folds(len(y), folds)]
    return Alpha(
        chosen=float(alphas[chosen]),
        grid=grid.tolist(),
        cv_mse=mse[:size].tolist(),
        cv_se=error[:size].tolist(),
        train_mse=training.mean(axis=0)[:size].tolist(),
        source="fixed" if settings.alpha is not None else "given" if settings.alphas else "default",
        rule="min" if on_validation else settings.rule,
        folds=folds,
        best=float(grid[best]),
        best_mse=float(mse[best]),
        best_se=float(error[best]),
        chosen_mse=float(mse[chosen]),
        cv_r2=float(1 - mse[chosen] / y.var()),
        mean_mse=float(np.mean(mean_errors)),
        gcv=float(grid[gcv]),
        gcv_mse=float(mse[gcv]),
        degrees_of_freedom=float(problem.spectrum.degrees_of_freedom(alphas[chosen, None])[0]),
        by="validation" if on_validation else "folds",
        validation_mse=on_validation,
        test_mse=held_out_errors(problem, problem.prepared.X_held_out, problem.test.y, grid),
        other_folds=[
            other_folds(problem, grid, count) for count in dict.fromkeys(settings.folds) if count != folds
        ],
        shows_test=len(problem.test.y) > 0 and (settings.test_curve or len(settings.folds) > 1),
        hoerl_kennard=HoerlKennard(formulas[0], float(mse[-2]), formulas[1], float(mse[-1]))
        if formulas
        else None,
    )


def other_folds(problem: Problem, grid: np.ndarray, folds: int) -> OtherFolds:
    mse = cross_validate(problem.train, problem.recipe, grid, folds)[1].mean(axis=0)
    return OtherFolds(folds, mse.tolist(), float(grid[mse.argmin()]))


def held_out_errors(problem: Problem, X: np.ndarray, y: np.ndarray, grid: np.ndarray) -> list[float]:
    return (
        errors_by_alpha(problem.spectrum, X - problem.means, y - problem.y_mean, grid).tolist()
        if len(y)
        else []
    )


def hoerl_kennard(problem: Problem) -> list[float]:
    """Their formula of 1970, and that of 1975 with Baldwin; none where least squares leaves no noise."""
    eigenvalues, _, moments = problem.spectrum
    free = len(problem.y) - problem.recipe.intercept - len(eigenvalues)
    squares = (moments / eigenvalues) ** 2
    if free < 1 or not squares.any():
        return []
    residuals = problem.r - problem.R @ problem.spectrum.path(np.zeros(1))[:, 0]
    noise = residuals @ residuals / free
    return [float(noise / squares.max()), float(noise / squares.mean())]


def generalised_cv(problem: Problem, alphas: np.ndarray) -> np.ndarray:
    """Golub, Heath and Wahba's estimate of the leave-one-out error; the intercept costs one degree."""
    residuals = problem.r[:, None] - problem.R @ problem.spectrum.path(alphas)
    free = len(problem.y) - problem.recipe.intercept - problem.spectrum.degrees_of_freedom(alphas)
    return np.where(
        free > 1e-9, len(problem.y) * (residuals**2).sum(axis=0) / np.maximum(free, 1e-9) ** 2, np.inf
    )
