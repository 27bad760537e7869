"""Reading LIBSVM text: a label, then index:value for each feature that is not zero."""

import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from reportgen.dataset.reading.grid import Grid, Heading, check_size
from reportgen.dataset.record import Decision
from reportgen.errors import UserError

NUMBER = rb"[-+]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+"
LINE = re.compile(rb"\s*+%b(?:\s++qid:\d++)?((?:\s++\d++:(?:%b|(?i:nan)))*+)\s*+" % (NUMBER, NUMBER))
CLOCKS = re.compile(rb"(\s+[0-2]?\d:[0-5]\d)*")


def is_libsvm(content: bytes) -> bool:
    lines = [line for _, line in islice(data_lines(content), 20)]
    pairs = [match[1] for line in lines if (match := LINE.fullmatch(line))]
    return 2 * len(pairs) > len(lines) and not all(map(CLOCKS.fullmatch, pairs))


def data_lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    lines = (line.partition(b"#")[0] for line in io.BytesIO(content))
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def read_libsvm(content: bytes, source: str) -> Grid:
    """A column is named by its index, so that two files agree whichever indices they hold."""
    from sklearn.datasets import load_svmlight_file

    try:
        features, labels = load_svmlight_file(io.BytesIO(content), zero_based=True)
    except (ValueError, OverflowError):
        line = next((number for number, line in data_lines(content) if not is_well_formed(line)), 1)
        raise UserError(
            f"{source}, line {line}: not LIBSVM's one label and index:value pairs in rising order. "
            "Mend that line, or download the file again.",
            f"{source} 第 {line} 行不符合 LIBSVM 格式（一个标签，其后是序号递增的“序号:值”）。"
            "请修改该行，或重新下载。",
        ) from None
    check_size(len(labels), features.shape[1], source)
    first = 0 if (features.indices == 0).any() else 1
    headings = [Heading(f"V{index}", named=False) for index in range(first, features.shape[1])]
    cells = list(features.T.toarray(order="C")[first:])
    grid = Grid(
        [*headings, Heading("y", is_target=True)], [*cells, np.asarray(labels, float)], has_header=False
    )
    grid.omits_zeros = True
    grid.decisions.append(Decision("libsvm"))
    return grid


def is_well_formed(line: bytes) -> bool:
    if not (match := LINE.fullmatch(line)):
        return False
    indices = [float(pair.partition(b":")[0]) for pair in match[1].split()]
    return all(a < b for a, b in pairwise([*indices, 2**31]))
