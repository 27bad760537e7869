"""The table as a lab's experiments see it: split, and prepared once."""

import platform
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reportgen.dataset.preparing import Prepared, Recipe, Rows, group_levels, prepare, to_rows
from reportgen.dataset.splitting import split_rows
from reportgen.errors import UserError
from reportgen.labs.common import rules
from reportgen.labs.common.results import Environment, Preparation, Split, Term
from reportgen.labs.common.terms import name_terms
from reportgen.labs.lab import Job
from reportgen.settings.schema import SplitSettings

MOST_FEATURES = 5_000
MOST_VALUES = 250_000_000  # rows times features after encoding: 2 GB
FEWEST_TRAINING_ROWS = 4
LARGEST_TERM = 1e60  # fourth powers must stay finite

# As `split_rows`: the row count, the test share, the seed and any given test rows.
Divide = Callable[[int, float, int, np.ndarray | None], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Design:
    rows: Rows  # all of them, in the file's order
    places: tuple[np.ndarray, np.ndarray]  # of the training and the test rows among those
    train: Rows
    test: Rows
    recipe: Recipe
    prepared: Prepared  # the held-out rows are the test rows
    terms: list[Term]
    names: list[str]
    split: Split

    @property
    def X(self) -> np.ndarray:
        return self.prepared.X

    @property
    def y(self) -> np.ndarray:
        return self.train.y

    def by_name(self, values: np.ndarray) -> dict[str, float]:
        return dict(zip(self.names, values.tolist(), strict=True))

    def sample_rows(self) -> int:
        """How many training rows a side experiment uses. They are shuffled, so the first will do."""
        return min(len(self.y), max(rules.SAMPLE_ROWS, 4 * len(self.names)))


def lay_out(job: Job, scaling: str, degree: int = 1, divide: Divide = split_rows) -> Design:
    table, settings, record = job.table, job.settings, job.table.record
    rows, level_names = to_rows(table.features, record.categorical, table.target)
    places = divide(len(rows.y), settings.split.test_size, settings.split.seed, table.is_test)
    train, test = (rows.take(chosen) for chosen in places)
    recipe = Recipe(scaling, degree, settings.data.outliers == "clip")
    check_training_rows(train, record.target)
    check_size(train, len(rows.y), degree, record.categorical, settings.report.lab)
    prepared = prepare(train, test, recipe)
    terms = name_terms(record.numeric, record.categorical, level_names, prepared, degree)
    split = describe_split(len(train.y), len(test.y), settings.split)
    return Design(rows, places, train, test, recipe, prepared, terms, [term.name for term in terms], split)


def use_all_rows(
    rows: int, test_size: float, seed: int, is_test: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """For a lab that predicts nothing, and so holds nothing out."""
    return split_rows(rows, 0, seed)


def describe_split(train: int, test: int, split: SplitSettings) -> Split:
    share = test / (train + test)
    if not test:
        return Split(train, test, "all", 0, split.seed, "")
    if split.test_path:
        return Split(train, test, "file", share, split.seed, Path(split.test_path).name)
    if split.column:
        return Split(train, test, "column", share, split.seed, split.column)
    return Split(train, test, "random", split.test_size, split.seed, "")


def describe(job: Job, design: Design, sklearn_version: str) -> dict[str, Any]:
    """The fields of the common results, but for the exploration."""
    indicators = [term for term in design.terms if term.kind != "number"]
    pooled = [term.columns[0] for term in indicators if term.kind == "pooled"]
    packages = {"NumPy": np.__version__, "pandas": pd.__version__, "scikit-learn": sklearn_version}
    packages |= {"Matplotlib": version("matplotlib"), "reportgen": version("reportgen")}
    system = platform.system().replace("Darwin", "macOS")
    return {
        "data": job.table.record,
        "split": design.split,
        "preparation": Preparation(*design.recipe, len(design.terms), len(indicators), pooled),
        "terms": design.terms,
        "environment": Environment(system, platform.python_version(), packages),
    }


def check_training_rows(train: Rows, target: str) -> None:
    rows = len(train.y)
    if rows < FEWEST_TRAINING_ROWS:
        raise UserError(
            f"The split leaves {rows} rows for training. Lower split.test_size, or add rows.",
            f"划分后训练集只剩 {rows} 行。请减小 split.test_size，或增加数据。",
        )
    if target and not np.ptp(train.y):
        raise UserError(
            f'"{target}" has one value in all training rows. Change split.seed or the target.',
            f"“{target}”在训练集中只有一种取值。请更改 split.seed 或目标列。",
        )


def nothing_varies() -> UserError:
    return UserError(
        "No feature varies among the training rows. Add rows or columns, or change the split.",
        "训练集中没有任何特征的取值发生变化。请增加行或列，或更改划分方式。",
    )


def check_size(train: Rows, rows: int, degree: int, categorical: list[str], lab: str) -> None:
    """Refuse, before anything large is allocated, what cannot be computed."""
    levels = {
        name: len(group_levels(codes)) - 1 for name, codes in zip(categorical, train.codes.T, strict=True)
    }
    polynomial = comb(train.numbers.shape[1] + degree, degree) - 1
    features = polynomial + sum(levels.values())
    if features > MOST_FEATURES or features * rows > MOST_VALUES:
        if polynomial < sum(levels.values()):
            culprit = max(levels, key=lambda name: levels[name])
            remedy = (
                f'Leave out a column of many levels: --drop "{culprit}".',
                f'请去掉类别过多的列：--drop "{culprit}"。',
            )
        elif degree > 1:
            remedy = (
                f"Lower {lab}.degree, or --drop columns.",
                f"请减小 {lab}.degree，或用 --drop 去掉一些列。",
            )
        else:
            remedy = "Use fewer columns.", "请减少列数。"
        raise UserError(
            f"Encoding gives {features:,} features for {rows:,} rows; the limits are {MOST_FEATURES:,} "
            f"features and {MOST_VALUES:,} values. {remedy[0]}",
            f"编码后有 {features:,} 个特征、{rows:,} 行，上限为 {MOST_FEATURES:,} 个特征、"
            f"{MOST_VALUES:,} 个数值。{remedy[1]}",
        )
    extremes = [reduce(train.numbers, axis=None, initial=0) for reduce in (np.fmax.reduce, np.fmin.reduce)]
    if max(map(abs, extremes)) > LARGEST_TERM ** (1 / degree) or np.abs(train.y).max() > LARGEST_TERM:
        raise UserError(
            f"Values or their powers exceed {LARGEST_TERM:g}. Use larger units, or a lower degree.",
            f"数值或其幂超过 {LARGEST_TERM:g}。请换用更大的单位，或降低次数。",
        )


def leading(sizes: np.ndarray, count: int = rules.SHOWN_FEATURES) -> list[int]:
    """The places of the largest, largest first."""
    return np.argsort(-np.abs(sizes), kind="stable")[:count].tolist()
