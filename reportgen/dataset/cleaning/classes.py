"""A target whose values are labels rather than amounts."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.reading.spelling import parse_quantity

MAX_CLASSES = 100
FEW_CLASSES = 30  # letters, but not ages


def looks_like_classes(column: Column) -> bool:
    """Each label must recur, and the more so if labels are many numbers, since measurements recur too."""
    known = column.values[~column.gaps]
    if column.levels is not None:
        return len(column.levels) <= min(MAX_CLASSES, len(known) / 2)
    labels = pd.unique(known)
    if len(labels) > (MAX_CLASSES if (labels == np.floor(labels)).all() else 5):
        return False
    return len(labels) <= 2 or len(known) >= len(labels) * (3 if len(labels) <= FEW_CLASSES else 20)


def as_classes(column: Column) -> Column:
    """With its labels in order: numbers by size, then words as scikit-learn sorts them."""
    column = column.as_categories()
    labels = column.levels or []

    def rank(code: int) -> tuple[float, str]:
        quantity = parse_quantity(labels[code])
        return quantity.value(".") if quantity else np.inf, labels[code]

    order = sorted(range(len(labels)), key=rank)
    codes = np.append(np.argsort(order), -1)[column.values]
    return replace(column, values=codes, levels=[labels[code] for code in order])
