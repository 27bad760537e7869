"""The k-means lab's results."""

from typing import Literal

from msgspec import Struct

from reportgen.labs.unsupervised.results import Scatter, UnsupervisedResults


class Clusters(Struct, frozen=True):
    """The partition of all rows. The largest cluster comes first."""

    k: int
    centres: list[dict[str, float]]  # in the data's units
    inertia: float  # in the scaled units, as scikit-learn gives it
    ari: float | None  # against the target's classes
    sizes: list[int]
    explained: float  # the share of the variance that lies between clusters
    silhouette: float
    silhouettes: list[float | None]  # of each cluster
    means: dict[str, float]  # of the features that set the clusters apart most, those first
    separation: dict[str, float]  # the share of each one's variance that lies between clusters
    offsets: list[dict[str, float]]  # of each centre from those means, in standard deviations
    standouts: list[tuple[str, float]]  # each centre's largest offset, among all features
    losses: list[float]
    converged: bool
    emptied: int
    most_iterations: int


class Search(Struct, frozen=True):
    """The best of the starts at each k."""

    rows: int
    fixed: bool
    ks: list[int]
    total: float  # the loss at k = 1
    inertia: list[float]
    silhouette: list[float]
    ari: list[float]
    plus_plus: list[float]  # the loss of each start at the k used
    random: list[float]


class Chance(Struct, frozen=True):
    """The data beside structureless tables."""

    rows: int
    repeats_dropped: bool
    distinct: int
    tables: int
    table_starts: int
    ks: list[int]
    silhouette: list[float]
    mean: list[float]  # of the tables' silhouettes
    deviation: list[float]
    depth: float  # of the deepest valley, in standard errors
    chance_depth: float


class Library(Struct, frozen=True):
    """scikit-learn on the rows of the search."""

    ours: float  # the loss of the NumPy run
    same_start: float
    same_start_ari: float
    from_result: float  # started at the NumPy run's final centres
    own_starts: float
    own_starts_ari: float


class Mixture(Struct, frozen=True):
    diagonal: bool
    smallest_cluster: int
    weights: list[float]
    likelihoods: list[float]  # per row, of standardised features
    converged: bool
    collapsed: bool
    constant: list[str]  # features that do not vary within some Gaussian
    sklearn: float | None  # its last log-likelihood, unless it failed
    unsure: int  # rows with no responsibility near 1
    kmeans_ari: float
    ari: float | None


class Rescaled(Struct, frozen=True):
    kmeans_ari: float
    ari: float | None


class Match(Struct, frozen=True):
    """The target in each cluster."""

    counts: list[list[int]]  # by class
    means: list[float]  # of a numeric target
    explained: float  # the share of its variance that lies between clusters


class View(Struct, frozen=True):
    kind: Literal["line", "features", "components"]
    shares: list[float]  # of the variance, along each axis


class Plots(Struct, frozen=True):
    points: Scatter
    centres: Scatter
    valley: list[int]  # rows in each step along the line of the deepest one
    valley_edges: list[float]


class Results(UnsupervisedResults, frozen=True, kw_only=True):
    clusters: Clusters
    search: Search
    chance: Chance
    library: Library
    mixture: Mixture
    rescaled: Rescaled | None
    match: Match | None
    view: View
    plots: Plots
