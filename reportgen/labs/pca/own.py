"""Checks a student's own PCA by the variance along its directions, so that signs and ties do no harm."""

import numpy as np

from reportgen.labs.common.own import students_code
from reportgen.labs.unsupervised.decomposing import by_svd
from reportgen.labs.unsupervised.own import arrays_from, shaped, wrong_shape
from reportgen.labs.unsupervised.results import OwnCode

OUTCOMES = (
    "agrees",
    "not_centred",
    "standardised",
    "smallest_first",
    "unsorted",
    "rows_for_columns",
    "differs",
)
NEAR = 1e-4


def check_own_code(
    own: list[str], X: np.ndarray, kept: int, seed: int
) -> tuple[OwnCode | None, dict[str, str]]:
    if not own:
        return None, {}
    X = X - X.mean(axis=0)
    (rows, features), variances = X.shape, by_svd(X).variances
    # With every component asked for, neither their order nor the matrix's orientation would show.
    k = max(min(max(kept, 2), int((variances > 1e-9 * variances[0]).sum()) - 1), 1)
    # Centred rows would hide a function that forgets to centre.
    shifted = X + np.sqrt(variances[0]) * np.linspace(1, 3, features)
    with students_code(own[0], "pca.own") as code:
        arrays = arrays_from(code.solver, shifted, k, seed)
        answers = shaped(arrays, k, features)
        answers += [W[:k] for whole in shaped(arrays, features, features) for W in (whole, whole.T)]
        answers += [directions_of(X, scores) for scores in shaped(arrays, rows, k)]
        if not answers:
            raise wrong_shape(
                arrays,
                f"the components ({k} x {features}) or the projected rows ({rows} x {k})",
                f"主成分（{k} x {features}）或投影后的样本（{rows} x {k}）",
            )
    outcome, share = min((judge(X, shifted, W) for W in answers), key=lambda each: OUTCOMES.index(each[0]))
    best = float(variances[:k].sum() / variances.sum())
    return OwnCode(code.file, code.name, code.library, outcome, k, share, best), code.files


def directions_of(X: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(X, np.nan_to_num(scores - scores.mean(axis=0), posinf=0, neginf=0))[0].T


def unit_rows(W: np.ndarray) -> np.ndarray:
    return W / np.linalg.norm(W, axis=1, keepdims=True)


def eigenvalues_along(X: np.ndarray, W: np.ndarray) -> np.ndarray | None:
    """Over the largest, if the rows of W are orthogonal eigenvectors of X'X."""
    W = unit_rows(W)
    images = (X @ W.T).T @ X / np.linalg.norm(X, 2) ** 2
    values = (images * W).sum(axis=1)
    off = max(np.abs(images - values[:, None] * W).max(), np.abs(W @ W.T - np.eye(len(W))).max())
    return values if off < NEAR else None


def are_leading(X: np.ndarray, W: np.ndarray) -> bool:
    values, spectrum = eigenvalues_along(X, W), np.linalg.svd(X, compute_uv=False) ** 2
    return values is not None and np.allclose(values, spectrum[: len(W)] / spectrum[0], NEAR, 1e-12)


def judge(X: np.ndarray, shifted: np.ndarray, W: np.ndarray) -> tuple[str, float | None]:
    """The outcome, and the share of the variance in the space of these directions."""
    if not (np.abs(W) < 1e100).all() or not W.any(axis=1).all():
        return "differs", None
    share = min(float(((X @ np.linalg.qr(W.T)[0]) ** 2).sum() / (X**2).sum()), 1)
    if are_leading(X, W):
        return "agrees", share
    if are_leading(shifted, W):
        return "not_centred", share
    deviations = np.where(X.any(axis=0), X.std(axis=0), 1)
    if are_leading(X / deviations, W) or are_leading(X / deviations, W * deviations):
        return "standardised", share
    variances, loadings = by_svd(X)
    if (values := eigenvalues_along(X, W)) is not None:
        smallest = np.r_[variances, np.zeros(X.shape[1] - len(variances))][::-1][: len(W)] / variances[0]
        return "smallest_first" if np.allclose(np.sort(values), smallest, NEAR, 1e-12) else "unsorted", share
    # A row of the matrix of eigenvectors holds one feature's loadings, in some order and with some signs.
    rows, given = np.sort(np.abs(loadings.T)), np.sort(np.abs(W))
    if rows.shape[1] == W.shape[1] and all(np.abs(rows - row).max(axis=1).min() < NEAR for row in given):
        return "rows_for_columns", share
    return "differs", share
