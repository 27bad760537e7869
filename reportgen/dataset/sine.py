"""The generated sample: a noisy sine, on which courses show overfitting."""

from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.files import bundled
from reportgen.settings.data import DataSettings

ROWS = 50
NOISE = 0.2


def truth(x: np.ndarray) -> np.ndarray:
    return np.sin(2 * np.pi * x)


def is_source(source: Path | pd.DataFrame) -> bool:
    return isinstance(source, Path) and source == bundled("data") / "sine"


def noise_of(data: DataSettings) -> float:
    return NOISE if data.noise is None else data.noise


def generate(data: DataSettings, seed: int) -> pd.DataFrame:
    x = np.linspace(0, 1, data.rows or ROWS)
    return pd.DataFrame(
        {"x": x, "y": truth(x) + np.random.default_rng(seed).normal(0, noise_of(data), len(x))}
    )
