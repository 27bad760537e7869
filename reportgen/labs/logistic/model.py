"""The model and its loss. Copied into the hand-in script."""

import numpy as np

# X begins with a column of ones, so the first row of theta is the intercept. With two classes theta and Y
# have one column, for the positive class. With more they have one for each class.


def with_ones(X: np.ndarray) -> np.ndarray:
    extended = np.ones((len(X), X.shape[1] + 1), order="F")
    extended[:, 1:] = X
    return extended


def indicators(y: np.ndarray, classes: int) -> np.ndarray:
    return (np.arange(classes == 2, classes)[:, None] == y).T.astype(float)


def linear(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """X @ theta, stored by column, which makes sums over the classes much faster."""
    return (theta.T @ X.T).T


def link(Z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sigmoid or softmax of the scores, and the log of its denominator."""
    if Z.shape[1] == 1:
        small = np.exp(-np.abs(Z))  # never overflows
        return np.where(Z > 0, 1, small) / (1 + small), np.maximum(Z, 0) + np.log1p(small)
    largest = Z.max(axis=1, keepdims=True)
    powers = np.exp(Z - largest)
    total = powers.sum(axis=1, keepdims=True)
    return powers / total, largest + np.log(total)


def probabilities(Z: np.ndarray) -> np.ndarray:
    """The first result of `link` alone. The sigmoid is quickest by way of tanh."""
    return 0.5 + 0.5 * np.tanh(Z / 2) if Z.shape[1] == 1 else link(Z)[0]


def objective(
    X: np.ndarray, Y: np.ndarray, theta: np.ndarray, strength: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """The loss J, its gradient and the probabilities, for strength = alpha / n."""
    Z = linear(X, theta)
    P, log_total = link(Z)
    loss = (log_total.sum() - (Y * Z).sum()) / len(X) + strength / 2 * (theta[1:] ** 2).sum()
    gradient = X.T @ (P - Y) / len(X)
    gradient[1:] += strength * theta[1:]  # the intercept is not penalised
    return float(loss), gradient, P


def log_probabilities(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """With a column for every class."""
    Z = linear(X, theta)
    if Z.shape[1] == 1:
        return -link(np.vstack([Z, -Z]))[1].reshape(2, -1).T
    return Z - link(Z)[1]


def class_shares(Y: np.ndarray, columns: int) -> np.ndarray:
    """The theta that ignores the features, and gives every row the classes' shares."""
    theta, shares = np.zeros((columns, Y.shape[1])), Y.mean(axis=0)
    theta[0] = np.log(shares) - (np.log(1 - shares) if len(shares) == 1 else np.log(shares).mean())
    return theta
