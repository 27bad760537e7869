"""What scikit-learn and SciPy supply. Copied into the hand-in script."""

import warnings

import numpy as np
import sklearn
from scipy import stats
from sklearn.linear_model import LinearRegression


def fit_library(X: np.ndarray, y: np.ndarray, intercept: bool) -> tuple[np.ndarray, float, str]:
    """The weights, the intercept and scikit-learn's version."""
    model = LinearRegression(fit_intercept=intercept)
    if "tol" in model.get_params():  # by default it drops directions that unscaled features need
        model.set_params(tol=1e-12)
    model.fit(X, y)
    return model.coef_, float(model.intercept_), sklearn.__version__


def two_sided_p(t: np.ndarray, freedom: int) -> np.ndarray:
    return 2 * stats.t.sf(np.abs(t), freedom)


def critical_t(level: float, freedom: int) -> float:
    return float(stats.t.isf(level / 2, freedom))


def f_tail(f: float, above: int, below: int) -> float:
    return float(stats.f.sf(f, above, below))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    return float(stats.chi2.sf(statistic, freedom))


def shapiro_wilk(residuals: np.ndarray) -> tuple[float, float]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        statistic, p = stats.shapiro(residuals)
    return float(statistic), float(p)
