"""The results of the descent, the comparisons and the student's own code."""

from msgspec import Struct

from reportgen.labs.common.results import Curve
from reportgen.labs.regression.results import RegressionResults


class Descent(Struct, frozen=True):
    rate: float
    momentum: float
    steps: int
    outcome: str  # converged, unfinished or diverged
    first_loss: float
    last_loss: float


class Descents(Struct, frozen=True):
    limit: float  # the rate above which plain descent diverges
    tolerance: float
    good: Descent
    small: Descent
    large: Descent
    accelerated: Descent | None  # run only when `good` did not finish
    small_excess: float  # what the small rate had left above the least loss, as a share of the start's


class Degrees(Struct, frozen=True):
    """Least-squares polynomials in the only feature."""

    degrees: list[int]
    train_mse: list[float]
    cv_mse: list[float]
    best: int
    rows: int


class OwnCode(Struct, frozen=True):
    file: str
    name: str
    source: str
    gaps: dict[str, float]  # relative distance from each candidate, where they lie far enough apart to tell
    probe_alpha: float  # the alpha at which `gaps` was measured
    gap: float  # from scikit-learn at the chosen alpha


class SheetPlots(Struct, frozen=True):
    losses: dict[str, Curve]  # good, small, large
    points: Curve | None  # the only feature against the target
    curves: dict[str, Curve]  # by degree, and "ridge"


class SheetResults(RegressionResults, frozen=True, kw_only=True):
    descent: Descents
    degrees: Degrees | None
    own: OwnCode | None
    sheet_plots: SheetPlots
