"""Finding the few columns that simply add up to the target."""

import numpy as np

MAX_PARTS = 10
MAX_SOLVED = 300  # above this many columns, only a copy or a pair is looked for
SAMPLE = 1000


def parts_of_target(columns: list[np.ndarray], target: np.ndarray) -> list[int]:
    """Their positions, or none. Other exact fits, such as y = 2x + 1, are the data's own business."""
    if not columns:
        return []
    step = max(1, len(target) // SAMPLE)
    sample, goal = np.array([column[::step] for column in columns]).T, target[::step]
    for parts in (*copies_and_pairs(sample, goal), solved_parts(sample, goal)):
        if 0 < len(parts) <= MAX_PARTS and adds_up([columns[part] for part in parts], target):
            return parts
    return []


def adds_up(parts: list[np.ndarray], target: np.ndarray) -> bool:
    error = np.abs(np.sum(parts, axis=0) - target)
    known = ~np.isnan(error)
    tolerance = 1e-9 * np.abs(parts).sum(axis=0)[known]
    return bool(2 * known.sum() >= len(target) and (error[known] <= tolerance).all())


def copies_and_pairs(sample: np.ndarray, goal: np.ndarray) -> list[list[int]]:
    """A weighted sum over some rows makes each column one number, so a pair is found by sorting."""
    gaps = np.isnan(sample).sum(axis=1)
    rows = np.argsort(gaps, kind="stable")[: np.clip((gaps == 0).sum(), 4, 24)]
    weights = np.sqrt(np.arange(2, len(rows) + 2))
    marks, wanted = weights @ sample[rows], weights @ goal[rows]
    tolerance = 1e-9 * (weights @ np.abs(goal[rows]))
    order = np.argsort(marks)
    partners = order[np.searchsorted(marks[order], wanted - marks - tolerance).clip(max=len(marks) - 1)]
    copies = np.flatnonzero(np.abs(marks - wanted) <= tolerance)
    firsts = np.flatnonzero(
        (np.abs(marks + marks[partners] - wanted) <= tolerance) & (partners != range(len(marks)))
    )
    return [[int(copy)] for copy in copies[:5]] + [sorted([int(i), int(partners[i])]) for i in firsts[:10]]


def solved_parts(sample: np.ndarray, goal: np.ndarray) -> list[int]:
    """The columns whose least-squares coefficient is 1. That means something only with rows to spare."""
    if sample.shape[1] > MAX_SOLVED:
        return []
    gaps = np.isnan(sample)
    usable = np.flatnonzero(np.nan_to_num(sample).any(axis=0))
    for gap_share in (0.5, 0.05, 0):
        chosen = usable[gaps[:, usable].mean(axis=0) <= gap_share]
        rows = ~gaps[:, chosen].any(axis=1)
        if rows.sum() >= len(chosen) + 3:
            break
    else:
        return []
    matrix = sample[rows][:, chosen]
    scale = np.abs(matrix).max(axis=0, initial=1e-300)
    # Dependent columns would share a coefficient between them.
    independent = np.abs(np.diagonal(np.linalg.qr(matrix / scale, mode="r"))) > 1e-9
    solution = np.linalg.lstsq((matrix / scale)[:, independent], goal[rows], rcond=None)[0]
    return chosen[independent][np.abs(solution - scale[independent]) < 1e-4 * scale[independent]].tolist()
