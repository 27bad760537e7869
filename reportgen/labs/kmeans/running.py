"""Runs the k-means lab. scikit-learn and the structureless tables go to the second process."""

import numpy as np
from msgspec import structs

from reportgen.errors import UserError
from reportgen.labs.kmeans import experiments, rules
from reportgen.labs.kmeans.lloyd import Run, finish
from reportgen.labs.kmeans.mixture import from_clusters
from reportgen.labs.kmeans.own import check_own_code
from reportgen.labs.kmeans.results import Library, Results
from reportgen.labs.kmeans.scoring import adjusted_rand
from reportgen.labs.kmeans.settings import Options
from reportgen.labs.kmeans.structureless import clumping, rows_to_test
from reportgen.labs.lab import Job
from reportgen.labs.unsupervised.cloud import gather, script

REFERENCE = "reportgen.labs.kmeans.reference"
HANDIN_MODULES = [
    f"kmeans/{name}" for name in ("lloyd", "scoring", "structureless", "mixture", "handin_main")
]


def run(job: Job) -> Results:
    options: Options = job.settings.lab
    cloud, worker, seed = gather(job, options.scaling), job.worker, job.settings.split.seed
    X = np.ascontiguousarray(cloud.X[: rules.SEARCH_ROWS])
    ks, (tested, dropped) = candidates(cloud.X, options.k), rows_to_test(X)
    tested_ks = [k for k in ks if k <= max(len(tested) // 3, 2)]
    tables = worker.submit("reportgen.labs.kmeans.structureless:chance_clumping", tested, tested_ks, seed)
    search, best = experiments.search(cloud, X, ks, options.k, seed)
    library = worker.submit(f"{REFERENCE}:fit_kmeans", X, best, rules.STARTS, seed)
    # The mixture needs no scaling, but the floor under its variances assumes one.
    Z, features = X / cloud.deviations, X.shape[1]
    most = min(rules.FULL_COVARIANCE_FEATURES, experiments.smallest_cluster(best.labels) - 1)
    start = from_clusters(Z, best.labels, diagonal=features > max(most, 1))
    library_mixture = worker.submit(f"{REFERENCE}:fit_mixture", Z, start)

    final = finish(cloud.X, best, rules.SHIFT_TOLERANCE)
    found = clumping(tested, tested_ks, rules.STARTS, seed)
    view, plots = experiments.look(cloud, X, final, found.places)
    mixture = experiments.fit_mixture(cloud, Z, best.labels, start)
    clusters, rescaled = (
        experiments.describe_clusters(cloud, final, X),
        experiments.rescale(cloud, X, best, seed),
    )
    own, own_files = check_own_code(options.own, X, best, seed)

    fits, sklearn_version = worker.wait(library)
    results = Results(
        **cloud.fields(sklearn_version),
        clusters=clusters,
        search=search,
        chance=experiments.against_chance(tested, dropped, tested_ks, found, worker.wait(tables)),
        library=compare(best, fits, search.total),
        mixture=structs.replace(mixture, sklearn=worker.wait(library_mixture)),
        rescaled=rescaled,
        match=experiments.match_target(cloud, final.labels) if job.table.record.target else None,
        view=view,
        plots=plots,
        own=own,
        own_files=own_files,
    )
    protocol = {
        "k": options.k,
        "ks": search.ks,
        "tested_ks": tested_ks,
        "search_rows": search.rows,
        "starts": rules.STARTS,
        "tolerance": rules.SHIFT_TOLERANCE,
        "diagonal": mixture.diagonal,
        "has_classes": bool(cloud.classes),
    }
    return structs.replace(results, script=script(job, results, "The k-means lab.", HANDIN_MODULES, protocol))


def candidates(X: np.ndarray, given: int | None) -> list[int]:
    """The values of k to try: none above the distinct rows, or with under three rows to a cluster."""
    distinct = len(np.unique(X[: rules.SEARCH_ROWS], axis=0))
    if given and given > distinct:
        distinct = len(np.unique(X, axis=0))
    if given and given > (most := min(distinct, len(X) - 1)):
        raise UserError(
            f"kmeans.k is {given}, but {len(X)} rows, {distinct} of them distinct, allow at most {most} "
            "clusters. Lower it, or remove it to let the silhouette choose.",
            f"kmeans.k 为 {given}，但 {len(X)} 行数据中有 {distinct} 行互不相同，最多只能分成 {most} 簇。"
            "请减小它，或删去它，改由轮廓系数选择。",
        )
    return sorted({2, *range(2, min(rules.LARGEST_K, distinct, len(X) // 3) + 1), given or 2})


def compare(best: Run, fits: list[tuple[float, np.ndarray]], total: float) -> Library:
    same_start, from_result, own_starts = (loss if loss > 1e-14 * total else 0.0 for loss, _ in fits)
    first, _, last = (adjusted_rand(best.labels, labels) for _, labels in fits)
    return Library(best.losses[-1], same_start, first, from_result, own_starts, last)
