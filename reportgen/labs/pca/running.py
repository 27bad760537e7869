"""Runs the PCA lab: the NumPy part here, scikit-learn's in the second process."""

from typing import Any

import numpy as np
from msgspec import structs

from reportgen.errors import UserError
from reportgen.labs.common.rules import SAMPLE_ROWS
from reportgen.labs.lab import Job
from reportgen.labs.pca import experiments, rules
from reportgen.labs.pca.own import check_own_code
from reportgen.labs.pca.reducing import count_for
from reportgen.labs.pca.results import Results
from reportgen.labs.pca.settings import Options
from reportgen.labs.unsupervised.cloud import gather, script
from reportgen.labs.unsupervised.decomposing import Axes, by_eigen, by_svd

HANDIN_MODULES = ["unsupervised/decomposing", "pca/reducing", "pca/handin_main"]
ROUNDING = 1e-22  # of the first variance


def run(job: Job) -> Results:
    options: Options = job.settings.lab
    cloud, seed, has_target = (
        gather(job, options.scaling),
        job.settings.split.seed,
        bool(job.table.record.target),
    )
    if len(cloud.names) == 1:
        raise UserError(
            f'PCA combines numeric features, and "{cloud.names[0]}" is the only one. Use a table with two or '
            "more; `reportgen inspect` tells why a column was set aside.",
            f"主成分分析是对多个数值特征作组合，而表中只有“{cloud.names[0]}”一个。"
            "请换用至少有两个数值特征的表；可用 reportgen inspect 查看某列被排除的原因。",
        )
    library = job.worker.submit("reportgen.labs.pca.reference:fit_pca", cloud.X, rules.PUBLISHED_COMPONENTS)
    axes, eigen = by_svd(cloud.X), by_eigen(cloud.X)
    axes.variances[axes.variances < ROUNDING * axes.variances[0]] = 0
    rank = int(np.count_nonzero(axes.variances))
    kept = choose_count(axes.variances, rank, options.components)
    scores = cloud.X @ axes.loadings[: min(rank, rules.SHOWN_COMPONENTS)].T
    own, own_files = check_own_code(options.own, cloud.X[:SAMPLE_ROWS], kept, seed)
    fields: dict[str, Any] = {
        "components": experiments.describe_components(cloud, axes, scores, kept, options.components),
        "chance": experiments.against_chance(cloud, seed),
        "reconstruction": experiments.rebuild(cloud, axes, kept),
        "rescaled": experiments.rescale(cloud, axes, options),
        "match": experiments.match_target(cloud, scores) if has_target else [],
        "plots": experiments.project(cloud, scores, has_target),
    }

    variances, loadings, sklearn_version = job.worker.wait(library)
    solvers = experiments.compare_solvers({"eigen": eigen, "svd": axes, "sklearn": Axes(variances, loadings)})
    results = Results(**cloud.fields(sklearn_version) | fields, solvers=solvers, own=own, own_files=own_files)
    protocol = {"components": options.components, "sample_rows": SAMPLE_ROWS}
    title = "The lab on principal component analysis."
    return structs.replace(results, script=script(job, results, title, HANDIN_MODULES, protocol))


def choose_count(variances: np.ndarray, rank: int, wanted: float) -> int:
    if wanted < 1:
        return count_for(variances, wanted)
    if wanted > rank or wanted % 1:
        raise UserError(
            f"pca.components is {wanted:g}, and these data have {rank} components with any variance. "
            f"Give a whole number up to {rank}, or a share of the variance such as 0.85.",
            f"pca.components 为 {wanted:g}，而数据中方差不为零的主成分有 {rank} 个。"
            f"请给出不超过 {rank} 的整数，或累计方差贡献率（如 0.85）。",
        )
    return int(wanted)
