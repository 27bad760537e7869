"""What the linear lab's results hold."""

from typing import ClassVar, Literal

from msgspec import Struct

from reportgen.labs.common.results import Curve
from reportgen.labs.regression.sheets.results import SheetResults


class Test(Struct, frozen=True):
    """Of one coefficient, in the data's own units. The rest is None where the data do not determine it."""

    estimate: float
    se: float | None = None
    t: float | None = None
    p: float | None = None
    low: float | None = None
    high: float | None = None


class Inference(Struct, frozen=True):
    """On the training rows. With no intercept the sums of squares are about zero, not the mean."""

    intercept: Test | None
    coefficients: dict[str, Test]
    model_df: int
    residual_df: int
    model_ss: float
    residual_ss: float
    f: float
    p: float
    r2: float
    adjusted_r2: float
    residual_se: float
    critical_t: float


class Check(Struct, frozen=True):
    """A test of one assumption."""

    statistic: float
    p: float
    share: float  # of variance that the departure accounts for; for normality, 1 - W


class InfluentialRow(Struct, frozen=True):
    row: int  # among the rows used, from 1
    distance: float
    leverage: float
    studentised: float
    moves: str | None  # the coefficient that leaving it out changes most, in standard errors
    without: float | None  # that coefficient then


class Diagnostics(Struct, frozen=True):
    checks: dict[str, Check]  # linearity, variance, independence and normality, where each can be tested
    order: Literal["file", "time", "group"]  # in which rows count as neighbours
    durbin_watson: float
    skewness: float
    kurtosis: float  # beyond a normal distribution's
    robust_p: dict[str, float]  # from HC3 standard errors
    largest: InfluentialRow
    influential: list[int]  # rows, largest distance first
    notable: int
    outlying: int
    pinned: int  # rows of leverage 1, which have no distance


class Move(Struct, frozen=True):
    action: str  # full, drop or add
    name: str  # a feature, or a category with all its levels
    features: int
    rss: float
    aic: float


class Stepwise(Struct, frozen=True):
    features: list[str]
    kept: list[str]  # as moves name them
    dropped: list[str]
    redundant: list[str]  # features that earlier ones determine, set aside at the start
    moves: list[Move]
    inference: Inference | None  # None if no feature is left


class DiagnosticPlots(Struct, frozen=True):
    quantiles: Curve  # of the normal distribution, against the studentised residuals'
    residuals: Curve  # studentised, against the fitted values
    distances: Curve  # by row: the largest, if there are many


class Bands(Struct, frozen=True):
    """Half the width of each interval along the fitted curve."""

    mean: list[float]
    single: list[float]


class Results(SheetResults, frozen=True, kw_only=True):
    MAIN: ClassVar[str] = "ols"

    rank: int
    inference: Inference | None  # None where no residual is left to measure the noise by
    diagnostics: Diagnostics | None
    stepwise: Stepwise | None
    diagnostic_plots: DiagnosticPlots | None
    band_plots: Bands | None
