"""The cleaned table, ready to be split."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reportgen.dataset.record import DataRecord

MAX_MAGNITUDE = 1e100  # squares and their sums must not overflow


@dataclass(frozen=True)
class Notation:
    """How the file wrote its features, so that new inputs are read alike."""

    columns: list[str] = field(default_factory=list)  # all of them, in its order
    decimal: str = "."
    factors: dict[str, dict[str, float]] = field(default_factory=dict)  # feature: the worth of each unit
    dates: dict[str, list[str]] = field(default_factory=dict)  # feature: the dates that became days
    durations: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CleanTable:
    """Rows keep the file's order; those of a supplied test file come last."""

    # `record.numeric` as float64 with NaN for gaps and no infinities, then `record.categorical` as
    # `category` columns of strings with NaN for gaps. The index counts from 0.
    features: pd.DataFrame
    target: np.ndarray  # float64 and finite: numbers, codes of `record.classes`, or zeros where there is none
    is_test: np.ndarray | None  # set when a split column or a test file decides the split
    record: DataRecord
    is_validation: np.ndarray | None = None  # set when the file gives such a part; never a test row
    groups: np.ndarray | None = None  # integer codes of `record.group_column`, from 0
    times: np.ndarray | None = None  # finite numbers that sort as `record.time_column` does
    notation: Notation = field(default_factory=Notation)
