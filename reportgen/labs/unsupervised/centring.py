"""The numeric columns as one centred matrix. Copied into the hand-in script."""

from typing import Any, NamedTuple

import numpy as np

from reportgen.dataset.preparing import Prepared, Recipe, prepare
from reportgen.dataset.splitting import split_rows
from reportgen.labs.common.handin_table import read_table


class Centred(NamedTuple):
    X: np.ndarray  # (value - means) / scale; the rows are shuffled, so the first are a sample
    y: np.ndarray
    means: np.ndarray
    scale: np.ndarray


def centre(prepared: Prepared, y: np.ndarray) -> Centred:
    """In place. Neither distances nor variances change, and large offsets no longer cost digits."""
    X, shift = prepared.X, prepared.X.mean(axis=0)
    X -= shift
    return Centred(X, y, prepared.offset + shift * prepared.scale, prepared.scale)


def read_centred(protocol: dict[str, Any]) -> Centred:
    rows, _ = read_table(protocol)
    rows = rows._replace(codes=rows.codes[:, :0])  # categories have no distance
    train, nothing = map(rows.take, split_rows(len(rows.y), 0, protocol["seed"]))
    return centre(prepare(train, nothing, Recipe(**protocol["recipe"])), train.y)


def count_values(X: np.ndarray) -> np.ndarray:
    return np.count_nonzero(np.diff(np.sort(X, axis=0), axis=0), axis=0) + 1


def without_repeats(X: np.ndarray) -> np.ndarray:
    """For a test against chance: a row copied ten times is neither a cluster nor ten pieces of evidence.

    Repeats stay where they are few, or where the columns have so few values that rows must coincide.
    """
    firsts = np.sort(np.unique(X, axis=0, return_index=True)[1])
    by_chance = np.log(count_values(X)).sum() < 2 * np.log(len(firsts)) - 1e-9
    return X[firsts] if 10 <= len(firsts) < 0.9 * len(X) and not by_chance else X
