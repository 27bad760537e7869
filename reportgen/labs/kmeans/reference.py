"""The fits that scikit-learn makes. Runs in the second process, since importing it takes seconds."""

import warnings

import numpy as np
import sklearn
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

from reportgen.labs.kmeans.lloyd import Run
from reportgen.labs.kmeans.mixture import EM_TOLERANCE, MOST_EM_STEPS, Gaussians


def fit_kmeans(X: np.ndarray, run: Run, starts: int, seed: int) -> tuple[list[tuple[float, np.ndarray]], str]:
    """The loss and the labels from the run's start, from its result and from scikit-learn's own starts."""
    k = len(run.centres)
    models = [KMeans(k, init=centres, n_init=1, tol=0) for centres in (run.start, run.centres)]
    models.append(KMeans(k, n_init=starts, random_state=seed))
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        return [(float(model.fit(X).inertia_), model.labels_) for model in models], sklearn.__version__


def fit_mixture(X: np.ndarray, start: Gaussians) -> float | None:
    """The last log-likelihood per row from the same start."""
    weights, means, covariances = start
    diagonal = covariances.ndim == 2
    precisions = 1 / covariances if diagonal else np.linalg.inv(covariances)
    model = GaussianMixture(
        len(weights),
        covariance_type="diag" if diagonal else "full",
        tol=EM_TOLERANCE,
        max_iter=MOST_EM_STEPS + 1,
        init_params="random_from_data",  # the quickest, since it is overruled
        weights_init=weights,
        means_init=means,
        precisions_init=precisions if diagonal else (precisions + precisions.swapaxes(1, 2)) / 2,
    )
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        try:
            return float(model.fit(X).lower_bound_)
        except ValueError:  # a covariance that rounding left indefinite
            return None
