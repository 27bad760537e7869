"""The scores of a classifier, as scikit-learn defines them. Copied into the hand-in script."""

from typing import Any

import numpy as np


def confusion(y: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """Rows are true classes, and columns predicted ones."""
    return np.bincount(y.astype(int) * classes + predicted, minlength=classes**2).reshape(classes, classes)


def by_class(counts: np.ndarray) -> np.ndarray:
    """Precision, recall and F1 as three rows. 0/0 counts as 0."""
    actual, predicted = counts.sum(axis=1), counts.sum(axis=0)
    return counts.diagonal() / np.maximum([predicted, actual, (predicted + actual) / 2], 0.5)


def ranking(is_member: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The false positive rate, recall and precision as the threshold falls past each distinct score."""
    order = np.argsort(-scores)
    taken = np.append(np.flatnonzero(np.diff(scores[order])) + 1, len(order))
    hits = np.cumsum(is_member[order])[taken - 1]
    false_rate, recall = np.append(0, (taken - hits) / (taken - hits)[-1]), np.append(0, hits / hits[-1])
    return false_rate, recall, np.append(hits[0] / taken[0], hits / taken)


def areas(false_rate: np.ndarray, recall: np.ndarray, precision: np.ndarray) -> tuple[float, float]:
    """The area under the ROC curve, and the average precision."""
    auc = np.diff(false_rate) @ (recall[1:] + recall[:-1]) / 2
    return float(auc), float(np.diff(recall) @ precision[1:])


def ranked_classes(y: np.ndarray, classes: int) -> list[int]:
    """Those that have a curve: of two the positive one, and none that lacks members or others."""
    return [code for code in range(classes == 2, classes) if 0 < (y == code).sum() < len(y)]


def score(y: np.ndarray, logs: np.ndarray) -> dict[str, Any]:
    """From log probabilities. With two classes, for the positive one; with more, the mean over classes."""
    classes = logs.shape[1]
    counts = confusion(y, logs.argmax(axis=1), classes)
    ratios, is_present = by_class(counts), counts.any(axis=1)
    scored = ratios[:, 1] if classes == 2 else ratios[:, is_present | counts.any(axis=0)].mean(axis=1)
    curves = [areas(*ranking(y == code, logs[:, code])) for code in ranked_classes(y, classes)]
    auc, average_precision = np.mean(curves, axis=0).tolist() if curves else (None, None)
    return dict(zip(("precision", "recall", "f1"), scored.tolist(), strict=True)) | {
        "accuracy": float(counts.trace() / len(y)),
        "balanced_accuracy": float(ratios[1, is_present].mean()),
        "auc": auc,
        "average_precision": average_precision,
        "log_loss": float(0 - logs[np.arange(len(y)), y.astype(int)].mean()),
    }
