"""Choosing the penalty by cross-validation. Copied into the hand-in script."""

from collections.abc import Iterator

import numpy as np

from reportgen.dataset.preparing import Recipe, Rows, prepare
from reportgen.labs.logistic.model import class_shares, indicators, log_probabilities, with_ones
from reportgen.labs.logistic.newton import newton, principal_axes
from reportgen.labs.logistic.stratifying import stratified_folds

GRID = [float(f"{digit}e{power}") for power in range(-4, 5) for digit in (1, 3)][:-1]
FOLDS = 5
SEARCH_TOLERANCE = 1e-5
SEARCH_DIRECT = 100  # unknowns; a search needs few digits, which conjugate gradients reach sooner


def path(
    train: Rows, held_out: Rows, recipe: Recipe, alphas: list[float]
) -> Iterator[tuple[float, np.ndarray]]:
    """For each alpha, the training log loss and the held-out log probabilities. Each fit starts the next."""
    X, X_held_out = map(with_ones, prepare(train, held_out, recipe)[:2])
    Y = indicators(train.y, int(train.y.max()) + 1)
    if X.shape[1] > len(X) or X.shape[1] * Y.shape[1] > SEARCH_DIRECT:
        X, back = principal_axes(X)
        X_held_out = X_held_out @ back
    theta = class_shares(Y, X.shape[1])
    for alpha in alphas:
        theta, losses, _ = newton(X, Y, alpha, theta, SEARCH_TOLERANCE, SEARCH_DIRECT)
        penalty = alpha / len(X) / 2 * (theta[1:] ** 2).sum()
        yield losses[-1] - penalty, log_probabilities(X_held_out, theta)


def count_folds(y: np.ndarray) -> int:
    return min(FOLDS, int(np.bincount(y.astype(int)).max()))


def cross_validate(
    rows: Rows, recipe: Recipe, alphas: list[float]
) -> Iterator[tuple[float, list[np.ndarray]]]:
    """For each alpha, the training log loss and each fold's losses by row. Give the strongest first."""
    fold_of = stratified_folds(rows.y, count_folds(rows.y))
    parts = [
        (rows.take(np.flatnonzero(fold_of != fold)), rows.take(np.flatnonzero(fold_of == fold)))
        for fold in np.unique(fold_of[fold_of >= 0])
    ]
    truths = [(np.arange(len(held_out.y)), held_out.y.astype(int)) for _, held_out in parts]
    for fits in zip(*(path(*part, recipe, alphas) for part in parts), strict=True):
        losses = [-logs[truth] for (_, logs), truth in zip(fits, truths, strict=True)]
        yield float(np.mean([loss for loss, _ in fits])), losses


def fold_mean(losses: list[np.ndarray]) -> float:
    return float(np.mean([fold.mean() for fold in losses]))


def choose_alpha(rows: Rows, recipe: Recipe) -> float:
    means = [fold_mean(losses) for _, losses in cross_validate(rows, recipe, GRID[::-1])]
    return GRID[::-1][np.argmin(means)]


def first_of_each_class(y: np.ndarray, rows: int, least: int = 50) -> np.ndarray:
    """A sample of shuffled rows: about `rows` of them, and more where a class would be left too few."""
    counts = np.bincount(y.astype(int))
    share = min(max(rows / len(y), least / counts[counts > 0].min()), 1)
    kept = [np.flatnonzero(y == code)[: round(share * count)] for code, count in enumerate(counts)]
    return np.sort(np.concatenate(kept))
