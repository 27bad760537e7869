"""The rows that each step of descent uses. Copied into the hand-in script."""

from collections.abc import Iterator

import numpy as np


def batches(rows: int, size: int | None, steps: int, seed: int) -> Iterator[np.ndarray | slice]:
    """All of them at every step, or `size` at a time, in a new order every epoch."""
    random, size = np.random.default_rng(seed), size or rows
    per_epoch = -(-rows // size)
    for step in range(steps):
        start = step % per_epoch * size
        if size < rows and start == 0:
            order = random.permutation(rows)
        yield order[start : start + size] if size < rows else slice(None)
