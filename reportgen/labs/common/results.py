"""What every lab's results hold. Plain data: a cached rebuild loads it without NumPy."""

from typing import Literal

from msgspec import Struct

from reportgen.dataset.record import DataRecord


class Split(Struct, frozen=True):
    train: int
    test: int
    method: Literal["random", "column", "file", "all"]
    test_size: float
    seed: int
    source: str  # the split column or the test file's name
    validation: int = 0
    validation_size: float = 0  # 0 where the file gave those rows


class Term(Struct, frozen=True):
    """A column of the feature matrix: a product of numeric columns, or one level of a category."""

    name: str
    columns: list[str]
    kind: Literal["number", "level", "missing", "pooled"] = "number"
    level: str = ""
    reference: str = ""  # the level that encoding left out


class Preparation(Struct, frozen=True):
    scaling: str
    degree: int
    clipped: bool
    intercept: bool
    features: int
    indicators: int  # the 0/1 columns among them
    pooled: list[str]  # columns whose rare levels were pooled


class ColumnSummary(Struct, frozen=True):
    name: str
    mean: float
    deviation: float
    minimum: float
    median: float
    maximum: float


class Environment(Struct, frozen=True):
    system: str
    python: str
    packages: dict[str, str]


class Curve(Struct, frozen=True):
    x: list[float]
    y: list[float]


class CategorySummary(Struct, frozen=True):
    name: str
    levels: int
    counts: dict[str, int]  # the commonest levels, and last the rarest


class Exploration(Struct, frozen=True, kw_only=True):
    columns: list[ColumnSummary]  # the leading numeric ones
    closest_pair: tuple[str, str, float] | None
    categories: list[CategorySummary] = []  # the leading categorical columns


class HeatMap(Struct, frozen=True):
    names: list[str]
    correlations: list[list[float]]


class Results(Struct, frozen=True, kw_only=True):
    """A lab adds its own. Fields whose name ends in `plots` are only drawn, and stay out of results.json."""

    data: DataRecord
    split: Split
    preparation: Preparation
    terms: list[Term]
    exploration: Exploration
    environment: Environment
    script: str = ""  # the hand-in script
    own_files: dict[str, str] = {}  # the student's code, by its path within code/
