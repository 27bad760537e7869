"""The fits that scikit-learn makes. Runs in the second process, since importing it takes seconds."""

import warnings

import numpy as np
import sklearn
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, ElasticNetCV, Ridge
from threadpoolctl import threadpool_limits

L1_RATIOS = {"lasso": 1.0, "elastic_net": 0.5}
TREES = 200


def fit_ridge(
    X: np.ndarray, y: np.ndarray, alpha: float, intercept: bool, is_shared: bool
) -> tuple[np.ndarray, float, str]:
    """The weights, the intercept and scikit-learn's version."""
    # One thread leaves a core to the main process, and gives the same last digits everywhere.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        ridge = Ridge(alpha, fit_intercept=intercept, copy_X=is_shared).fit(X, y)
    return ridge.coef_, float(ridge.intercept_), sklearn.__version__


def fit_sparse(
    Z: np.ndarray, y: np.ndarray, R: np.ndarray, r: np.ndarray, rows: int, folds: int, intercept: bool
) -> tuple[dict[str, np.ndarray], bool]:
    """Lasso's and the elastic net's weights on standardised data, and whether both converged.

    The penalty is chosen on Z and y. If they are a sample, R and r stand for all `rows` in the final fit.
    """
    weights, converged = {}, True
    wide = Z.shape[1] >= len(Z)
    # A hair above the penalty that empties the model, or rounding leaves a weight of 1e-17 "kept".
    strongest = max(np.abs(Z.T @ (y - y.mean() * intercept)).max() / len(y), 1e-12) * (1 + 1e-9)
    for name, ratio in L1_RATIOS.items():
        # glmnet's range: with more features than rows the smallest penalties only interpolate.
        penalties = strongest / ratio * (np.geomspace(1, 1e-2, 12) if wide else np.geomspace(1, 1e-3, 25))
        with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            tolerance = 1e-2 if wide else 1e-4
            model = ElasticNetCV(
                l1_ratio=ratio,
                alphas=penalties,
                cv=folds,
                tol=tolerance,
                max_iter=5000,
                fit_intercept=intercept,
            )
            model.fit(Z, y)
            if len(y) < rows:
                penalty = model.alpha_ * rows / len(r)
                model = ElasticNet(penalty, l1_ratio=ratio, fit_intercept=False, max_iter=5000).fit(R, r)
        weights[name] = model.coef_
        converged &= model.n_iter_ < model.max_iter
    return weights, bool(converged)


def fit_forest(
    X: np.ndarray, y: np.ndarray, X_test: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray, int]:
    """The importances, the test predictions and the number of trees."""
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(TREES, max_features=1 / 3, random_state=seed, n_jobs=-1).fit(X, y)
    forest.n_jobs = 1  # threads would add up the trees in a varying order
    return forest.feature_importances_, forest.predict(X_test) if len(X_test) else np.empty(0), TREES
