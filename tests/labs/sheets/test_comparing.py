"""Degrees, penalties and sample sizes side by side."""

import numpy as np
import pandas as pd
import pytest

from tests.support import lab


def test_the_training_error_by_degree_is_that_of_the_training_rows():
    x = np.linspace(0, 1, 14)
    y = np.sin(6 * x) + np.random.default_rng(0).normal(0, 0.2, 14)
    degrees = lab(pd.DataFrame({"x": x, "y": y}), split__test_size=0).degrees
    expected = [np.mean((np.polyval(np.polyfit(x, y, degree), x) - y) ** 2) for degree in degrees.degrees]
    assert degrees.train_mse == pytest.approx(expected)
