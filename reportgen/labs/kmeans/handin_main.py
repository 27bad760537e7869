"""The lab from the cleaned table to the clusters. Copied into the hand-in script."""

from typing import Any

import numpy as np
from sklearn.cluster import KMeans

from reportgen.labs.common.handin_table import printable
from reportgen.labs.kmeans.lloyd import best_run, finish, restart
from reportgen.labs.kmeans.mixture import em, from_clusters
from reportgen.labs.kmeans.scoring import adjusted_rand, silhouettes
from reportgen.labs.kmeans.structureless import chance_clumping, clumping, rows_to_test
from reportgen.labs.unsupervised.centring import read_centred


def main(protocol: dict[str, Any]) -> None:
    X, y, means, scale = read_centred(protocol)
    ks, starts, seed = protocol["ks"], protocol["starts"], protocol["seed"]
    sample = np.ascontiguousarray(X[: protocol["search_rows"]])
    runs = [best_run(restart(sample, k, starts, seed)) for k in ks]
    scores = silhouettes(sample, [run.labels for run in runs]).mean(axis=1)
    print(f"The best of {starts} starts on {len(sample)} rows")
    for k, run, score in zip(ks, runs, scores, strict=True):
        print(f"  k = {k:<3} loss {run.losses[-1]:<#14.8g} silhouette {score:.6f}")
    k = protocol["k"] or ks[scores.round(10).argmax()]
    best = runs[ks.index(k)]
    library = KMeans(k, init=best.start, n_init=1, tol=0).fit(sample)
    print(f"scikit-learn from the same start, k = {k}: loss {library.inertia_:#.8g}")

    tested, tested_ks = rows_to_test(sample)[0], protocol["tested_ks"]
    found, tables = clumping(tested, tested_ks, starts, seed), chance_clumping(tested, tested_ks, seed)
    chance = np.mean([table.silhouettes for table in tables], axis=0)
    print(f"{len(tested)} rows against the mean of {len(tables)} structureless tables")
    for tried, score, expected in zip(tested_ks, found.silhouettes, chance, strict=True):
        print(f"  k = {tried:<3} silhouette {score:.6f} against {expected:.6f}")
    print(f"  deepest valley {found.depth:.4f} against {np.mean([table.depth for table in tables]):.4f}")

    final = finish(X, best, protocol["tolerance"])
    print(f"{k} clusters of all {len(X)} rows: loss {final.losses[-1]:#.8g}")
    print(*(f"{size:>12}" for size in np.bincount(final.labels)), " rows")
    for name, values in zip(protocol["features"], (final.centres * scale + means).T, strict=True):
        print(*(f"{value:>12.6g}" for value in values), f" {printable(name)}")
    if protocol["has_classes"]:
        print(f"ARI against the target: {adjusted_rand(final.labels, y.astype(int)):.6f}")

    Z = sample / X.std(axis=0)
    _, shares, likelihoods = em(Z, from_clusters(Z, best.labels, protocol["diagonal"]))
    print(f"Gaussian mixture: log-likelihood per row {likelihoods[0]:.6f} to {likelihoods[-1]:.6f}")
    print(f"  ARI against k-means: {adjusted_rand(best.labels, shares.argmax(axis=0)):.6f}")
