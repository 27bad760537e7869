"""Which alpha?"""

import numpy as np

from reportgen.dataset.splitting import k_folds
from reportgen.errors import UserError
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.selection import choose, cross_validate, standard_error
from reportgen.labs.ridge.results import Alpha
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
    if (rows := len(problem.y)) < settings.folds:
        raise UserError(
            f"ridge.folds is {settings.folds}, but there are only {rows} training rows. Lower it.",
            f"ridge.folds 为 {settings.folds}，但训练集只有 {rows} 行，请减小该值。",
        )
    grid = np.array(settings.alphas, dtype=float) if settings.alphas else log_grid(*decades(problem))
    size = len(grid)
    alphas = grid if settings.alpha is None else np.append(grid, settings.alpha)
    training, validation = cross_validate(problem.train, problem.recipe, alphas, settings.folds)
    mse, error = validation.mean(axis=0), standard_error(validation)
    best = choose(grid, validation[:, :size], "min")
    chosen = choose(grid, validation, settings.rule) if settings.alpha is None else size
    gcv = int(generalised_cv(problem, grid).argmin())
    y = problem.y
    mean_errors = [np.mean((y[out] - y[kept].mean()) ** 2) for kept, out in k_folds(len(y), settings.folds)]
    return Alpha(
        chosen=float(alphas[chosen]),
        grid=grid.tolist(),
        cv_mse=mse[:size].tolist(),
        cv_se=error[:size].tolist(),
        train_mse=training.mean(axis=0)[:size].tolist(),
        source="fixed" if settings.alpha is not None else "given" if settings.alphas else "default",
        rule=settings.rule,
        folds=settings.folds,
        best=float(grid[best]),
        best_mse=float(mse[best]),
        best_se=float(error[best]),
        chosen_mse=float(mse[chosen]),
        cv_r2=float(1 - mse[chosen] / problem.y.var()),
        mean_mse=float(np.mean(mean_errors)),
        gcv=float(grid[gcv]),
        gcv_mse=float(mse[gcv]),
        degrees_of_freedom=float(problem.spectrum.degrees_of_freedom(alphas[chosen, None])[0]),
    )


def generalised_cv(problem: Problem, alphas: np.ndarray) -> np.ndarray:
    """Golub, Heath and Wahba's estimate of the leave-one-out error; the intercept costs one degree."""
    residuals = problem.r[:, None] - problem.R @ problem.spectrum.path(alphas)
    free = len(problem.y) - 1 - problem.spectrum.degrees_of_freedom(alphas)
    return np.where(
        free > 1e-9, len(problem.y) * (residuals**2).sum(axis=0) / np.maximum(free, 1e-9) ** 2, np.inf
    )
