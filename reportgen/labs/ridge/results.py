"""All that the ridge report quotes or draws."""

from typing import Literal

from msgspec import Struct

from reportgen.labs.regression.results import Model, Scores
from reportgen.labs.regression.rules import FIT_WEAK
from reportgen.labs.regression.sheets.results import SheetResults


class Conditioning(Struct, frozen=True):
    rank: int
    largest: float  # eigenvalue of X'X
    smallest: float  # 0 when singular
    smallest_positive: float
    before: float | None  # condition number; None when singular
    after: float | None
    standardised: float | None  # `before`, had the columns been standardised
    ridge_vif: dict[str, float]
    column_vif: dict[str, float]  # the same, with a category's levels taken as one


class OtherFolds(Struct, frozen=True):
    folds: int
    cv_mse: list[float]
    best: float


class HoerlKennard(Struct, frozen=True):
    """The noise variance over the largest squared canonical coefficient, and over their mean."""

    alpha: float
    cv_mse: float
    baldwin: float
    baldwin_mse: float


class Alpha(Struct, frozen=True):
    chosen: float
    grid: list[float]
    cv_mse: list[float]
    cv_se: list[float]
    train_mse: list[float]
    source: Literal["default", "given", "fixed"]
    rule: str
    folds: int
    best: float  # lowest validation error on the grid
    best_mse: float
    best_se: float
    chosen_mse: float
    cv_r2: float  # at the chosen alpha
    mean_mse: float  # the cross-validated error of predicting the mean
    gcv: float
    gcv_mse: float  # the cross-validated error at GCV's alpha
    degrees_of_freedom: float
    by: Literal["folds", "validation"]  # what judges the grid
    validation_mse: list[float]  # empty without such rows, as is the next
    test_mse: list[float]
    other_folds: list[OtherFolds]
    shows_test: bool
    hoerl_kennard: HoerlKennard | None  # on request, and where least squares leaves some noise to estimate

    def lowest_error_shown(self) -> float:
        """Errors that span orders of magnitude get a logarithmic axis from here up; 0 means a linear one."""
        errors = [error for tried, error in zip(self.grid, self.cv_mse, strict=True) if tried]
        return min(errors) / 100 if errors and 30 * min(errors) < max(errors) else 0


class Trace(Struct, frozen=True):
    stable: tuple[float, float] | None
    steady_from: float  # where the VIF rule starts to hold
    fits_until: float  # where the R² rule stops holding
    lowest: float
    highest: float
    starts_at_least_squares: bool
    most_moved: str  # the feature that moves most between least squares and the chosen alpha
    sign_changes: list[str]


class ShrinkageRow(Struct, frozen=True):
    alpha: float
    norm: float
    degrees_of_freedom: float
    train_r2: float
    test_r2: float | None


class Spread(Struct, frozen=True):
    deviation: dict[str, float]  # of each standardised coefficient across the resamples
    flips: int  # coefficients that took both signs


class Stability(Struct, frozen=True):
    resamples: int
    rows: int
    ols: Spread
    ridge: Spread
    first_order: bool  # a large table is not refitted in full
    centred_levels: bool  # levels are measured from their category's average


class Comparison(Struct, frozen=True):
    """Ridge's test MSE less that of least squares, with its 95% paired bootstrap interval."""

    difference: float
    low: float
    high: float
    grouped: bool  # many test rows were resampled in groups


class Variants(Struct, frozen=True):
    """The same alpha with the other scaling, and with the intercept penalised."""

    other_scaling: str
    rescaled: Model
    penalised: Model
    intercept: float  # on the solvers' scale, unpenalised
    penalised_intercept: float
    narrowest: tuple[str, float]  # feature and standard deviation
    widest: tuple[str, float]


class Sparse(Struct, frozen=True):
    rows: int  # used to choose the penalty
    converged: bool


class Forest(Struct, frozen=True):
    trees: int
    rows: int
    importances: dict[str, float]
    test: Scores | None


class Plots(Struct, frozen=True):
    eigenvalues: list[float]
    trace_alphas: list[float]
    trace: dict[str, list[float]]  # standardised coefficients, leading features first
    resampled: dict[str, dict[str, list[float]]]  # ols and ridge: feature: standardised coefficients


class Results(SheetResults, frozen=True, kw_only=True):
    conditioning: Conditioning
    alpha: Alpha
    trace: Trace
    shrinkage: list[ShrinkageRow]
    stability: Stability
    comparison: Comparison | None
    variants: Variants
    sparse: Sparse
    forest: Forest | None
    plots: Plots

    @property
    def has_better_setting(self) -> bool:
        return self.alpha.cv_r2 < FIT_WEAK <= 1 - self.alpha.best_mse / self.baseline.train.mse
