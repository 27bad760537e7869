"""Inputs for the benchmark. Each function writes its files into the current folder."""

import base64
import io
import json
from pathlib import Path

import docx
import numpy as np
import pandas as pd
from PIL import Image
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file


def frame(rows: int, columns: int) -> pd.DataFrame:
    """Neighbouring features correlate, scales vary, and one value in 500 is missing."""
    random = np.random.default_rng()
    X = random.normal(size=(rows, columns))
    for place in range(1, columns):
        X[:, place] = 0.95 * X[:, place - 1] + 0.3 * X[:, place]
    y = X @ random.normal(size=columns) + random.normal(0, 3, size=rows)
    features = pd.DataFrame(X * np.geomspace(0.1, 1000, columns)).mask(random.random(X.shape) < 0.002)
    return features.add_prefix("v").assign(y=y)


def plain(rows: int, columns: int = 11) -> None:
    frame(rows, columns).to_csv("table.csv", index=False, float_format="%.6g")


def classes(rows: int, columns: int = 11) -> None:
    table = frame(rows, columns)
    table.assign(y=np.where(table.y > 0, "yes", "no")).to_csv("table.csv", index=False, float_format="%.6g")


def many_features(columns: int) -> None:
    plain(3000, columns)


def libsvm(rows: int) -> None:
    table = frame(rows, 11).fillna(0).round(4)
    dump_svmlight_file(table.drop(columns="y").to_numpy(), table.y, "table.txt", zero_based=False)


def matlab(rows: int) -> None:
    table = frame(rows, 11)
    savemat("table.mat", {"X": table.drop(columns="y").to_numpy(), "y": table[["y"]].to_numpy()})


def notebook(cells: int) -> None:
    """In turn: text with maths, code that prints, and code with a picture."""
    random, content = np.random.default_rng(), []
    for number in range(cells // 3):
        Image.fromarray(random.integers(255, size=(40, 60), dtype=np.uint8)).resize((600, 400)).save(
            image := io.BytesIO(), "PNG"
        )
        printed = {"output_type": "stream", "name": "stdout", "text": f"loss {number}\n" * 5}
        drawn = {
            "output_type": "display_data",
            "data": {"image/png": base64.b64encode(image.getvalue()).decode()},
        }
        content.append(
            {"cell_type": "markdown", "source": f"## Step {number}\n\nWith $w_{{{number}}} = X^\\top y$."}
        )
        content += [
            {"cell_type": "code", "source": f"run({number})", "outputs": [each]} for each in (printed, drawn)
        ]
    Path("lab.ipynb").write_text(json.dumps({"nbformat": 4, "metadata": {}, "cells": content}))


def workbook(rows: int) -> None:
    frame(rows, 11).round(4).to_excel("table.xlsx", index=False)


def decimal_commas(rows: int) -> None:
    frame(rows, 11).to_csv("table.csv", index=False, sep=";", decimal=",", float_format="%.4f")


def many_levels(rows: int) -> None:
    draws = np.random.default_rng().integers(100, size=(3, rows))
    levels = {f"kind{n}": np.char.add("level ", drawn.astype(str)) for n, drawn in enumerate(draws)}
    frame(rows, 5).assign(**levels).to_csv("table.csv", index=False, float_format="%.6g")


def form(paragraphs: int) -> None:
    plain(1600)
    document = docx.Document()
    document.add_paragraph("姓名：__________  学号：__________")
    for heading in ("一、实验目的", "二、实验原理", "三、实验步骤", "四、实验结果与分析", "五、实验总结"):
        document.add_paragraph().add_run(heading).bold = True
        for number in range(paragraphs // 5):
            document.add_paragraph(f"岭回归通过惩罚项改善病态问题，这是讲义的第{number}段。")
    document.save("form.docx")


def notes(equations: int) -> None:
    plain(1600)
    passage = (
        "With $n = {{ split.train }}$:\n\n$$ w_{%d} = \\frac{\\sum_i x_i y_i}{\\sum_i x_i^2 + \\alpha} $$\n\n"
    )
    Path("notes").mkdir()
    Path("notes/results.md").write_text("".join(passage % number for number in range(equations)))
