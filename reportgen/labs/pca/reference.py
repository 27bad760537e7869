"""The fit that scikit-learn makes. Runs in the second process, since importing it takes seconds."""

import warnings

import numpy as np
import sklearn
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_limits


def fit_pca(X: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, str]:
    """All variances, the first loadings and scikit-learn's version."""
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        model = PCA().fit(X)
    return model.explained_variance_[: len(X) - 1], model.components_[:count], sklearn.__version__
