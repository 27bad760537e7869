"""What the results of k-means and of PCA both hold."""

from msgspec import Struct

from reportgen.labs.common import results as common


class Scales(Struct, frozen=True):
    """How unlike the features are in their own units."""

    widest: tuple[str, float]  # the feature and its standard deviation
    narrowest: tuple[str, float]
    share: float  # the widest's, of the total variance
    other: str  # the scaling that was tried for comparison


class OwnCode(Struct, frozen=True):
    file: str
    name: str
    library: str  # the scikit-learn model that it was seen to fit
    outcome: str
    k: int  # the clusters or components asked of it
    score: float | None  # its loss, or the share of the variance that its directions keep
    reference: float


class Scatter(Struct, frozen=True):
    x: list[float]
    y: list[float]
    groups: list[int] = []  # each point's place in `names`, or -1 for any other
    names: list[str] = []
    values: list[float] = []  # a number to shade the points by


class UnsupervisedResults(common.Results, frozen=True, kw_only=True):
    scales: Scales
    possible_codes: list[str]  # features of a few whole numbers
    own: OwnCode | None
    data_plots: common.HeatMap
