"""The same rows fitted with several degrees, penalties or sample sizes."""

from functools import cached_property
from math import ceil, log10
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from reportgen.dataset import sine
from reportgen.dataset.preparing import Recipe, Rows, impute, prepare
from reportgen.dataset.splitting import split_rows
from reportgen.errors import UserError
from reportgen.labs.common.design import Design
from reportgen.labs.common.results import Curve
from reportgen.labs.lab import Job
from reportgen.labs.regression.predicting import sample_points
from reportgen.labs.regression.selection import cross_validate
from reportgen.labs.regression.sheets.results import Panel, Trial
from reportgen.labs.regression.spectrum import centre, decompose

FRESH_ROWS = 1000
LINE_POINTS = 200


class Tried(NamedTuple):
    record: Trial
    panel: Panel | None  # with one numeric feature


class Bench:
    """Fits and scores any subset of a design's rows, with any degree and penalty."""

    def __init__(self, job: Job, design: Design, folds: int) -> None:
        self.job, self.design, self.folds = job, design, folds
        record, train = job.table.record, design.train
        self.rounding = 1e-18 * train.y.var()
        self.is_sine = record.generated == "sine" and record.target == "y"
        self.new, self.line = design.test, design.test.take(np.arange(0))
        if self.is_sine:  # new points cost nothing, and so many leave no room for luck
            self.new = self.draw(FRESH_ROWS, job.settings.split.seed + 1)
        if train.numbers.shape[1] == 1 and not train.codes.shape[1]:
            x = self.filled(train)
            self.line = rows_of(np.linspace(x.min(), x.max(), LINE_POINTS), np.zeros(LINE_POINTS))

    def draw(self, rows: int, seed: int) -> Rows:
        frame = sine.generate(replace(self.job.settings.data, rows=rows), seed)
        return rows_of(frame.x.to_numpy(), frame.y.to_numpy()).take(split_rows(rows, 0, seed % 2**32)[0])

    def filled(self, rows: Rows) -> np.ndarray:
        x = rows.numbers.copy()
        impute(x, x[:0], self.design.recipe.clip)
        return x[:, 0]

    def truth(self) -> Curve | None:
        x = self.line.numbers.ravel()
        return Curve(x.tolist(), sine.truth(x).tolist()) if self.is_sine else None

    def sample(self, size: int) -> Rows:
        """The sine is drawn afresh at any size. Training rows are shuffled, so the first will do."""
        if self.is_sine:
            return self.draw(size, self.job.settings.split.seed)
        if size > (most := len(self.design.y)):
            key = f"{self.job.settings.report.lab}.sizes"
            raise UserError(
                f"{key} has {size}, but there are only {most} training rows. Lower it.",
                f"{key} 中有 {size}，但训练集只有 {most} 行，请减小该值。",
            )
        return self.design.train.take(np.arange(size))

    def pose(self, degree: int, is_penalised: bool, *parts: Rows) -> tuple[Recipe, list[Rows]]:
        """With no penalty, powers of centred features give the same fit and stay distinguishable."""
        recipe = self.design.recipe._replace(degree=degree)
        if is_penalised:
            return recipe, list(parts)
        middle, spread = self.middle_and_spread
        shifted = [rows._replace(numbers=(rows.numbers - middle) / spread) for rows in parts]
        return recipe._replace(scaling="standard"), shifted

    @cached_property
    def middle_and_spread(self) -> tuple[np.ndarray, np.ndarray]:
        numbers = self.design.train.numbers.copy("F")
        impute(numbers, numbers[:0], clip=False)
        middle = numbers.mean(axis=0) * self.design.recipe.intercept
        spread = np.abs(numbers - middle).max(axis=0)
        return middle, np.where(spread > 0, spread, 1)

    def validation_errors(self, rows: Rows, degree: int, alphas: np.ndarray) -> np.ndarray:
        """On the validation part, or failing that in folds of the rows."""
        recipe, (rows, held_out) = self.pose(degree, bool(alphas.any()), rows, self.design.validation)
        if len(held_out.y):
            return np.mean((predict(rows, held_out, recipe, alphas)[1] - held_out.y[:, None]) ** 2, axis=0)
        return cross_validate(rows, recipe, alphas, min(self.folds, len(rows.y)))[1].mean(axis=0)

    def trial(self, rows: Rows, degree: int, alpha: float, with_norm: bool = False) -> Tried:
        alphas, others = np.array([alpha]), Rows(*map(np.concatenate, zip(self.new, self.line, strict=True)))
        recipe, posed = self.pose(degree, bool(alpha), rows, others)
        fitted, predicted, weights = (values[:, 0] for values in predict(posed[0], posed[1], recipe, alphas))
        if with_norm and not alpha:  # on the scale that a penalty would act on
            weights = predict(rows, others, self.design.recipe._replace(degree=degree), alphas)[2]
        new = len(self.new.y)
        record = Trial(
            degree=degree,
            alpha=alpha,
            rows=len(rows.y),
            coefficients=len(weights) + recipe.intercept,
            train_mse=self.told(np.mean((fitted - rows.y) ** 2)),
            cv_mse=self.told(self.validation_errors(rows, degree, alphas)[0]),
            new_mse=self.told(np.mean((predicted[:new] - self.new.y) ** 2)) if new else None,
            norm=float(np.linalg.norm(weights)) if with_norm else None,
        )
        if not len(self.line.y):
            return Tried(record, None)
        curve = Curve(self.line.numbers[:, 0].tolist(), predicted[new:].tolist())
        return Tried(record, Panel(sample_points(self.filled(rows), rows.y), curve))

    def told(self, mse: float) -> float:
        """An error that is only rounding is zero."""
        return float(mse) if mse > self.rounding else 0.0

    def best_validation_error(self, degree: int, alphas: list[float] | None) -> float:
        """Over the penalties given, or else over a grid from least squares to nearly nothing."""
        train = self.design.train
        if alphas is None:
            X = prepare(train, train.take(np.arange(0)), self.design.recipe._replace(degree=degree)).X
            total = float(X.var(axis=0).sum() * len(X)) or 1.0
            top = ceil(log10(total)) + 2
            alphas = np.logspace(top - 13, top, 131).tolist()  # ten to a decade, as a lab's own grid has
        return float(self.validation_errors(train, degree, np.array(alphas, dtype=float)).min())


def rows_of(x: np.ndarray, y: np.ndarray) -> Rows:
    return Rows(x[:, None], np.empty((len(x), 0), dtype=np.int32), y)


def predict(rows: Rows, others: Rows, recipe: Recipe, alphas: np.ndarray) -> tuple[np.ndarray, ...]:
    """Fitted on `rows`: predictions for both sets, and the weights, each with a column for each alpha."""
    X, X_others, *_ = prepare(rows, others, recipe)
    means, y_mean = centre(X, rows.y, recipe.intercept)
    X -= means
    weights = decompose(X, rows.y - y_mean).path(alphas)
    return X @ weights + y_mean, (X_others - means) @ weights + y_mean, weights


def best_place(errors: list[float], variance: float) -> int:
    """The first that is lowest, but for rounding."""
    return next(place for place, error in enumerate(errors) if error <= min(errors) + 1e-12 * variance)
