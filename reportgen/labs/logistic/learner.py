"""The lab's method as the checks on the data need it: fitted to any rows, with its penalty chosen there."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import tee

import numpy as np

from reportgen.labs.common.rules import SAMPLE_ROWS
from reportgen.labs.insight.folds import Folds, Trial
from reportgen.labs.insight.learning import MODEL
from reportgen.labs.logistic.model import class_shares, indicators, log_probabilities, with_ones
from reportgen.labs.logistic.newton import newton, principal_axes
from reportgen.labs.logistic.scoring import confusion
from reportgen.labs.logistic.selection import GRID, SEARCH_DIRECT, SEARCH_TOLERANCE, first_of_each_class

DECADES = GRID[::-2]
ROUGH = 1e-3  # the tolerance for telling one decade from the next
CHEAP = 1e5  # rows times weights; a dearer table chooses its penalty on one inner fold, not four
MOST_CLASSES_SEARCHED = 8


def take(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """As with_ones(X[rows]), with no copy between."""
    taken = np.ones((len(rows), X.shape[1] + 1), order="F")
    for place, column in enumerate(X.T, 1):
        taken[:, place] = column[rows]
    return taken


class Fitter:
    """Fits to some rows, which may lack a class. Each fit starts from the last."""

    def __init__(self, X: np.ndarray, y: np.ndarray, classes: int) -> None:
        self.X, self.classes = X, classes
        self.seen, codes = np.unique(y, return_inverse=True)
        self.Y = indicators(codes, len(self.seen))
        self.theta = class_shares(self.Y, X.shape[1]) if self.seen[1:].size else None

    def fit(self, alpha: float, tolerance: float = SEARCH_TOLERANCE) -> "Fitter":
        if self.theta is not None:
            self.theta = newton(self.X, self.Y, alpha, self.theta, tolerance, SEARCH_DIRECT).theta
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Log probabilities. A class that was never seen counts as half a row."""
        logs = 0 if self.theta is None else log_probabilities(X, self.theta)
        if len(self.seen) == self.classes:
            return np.asarray(logs)
        every = np.full((len(X), self.classes), np.log(0.5 / len(self.X)))
        every[:, self.seen] = logs
        return every - np.logaddexp.reduce(every, axis=1, keepdims=True)


class LogisticLearner:
    def __init__(self, classes: int, fixed: float | None, used: float) -> None:
        self.classes, self.fixed, self.used = classes, fixed, used
        self.confusions: list[np.ndarray] = []  # of the held-out rows, for each call of `validate`

    def validate(self, X: np.ndarray, y: np.ndarray, folds: Folds) -> dict[str, np.ndarray]:
        y, weights = y.astype(int), (X.shape[1] + 1) * (self.classes if self.classes > 2 else 1)
        if X.shape[1] > len(X) or weights > SEARCH_DIRECT:
            X = principal_axes(with_ones(X))[0][:, 1:]
        losses = np.zeros((len(folds.labels), len(folds.trials())))
        counts = np.zeros((self.classes, self.classes), dtype=int)
        for repeat, blocks in enumerate(folds.labels):
            alphas = self.choose(X, y, blocks, folds, 4 if len(y) * weights <= CHEAP else 1)
            for place, (trial, alpha) in enumerate(zip(folds.trials(), alphas, strict=True)):
                fitted, held = map(np.flatnonzero, (np.isin(blocks, trial.fitted), blocks == trial.held))
                logs = Fitter(take(X, fitted), y[fitted], self.classes).fit(alpha).predict(take(X, held))
                losses[repeat, place] = -logs[np.arange(len(held)), y[held]].sum()
                counts += confusion(y[held], logs.argmax(axis=1), self.classes)
        self.confusions.append(counts)
        return {MODEL: losses}

    def choose(
        self, X: np.ndarray, y: np.ndarray, blocks: np.ndarray, folds: Folds, inner: int
    ) -> list[float]:
        """Each trial's penalty, from its own fitted blocks alone; on a large table, from a sample of them."""
        if self.fixed is not None:
            return [self.fixed] * len(folds.trials())
        if len(y) > SAMPLE_ROWS:
            sample = first_of_each_class(y, SAMPLE_ROWS)
            X, y, blocks = X[sample], y[sample], blocks[sample]

        def losses_by_block(fitted: tuple[int, ...]) -> Iterator[np.ndarray]:
            is_fitted = np.isin(blocks, fitted)
            rows, others = np.flatnonzero(is_fitted), np.flatnonzero(~is_fitted)
            fitter, X_others = Fitter(take(X, rows), y[rows], self.classes), take(X, others)
            for alpha in DECADES if len(rows) else ():
                logs = fitter.fit(alpha, ROUGH).predict(X_others)[np.arange(len(others)), y[others]]
                yield np.bincount(blocks[others], -logs, folds.blocks)

        @cache  # neighbouring trials fit the same blocks, and `tee` lets each read them from the start
        def shared(fitted: tuple[int, ...]) -> Iterator[np.ndarray]:
            return tee(losses_by_block(fitted), 1)[0]

        def best(trial: Trial) -> float:
            splits, totals = folds.inner(trial, inner), []
            for step in zip(*(copy(shared(fitted)) for fitted, _ in splits), strict=False):
                totals.append(
                    sum(each[list(held)].sum() for each, (_, held) in zip(step, splits, strict=True))
                )
                if len(totals) - np.argmin(totals) > 2:  # twice no better
                    break
            return DECADES[np.argmin(totals)] if totals else self.used

        return [best(trial) for trial in folds.trials()]

    def fit_all(self, X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities and the residuals, of the positive class or of each."""
        extended = with_ones(X)
        logs = Fitter(extended, y.astype(int), self.classes).fit(self.used).predict(extended)
        P = np.exp(logs[:, int(self.classes == 2) :])
        return P, indicators(y, self.classes) - P

    def residuals(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Of more than two classes, the one whose residuals are largest."""
        residuals = self.fit_all(X, y)[1]
        return residuals[:, residuals.var(axis=0).argmax()]

    def gains(self, X: np.ndarray, y: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """What one Newton step along each candidate promises, summed over the hardest classes."""
        (P, residuals), A = self.fit_all(X, y), with_ones(X)
        units, gains = candidates / np.maximum(candidates.std(axis=0), 1e-300), []
        for code in np.argsort(-residuals.var(axis=0))[:MOST_CLASSES_SEARCHED]:
            weights = P[:, code] * (1 - P[:, code]) + 1e-9
            weighted = A.T * weights
            new = units - A @ np.linalg.lstsq(weighted @ A, weighted @ units, rcond=None)[0]
            gains.append((residuals[:, code] @ new) ** 2 / (2 * (weights @ new**2 + 0.1)))
        own = np.abs(residuals).max(axis=1)  # one less the probability of the true class
        return np.sum(gains, axis=0) / max(-np.log1p(-own.clip(max=1 - 1e-15)).sum(), 1e-9)

    def validate_logged(self, X: np.ndarray, y: np.ndarray, folds: Folds) -> None:
        """Classes have no logarithm."""
