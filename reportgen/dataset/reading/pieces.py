"""Parsing a long text table in pieces, on several cores, straight into one matrix."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

PIECE_BYTES = 1_000_000
BYTES_PER_COLUMN = 20_000  # pandas spends as long on setting up a column as on parsing some hundred cells
MAX_THREADS = 4
Columns = list[np.ndarray]


def count_lines(content: bytes, start: int = 0, stop: int | None = None) -> int:
    """Several times faster than `bytes.count`."""
    text = np.frombuffer(content, np.uint8)[start:stop]
    return sum(int(np.count_nonzero(text[at : at + 2**18] == 10)) for at in range(0, len(text), 2**18))


def parse_in_pieces(
    content: bytes, start: int, width: int, parse: Callable[[bytes], Columns | None]
) -> Columns | None:
    """None where the table is short, or a piece does not parse alone, as when cut within a quote."""
    size = max(PIECE_BYTES, width * BYTES_PER_COLUMN)
    if len(content) - start < 4 * size:
        return None
    cuts = (
        content.find(b"\n", at) + 1 or len(content) for at in range(start + size, len(content) - size, size)
    )
    spans = list(pairwise(sorted({start, *cuts, len(content)})))
    lines = [count_lines(content, *span) for span in spans]
    lines[-1] += not content.endswith(b"\n")
    firsts = np.cumsum([0, *lines])
    matrix, is_row = np.empty((width, firsts[-1])), np.zeros(firsts[-1], bool)

    def fill(span: tuple[int, int], first: int) -> dict[int, np.ndarray] | None:
        """Returns the columns that are not numbers."""
        if (columns := parse(content[slice(*span)])) is None:
            return None
        rows = slice(first, first + len(columns[0]))
        is_row[rows] = True  # blank lines leave some over
        for position, cells in enumerate(columns):
            if cells.dtype == float:
                matrix[position, rows] = cells
        return {position: cells for position, cells in enumerate(columns) if cells.dtype != float}

    # Once it has freed a block this large, glibc reuses the parser's buffers instead of mapping each anew.
    np.empty(30_000_000, np.uint8)
    with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as pool:
        pieces = list(pool.map(fill, spans, firsts))
    texts = [piece for piece in pieces if piece is not None]
    if len(texts) < len(pieces):
        return None
    columns = list(matrix)
    for position in set().union(*texts):
        columns[position] = np.empty(len(is_row), object)
        for piece, (first, stop) in zip(texts, pairwise(firsts), strict=True):
            cells = piece.get(position, matrix[position, first:stop])
            columns[position][first : first + len(cells)] = cells
    height = int(is_row.sum())
    if not is_row[:height].all():
        for cells in columns:
            cells[:height] = cells[is_row]
    return [cells[:height] for cells in columns]
