"""The experiments of the k-means lab, each from arrays to its part of the results."""

import numpy as np

from reportgen.labs.common.design import leading
from reportgen.labs.kmeans import rules
from reportgen.labs.kmeans.lloyd import MOST_ITERATIONS, Run, best_run, lloyd, restart
from reportgen.labs.kmeans.mixture import EM_TOLERANCE, VARIANCE_FLOOR, Gaussians, em
from reportgen.labs.kmeans.results import Chance, Clusters, Match, Mixture, Plots, Rescaled, Search, View
from reportgen.labs.kmeans.scoring import adjusted_rand, cross_table, silhouettes
from reportgen.labs.kmeans.structureless import TABLE_STARTS, Clumping
from reportgen.labs.unsupervised.cloud import Cloud, explained_by
from reportgen.labs.unsupervised.decomposing import by_eigen
from reportgen.labs.unsupervised.results import Scatter
from reportgen.labs.unsupervised.rules import NAMED_GROUPS

VALLEY_EDGES = np.linspace(-1, 2, 31)


def against_classes(cloud: Cloud, labels: np.ndarray) -> float | None:
    return adjusted_rand(labels, cloud.y[: len(labels)].astype(int)) if cloud.classes else None


def search(cloud: Cloud, X: np.ndarray, ks: list[int], given: int | None, seed: int) -> tuple[Search, Run]:
    """Every k, and the best run at the one that is given or has the highest silhouette."""
    runs = {k: restart(X, k, rules.STARTS, seed) for k in ks}
    best = [best_run(runs[k]) for k in ks]
    scores = silhouettes(X, [run.labels for run in best]).mean(axis=1)
    k, random = given or ks[scores.round(10).argmax()], np.random.RandomState(seed)
    plain = [lloyd(X, X[random.choice(len(X), k, replace=False)]) for _ in range(rules.STARTS)]
    found = Search(
        rows=len(X),
        fixed=given is not None,
        ks=ks,
        total=float(X.var(axis=0).sum() * len(X)),
        inertia=[run.losses[-1] for run in best],
        silhouette=scores.tolist(),
        ari=[ari for run in best if (ari := against_classes(cloud, run.labels)) is not None],
        plus_plus=[run.losses[-1] for run in runs[k]],
        random=[run.losses[-1] for run in plain],
    )
    return found, best[ks.index(k)]


def against_chance(
    X: np.ndarray, dropped: bool, ks: list[int], found: Clumping, tables: list[Clumping]
) -> Chance:
    scores = np.array([table.silhouettes for table in tables])
    return Chance(
        rows=len(X),
        repeats_dropped=dropped,
        distinct=len(np.unique(X, axis=0)),
        tables=len(tables),
        table_starts=TABLE_STARTS,
        ks=ks,
        silhouette=found.silhouettes.tolist(),
        mean=scores.mean(axis=0).tolist(),
        deviation=scores.std(axis=0, ddof=1).tolist(),
        depth=found.depth,
        chance_depth=float(np.mean([table.depth for table in tables])),
    )


def describe_clusters(cloud: Cloud, run: Run, sample: np.ndarray) -> Clusters:
    k, labels = len(run.centres), run.labels[: len(sample)]
    sizes, offsets = np.bincount(run.labels, minlength=k), run.centres / cloud.deviations
    separation = (sizes @ offsets**2 / sizes.sum()).clip(0, 1)
    shown = leading(separation) if k <= rules.FEW_CLUSTERS else leading(separation, 4)
    (scores,) = silhouettes(sample, [labels])
    # An offset that should cancel the mean leaves its rounding behind.
    centres = cloud.in_units(run.centres)
    centres[np.abs(centres) < 1e-11 * cloud.deviations * cloud.scale] = 0

    def of_shown(values: np.ndarray) -> dict[str, float]:
        return {cloud.names[place]: float(values[place]) for place in shown}

    return Clusters(
        k=k,
        centres=[cloud.by_name(centre) for centre in centres],
        inertia=run.losses[-1],
        ari=against_classes(cloud, run.labels),
        sizes=sizes.tolist(),
        explained=1 - run.losses[-1] / float(len(cloud.X) * cloud.deviations @ cloud.deviations),
        silhouette=float(scores.mean()),
        silhouettes=[float(scores[labels == j].mean()) if j in labels else None for j in range(k)],
        means=of_shown(
            np.where(np.abs(cloud.means) < 1e-11 * cloud.deviations * cloud.scale, 0, cloud.means)
        ),
        separation=of_shown(separation),
        offsets=[of_shown(offset) for offset in offsets],
        standouts=[(cloud.names[np.abs(row).argmax()], float(max(row, key=abs))) for row in offsets],
        losses=run.losses,
        converged=run.converged,
        emptied=run.emptied,
        most_iterations=MOST_ITERATIONS,
    )


def fit_mixture(cloud: Cloud, Z: np.ndarray, labels: np.ndarray, start: Gaussians) -> Mixture:
    model, shares, likelihoods = em(Z, start)
    diagonal, likeliest = model.covariances.ndim == 2, shares.argmax(axis=0)
    variances = model.covariances if diagonal else np.linalg.eigvalsh(model.covariances)
    spreads = model.covariances if diagonal else model.covariances.diagonal(axis1=1, axis2=2)
    # In a Gaussian of a row or two, the cause is its size and not a feature.
    is_constant = (spreads[shares.sum(axis=1) > 2.5] < 2 * VARIANCE_FLOOR).any(axis=0)
    return Mixture(
        diagonal=diagonal,
        smallest_cluster=smallest_cluster(labels),
        weights=model.weights.tolist(),
        likelihoods=likelihoods,
        converged=abs(likelihoods[-1] - likelihoods[-2]) < EM_TOLERANCE,
        collapsed=bool(variances.min() < 2 * VARIANCE_FLOOR),
        constant=[cloud.names[place] for place in np.flatnonzero(is_constant)],
        sklearn=None,
        unsure=int((shares.max(axis=0) < rules.SURE).sum()),
        kmeans_ari=adjusted_rand(labels, likeliest),
        ari=against_classes(cloud, likeliest),
    )


def smallest_cluster(labels: np.ndarray) -> int:
    return int(np.unique(labels, return_counts=True)[1].min())


def rescale(cloud: Cloud, X: np.ndarray, run: Run, seed: int) -> Rescaled | None:
    if X.shape[1] == 1:
        return None
    labels = best_run(restart(X * cloud.other_scaling(), len(run.centres), rules.STARTS, seed)).labels
    return Rescaled(adjusted_rand(run.labels, labels), against_classes(cloud, labels))


def match_target(cloud: Cloud, labels: np.ndarray) -> Match:
    if cloud.classes:
        return Match(cross_table(labels, cloud.y.astype(int)).tolist(), [], 0)
    means = np.bincount(labels, cloud.y) / np.bincount(labels).clip(1)
    return Match([], means.tolist(), explained_by(labels, cloud.y))


def look(cloud: Cloud, X: np.ndarray, run: Run, valley: np.ndarray) -> tuple[View, Plots]:
    """One or two features are drawn in their own units, and more on their first two components."""
    if X.shape[1] > 2:
        variances, loadings = by_eigen(X - X.mean(axis=0))
        view = View("components", (variances[:2] / (variances.sum() or 1)).tolist())
        points, centres = X @ loadings[:2].T, run.centres @ loadings[:2].T
    else:
        view = View("features" if X.shape[1] == 2 else "line", [])
        points, centres = cloud.in_units(X), cloud.in_units(run.centres)
    named, labels = min(len(centres), NAMED_GROUPS), run.labels[: len(X)]
    groups, names = np.where(labels < named, labels, -1).tolist(), [str(j + 1) for j in range(named)]
    return view, Plots(
        Scatter(points[:, 0].tolist(), points[:, -1].tolist(), groups, names),
        Scatter(centres[:, 0].tolist(), centres[:, -1].tolist()),
        np.histogram(valley, VALLEY_EDGES)[0].tolist(),
        VALLEY_EDGES.tolist(),
    )
