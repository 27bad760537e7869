"""The fit that scikit-learn makes, in the second process. Copied into the hand-in script."""

import warnings

import numpy as np
import sklearn
from sklearn.linear_model import LogisticRegression


def fit_library(X: np.ndarray, y: np.ndarray, alpha: float) -> tuple[np.ndarray, str]:
    """theta, and scikit-learn's version. Its default tolerance would leave only two or three digits."""
    model = LogisticRegression(C=1 / alpha if alpha else np.inf, solver="newton-cg", tol=1e-10)
    with warnings.catch_warnings(action="ignore"):
        model.fit(X, y)
    return np.vstack([model.intercept_, model.coef_.T]), sklearn.__version__
