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


class Step(Struct, frozen=True):
    """In the data's own units."""

    intercept: float
    coefficients: dict[str, float]


class Run(Struct, frozen=True):
    """One rate of a prescribed descent. Its loss is half the mean squared error, with any penalty."""

    rate: float
    steps: int  # fewer than were set, if it was abandoned
    outcome: str  # as a Descent's
    first_loss: float
    last_loss: float | None  # None: it overflowed
    near_by: int | None  # the recorded step from which the loss stays near the least


class HeldOutLoss(Struct, frozen=True):
    part: Literal["validation", "test"]
    first: float
    last: float
    lowest: float
    lowest_step: int


class Prescribed(Struct, frozen=True):
    """The descent that `[descent]` sets. A theta is the intercept, then the weights on the solvers' scale."""

    run: Run
    rates: list[Run]  # all that were compared, if several were
    source: Literal["given", "best", "safe"]  # of the rate
    method: Literal["full", "mini_batch", "stochastic"]
    batch: int
    steps: int
    epochs: int | None  # if the steps make whole ones
    limit: float  # the rate above which full-batch descent diverges
    condition: float  # the greatest curvature of the loss over the least
    least_loss: float
    first_theta: list[float]
    last_theta: list[float]
    exact_theta: list[float]
    held_out: HeldOutLoss | None


class Conjugate(Struct, frozen=True):
    steps: int
    outcome: str  # converged or unfinished


class Descents(Struct, frozen=True):
    """The runs at rates of our own choosing, on the summed loss, and whatever the sheet sets beside them."""

    limit: float  # the rate above which plain descent diverges
    tolerance: float
    good: Descent
    small: Descent
    large: Descent
    accelerated: Descent | None  # run only when `good` did not finish
    small_excess: float  # what the small rate had left above the least loss, as a share of the start's
    least_loss: float
    first_step: Step | None = None  # of the prescribed run, if there is one
    prescribed: Prescribed | None = None
    conjugate: Conjugate | None = None


class Degrees(Struct, frozen=True):
    """Least-squares polynomials in the only feature."""

    degrees: list[int]
    train_mse: list[float]
    cv_mse: list[float]
    best: int
    rows: int


class Trial(Struct, frozen=True):
    """One fit of a comparison."""

    degree: int
    alpha: float
    rows: int
    coefficients: int  # with the intercept
    train_mse: float
    cv_mse: float  # on the validation part, or failing that in folds
    new_mse: float | None  # on the test rows, or on fresh points of the sine
    norm: float | None  # of the weights, where penalties are compared


class Comparisons(Struct, frozen=True):
    folds: int
    fresh_rows: int  # drawn from the sine, for `new_mse`
    degree_errors: list[float]  # the validation MSE by which one of the listed degrees was chosen
    penalties: list[Trial]
    sizes: list[Trial]


class Prediction(Struct, frozen=True):
    value: float
    low: float | None  # of a new observation
    high: float | None
    mean_low: float | None  # of the mean at these inputs
    mean_high: float | None
    outside: list[str]  # features beyond their range in the training rows
    inputs: dict[str, float | str | None]  # of the rows shown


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


class Bowl(Struct, frozen=True):
    """The loss over the intercept and the only weight, and the path across it."""

    minimum: list[float]
    least_loss: float
    hessian: list[list[float]]
    path: Curve


class PrescribedPlots(Struct, frozen=True):
    training: Curve
    held_out: Curve | None
    rates: list[Curve]
    bowl: Bowl | None


class Panel(Struct, frozen=True):
    points: Curve
    curve: Curve


class SheetPlots(Struct, frozen=True):
    losses: dict[str, Curve]  # good, small, large, conjugate
    prescribed: PrescribedPlots | None
    points: Curve | None  # the only feature against the target
    curves: dict[str, Curve]  # "model", and by degree
    truth: Curve | None
    panels: dict[str, list[Panel]]  # degrees, penalties, sizes
    own_losses: list[Curve | None]


class SheetResults(RegressionResults, frozen=True, kw_only=True):
    penalty: float | None  # alpha, in a lab that has one
    descent: Descents
    degrees: Degrees | None
    degree_comparison: list[Trial]
    comparisons: Comparisons
    predictions: list[Prediction]
    prediction_digits: int
    own: OwnCode | None
    further_own: tuple[OwnCode, ...]  # their models are own_2, own_3 and so on
    sheet_plots: SheetPlots

    @property
    def own_codes(self) -> dict[str, OwnCode]:
        """By the name of each one's model."""
        codes = [self.own, *self.further_own] if self.own else []
        return {own_model(place): code for place, code in enumerate(codes)}


def own_model(place: int) -> str:
    return f"own_{place + 1}" if place else "own"


def telling_digits(value: float, spread: float | None) -> int:
    """The significant digits at which a value's uncertainty shows."""
    return min(max(4, len(f"{abs(value) / spread:.0f}") + 2), 10) if spread else 4
