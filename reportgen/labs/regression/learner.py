"""Penalised least squares on any union of folds, for the fair estimate."""

from functools import cache
from typing import NamedTuple

import numpy as np

from reportgen.dataset.preparing import Recipe
from reportgen.labs.insight import rules
from reportgen.labs.insight.folds import Folds
from reportgen.labs.insight.learning import MODEL, explained
from reportgen.labs.regression.selection import choose, decompose_quickly
from reportgen.labs.regression.spectrum import Spectrum

MOST_FACTORISED = 50_000  # values in a block; a larger one is shortened through its Gram matrix
MANY_FEATURES = 300  # beyond which the penalty is chosen on two inner folds instead of four


class Fitted(NamedTuple):
    """Rows are [1, X, y], or any others with the same sums of squares and products."""

    centre: np.ndarray  # of X and y
    scale: np.ndarray
    spectrum: Spectrum

    def errors(self, rows: np.ndarray, alphas: np.ndarray) -> np.ndarray:
        """A column for each alpha."""
        shifted, (eigenvalues, V, moments) = rows[:, 1:] - rows[:, :1] * self.centre, self.spectrum
        shrunk = moments[:, None] / (eigenvalues[:, None] + alphas)
        return np.asarray(shifted[:, -1:] - np.linalg.multi_dot([shifted[:, :-1] / self.scale, V, shrunk]))

    def losses(self, rows: np.ndarray, alphas: np.ndarray) -> np.ndarray:
        errors = self.errors(rows, alphas)
        return np.einsum("ij,ij->j", errors, errors)


def with_ones(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(y)), X, y])


def shortened(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """No more rows than columns, with the same squared error for every fit."""
    if len(y) <= X.shape[1] + 2:
        return with_ones(X, y)
    if X.size <= MOST_FACTORISED:
        return np.asarray(np.linalg.qr(with_ones(X, y), mode="r"))
    gram = np.zeros((X.shape[1] + 2,) * 2)
    means = np.r_[0, X[:1000].mean(axis=0), y[:1000].mean()]  # taken off, or they would swamp the spread
    step = max(2048, 4 * X.shape[1])
    for start in range(0, len(y), step):
        rows = with_ones(X[start : start + step], y[start : start + step]) - means
        gram += rows.T @ rows
    lengths = np.sqrt(np.where(gram.diagonal() > 0, gram.diagonal(), 1))
    values, vectors = np.linalg.eigh(gram / np.outer(lengths, lengths))
    short = (vectors * np.sqrt(np.where(values > 1e-14 * values[-1], values, 0))).T * lengths
    return short + short[:, :1] * means


class LeastSquares:
    """Ridge with the best of `alphas`, which may be one value or zero. Its rivals are "ols" and "mean"."""

    def __init__(self, recipe: Recipe, alphas: np.ndarray, rule: str, chosen: float) -> None:
        self.recipe, self.alphas, self.rule, self.chosen = recipe, alphas, rule, np.array([chosen])

    def fit(self, rows: np.ndarray, alpha: float, standardise: bool) -> Fitted:
        count = rows[:, 0] @ rows[:, 0]
        means = rows[:, 0] @ rows[:, 1:] / count
        centred = rows[:, 1:] - rows[:, :1] * means
        spread = np.sqrt(np.einsum("ij,ij->j", centred, centred) / count)[:-1]
        # A level that these rows lack leaves only rounding error, which must not be scaled up.
        varies = spread > 1e-7 * np.abs(means[:-1])
        scale = np.where(varies, spread if standardise else 1, np.inf)
        shifted = centred if self.recipe.intercept else rows[:, 1:]
        spectrum = decompose_quickly(shifted[:, :-1] / scale, shifted[:, -1], alpha)
        return Fitted(means * self.recipe.intercept, scale, spectrum)

    def validate(self, X: np.ndarray, y: np.ndarray, folds: Folds) -> dict[str, np.ndarray]:
        losses = np.array([self.repeat(X, y, folds, labels) for labels in folds.labels])
        return dict(zip((MODEL, "ols", "mean"), np.moveaxis(losses, 2, 0), strict=True))

    def repeat(self, X: np.ndarray, y: np.ndarray, folds: Folds, labels: np.ndarray) -> list[list[float]]:
        blocks = [shortened(X[rows], y[rows]) for rows in members(labels, folds.blocks)]
        is_standard, least = self.recipe.scaling == "standard", float(self.alphas.min())

        def joined(chosen: tuple[int, ...]) -> np.ndarray:
            return np.concatenate([blocks[block] for block in chosen])

        @cache
        def fitted(chosen: tuple[int, ...]) -> Fitted:
            return self.fit(joined(chosen), least, is_standard)

        losses = []
        for trial in folds.trials():
            rows, held, alpha = joined(trial.fitted), blocks[trial.held], self.alphas[:1]
            if len(self.alphas) > 1:
                inner = folds.inner(trial, 4 if X.shape[1] <= MANY_FEATURES else 2)
                checked = [(fitted(fit), joined(check)) for fit, check in inner]
                errors = np.array(
                    [
                        model.losses(check, self.alphas) / (check[:, 0] @ check[:, 0])
                        for model, check in checked
                    ]
                )
                alpha = self.alphas[choose(self.alphas, errors, self.rule if inner[1:] else "min"), None]
            # Least squares is that of the standardised columns, whatever the lab's scaling.
            ols = self.fit(rows, 0, True)
            model = ols if is_standard or not alpha.any() else self.fit(rows, alpha[0], False)
            about_mean = held[:, -1] - held[:, 0] * (rows[:, 0] @ rows[:, -1]) / (rows[:, 0] @ rows[:, 0])
            losses.append(
                [model.losses(held, alpha)[0], ols.losses(held, np.zeros(1))[0], about_mean @ about_mean]
            )
        return losses

    def residuals(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        return self.fitted_to(X, y).errors(with_ones(X, y), self.chosen)[:, 0]

    def fitted_to(self, X: np.ndarray, y: np.ndarray) -> Fitted:
        return self.fit(
            shortened(X, y), self.chosen[0], self.recipe.scaling == "standard" or not self.chosen[0]
        )

    def gains(self, X: np.ndarray, y: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        return explained(X, y, candidates)

    def validate_logged(self, X: np.ndarray, y: np.ndarray, folds: Folds) -> np.ndarray | None:
        logs = np.log(y)

        def predict(fit: np.ndarray | slice, held: np.ndarray | slice) -> np.ndarray:
            """With Duan's factor, without which the way back from logarithms predicts too low."""
            errors = self.fitted_to(X[fit], logs[fit]).errors(with_ones(X, logs), self.chosen)[:, 0]
            return np.exp(np.minimum(logs - errors, logs.max() + 50))[held] * np.exp(errors[fit]).mean()

        missed, plain = y - predict(slice(None), slice(None)), self.residuals(X, y)
        if missed @ missed > (1 - rules.STRUCTURE_GAIN / 2) * (plain @ plain):
            return None
        masks = [
            [(np.isin(labels, trial.fitted), labels == trial.held) for trial in folds.trials()]
            for labels in folds.labels
        ]
        return np.array(
            [[np.sum((y[held] - predict(fit, held)) ** 2) for fit, held in repeat] for repeat in masks]
        )


def members(labels: np.ndarray, blocks: int) -> list[np.ndarray | slice]:
    """Each block's rows; as a slice, which copies nothing, where they are a run."""
    if (labels[1:] >= labels[:-1]).all():
        ends = np.searchsorted(labels, np.arange(blocks + 1))
        return [slice(ends[block], ends[block + 1]) for block in range(blocks)]
    return [np.flatnonzero(labels == block) for block in range(blocks)]
