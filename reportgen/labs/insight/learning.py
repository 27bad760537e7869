"""What a lab supplies, and what its held-out losses add up to."""

from typing import NamedTuple, Protocol

import numpy as np

from reportgen.labs.insight.folds import Folds

MODEL = "model"
# Student's t for a 95% interval, by degrees of freedom.
T_QUANTILES = {1: 12.71, 2: 4.3, 3: 3.18, 4: 2.78, 6: 2.45, 9: 2.26, 14: 2.14, 24: 2.06, 49: 2.01, 200: 1.97}


class Learner(Protocol):
    """The lab's whole method, its choice of a penalty included. X comes prepared."""

    def validate(self, X: np.ndarray, y: np.ndarray, folds: Folds) -> dict[str, np.ndarray]:
        """The summed loss on the held-out rows, by repeat and trial: under MODEL, and of any rivals."""

    def residuals(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Actual less predicted, of a fit to these rows."""

    def gains(self, X: np.ndarray, y: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Roughly the share of the loss on these rows that each further column would remove."""

    def validate_logged(self, X: np.ndarray, y: np.ndarray, folds: Folds) -> np.ndarray | None:
        """As `validate`, for a model of log y scored on y. None where that is no sense, or plainly worse."""


class Tally(NamedTuple):
    """For each repeat and trial: the held-out rows, and their loss when nothing is known of the features."""

    rows: np.ndarray
    reference: np.ndarray  # about the mean of all scored rows
    own_reference: np.ndarray  # about their own mean, as a test score has it
    overlap: float  # Nadeau and Bengio's factor from the variance between folds to that of their mean

    def r2(self, losses: np.ndarray) -> float:
        return float(1 - losses.sum() / max(self.reference.sum(), 1e-300))

    def margin(self, values: np.ndarray) -> float:
        """Half of the 95% interval of their mean."""
        t = np.interp(values.size - 1, list(T_QUANTILES), list(T_QUANTILES.values()))
        return float(t * values.std(ddof=1) * self.overlap**0.5)

    def interval(self, losses: np.ndarray) -> tuple[float, float]:
        """Of `r2`. Taken on the logarithm of the losses' ratio, so that it stays below 1."""
        ratio = 1 - self.r2(losses)
        if ratio < 1e-12:
            return 1 - ratio, 1 - ratio
        spread = self.margin((losses - ratio * self.reference) / losses.mean())
        return 1 - ratio * float(np.exp(spread)), 1 - ratio * float(np.exp(-spread))

    def differ(self, losses: np.ndarray, others: np.ndarray) -> bool:
        """Whether the lower total is also the lower fold by fold, beyond chance."""
        return bool(self.lead(losses, others) * np.sign(others.sum() - losses.sum()) > 1)

    def lead(self, losses: np.ndarray, others: np.ndarray) -> float:
        """How far below the others the losses are, in margins: beyond 1 is beyond chance."""
        # As shares of each fold's loss, or one disastrous fold would hide a lead in all of them.
        gaps = (others - losses) / (losses + others + 1e-20 * self.reference.mean())
        return float(gaps.mean() / max(self.margin(gaps), 1e-300))


def tally(y: np.ndarray, folds: Folds, are_classes: bool) -> Tally:
    scored = [trial.held for trial in folds.trials()]
    if are_classes:
        classes = int(y.max()) + 1
        cells = [
            np.bincount(labels * classes + y.astype(int), minlength=folds.blocks * classes)
            for labels in folds.labels
        ]
        counts = np.reshape(cells, (-1, folds.blocks, classes))[:, scored]
        rows = counts.sum(axis=2)
        shares = counts.sum(axis=(0, 1)) / rows.sum(), counts / rows[..., None]
        reference, own = (-(counts * np.log(np.maximum(share, 1e-300))).sum(axis=2) for share in shares)
    else:
        centred = y - y.mean()
        rows, sums, squares = (
            np.array([np.bincount(labels, weights, folds.blocks)[scored] for labels in folds.labels])
            for weights in (None, centred, centred * centred)
        )
        mean = sums.sum() / rows.sum()
        reference, own = squares - 2 * mean * sums + rows * mean**2, squares - sums**2 / rows
    return Tally(rows, reference, own, 1 / rows.size + 1 / (folds.blocks - 1))


def explained(X: np.ndarray, residuals: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The share of the squared residuals that each candidate explains, beyond X and a constant."""
    Z = X - X.mean(axis=0)
    Z /= np.maximum(np.linalg.norm(Z, axis=0), 1e-300)
    gram = Z.T @ Z + 1e-10 * np.eye(Z.shape[1])
    rest = np.column_stack([candidates, residuals])
    rest -= rest.mean(axis=0)
    rest /= np.maximum(np.abs(rest).max(axis=0), 1e-300)
    lengths = np.einsum("ij,ij->j", rest, rest)[:-1]
    rest -= Z @ np.linalg.solve(gram, Z.T @ rest)
    new, left = rest[:, :-1], rest[:, -1]
    sizes = np.einsum("ij,ij->j", new, new)
    return np.where(sizes > 1e-8 * lengths, (left @ new) ** 2 / np.maximum(sizes * (left @ left), 1e-300), 0)
