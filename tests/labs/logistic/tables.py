"""Small tables of classes."""

import numpy as np
import pandas as pd

from tests import support


def blobs(rows=120, columns=3, classes=2, apart=0.6, seed=0, labels=None):
    random, y = np.random.default_rng(seed), np.arange(rows) % classes
    X = random.normal(size=(rows, columns)) + apart * random.normal(size=(classes, columns))[y]
    frame = pd.DataFrame(X * 10.0 ** (np.arange(columns) % 2)).add_prefix("f")
    return frame.assign(y=np.array(labels)[y] if labels else y)


def drawn(weights, rows=400, intercept=0.0, seed=0):
    """From a logistic model with these weights."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, len(weights)))
    y = X @ weights + intercept + random.logistic(size=rows) > 0
    return pd.DataFrame(X).add_prefix("f").assign(y=np.where(y, "yes", "no"))


def ring(rows=150):
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (rows, 2))
    is_inside = (X**2).sum(axis=1) + 0.2 * random.normal(size=rows) < 0.6
    return pd.DataFrame(X, columns=["a", "b"]).assign(y=np.where(is_inside, 1, -1))


def with_a_pure_level():
    frame = blobs(200)
    frame["kind"] = np.where((frame.y == 1) & (frame.index < 40), "w", np.tile(["u", "u", "v", "v"], 50))
    frame.loc[::9, "f0"] = np.nan
    return frame


def lab(frame, **settings):
    return support.lab(frame, report__lab="logistic", **settings)


def find(results):
    return support.find(results, "logistic")


def text(results, language="en", **settings):
    report = support.compose(results=results, language=language, report__lab="logistic", **settings)
    return support.prose(report.sections)
