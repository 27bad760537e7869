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
