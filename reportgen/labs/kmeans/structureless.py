"""The data against tables like them that have no clusters. Copied into the hand-in script."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from reportgen.labs.kmeans.lloyd import best_run, restart
from reportgen.labs.kmeans.scoring import silhouettes
from reportgen.labs.unsupervised.repeats import count_values, without_repeats

FEW_VALUES = 10  # gaps between this few values, as in a 0/1 column or a rating, are no sign of clusters
KNOTS = 24
MATCHING_ROUNDS = 4
TEST_ROWS, TEST_VALUES = 500, 100_000
TABLES, TABLE_STARTS = 10, 2


class Clumping(NamedTuple):
    silhouettes: np.ndarray  # for each k
    depth: float  # of the deepest valley
    places: np.ndarray  # of the rows along its line


def rows_to_test(X: np.ndarray) -> tuple[np.ndarray, bool]:
    """The first rows, and whether repeats were dropped."""
    kept = without_repeats(X)
    return kept[: int(np.clip(TEST_VALUES // X.shape[1], 100, TEST_ROWS))], len(kept) < len(X)


def clumping(X: np.ndarray, ks: list[int], starts: int, seed: int) -> Clumping:
    runs = [best_run(restart(X, k, starts, seed)) for k in ks]
    scores = silhouettes(X, [run.labels for run in runs]).mean(axis=1)
    # Each two centres give a line, so those of a very large k would be too many.
    centres = [run.centres[:FEW_VALUES] for run in runs]
    return Clumping(scores, *deepest_valley(blur(X, np.random.RandomState(seed)), centres))


def chance_clumping(X: np.ndarray, ks: list[int], seed: int) -> list[Clumping]:
    return [clumping(table, ks, TABLE_STARTS, seed) for table in structureless(X, TABLES, seed)]


def structureless(X: np.ndarray, count: int, seed: int) -> Iterator[np.ndarray]:
    """Random rows with the covariances of X, and its columns' distributions with any valley filled.

    One cloud may be long, flat or skewed, and each of these raises the silhouette. So start from a
    normal cloud, and impose the covariances and the distributions in turn.
    """
    random, X = np.random.RandomState(seed), X - X.mean(axis=0)
    units = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    rows, places = len(X), np.arange(len(X))
    ordered = np.sort(X / units, axis=0)
    is_graded = count_values(X) > max(min(FEW_VALUES, rows // 3), 2)
    smooth = {place: one_peak(ordered[:, place]) for place in np.flatnonzero(is_graded)}
    _, sizes, axes = np.linalg.svd(X / units, full_matrices=False)
    shape = (sizes[:, None] * axes)[sizes >= 1e-5 * sizes[0]]
    for _ in range(count):
        for place, quantiles in smooth.items():
            drawn = np.interp(np.sort(random.rand(rows)) * (rows - 1), places, quantiles)
            ordered[:, place] = (drawn - drawn.mean()) / (drawn.std() or 1)
        scores, table = random.randn(rows, len(shape)), np.empty(X.shape)
        for _ in range(MATCHING_ROUNDS):
            left, _, right = np.linalg.svd(scores - scores.mean(axis=0), full_matrices=False)
            np.put_along_axis(table, (left @ right @ shape).argsort(axis=0), ordered, axis=0)
            scores = table @ shape.T
        yield table * units


def one_peak(ordered: np.ndarray) -> np.ndarray:
    """Sorted values respaced so that their density rises to one peak and then falls."""
    rows = len(ordered)
    # Knots crowd towards the ends, so that a long tail keeps its shape.
    knots = np.unique(((1 - np.cos(np.linspace(0, np.pi, KNOTS))) / 2 * (rows - 1)).round().astype(int))
    values = ordered[knots]
    peak = (np.diff(values) / np.diff(knots)).argmin() + 1
    rising, falling = (
        convex_minorant(knots[:peak], -values[:peak]),
        convex_minorant(knots[peak:], values[peak:]),
    )
    return np.interp(np.arange(rows), knots, np.r_[-rising, falling])


def convex_minorant(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """At each x, the lowest of the chords that pass it."""
    left, right, at = np.ix_(*[np.arange(len(x))] * 3)
    chords = y[left] + (y[right] - y[left]) * (x[at] - x[left]) / np.maximum(x[right] - x[left], 1)
    return np.where((left <= at) & (at <= right), chords, np.inf).min(axis=(0, 1))


def blur(X: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """Each value spread over its column's smallest step, since rounding and 0/1 codes leave gaps too."""
    steps = np.diff(np.sort(X, axis=0), axis=0)
    smallest = np.where(steps > 0, steps, steps.max(axis=0)).min(axis=0)
    return X + smallest * random.uniform(-0.5, 0.5, X.shape)


def deepest_valley(X: np.ndarray, centres: list[np.ndarray]) -> tuple[float, np.ndarray]:
    """Look along the line through every two centres of a partition, the first at 0 and the second at 1.

    One cloud has one peak from any side. A valley's depth is how far its count of rows lies below the
    lower of the peaks beside it, in standard errors. Gives the greatest, and the rows' places on its line.
    """
    pairs = np.array([pair for each in centres for pair in combinations(each, 2)])
    first, lines = pairs[:, 0], pairs[:, 1] - pairs[:, 0]
    lengths = (lines * lines).sum(axis=1, keepdims=True)
    places = (lines @ X.T - (lines * first).sum(axis=1, keepdims=True)) / np.where(lengths > 0, lengths, 1)
    below = np.array([(places < edge).sum(axis=1) for edge in np.linspace(-0.5, 1.5, 21)])
    counts = below[4:] - below[:-4]
    peaks = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
    depths = ((peaks - counts) / np.sqrt(np.maximum(peaks + counts, 1))).max(axis=0)
    return float(depths.max()), places[depths.argmax()]
