"""One small table, and ways to save and load it."""

import numpy as np
import openpyxl
import pandas as pd

from reportgen.dataset.loading import load_table
from reportgen.settings.data import DataSettings, SplitSettings


def sample(rows=20):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "a": rng.normal(50, 9, rows).round(2),
            "b": rng.integers(1000, 9000, rows),
            "g": rng.choice(["red", "dark green", "blue"], rows),
            "y": rng.normal(9, 2, rows).round(2),
        }
    )


SAMPLE = sample()
HEADER, *LINES = SAMPLE.to_csv(index=False).splitlines()
ROWS = SAMPLE.to_numpy().tolist()


def save(folder, content, name="table.csv"):
    """`content` is bytes, text, a list of lines or a DataFrame."""
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    elif isinstance(content, list):
        content = "\n".join(content) + "\n"
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def save_workbook(folder, name="table.xlsx", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / name)
    return folder / name


def load(source, split=None, kind="number", **settings):
    return load_table(
        source, DataSettings(**settings), SplitSettings(**(split or {})), kind, "sorting", "lines"
    )


def decisions(table):
    return {decision.kind: decision for decision in table.record.decisions}


def assert_is_sample(table, columns="abg"):
    expected = SAMPLE[list(columns)]
    assert table.features.shape == expected.shape
    assert table.features.astype(object).to_numpy().tolist() == expected.to_numpy().tolist()
    assert table.target.tolist() == SAMPLE.y.tolist()
