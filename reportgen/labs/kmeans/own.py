"""Checks a student's own k-means. Its start is its own, so it is judged by where it comes to rest."""

from collections.abc import Callable

import numpy as np

from reportgen.labs.common.own import students_code
from reportgen.labs.kmeans.lloyd import Run, assign
from reportgen.labs.unsupervised.own import arrays_from, shaped, wrong_shape
from reportgen.labs.unsupervised.results import OwnCode

# The most favourable first, since a class may keep its starting centres beside its last.
OUTCOMES = (
    "agrees",
    "local_minimum",
    "empty_cluster",
    "manhattan",
    "medians",
    "stopped_early",
    "differs",
    "never_moved",
)
AT_REST = 0.01  # standard deviations that a centre may still move
NEAR_BEST = 0.01  # of the loss


def check_own_code(
    own: list[str], X: np.ndarray, best: Run, seed: int
) -> tuple[OwnCode | None, dict[str, str]]:
    if not own:
        return None, {}
    k, features = best.centres.shape
    with students_code(own[0], "kmeans.own") as code:
        arrays = arrays_from(code.solver, X, k, seed)
        if not (answers := shaped(arrays, k, features)):
            wanted = f"{k} x {features}"
            raise wrong_shape(arrays, f"the centres as a {wanted} array", f"{wanted} 的簇中心数组")
    verdicts = [judge(X, centres, best.losses[-1]) for centres in answers]
    outcome, loss = min(verdicts, key=lambda verdict: (OUTCOMES.index(verdict[0]), verdict[1] or 0))
    return OwnCode(code.file, code.name, code.library, outcome, k, loss, best.losses[-1]), code.files


def judge(X: np.ndarray, centres: np.ndarray, lowest: float) -> tuple[str, float | None]:
    if not (np.abs(centres) < 1e100).all():
        return "empty_cluster", None
    labels, unit = assign(X, centres)[0], np.sqrt(X.var(axis=0).mean())
    loss = float(((X - centres[labels]) ** 2).sum())
    if len(np.unique(labels)) < len(centres):
        return "empty_cluster", loss

    def rests(labels: np.ndarray, average: Callable[..., np.ndarray], within: float = 1e-9) -> bool:
        moves = [average(X[labels == j], axis=0) - centres[j] for j in np.unique(labels)]
        return bool(np.abs(moves).max() <= within * unit)

    by_blocks = np.array([np.abs(X - centre).sum(axis=1) for centre in centres]).argmin(axis=0)
    if not rests(labels, np.mean):
        if rests(labels, np.median) or rests(by_blocks, np.median):
            return "medians", loss
        if rests(by_blocks, np.mean):
            return "manhattan", loss
    if rests(labels, np.mean, AT_REST):
        return "agrees" if loss <= lowest * (1 + NEAR_BEST) + 1e-9 * unit**2 else "local_minimum", loss
    if all((centre == X).all(axis=1).any() for centre in centres):
        return "never_moved", loss
    # Any step of Lloyd's algorithm leaves less than one centre for all rows would.
    return "stopped_early" if loss < X.size * unit**2 else "differs", loss
