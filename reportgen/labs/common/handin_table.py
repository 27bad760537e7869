"""Reading the cleaned table, and printing. Copied into the hand-in script."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reportgen.dataset.preparing import Rows, to_rows
from reportgen.dataset.splitting import Divide, split_rows, three_parts


def read_table(protocol: dict[str, Any]) -> tuple[Rows, np.ndarray | None]:
    """The rows, and each one's part where the course supplied the split."""
    path = Path(__file__).with_name(protocol["file"])
    numeric, categorical = protocol["numeric"], protocol["categorical"]
    text_columns = list(range(numeric, numeric + categorical))
    if path.suffix == ".npz":
        stored = np.load(path)
        frame, extra = pd.DataFrame(stored["numbers"]), stored["extra"]
        for place, column in enumerate(text_columns):
            frame[column] = pd.Categorical.from_codes(stored[f"codes{place}"], stored[f"levels{place}"])
    else:
        # Read as text, since pandas' own conversion may be off in the last digit.
        frame = pd.read_csv(path, dtype=str, keep_default_na=False, na_values="")
        frame.columns = range(frame.shape[1])
        extra = frame.to_numpy().T[numeric + categorical :].astype(float)
        frame = frame.iloc[:, : numeric + categorical].copy()
        for column in text_columns:  # an apostrophe keeps spreadsheets from reading a formula
            frame[column] = frame[column].str.removeprefix("'")
    frame.columns = frame.columns.map(str)
    rows, _ = to_rows(frame, [str(column) for column in text_columns], extra[0].astype(float))
    return rows, extra[1] if len(extra) > 1 else None


def read_parts(protocol: dict[str, Any], divide: Divide = split_rows) -> list[Rows]:
    """The training, the validation and the test rows."""
    rows, marks = read_table(protocol)
    sizes = protocol["test_size"], protocol["validation_size"]
    return [rows.take(part) for part in three_parts(len(rows.y), *sizes, protocol["seed"], marks, divide)]


def printable(text: str) -> str:
    """A column's name may hold characters that the console lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
