"""What the results of a regression hold.

Weights are on the scale that the solvers saw, coefficients in the data's own units, and
standardised coefficients per standard deviation of the feature.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from reportgen.labs.common import results as common
from reportgen.labs.common.results import ColumnSummary, Curve, HeatMap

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


class Residuals(Struct, frozen=True):
    basis: Basis
    rows: int
    mean: float
    deviation: float
    curvature: float  # correlation with the squared prediction, the linear part removed
    fanning: float  # correlation of the residuals' size with the prediction
    slope: float | None  # of predicted on actual
    extreme: ExtremeRow | None  # left out of the figures above, except `rows`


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
    models: dict[str, Model]
    baseline: Model  # predicts the training mean
    residuals: Residuals
    leave_one_out: LeaveOneOut | None
    data_plots: DataPlots

    @property
    def main(self) -> Model:
        return self.models[self.MAIN]
