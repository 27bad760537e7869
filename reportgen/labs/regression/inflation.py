"""How much collinearity inflates the variance of the coefficients."""

import numpy as np

from reportgen.labs.regression.problem import Problem


def inflation_factors(problem: Problem) -> dict[str, float | None]:
    """Each feature's VIF; None where the others determine it exactly."""
    eigenvalues, V, _ = problem.centred.standardised
    factors = np.maximum(V**2 @ (len(problem.y) / eigenvalues), 1)
    independent = (V**2).sum(axis=1) > 1 - 1e-9
    return {
        name: float(factor) if bounded else None
        for name, factor, bounded in zip(problem.names, factors, independent, strict=True)
    }


def column_energies(problem: Problem, R: np.ndarray, V: np.ndarray) -> np.ndarray:
    """A row for each column, which times the variance along each eigenvector is that column's VIF.

    For a category that is the mean VIF of its levels once they are made uncorrelated with each other,
    so it does not depend on which level is the reference.
    """
    energies = V**2 * np.einsum("ij,ij->j", R, R)[:, None]
    return np.array(
        [
            np.einsum("ik,ik->k", R[:, places].T @ R[:, places] @ V[places], V[places]) / len(places)
            if places[1:]
            else energies[places[0]]
            for places in problem.columns.values()
        ]
    )


def column_inflation(problem: Problem, factors: dict[str, float | None]) -> dict[str, float | None]:
    centred = problem.centred
    eigenvalues, V, _ = centred.standardised
    joint = np.maximum(column_energies(problem, centred.R / centred.deviations, V) @ (1 / eigenvalues), 1)
    return {
        column: float(factor) if all(factors[problem.names[place]] for place in places) else None
        for (column, places), factor in zip(problem.columns.items(), joint, strict=True)
    }


def influence(problem: Problem, weights: np.ndarray) -> dict[str, float]:
    R, root = problem.centred.R, len(problem.y) ** 0.5
    return {
        column: float(np.linalg.norm(R[:, places] @ weights[places])) / root
        for column, places in problem.columns.items()
    }
