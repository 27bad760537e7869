"""Choosing alpha by cross-validation, and scoring a fit. Copied into the hand-in script."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from reportgen.dataset.preparing import Recipe, Rows, prepare
from reportgen.dataset.splitting import k_folds
from reportgen.labs.regression.spectrum import Spectrum, centre, compress, decompose


def cross_validate(train: Rows, recipe: Recipe, alphas: np.ndarray, folds: int) -> tuple[np.ndarray, ...]:
    """The training and the validation MSE, a row for each fold and a column for each alpha."""

    def errors(fold: list[Rows]) -> tuple[np.ndarray, np.ndarray]:
        fit_rows, check_rows = fold
        Z, Z_check, *_ = prepare(fit_rows, check_rows, recipe, overwrite=True)
        means, y_mean = centre(Z, fit_rows.y, recipe.intercept)
        Z -= means
        Z_check -= means
        y, y_check = fit_rows.y - y_mean, check_rows.y - y_mean
        spectrum = decompose_quickly(Z, y, alphas.min())
        training = np.maximum(y @ y - spectrum.explained(alphas), 0) / len(y)
        return training, errors_by_alpha(spectrum, Z_check, y_check, alphas)

    # Copied here, since memory that a thread has taken is not given back.
    waiting = ([train.take(rows) for rows in fold] for fold in k_folds(len(train.y), folds))
    done: list[tuple[np.ndarray, np.ndarray]] = []
    with ThreadPoolExecutor() as pool:
        while len(done) < folds:
            done += pool.map(errors, islice(waiting, 2))  # more at once would cost memory
    return tuple(map(np.array, zip(*done, strict=True)))


def errors_by_alpha(spectrum: Spectrum, Z: np.ndarray, y: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """The MSE on held-out rows, from which the training means have been taken."""
    R, r = compress(Z, y) if Z.shape[1] < len(alphas) else (Z, y)
    errors = R @ spectrum.path(alphas) - r[:, None]
    return np.einsum("ij,ij->j", errors, errors) / len(y)


def decompose_quickly(Z: np.ndarray, y: np.ndarray, alpha: float) -> Spectrum:
    """From the smaller of Z'Z and ZZ' where that is accurate for this alpha, else by SVD."""
    tall = len(Z) > Z.shape[1]
    values, vectors = np.linalg.eigh(Z.T @ Z if tall else Z @ Z.T)
    kept = np.flatnonzero(values > 1e-14 * values.max(initial=0))[::-1]
    # Centred rows sum to zero, so there one zero eigenvalue is no sign of lost digits.
    is_centred = not tall and len(kept) == len(Z) - 1 and np.ptp(vectors[:, 0]) < 1e-6
    if not len(kept) or values[int(is_centred)] + alpha <= 1e-9 * values[-1]:
        return decompose(Z, y)
    V = vectors[:, kept] if tall else Z.T @ (vectors[:, kept] / np.sqrt(values[kept]))
    return Spectrum(values[kept], V, V.T @ (Z.T @ y))


def standard_error(validation: np.ndarray) -> np.ndarray:
    return validation.std(axis=0, ddof=1) / np.sqrt(len(validation))


def choose(alphas: np.ndarray, validation: np.ndarray, rule: str) -> int:
    """The place of the best alpha, or with "1se" of the largest within one standard error of it."""
    mse = validation.mean(axis=0)
    best = int(mse.argmin())
    if rule == "min":
        return best
    close = mse <= mse[best] + standard_error(validation)[best]
    return int(np.where(close, alphas, -1).argmax())


def score(y: np.ndarray, predicted: np.ndarray) -> tuple[float, float, float, float | None]:
    """MSE, RMSE, MAE and R^2. R^2 is undefined where y does not vary."""
    errors = y - predicted
    mse = float(errors @ errors / len(y))
    return mse, mse**0.5, float(np.abs(errors).mean()), float(1 - mse / y.var()) if np.ptp(y) else None
