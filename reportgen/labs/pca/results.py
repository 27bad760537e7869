"""The PCA lab's results."""

from msgspec import Struct

from reportgen.labs.unsupervised.results import Scatter, UnsupervisedResults


class Components(Struct, frozen=True):
    kept: int
    share_wanted: float | None  # None where their number was given
    rank: int
    variances: list[float]  # in the scaled units, over n - 1 as scikit-learn gives them
    variance_ratio: list[float]
    cumulative: list[float]
    loadings: list[dict[str, float]]  # unit vectors, of the leading components
    carried: list[dict[str, float]]  # the share of each shown feature's variance in each component read
    above_average: int  # Kaiser's rule
    leading_features: list[str]  # those that exhibits show, in the table's order
    extreme_rows: list[float]  # the largest share of one row in each leading component's variance


class Solvers(Struct, frozen=True):
    variances: dict[str, list[float]]  # the leading ones, by solver
    variance_gap: float  # the largest from scikit-learn, over the first variance
    loading_gap: float
    compared: int  # components whose direction is unique, so that their loadings can be compared
    tied: int  # the others among the leading ones


class Chance(Struct, frozen=True):
    """The eigenvalues of the correlation matrix, beside those with every column shuffled."""

    rows: int
    repeats_dropped: bool
    shuffles: int
    observed: list[float]
    mean: list[float]
    limit: list[float]
    dependent: bool  # whether their product, the determinant, is smaller than chance allows


class Reconstruction(Struct, frozen=True):
    errors: list[float]  # mean squared, from the variances left out, with 0, 1, 2, ... components
    measured: float  # by rebuilding every row from the components kept
    best: tuple[str, float]  # a feature, and the share of its variance that is rebuilt
    worst: tuple[str, float]
    worst_rmse: float  # in the data's units


class Variant(Struct, frozen=True):
    scaling: str
    first_share: float
    needed: int  # for the share wanted, or else the usual one
    feature: str  # with the largest loading on the first component
    loading: float


class Rescaled(Struct, frozen=True):
    share: float
    variants: list[Variant]  # the lab's own first
    cosine: float  # between their first components
    score_correlation: float  # between the rows' scores on those, sign aside


class Results(UnsupervisedResults, frozen=True, kw_only=True):
    components: Components
    solvers: Solvers
    chance: Chance
    reconstruction: Reconstruction
    rescaled: Rescaled
    match: list[float]  # the share of each leading component's variance that the target accounts for
    plots: Scatter
