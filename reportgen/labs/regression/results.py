"""What the results of a regression hold.

Weights are on the scale that the solvers saw, coefficients in the data's own units, and
standardised coefficients per standard deviation of the feature.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from reportgen.labs.common import results as common
from reportgen.labs.common.results import ColumnSummary, Curve, HeatMap
from reportgen.labs.insight.results import Insight, StructurePlots, Validation

Basis = Literal["test", "loo", "cv", "train"]


class Exploration(common.Exploration, frozen=True, kw_only=True):
    target: ColumnSummary
    skewness: float
    distinct_targets: int
    correlations: dict[str, float]  # of each feature with the target, on the training rows


class Scores(Struct, frozen=True):
    mse: float
    rmse: float
    mae: float
    r2: float | None


class Model(Struct, frozen=True):
    intercept: float
    coefficients: dict[str, float]
    standardised: dict[str, float]
    train: Scores
    test: Scores | None
    validation: Scores | None = None

    @property
    def scores(self) -> Scores:
        """On the test rows, or failing those the training rows."""
        return self.test or self.train


class ExtremeRow(Struct, frozen=True):
    """One row that dominates the squared error."""

    actual: float
    predicted: float
    share: float
    r2_without: float | None
    row: int  # among the rows used, from 1


class Residuals(Struct, frozen=True):
    basis: Basis
    rows: int
    mean: float
    deviation: float
    curvature: float  # correlation with the squared prediction, the linear part removed
    fanning: float  # correlation of the residuals' size with the prediction, their bend removed
    spreads: list[float]  # their standard deviation about it, in each third of the predictions
    slope: float | None  # of predicted on actual
    extreme: ExtremeRow | None  # left out of the figures above, except `rows`
    worst_rows: int  # the hundredth with the largest errors
    worst_share: float  # of the squared error
    negative: int  # predictions below zero, of a target that never is


class LeaveOneOut(Struct, frozen=True):
    ridge: Scores
    ols: Scores
    mean: Scores


class DataPlots(Struct, frozen=True):
    """Large sets are cut to the leading features or a sample of rows."""

    bin_edges: list[float]
    bin_counts: list[int]
    heat_map: HeatMap  # the target comes last
    predictions: Curve  # x actual, y predicted


class RegressionResults(common.Results, frozen=True, kw_only=True):
    MAIN: ClassVar[str] = "closed_form"  # the model that the report is about

    exploration: Exploration
    vif: dict[str, float | None]  # None: unbounded
    column_vif: dict[str, float | None]  # the same, with a category's levels taken as one
    influence: dict[str, float]  # the standard deviation of what each of those adds to the prediction
    validation: Validation
    insight: Insight
    structure_plots: StructurePlots | None
    models: dict[str, Model]
    baseline: Model  # predicts the training mean
    residuals: Residuals
    leave_one_out: LeaveOneOut | None
    data_plots: DataPlots

    @property
    def main(self) -> Model:
        return self.models[self.MAIN]

    @property
    def has_better_setting(self) -> bool:
        """Whether a penalty that was tried, but not used, predicts the target."""
        return False
