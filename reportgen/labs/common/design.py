"""The table as a lab's experiments see it: split, and prepared once."""

import platform
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from math import comb
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reportgen.dataset.preparing import Prepared, Recipe, Rows, group_levels, prepare, to_rows
from reportgen.dataset.splitting import TEST, VALIDATION, Divide, split_rows, three_parts
from reportgen.dataset.table import CleanTable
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


@dataclass(frozen=True)
class Design:
    rows: Rows  # all of them, in the file's order
    places: tuple[np.ndarray, ...]  # of the training, the test and the validation rows among those
    train: Rows
    validation: Rows  # none, unless the course sets such a part
    test: Rows
    recipe: Recipe
    prepared: Prepared  # the held-out rows are the test rows
    X_validation: np.ndarray
    terms: list[Term]
    names: list[str]
    split: Split

    @property
    def X(self) -> np.ndarray:
        return self.prepared.X

    @property
    def y(self) -> np.ndarray:
        return self.train.y

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        """The places of each numeric term, and of all levels of each category."""
        places: dict[str, list[int]] = {}
        for place, term in enumerate(self.terms):
            places.setdefault(term.name if term.kind == "number" else term.columns[0], []).append(place)
        return places

    def everything(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """X and y of all rows as prepared, the training rows first, and their places in the file."""
        places = np.concatenate(self.places)
        X = np.empty((len(places), len(self.names)), order="F")
        np.concatenate([self.X, self.prepared.X_held_out, self.X_validation], out=X)
        return X, self.rows.y[places], places

    def by_name(self, values: np.ndarray) -> dict[str, float]:
        return dict(zip(self.names, values.tolist(), strict=True))

    def sample_rows(self) -> int:
        """How many training rows a side experiment uses. They are shuffled, so the first will do."""
        return min(len(self.y), max(rules.SAMPLE_ROWS, 4 * len(self.names)))


def lay_out(
    job: Job, scaling: str, degree: int = 1, divide: Divide = split_rows, intercept: bool = True
) -> Design:
    table, settings, record = job.table, job.settings.split, job.table.record
    rows, level_names = to_rows(table.features, record.categorical, table.target)
    holds_out = divide is not use_all_rows
    sizes = settings.test_size, settings.validation_size * holds_out
    parts = three_parts(len(rows.y), *sizes, settings.seed, marks_of(table) if holds_out else None, divide)
    train, held_out = rows.take(parts[0]), rows.take(np.concatenate([parts[2], parts[1]]))
    recipe = Recipe(scaling, degree, job.settings.data.outliers == "clip", intercept)
    check_training_rows(train, record.target if holds_out else "")
    check_size(train, len(rows.y), degree, record.categorical, job.settings.report.lab)
    prepared, tested = prepare(train, held_out, recipe), len(parts[2])
    terms = name_terms(record.numeric, record.categorical, level_names, prepared, degree)
    return Design(
        rows=rows,
        places=(parts[0], parts[2], parts[1]),
        train=train,
        validation=Rows(*(values[tested:] for values in held_out)),
        test=Rows(*(values[:tested] for values in held_out)),
        recipe=recipe,
        prepared=prepared._replace(X_held_out=prepared.X_held_out[:tested]),
        X_validation=prepared.X_held_out[tested:],
        terms=terms,
        names=[term.name for term in terms],
        split=describe_split(table, settings, *map(len, parts)),
    )


def marks_of(table: CleanTable) -> np.ndarray | None:
    """Each row's part, where the course gave the split."""
    given = [
        (mark, rows)
        for mark, rows in ((TEST, table.is_test), (VALIDATION, table.is_validation))
        if rows is not None
    ]
    return np.sum([mark * rows for mark, rows in given], axis=0) if given else None


def describe_split(table: CleanTable, split: SplitSettings, train: int, validation: int, test: int) -> Split:
    drawn = split.validation_size if validation and table.is_validation is None else 0
    if not test:
        return Split(train, test, "all", 0, split.seed, "", validation, drawn)
    if table.is_test is None:
        return Split(train, test, "random", split.test_size, split.seed, "", validation, drawn)
    share, source = (
        test / (train + validation + test),
        split.column or Path(split.test_path or table.record.source).name,
    )
    return Split(
        train, test, "column" if split.column else "file", share, split.seed, source, validation, drawn
    )


def use_all_rows(
    rows: int, test_size: float, seed: int, is_test: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """For a lab that predicts nothing, and so holds nothing out."""
    return split_rows(rows, 0, seed)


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


def leading(sizes: np.ndarray, count: int = 0) -> list[int]:
    """The places of the largest, largest first: by default as many as an exhibit shows."""
    count = count or rules.shown_count(len(sizes))
    return np.argsort(-np.abs(sizes), kind="stable")[:count].tolist()
