"""The regression problem as every experiment sees it: split, prepared and decomposed once."""

from dataclasses import dataclass

import numpy as np

from reportgen.labs.common.design import Design, nothing_varies
from reportgen.labs.regression.results import Model, Scores
from reportgen.labs.regression.selection import score
from reportgen.labs.regression.spectrum import Fit, Spectrum, compress, decompose


@dataclass(frozen=True)
class Problem(Design):
    means: np.ndarray  # of X
    deviations: np.ndarray  # of X; 1 for a constant column
    R: np.ndarray  # centred X and y, compressed
    r: np.ndarray
    spectrum: Spectrum  # on the solvers' scale
    standardised: Spectrum

    def with_intercept(self, weights: np.ndarray) -> Fit:
        return weights, self.y.mean() - self.means @ weights

    def least_squares(self) -> Fit:
        return self.with_intercept(self.standardised.path(np.zeros(1))[:, 0] / self.deviations)

    def predict_test(self, fit: Fit) -> np.ndarray:
        return self.prepared.X_held_out @ fit[0] + fit[1]

    def model(self, fit: Fit) -> Model:
        weights, intercept = fit
        coefficients = weights / self.prepared.scale
        return Model(
            intercept=float(intercept - coefficients @ self.prepared.offset),
            coefficients=self.by_name(coefficients),
            standardised=self.by_name(weights * self.deviations),
            train=Scores(*score(self.y, self.X @ weights + intercept)),
            test=Scores(*score(self.test.y, self.predict_test(fit))) if len(self.test.y) else None,
        )


def pose(design: Design) -> Problem:
    means = design.X.mean(axis=0)
    R, r = compress(design.X - means, design.y - design.y.mean())
    deviations = np.linalg.norm(R, axis=0) / np.sqrt(len(design.y))
    if not deviations.any():
        raise nothing_varies()
    deviations[deviations == 0] = 1
    standardised = decompose(R / deviations, r)
    spectrum = standardised if design.recipe.scaling == "standard" else decompose(R, r)
    decomposed = {"R": R, "r": r, "spectrum": spectrum, "standardised": standardised}
    return Problem(**vars(design), means=means, deviations=deviations, **decomposed)  # type: ignore[arg-type]


def penalise_intercept(problem: Problem, alpha: float) -> Fit:
    """Ridge with a column of ones penalised like any other.

    Minimising over b first leaves the centred problem plus one row, the means, with weight
    n·alpha/(n + alpha). Sherman and Morrison's formula adds that row to the known solution.
    """
    n, (eigenvalues, V, _), means = len(problem.y), problem.spectrum, problem.means
    weights = problem.spectrum.path(np.array([alpha]))[:, 0]
    if alpha:
        along = V.T @ means
        across = means - V @ along if len(eigenvalues) < len(means) else 0
        direction = V @ (along / (eigenvalues + alpha)) + across / alpha
        miss = problem.y.mean() - means @ weights
        weights = weights + direction * miss / ((n + alpha) / (n * alpha) + means @ direction)
    return weights, (problem.y.mean() - means @ weights) * n / (n + alpha)


def inflation_factors(problem: Problem) -> dict[str, float | None]:
    """Each feature's VIF; None where the others determine it exactly."""
    eigenvalues, V, _ = problem.standardised
    factors = np.maximum(V**2 @ (len(problem.y) / eigenvalues), 1)
    independent = (V**2).sum(axis=1) > 1 - 1e-9
    return {
        name: float(factor) if bounded else None
        for name, factor, bounded in zip(problem.names, factors, independent, strict=True)
    }
