"""Imputing, encoding and scaling, learnt from training rows alone. Copied into the hand-in script."""

from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

MISSING_LEVEL = -1


class Rows(NamedTuple):
    numbers: np.ndarray  # NaN for a gap; stored by column, the way that they are prepared
    codes: np.ndarray  # each category's place among its column's sorted levels
    y: np.ndarray

    def take(self, rows: np.ndarray) -> "Rows":
        ends = [*np.flatnonzero(np.diff(rows) != 1)[:2] + 1, len(rows)]
        if len(rows) and len(ends) <= 2:  # a fold's rows are one or two runs, which copy several times faster
            runs = [slice(rows[start], rows[end - 1] + 1) for start, end in pairwise([0, *ends])]
            return Rows(*(np.concatenate([values.T[..., run] for run in runs], axis=-1).T for values in self))
        return Rows(self.numbers.T.take(rows, axis=1).T, self.codes.take(rows, axis=0), self.y[rows])


class Recipe(NamedTuple):
    scaling: str = "standard"
    degree: int = 1
    clip: bool = False
    intercept: bool = True  # without one the features are not shifted, so the fit passes through their origin


class Prepared(NamedTuple):
    X: np.ndarray
    X_held_out: np.ndarray
    offset: np.ndarray  # X = (value - offset) / scale
    scale: np.ndarray
    levels: list[list[list[int]]]  # for each categorical column, the codes behind each of its levels


def to_rows(features: pd.DataFrame, categorical: list[str], y: np.ndarray) -> tuple[Rows, list[list[str]]]:
    """The table as arrays, and the sorted level names of each categorical column."""
    numbers = features.iloc[:, : features.shape[1] - len(categorical)].to_numpy(dtype=float)
    codes, names = np.empty((len(y), len(categorical)), dtype=np.int32), []
    for place, column in enumerate(categorical):
        values = features[column].astype("category")
        names.append(sorted(values.cat.categories))
        codes[:, place] = values.cat.reorder_categories(names[-1]).cat.codes
    return Rows(np.asfortranarray(numbers), codes, y), names


def prepare(train: Rows, held_out: Rows, recipe: Recipe, overwrite: bool = False) -> Prepared:
    """Both sets of rows as feature matrices. Nothing is learnt from the held-out ones."""
    numbers = [rows.numbers if overwrite else rows.numbers.copy("F") for rows in (train, held_out)]
    impute(numbers[0], numbers[1], recipe.clip)
    levels = [group_levels(codes) for codes in train.codes.T]
    X, X_held_out = (
        expand(filled, rows.codes, recipe.degree, levels)
        for filled, rows in zip(numbers, (train, held_out), strict=True)
    )
    return Prepared(X, X_held_out, *rescale(X, X_held_out, recipe), levels)


def impute(train: np.ndarray, held_out: np.ndarray, clip: bool) -> None:
    """In place: fill gaps with the training medians, and with `clip` pull outliers in to 1.5 IQR."""
    has_gaps = np.isnan(train.sum(axis=0) + held_out.sum(axis=0))
    for place in np.flatnonzero(has_gaps | clip):
        gaps = np.isnan(train[:, place]), np.isnan(held_out[:, place])
        known = train[:, place][~gaps[0]]
        middle = median(known) if len(known) else 0.0  # a column may be empty within one fold
        low, high = np.percentile(known, [25, 75]) if clip and len(known) else (0, 0)
        for column, empty in zip((train[:, place], held_out[:, place]), gaps, strict=True):
            column[empty] = middle
            if low < high:  # where the quartiles meet, as in a 0/1 column, clipping would erase it
                column.clip(low - 1.5 * (high - low), high + 1.5 * (high - low), out=column)


def median(values: np.ndarray) -> float:
    """As np.median but several times faster. Reorders `values`."""
    half = len(values) // 2
    values.partition(half)
    return float(values[half] if len(values) % 2 else (values[:half].max() + values[half]) / 2)


def group_levels(codes: np.ndarray) -> list[list[int]]:
    """The levels seen, with a missing value as one more and the rare ones pooled into the last."""
    seen, counts = np.unique(codes, return_counts=True)
    is_rare = counts < np.clip(len(codes) / 100, 2, 5)
    if is_rare.sum() < 2:
        is_rare[:] = False
    common = sorted(seen[~is_rare].tolist(), key=lambda code: code == MISSING_LEVEL)
    return [[code] for code in common] + ([seen[is_rare].tolist()] if is_rare.any() else [])


def products(columns: int, degree: int) -> list[tuple[int, ...]]:
    """The columns multiplied in each polynomial term, in the order of PolynomialFeatures."""
    return [term for d in range(1, degree + 1) for term in combinations_with_replacement(range(columns), d)]


def expand(numbers: np.ndarray, codes: np.ndarray, degree: int, levels: list[list[list[int]]]) -> np.ndarray:
    """The polynomial terms, then one 0/1 column for every level but the first."""
    if degree == 1 and not levels:
        return numbers
    terms = products(numbers.shape[1], degree)
    X = np.zeros((len(numbers), len(terms) + sum(len(groups) - 1 for groups in levels)), order="F")
    for place, term in enumerate(terms):
        X[:, place] = numbers[:, term].prod(axis=1)
    start = len(terms)
    for column, groups in zip(codes.T, levels, strict=True):
        # A level that training never saw joins the pooled one, or failing that the first.
        unseen = len(groups) - 1 if len(groups[-1]) > 1 else 0
        level_of = np.full(max(column.max(initial=0), *map(max, groups)) + 2, unseen)
        for level, group in enumerate(groups):
            level_of[group] = level
        rows = np.flatnonzero(level_of[column])
        X[rows, start + level_of[column[rows]] - 1] = 1
        start += len(groups) - 1
    return X


def rescale(X: np.ndarray, X_held_out: np.ndarray, recipe: Recipe) -> tuple[np.ndarray, np.ndarray]:
    """Scale both in place. Gives what was subtracted and the divisor. A constant column becomes zeros."""
    low, high = X.min(axis=0), X.max(axis=0)
    scaling, shift = recipe.scaling, recipe.scaling if recipe.intercept else "none"
    offset = np.where(low < high, {"standard": X.mean(axis=0), "minmax": low, "none": 0}[shift], low)
    X -= offset
    X_held_out -= offset
    deviation = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X)) if recipe.intercept else X.std(axis=0)
    scale = np.where(deviation > 0, {"standard": deviation, "minmax": high - low, "none": 1}[scaling], 1.0)
    X /= scale
    X_held_out /= scale
    return offset, scale
