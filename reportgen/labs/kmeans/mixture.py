"""A Gaussian mixture by expectation maximisation. Copied into the hand-in script."""

from typing import NamedTuple

import numpy as np

VARIANCE_FLOOR = 1e-6  # added to every variance, as scikit-learn does
EM_TOLERANCE, MOST_EM_STEPS = 1e-4, 300


class Gaussians(NamedTuple):
    weights: np.ndarray
    means: np.ndarray
    covariances: np.ndarray  # a matrix for each, or only its diagonal


def maximise(X: np.ndarray, shares: np.ndarray, diagonal: bool) -> Gaussians:
    """The M step: weighted means and covariances."""
    sizes = shares.sum(axis=1) + 1e-15
    means, covariances = shares @ X / sizes[:, None], []
    for mean, share in zip(means, shares / sizes[:, None], strict=True):
        Z = X - mean
        if diagonal:
            covariances.append(share @ Z**2 + VARIANCE_FLOOR)
        else:
            covariances.append(share * Z.T @ Z + VARIANCE_FLOOR * np.eye(len(mean)))
    return Gaussians(sizes / sizes.sum(), means, np.array(covariances))


def expect(X: np.ndarray, model: Gaussians) -> tuple[np.ndarray, float]:
    """The E step: responsibilities, and the log-likelihood per row."""
    logs = []
    for weight, mean, covariance in zip(*model, strict=True):
        if covariance.ndim == 1:
            roots = np.sqrt(covariance)
            Z = (X - mean) / roots
        else:
            root = np.linalg.cholesky(covariance)
            roots, Z = root.diagonal(), (X - mean) @ np.linalg.inv(root).T
        constant = np.log(weight) - np.log(roots * np.sqrt(2 * np.pi)).sum()
        logs.append(constant - np.einsum("ij,ij->i", Z, Z) / 2)
    totals = np.logaddexp.reduce(logs)
    return np.exp(logs - totals), float(totals.mean())


def em(X: np.ndarray, model: Gaussians) -> tuple[Gaussians, np.ndarray, list[float]]:
    """The fit, its responsibilities and the log-likelihood at each step."""
    shares, likelihood = expect(X, model)
    likelihoods = [likelihood]
    for _ in range(MOST_EM_STEPS):
        model = maximise(X, shares, model.covariances.ndim == 2)
        shares, likelihood = expect(X, model)
        likelihoods.append(likelihood)
        if abs(likelihood - likelihoods[-2]) < EM_TOLERANCE:
            break
    return model, shares, likelihoods


def from_clusters(X: np.ndarray, labels: np.ndarray, diagonal: bool) -> Gaussians:
    """What k-means assumes: equal weights, and one round covariance for all."""
    used, labels = np.unique(labels, return_inverse=True)
    means = np.array([X[labels == j].mean(axis=0) for j in range(len(used))])
    variance = ((X - means[labels]) ** 2).mean() + VARIANCE_FLOOR
    covariance = variance * (np.ones(X.shape[1]) if diagonal else np.eye(X.shape[1]))
    return Gaussians(np.full(len(used), 1 / len(used)), means, np.array([covariance] * len(used)))
