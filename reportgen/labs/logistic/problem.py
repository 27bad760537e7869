"""The classification problem: classes in order, a stratified split, and fits described."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from msgspec.structs import asdict

from reportgen.errors import UserError, suggestion
from reportgen.labs.common.design import Design, lay_out, nothing_varies
from reportgen.labs.lab import Job
from reportgen.labs.logistic.model import indicators, link, log_probabilities, with_ones
from reportgen.labs.logistic.results import ClassSize, Gap, Model, Scores, Weight, Weights
from reportgen.labs.logistic.scoring import score
from reportgen.labs.logistic.stratifying import split_classes

DEPENDENT_VIF = 1e10
MOST_WORK = 2e9  # training rows times features times classes


@dataclass(frozen=True)
class Problem:
    """The rows' `y` counts the classes in the order of `labels`."""

    design: Design
    labels: list[str]
    X: np.ndarray  # after a column of ones
    Y: np.ndarray

    @cached_property
    def means(self) -> np.ndarray:
        return self.X.mean(axis=0)

    @cached_property
    def covariance(self) -> np.ndarray:
        blocks = np.array_split(self.X[:, 1:], len(self.X) // 4096 + 1)  # to save memory
        centred = ((block - self.means[1:]) / len(self.X) ** 0.5 for block in blocks)
        return reduce(np.add, (block.T @ block for block in centred))

    @cached_property
    def deviations(self) -> np.ndarray:
        return np.sqrt(self.covariance.diagonal())

    @cached_property
    def inflation(self) -> np.ndarray:
        """Each feature's VIF, which is huge for one that is constant or that others determine."""
        if self.X.shape[1] > len(self.X):
            return np.full(len(self.deviations), np.inf)
        units = np.where(self.deviations > 0, self.deviations, 1)
        return np.linalg.inv(self.covariance / units / units[:, None] + 1e-13 * np.eye(len(units))).diagonal()

    @cached_property
    def ends(self) -> dict[int, list[float]]:
        """By place, the least and greatest value of each numeric column that has none between."""
        numbers = self.design.train.numbers
        low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
        places = np.flatnonzero((low < high) & ~((low < numbers) & (numbers < high)).any(axis=0))
        return {place: [float(low[place]), float(high[place])] for place in places.tolist()}

    def has_independent_columns(self) -> bool:
        return bool(self.inflation.max() < DEPENDENT_VIF)

    def sizes(self) -> list[ClassSize]:
        parts = self.design.rows, self.design.train, self.design.test
        counts = [np.bincount(rows.y.astype(int), minlength=len(self.labels)).tolist() for rows in parts]
        return [ClassSize(*size) for size in zip(self.labels, *counts, strict=True)]

    def weights(self, theta: np.ndarray) -> Weights:
        def named(row: np.ndarray) -> Weight:
            return float(row[0]) if len(row) == 1 else dict(zip(self.labels, row.tolist(), strict=True))

        in_units = theta[1:] / self.design.prepared.scale[:, None]
        coefficients, standardised = (
            dict(zip(self.design.names, map(named, values), strict=True))
            for values in (in_units, self.standardised(theta))
        )
        return Weights(named(theta[0] - self.design.prepared.offset @ in_units), coefficients, standardised)

    def standardised(self, theta: np.ndarray) -> np.ndarray:
        return theta[1:] * self.deviations[:, None]

    @cached_property
    def parts(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """The features and classes of each part of the split that has rows."""
        design = self.design
        held_out = {
            "validation": (design.X_validation, design.validation.y),
            "test": (design.prepared.X_held_out, design.test.y),
        }
        return {"train": (self.X, design.y)} | {
            name: (with_ones(X), y) for name, (X, y) in held_out.items() if len(y)
        }

    def scores(self, theta: np.ndarray) -> dict[str, Scores]:
        return {name: Scores(**score(y, log_probabilities(X, theta))) for name, (X, y) in self.parts.items()}

    def model(self, theta: np.ndarray) -> Model:
        weights, scores = self.weights(theta), self.scores(theta)
        held_out = scores.get("validation"), scores.get("test")
        return Model(**asdict(weights), train=scores["train"], validation=held_out[0], test=held_out[1])

    def gap(self, theta: np.ndarray, reference: np.ndarray, is_unique: bool = True) -> Gap:
        """The score of the mean row stands for the intercept."""
        apart = theta - reference
        coefficient = np.abs(self.standardised(apart)).max()
        probability = np.abs(link(self.X @ theta)[0] - link(self.X @ reference)[0]).max()
        largest = max(np.abs(self.standardised(reference)).max(), 1e-3)
        relative = max(coefficient, np.abs(self.means @ apart).max()) / largest
        return Gap(float(coefficient), float(probability), float(relative if is_unique else probability))


def pose(job: Job) -> Problem:
    table, options, labels = job.table, job.settings.lab, job.table.record.classes
    check_classes(table.target, labels, table.record.target)
    y = table.target
    if options.positive is not None and find_positive(options.positive, labels) == 0:
        labels, job = labels[::-1], job._replace(table=replace(table, target=1 - y))
    # By the labels' own order, so that the choice of the positive class moves no row.
    design = lay_out(job, options.scaling, options.degree, lambda _, *split: split_classes(y, *split))
    check_training(design, labels)
    X = with_ones(design.X)
    design = replace(design, prepared=design.prepared._replace(X=X[:, 1:]))  # one copy is enough
    problem = Problem(design, labels, X, indicators(design.y, len(labels)))
    if not problem.deviations.any():
        raise nothing_varies()
    return problem


def find_positive(wanted: str, labels: list[str]) -> int:
    def plain(label: str) -> str | float:
        try:
            return float(label)
        except ValueError:
            return label.strip().casefold()

    if len(labels) > 2:
        raise UserError(
            f"logistic.positive is for two classes, and the target has {len(labels)}. Remove the setting.",
            f"logistic.positive 只适用于二分类，而目标列有 {len(labels)} 类。请删除该设置。",
        )
    if found := [code for code, label in enumerate(labels) if plain(label) == plain(wanted)]:
        return labels.index(wanted) if wanted in labels else found[0]
    hint = suggestion(wanted, labels)
    raise UserError(
        f'logistic.positive: the target has no class "{wanted}".{hint}',
        f"logistic.positive：目标列中没有“{wanted}”这一类。{hint}",
    )


def check_classes(y: np.ndarray, labels: list[str], target: str) -> None:
    counts = np.bincount(y.astype(int), minlength=len(labels))
    if lone := [label for label, count in zip(labels, counts, strict=True) if count < 2]:
        shown = ", ".join(f'"{label}"' for label in lone[:5]) + (", ..." if lone[5:] else "")
        raise UserError(
            f'"{target}" has only one row of {shown}, and a class needs two: one to learn from and one to '
            "check on. Correct the label, merge it with another class, or delete the row.",
            f"“{target}”中的 {shown} 只有一行，而每类至少需要两行，才能既用于学习又用于检验。"
            "请更正该标签、把它并入其他类，或删除该行。",
        )


def check_training(design: Design, labels: list[str]) -> None:
    counts = np.bincount(design.y.astype(int), minlength=len(labels))
    if not counts.all() or counts.max() < 2:
        label, count = labels[counts.argmin()], counts.min()
        raise UserError(
            f'The split leaves {count} training rows of the class "{label}", too few to learn it. '
            "Check the label's spelling, or move rows of it to the training set.",
            f"划分后训练集中“{label}”类只有 {count} 行，无法学习该类。"
            "请检查标签的写法，或把该类的样本划入训练集。",
        )
    if design.X.size * len(labels) > MOST_WORK:
        raise UserError(
            f"Training rows times features times classes exceed {MOST_WORK:,.0f}. Use fewer rows or columns.",
            f"训练行数、特征数与类别数之积超过了 {MOST_WORK:,.0f}。请减少行数或列数。",
        )
