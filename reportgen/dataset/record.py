"""What was read and what was done to it. Plain data: a cached rebuild loads it without NumPy."""

from typing import Literal

from msgspec import Struct

from reportgen.errors import UserError

TargetKind = Literal["number", "class", "none"]  # what a lab predicts


class Decision(Struct, frozen=True):
    """One thing that reading or cleaning decided, worded by the phrase `decision.<kind>`."""

    kind: str
    columns: list[str] = []
    count: int = 0
    detail: str = ""


class DataRecord(Struct, frozen=True):
    source: str  # the file's name with no folder; empty for a DataFrame
    checksum: str  # SHA-256 of the file
    rows_read: int
    columns_read: int
    rows_used: int
    target: str  # empty where a lab needs none and none is named
    target_mean: float  # of the codes, for classes
    numeric: list[str]
    categorical: list[str]
    excluded: dict[str, str]  # column: reason, worded by the phrase `reason.<reason>`
    rows_without_target: int
    duplicates: int  # rows that repeat an earlier one
    duplicates_dropped: bool
    missing: dict[str, int]  # feature: gaps among the rows used, where there are any
    outliers: dict[str, int]  # numeric feature: values beyond 1.5 IQR of the quartiles, where there are any
    decisions: list[Decision]  # all that the fields above do not already tell
    labels: dict[str, str]  # column: display name
    classes: list[str] = []  # the label of each code of the target; empty for a number
    group_column: str = ""
    time_column: str = ""
    suspect_zeros: dict[
        str, int
    ] = {}  # numeric feature: zeros that look like missing values, left as they are
    generated: str = ""  # the module that made the rows, if no file held them
    noise: float = 0.0  # the standard deviation that it added to the target


class TargetNeeded(UserError):
    """No column is plainly the target. At a terminal the command line asks, offering `columns`."""

    def __init__(self, english: str, chinese: str, columns: list[str]) -> None:
        super().__init__(english, chinese)
        self.columns = columns
