"""The `[data]` and `[split]` settings: which table to use, and how to read, clean and divide it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class DataSettings(Struct, frozen=True, forbid_unknown_fields=True):
    path: str | None = None
    target: str | None = None  # a column is a name, or a position from 1
    target_path: str | None = None  # the target in a file of its own
    sheet: str | None = None
    hidden: Literal["keep", "drop"] | None = None  # what becomes of a sheet's hidden rows
    drop: list[str] = []
    keep: list[str] = []
    categorical: list[str] = []
    missing: list[str] = []  # further spellings or codes of a missing value
    not_missing: list[str] = []  # spellings or codes that are real values here
    duplicates: Literal["keep", "drop"] = "keep"
    outliers: Literal["keep", "clip"] = "keep"
    labels: dict[str, str] = {}  # column: display name, with its unit
    description: str = ""
    rows: Annotated[int, Meta(ge=8, le=1_000_000)] | None = None  # of the generated sample
    noise: Annotated[float, Meta(ge=0, le=1000)] | None = None  # its standard deviation
    # The rest overrule what is otherwise told from the file.
    encoding: str | None = None
    separator: str | None = None  # one character, "tab" or "space"
    decimal: Literal[".", ","] | None = None
    header: Annotated[int, Meta(ge=0)] | None = None  # the line that holds the names; 0 for none
    footer: Annotated[int, Meta(ge=0)] | None = None  # rows to skip at the end
    transpose: bool | None = None  # whether each row of the file is a variable


class SplitSettings(Struct, frozen=True, forbid_unknown_fields=True):
    test_size: Annotated[float, Meta(ge=0, lt=1)] = 0.2
    validation_size: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    seed: Annotated[int, Meta(ge=0, le=2**32 - 1)] = 0
    column: str | None = None
    test_path: str | None = None
    test_target_path: str | None = None
    groups: str | None = None  # the column whose equal values stay in one fold
    time: str | None = None  # the column that puts the rows in order
