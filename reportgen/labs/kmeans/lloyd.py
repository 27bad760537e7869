"""k-means by Lloyd's algorithm. Copied into the hand-in script."""

from typing import NamedTuple

import numpy as np

MOST_ITERATIONS = 300


class Run(NamedTuple):
    start: np.ndarray
    centres: np.ndarray
    labels: np.ndarray
    losses: list[float]  # at the start, and after each iteration
    converged: bool
    emptied: int  # how often a cluster lost all its rows


def plus_plus(X: np.ndarray, k: int, random: np.random.RandomState) -> np.ndarray:
    """k rows, each the best of a few drawn by squared distance."""
    norms, trials = np.einsum("ij,ij->i", X, X), 2 + int(np.log(k))
    chosen, drawn = [], random.randint(len(X), size=1)
    nearest = np.full(len(X), np.inf)
    for _ in range(k):
        squared = norms[drawn, None] - 2 * X[drawn] @ X.T + norms
        options = np.minimum(nearest, squared.clip(0))
        best = options.sum(axis=1).argmin()
        chosen.append(drawn[best])
        nearest = options[best]
        shares = nearest.cumsum()
        drawn = shares.searchsorted(random.rand(trials) * shares[-1])
    return X[chosen]


def assign(X: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest centre c, and |x - c|^2 less |x|^2."""
    scores = (-2 * centres) @ X.T
    scores += (centres * centres).sum(axis=1, keepdims=True)
    return scores.argmin(axis=0), scores.min(axis=0)


def update(X: np.ndarray, labels: np.ndarray, squared: np.ndarray, k: int) -> np.ndarray:
    """The mean of each cluster. An empty one takes the farthest row."""
    sizes = np.bincount(labels, minlength=k)
    centres = (labels == np.arange(k)[:, None]).astype(float) @ X
    centres /= np.maximum(sizes, 1)[:, None]
    if not sizes.all():
        centres[sizes == 0] = X[np.argsort(-squared)[: (sizes == 0).sum()]]
    return centres


def lloyd(X: np.ndarray, start: np.ndarray, tolerance: float = 0) -> Run:
    """Until no row changes cluster, or the centres hardly move."""
    k, norms = len(start), np.einsum("ij,ij->i", X, X)
    centres, (labels, scores) = start, assign(X, start)
    total, emptied, converged = norms.sum(), 0, False
    losses = [loss(total, scores)]
    while not converged and len(losses) <= MOST_ITERATIONS:
        emptied += k - int(np.count_nonzero(np.bincount(labels)))
        before, earlier = centres, labels
        centres = update(X, labels, norms + scores, k)
        labels, scores = assign(X, centres)
        losses.append(loss(total, scores))
        shift = ((centres - before) ** 2).sum() / (total / X.size)
        converged = bool((labels == earlier).all() or shift <= tolerance)
    return Run(start, centres, labels, losses, converged, emptied)


def loss(total: float, scores: np.ndarray) -> float:
    """The sum of squared distances. Where rounding is all that is left, it is zero."""
    value = float(total + scores.sum())
    return value if value > 1e-14 * total else 0.0


def restart(X: np.ndarray, k: int, starts: int, seed: int) -> list[Run]:
    """Runs from several k-means++ starts."""
    random = np.random.RandomState(seed)
    return [lloyd(X, plus_plus(X, k, random)) for _ in range(starts)]


def best_run(runs: list[Run]) -> Run:
    """The first with the lowest loss, so that rounding does not choose between equal ones."""
    lowest = min(run.losses[-1] for run in runs)
    return next(run for run in runs if run.losses[-1] <= lowest * (1 + 1e-10))


def finish(X: np.ndarray, run: Run, tolerance: float) -> Run:
    """Carried on over all rows if it saw only a sample, and numbered from the largest cluster."""
    if len(run.labels) < len(X):
        run = lloyd(X, run.centres, tolerance)
    order = np.argsort(-np.bincount(run.labels, minlength=len(run.centres)), kind="stable")
    return run._replace(centres=run.centres[order], labels=np.argsort(order)[run.labels])
