"""The experiments of the PCA lab, each from arrays to its part of the results."""

from itertools import chain

import numpy as np

from reportgen.labs.common.design import leading
from reportgen.labs.common.rules import SAMPLE_ROWS, shown_count
from reportgen.labs.pca import rules
from reportgen.labs.pca.findings import name_loadings
from reportgen.labs.pca.reducing import count_for, parallel_analysis, reconstruction_errors
from reportgen.labs.pca.results import Chance, Components, Reconstruction, Rescaled, Solvers, Variant
from reportgen.labs.pca.settings import Options
from reportgen.labs.unsupervised.cloud import Cloud, explained_by
from reportgen.labs.unsupervised.decomposing import Axes
from reportgen.labs.unsupervised.repeats import without_repeats
from reportgen.labs.unsupervised.results import Scatter
from reportgen.labs.unsupervised.rules import CHANCE_DEVIATIONS, NAMED_GROUPS, PLOTTED_ROWS

UNIQUE_GAP = 1e-7  # of the first variance; any closer, and rounding turns the directions


def shown_features(cloud: Cloud, loadings: np.ndarray) -> list[int]:
    """All that the text names and, in any room left, each component's next largest in turn."""
    named = {cloud.names.index(name) for row in loadings for name in name_loadings(cloud.by_name(row))}
    in_turn = chain(*zip(*map(leading, loadings), strict=True))
    return list(dict.fromkeys(chain(named, in_turn)))[: max(shown_count(len(cloud.names)), len(named))]


def describe_components(cloud: Cloud, axes: Axes, scores: np.ndarray, kept: int, wanted: float) -> Components:
    variances, loadings = axes
    rank, ratios = int(np.count_nonzero(variances)), variances / variances.sum()
    shown = sorted(shown_features(cloud, loadings[: min(rank, rules.READ_COMPONENTS)]))
    squares = scores[:, : min(rank, rules.READ_COMPONENTS)] ** 2
    rows, read = len(cloud.X), squares.shape[1]
    carried = variances[:read, None] * (rows - 1) / rows * (loadings[:read] / cloud.deviations) ** 2
    return Components(
        kept=kept,
        share_wanted=wanted if wanted < 1 else None,
        rank=rank,
        variances=variances.tolist(),
        variance_ratio=ratios.tolist(),
        cumulative=[*ratios.cumsum()[: rank - 1].clip(0, 1).tolist(), *[1.0] * (len(ratios) - rank + 1)],
        loadings=[cloud.by_name(row) for row in loadings[: min(rank, rules.PUBLISHED_COMPONENTS)]],
        carried=[{cloud.names[place]: min(float(row[place]), 1) for place in shown} for row in carried],
        above_average=int((ratios * len(cloud.names) > 1 + 1e-9).sum()),
        leading_features=[cloud.names[place] for place in shown],
        extreme_rows=(squares.max(axis=0) / squares.sum(axis=0)).tolist(),
    )


def compare_solvers(fits: dict[str, Axes]) -> Solvers:
    """Equal variances fix only a plane, so loadings are compared where the direction is unique."""
    variances, reference = fits["svd"].variances, fits["sklearn"]
    count = min(int(np.count_nonzero(variances)), rules.PUBLISHED_COMPONENTS)
    gaps = -np.diff(np.r_[np.inf, variances, 0]) / variances[0]
    unique = np.flatnonzero(np.minimum(gaps[:-1], gaps[1:])[:count] > UNIQUE_GAP)
    theirs, variance_gap, loading_gap = reference.loadings[unique], 0.0, 0.0
    for fit in fits.values():
        ours = fit.loadings[unique]
        signs = np.sign((ours * theirs).sum(axis=1, keepdims=True))
        loading_gap = max(loading_gap, np.abs(ours * signs - theirs).max(initial=0))
        variance_gap = max(variance_gap, np.abs(fit.variances - reference.variances).max() / variances[0])
    first = {name: fit.variances[: min(count, rules.SHOWN_COMPONENTS)].tolist() for name, fit in fits.items()}
    return Solvers(first, float(variance_gap), float(loading_gap), len(unique), int(count - len(unique)))


def against_chance(cloud: Cloud, seed: int) -> Chance:
    X = without_repeats(cloud.X[:SAMPLE_ROWS])
    observed, shuffled = parallel_analysis(X, seed)
    mean = shuffled.mean(axis=0)
    limit = mean + CHANCE_DEVIATIONS * shuffled.std(axis=0, ddof=1) + 1e-9
    # A few rows can hide even a near-exact dependence from the largest eigenvalue, but not from the product.
    volume, volumes = (np.log(values.clip(1e-9)).sum(axis=-1) for values in (observed, shuffled))
    dependent = volume < min(volumes.mean() - CHANCE_DEVIATIONS * volumes.std(ddof=1), volumes.min()) - 1e-9
    dropped = len(X) < len(cloud.X[:SAMPLE_ROWS])
    return Chance(
        len(X), dropped, len(shuffled), observed.tolist(), mean.tolist(), limit.tolist(), bool(dependent)
    )


def rebuild(cloud: Cloud, axes: Axes, kept: int) -> Reconstruction:
    rows, features = cloud.X.shape
    left_out = np.r_[axes.variances[::-1].cumsum()[::-1], 0] * (rows - 1) / (rows * features)
    errors = reconstruction_errors(cloud.X, axes.loadings[:kept])
    rebuilt = (1 - errors / cloud.deviations**2).clip(0, 1)
    best, worst = (
        (cloud.names[place], float(rebuilt[place])) for place in (rebuilt.argmax(), rebuilt.argmin())
    )
    worst_rmse = (np.sqrt(errors) * cloud.scale)[rebuilt.argmin()]
    return Reconstruction(left_out.tolist(), float(errors.mean()), best, worst, float(worst_rmse))


def rescale(cloud: Cloud, axes: Axes, options: Options) -> Rescaled:
    """The variances and loadings hold the whole covariance matrix, so the rows are not needed again."""
    compressed = np.sqrt(axes.variances)[:, None] * axes.loadings
    scores, singular, vectors = np.linalg.svd(compressed * cloud.other_scaling(), full_matrices=False)
    share = options.components if options.components < 1 else Options().components

    def variant(scaling: str, variances: np.ndarray, first: np.ndarray) -> Variant:
        place, needed = np.abs(first).round(10).argmax(), count_for(variances, share)
        return Variant(
            scaling,
            float(variances[0] / variances.sum()),
            needed,
            cloud.names[place],
            float(abs(first[place])),
        )

    own, other = variant(options.scaling, axes.variances, axes.loadings[0]), cloud.common["scales"].other
    cosine = min(float(abs(axes.loadings[0] @ vectors[0])), 1)
    # The rows of `compressed` are the lab's own components, so this entry is the correlation of the scores.
    score_correlation = min(float(abs(scores[0, 0])), 1)
    return Rescaled(share, [own, variant(other, singular**2, vectors[0])], cosine, score_correlation)


def match_target(cloud: Cloud, scores: np.ndarray) -> list[float]:
    if cloud.classes:
        return [explained_by(cloud.y.astype(int), column) for column in scores.T]
    return [float(np.corrcoef(cloud.y, column)[0, 1] ** 2) for column in scores.T]


def project(cloud: Cloud, scores: np.ndarray, has_target: bool) -> Scatter:
    """The first two components. Of many classes, only the commonest are told apart."""
    points, y = scores[:PLOTTED_ROWS], cloud.y[:PLOTTED_ROWS]
    across, up = points[:, 0].tolist(), points[:, 1].tolist() if points.shape[1] > 1 else [0.0] * len(y)
    if not cloud.classes:
        return Scatter(across, up, values=y.tolist() if has_target else [])
    count = len(cloud.classes) if len(cloud.classes) <= NAMED_GROUPS else NAMED_GROUPS // 2
    named = sorted(leading(np.bincount(cloud.y.astype(int)), count))
    groups = [named.index(code) if code in named else -1 for code in y.astype(int).tolist()]
    return Scatter(across, up, groups, [cloud.classes[code] for code in named])
