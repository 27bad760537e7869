"""The regression problem as every experiment sees it: split, prepared and decomposed once."""

from dataclasses import dataclass, fields

import numpy as np

from reportgen.labs.common.design import Design, nothing_varies
from reportgen.labs.regression.results import Model, Scores
from reportgen.labs.regression.selection import score
from reportgen.labs.regression.spectrum import Fit, Spectrum, centre, compress, decompose


@dataclass(frozen=True)
class Problem(Design):
    means: np.ndarray  # of X; zero with no intercept, as is that of y
    y_mean: float
    deviations: np.ndarray  # of X; 1 for a constant column
    R: np.ndarray  # X and y less those means, compressed
    r: np.ndarray
    spectrum: Spectrum  # on the solvers' scale
    standardised: Spectrum
    with_means: "Problem | None"  # where there is no intercept, the same problem with one

    @property
    def centred(self) -> "Problem":
        """For correlations and VIFs, which are about the means whatever the model."""
        return self.with_means or self

    def with_intercept(self, weights: np.ndarray) -> Fit:
        return weights, self.y_mean - self.means @ weights

    def training_r2(self, alphas: np.ndarray) -> np.ndarray:
        return 1 - np.maximum(self.r @ self.r - self.spectrum.explained(alphas), 0) / (
            self.centred.r @ self.centred.r
        )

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
            validation=Scores(*score(self.validation.y, self.X_validation @ weights + intercept))
            if len(self.validation.y)
            else None,
            test=Scores(*score(self.test.y, self.predict_test(fit))) if len(self.test.y) else None,
        )


def pose(design: Design, is_centred: bool = False) -> Problem:
    with_means = None if design.recipe.intercept or is_centred else pose(design, True)
    means, y_mean = centre(design.X, design.y, with_means is None)
    R, r = compress(design.X - means, design.y - y_mean)
    deviations = with_means.deviations if with_means else np.linalg.norm(R, axis=0) / np.sqrt(len(design.y))
    if not deviations.any():
        raise nothing_varies()
    deviations[deviations == 0] = 1
    standardised = decompose(R / deviations, r)
    return Problem(
        **{field.name: getattr(design, field.name) for field in fields(Design)},
        means=means,
        y_mean=y_mean,
        deviations=deviations,
        R=R,
        r=r,
        spectrum=standardised if design.recipe.scaling == "standard" else decompose(R, r),
        standardised=standardised,
        with_means=with_means,
    )


def penalise_intercept(problem: Problem, alpha: float) -> Fit:
    """Ridge with a column of ones penalised like any other.

    Minimising over b first leaves the centred problem plus one row, the means, with weight
    n·alpha/(n + alpha). Sherman and Morrison's formula adds that row to the known solution.
    """
    problem = problem.centred
    n, (eigenvalues, V, _), means = len(problem.y), problem.spectrum, problem.means
    weights = problem.spectrum.path(np.array([alpha]))[:, 0]
    if alpha:
        along = V.T @ means
        across = means - V @ along if len(eigenvalues) < len(means) else 0
        direction = V @ (along / (eigenvalues + alpha)) + across / alpha
        miss = problem.y.mean() - means @ weights
        weights = weights + direction * miss / ((n + alpha) / (n * alpha) + means @ direction)
    return weights, (problem.y.mean() - means @ weights) * n / (n + alpha)
