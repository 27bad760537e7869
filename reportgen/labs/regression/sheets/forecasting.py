"""Predictions for the inputs of `predict.path`."""

from collections.abc import Callable
from math import isfinite
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen.dataset.inputs import read_inputs
from reportgen.dataset.preparing import prepare, to_rows
from reportgen.errors import UserError
from reportgen.labs.lab import Job
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.sheets import rules
from reportgen.labs.regression.sheets.results import Prediction, telling_digits
from reportgen.labs.regression.spectrum import Fit

# For prepared rows, half the width of the mean's interval and of a new value's. NaN where there is none.
Margins = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


def forecast(job: Job, problem: Problem, fit: Fit, margins: Margins | None) -> list[Prediction]:
    if not job.settings.predict.path:
        return []
    path, record = Path(job.settings.predict.path), job.table.record
    inputs = read_inputs(path, job.table, job.settings.data)
    rows, _ = to_rows(inputs, record.categorical, np.zeros(len(inputs)))
    with np.errstate(all="ignore"):
        X = prepare(problem.train, rows, problem.recipe).X_held_out
        values = X @ fit[0] + fit[1]
    if not (is_finite := np.abs(values) < 1e150).all():
        row = int(is_finite.argmin()) + 1
        raise UserError(
            f"Row {row} of {path.name} (predict.path) is too large to predict for. Check its units.",
            f"{path.name}（predict.path）第 {row} 行的数值过大，无法预测。请检查其单位。",
        )
    mean, single = margins(X) if margins else np.full((2, len(X)), np.nan)
    ends = np.column_stack([values - single, values + single, values - mean, values + mean])
    known = problem.train.numbers
    is_outside = (rows.numbers < np.fmin.reduce(known)) | (rows.numbers > np.fmax.reduce(known))
    shown = [
        {str(name): None if pd.isna(value) else value for name, value in row.items()}
        for row in inputs[: rules.SHOWN_PREDICTIONS].to_dict("records")
    ]
    predictions = []
    for place, value in enumerate(values.tolist()):
        low, high, mean_low, mean_high = (end if isfinite(end) else None for end in ends[place].tolist())
        outside = [record.numeric[column] for column in np.flatnonzero(is_outside[place])]
        given = shown[place] if place < len(shown) else {}
        predictions.append(Prediction(value, low, high, mean_low, mean_high, outside, given))
    return predictions


def digits_for(predictions: list[Prediction], problem: Problem) -> int:
    """Enough to tell the ends of an interval apart, or else one prediction from another."""
    shown = predictions[: rules.SHOWN_PREDICTIONS]
    widths = [(each.high or 0) - (each.low or 0) or float(problem.y.std()) for each in shown]
    return max(
        (telling_digits(each.value, width) for each, width in zip(shown, widths, strict=True)), default=4
    )
