"""How all rows are divided for the fair estimate, so that no row is predicted from its own twin or future."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from reportgen.labs.insight import rules
from reportgen.labs.insight.results import Scheme

FEWEST_TIME_BLOCKS, MOST_TIME_BLOCKS = 10, 20  # the later half are predicted
SEED = 0  # not the split's, so that the estimate does not move with it
MULTIPLICATIONS = 2e8  # that the repeats may cost


class Trial(NamedTuple):
    """Blocks of rows to fit, and the block to score."""

    fitted: tuple[int, ...]
    held: int


@dataclass(frozen=True)
class Folds:
    scheme: Scheme
    labels: list[np.ndarray]  # for each repeat, every row's block
    blocks: int
    unscored: int = 0  # the first blocks are only ever fitted

    def trials(self) -> list[Trial]:
        blocks = range(self.blocks)
        if self.scheme == "forward":
            return [Trial(tuple(range(held)), held) for held in blocks[self.unscored :]]
        return [
            Trial(tuple(other for other in blocks if other != held), held) for held in blocks[self.unscored :]
        ]

    def inner(self, trial: Trial, most: int = 4) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """The blocks to fit and to score when a penalty is chosen within this trial's fitted rows."""
        fitted = trial.fitted
        # Nearest first, so that neighbouring trials fit the same sets of blocks.
        order = sorted(
            fitted,
            key=lambda block: min((block - trial.held) % self.blocks, (trial.held - block) % self.blocks),
        )
        parts = [order[start::4] for start in range(min(most, len(order)))]
        return [(tuple(block for block in fitted if block not in part), tuple(part)) for part in parts]

    def of(self, rows: np.ndarray) -> "Folds":
        return replace(self, labels=[labels[rows] for labels in self.labels])


def count_repeats(rows: int, features: int) -> int:
    """Large tables need fewer, and wide ones cost more."""
    needed = 10 if rows <= 1000 else 4 if rows <= 5000 else 2 if rows <= 20_000 else 1
    cost = min(rows, rules.FAIR_FOLDS * features) * features * min(rows, features)
    return int(np.clip(MULTIPLICATIONS // (10 * cost), 1, needed))


def shuffled(places: np.ndarray, repeats: int, classes: np.ndarray | None) -> Folds:
    """`places` are the rows' places in the file. Classes are spread evenly."""
    rows = len(places)
    if rows < rules.SMALL_TABLE:
        return Folds("leave_one_out", [places], rows)
    random, labels = np.random.default_rng(SEED), []
    for _ in range(repeats):
        ranks = random.permutation(rows)[places]
        if classes is not None:
            ranks = np.argsort(np.lexsort((ranks, classes)))
        labels.append(ranks % rules.FAIR_FOLDS)
    return Folds("repeated", labels, rules.FAIR_FOLDS)


def in_runs(rows: int) -> Folds:
    """For a large table that is shuffled already: no row has to be moved."""
    return Folds("repeated", [np.arange(rows) * rules.FAIR_FOLDS // rows], rules.FAIR_FOLDS)


def grouped(groups: np.ndarray, repeats: int) -> Folds:
    codes = np.unique(groups, return_inverse=True)[1]
    count, random = int(codes.max()) + 1, np.random.default_rng(SEED)
    blocks = min(count, rules.FAIR_FOLDS)
    orders = [random.permutation(count) for _ in range(repeats if count > blocks else 1)]
    return Folds("grouped", [order[codes] % blocks for order in orders], blocks)


def forward(times: np.ndarray) -> Folds:
    """Rows of the same time share a block."""
    ordered = np.sort(times)
    starts = (
        np.searchsorted(ordered, times)
        * np.clip(len(times) // 25, FEWEST_TIME_BLOCKS, MOST_TIME_BLOCKS)
        // len(times)
    )
    labels = np.unique(starts, return_inverse=True)[1]
    blocks = int(labels.max()) + 1
    return Folds("forward", [labels], blocks, blocks // 2)


def shuffled_like(forward: Folds, shuffled: Folds) -> Folds:
    """Ordinary folds that score only the rows which forward validation does."""
    is_scored = forward.labels[0] >= forward.unscored
    labels = [np.zeros(len(is_scored), int) for _ in shuffled.labels]
    blocks = min(rules.FAIR_FOLDS, int(is_scored.sum()))
    for repeat, each in enumerate(labels):
        each[is_scored] = 1 + np.random.default_rng(repeat).permutation(is_scored.sum()) % blocks
    return Folds("repeated", labels, 1 + blocks, 1)


def follow_time(residuals: np.ndarray, times: np.ndarray) -> bool:
    errors = residuals[np.argsort(times, kind="stable")] - residuals.mean()
    limit = max(rules.FOLLOWS_TIME, 3 / len(errors) ** 0.5)
    return bool(errors[1:] @ errors[:-1] > limit * (errors @ errors))
