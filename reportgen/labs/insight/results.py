"""What the fair estimate and the checks found. Plain data."""

from typing import Literal

from msgspec import Struct

from reportgen.labs.common.results import Curve

Scheme = Literal["repeated", "grouped", "forward", "leave_one_out"]


class Rival(Struct, frozen=True):
    """Another model on the same folds."""

    loss: float
    r2: float
    clear: bool  # whether it differs from the lab's model beyond chance


class Validation(Struct, frozen=True):
    """`r2` is one less the held-out loss over that of the target's mean: R², or McFadden's for classes."""

    scheme: Scheme
    column: str  # that groups or orders the rows; empty where only repeated rows are kept together
    folds: int
    repeats: int
    rows: int  # that were scored
    loss: float  # for each row
    r2: float
    low: float  # the 95% interval
    high: float
    rivals: dict[str, Rival]
    usual: tuple[float, float] | None  # between which eight in ten test scores of random splits lie
    test_r2: float | None
    shuffled_r2: (
        float | None
    )  # what ordinary folds claim for the same rows, where the rows depend on each other


class Leak(Struct, frozen=True):
    """Features that are the target in another form, or that give it between them."""

    kind: Literal["copy", "grades", "formula"]
    columns: list[str]
    without: list[float]  # the fair score without them all; for a formula, without each


class Repeats(Struct, frozen=True):
    """Test rows that are training rows."""

    rows: int
    r2_without: float | None


class Pile(Struct, frozen=True):
    side: Literal["floor", "ceiling"]
    value: float
    rows: int


class Structure(Struct, frozen=True):
    kind: Literal["curve", "interaction", "log_target"]
    columns: list[str]
    terms: list[str]
    r2: float
    base_r2: float  # without it, on the same rows and folds
    rows: int
    left_out: int = 0  # of the rows that dominate the error
    hurts_with_all: bool = False  # with those rows back in, the change does no good
    logged: bool = False  # the curve is the feature's logarithm, and not its square


class Dominant(Struct, frozen=True):
    """The few rows that cause much of the squared error of a fit to all rows."""

    rows: list[int]  # among the rows used, from 1
    share: float


class Total(Struct, frozen=True):
    """Features that add up to the same in every row."""

    columns: list[str]
    low: float
    high: float


class Insight(Struct, frozen=True):
    leak: Leak | None
    repeats: Repeats | None
    pile: Pile | None
    tried: list[str]  # the kinds of structure that were looked for
    structure: Structure | None
    unproven: Structure | None  # the best change, where its gain is large but could be chance
    dominant: Dominant | None
    trend: float | None  # the rank correlation of the target with the order of the rows, where it is high
    coded: list[str]  # numeric columns that may be codes of categories
    total: Total | None
    thin_levels: dict[str, int]  # feature: the few training rows behind it


class StructurePlots(Struct, frozen=True):
    """The plain model's residuals, and their local means, for each side of any second feature."""

    points: list[Curve]
    means: list[Curve]
    threshold: float | None  # that divides the sides; None for a level
