"""The results of the descent, the comparisons and the student's own code."""

from typing import Literal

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
    gap: float  # from the exact solution at `alpha`
    alpha: float = 0.0  # the lab's, or zero for code that takes none
    library: str = ""  # the scikit-learn model that it was seen to fit
    intercept: Literal["", "missing", "unwanted"] = ""
    as_prescribed: bool = False  # it ends where the sheet's own descent does
    excess: float | None = None  # of its loss over the least, as a share
    losses: int = 0  # how many it returned
    first_loss: float | None = None
    last_loss: float | None = None


class SheetPlots(Struct, frozen=True):
    losses: dict[str, Curve]  # good, small, large
    points: Curve | None  # the only feature against the target
    curves: dict[str, Curve]  # by degree, and "ridge"
    own_losses: list[Curve | None] = []


class SheetResults(RegressionResults, frozen=True, kw_only=True):
    penalty: float | None = None  # alpha, in a lab that has one
    descent: Descents
    degrees: Degrees | None
    own: OwnCode | None
    further_own: tuple[OwnCode, ...] = ()  # their models are own_2, own_3 and so on
    sheet_plots: SheetPlots

    @property
    def own_codes(self) -> dict[str, OwnCode]:
        """By the name of each one's model."""
        codes = [self.own, *self.further_own] if self.own else []
        return {own_model(place): code for place, code in enumerate(codes)}


def own_model(place: int) -> str:
    return f"own_{place + 1}" if place else "own"
