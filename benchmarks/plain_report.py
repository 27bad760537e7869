"""What the plain k-means and PCA scripts share: reading TABLE [TARGET], and writing tables and figures."""

import io
import sys

import docx
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.impute import SimpleImputer

report = docx.Document()


def read() -> tuple[pd.DataFrame, np.ndarray, pd.Series | None]:
    """The numeric features, the same with their gaps filled, and the target if one is named."""
    table = pd.read_csv(sys.argv[1])
    target = table.pop(sys.argv[2]) if sys.argv[2:] else None
    features = table.select_dtypes("number")
    add_table("Data", features.describe().T)
    add_figure("Correlations", "imshow", features.iloc[:, :12].corr())
    return features, SimpleImputer(strategy="median").fit_transform(features), target


def add_table(title: str, frame: pd.DataFrame) -> None:
    report.add_heading(title)
    shown = frame.iloc[:12, :12].round(4)
    rows = [["", *shown.columns], *shown.itertuples()]
    for row, values in zip(report.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = str(value)


def add_figure(title: str, kind: str, *data: object, **options: object) -> None:
    figure, image = Figure((5.7, 3), layout="tight"), io.BytesIO()
    getattr(figure.subplots(), kind)(*data, **options)
    figure.savefig(image, dpi=220)
    report.add_heading(title)
    report.add_picture(image)
