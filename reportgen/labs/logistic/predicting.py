"""Which mistakes does the model make, what do its weights say, and what does it make of new rows?"""

from math import comb
from pathlib import Path
from statistics import NormalDist

import numpy as np

from reportgen.dataset.inputs import read_inputs
from reportgen.dataset.preparing import prepare, to_rows
from reportgen.errors import UserError
from reportgen.labs.common.design import leading
from reportgen.labs.common.results import Curve
from reportgen.labs.lab import Job
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.exploring import class_offsets
from reportgen.labs.logistic.model import link, log_probabilities, with_ones
from reportgen.labs.logistic.newton import MOST_DIRECT, hessian
from reportgen.labs.logistic.problem import Problem
from reportgen.labs.logistic.results import ClassScores, Effect, Evaluation, Prediction, Threshold
from reportgen.labs.logistic.scoring import areas, by_class, confusion, ranked_classes, ranking

CURVE_POINTS = 400


def evaluate(problem: Problem, theta: np.ndarray) -> tuple[Evaluation, dict[str, Curve], dict[str, Curve]]:
    """With the ROC and precision-recall curves of the classes that are ranked worst."""
    has_test, labels = "test" in problem.parts, problem.labels
    X, y = problem.parts["test" if has_test else "train"]
    logs = log_probabilities(X, theta)
    counts = confusion(y, logs.argmax(axis=1), len(labels))
    curves = {code: np.array(ranking(y == code, logs[:, code])) for code in ranked_classes(y, len(labels))}
    aucs = {code: areas(*curve)[0] for code, curve in curves.items()}
    classes = [
        ClassScores(labels[code], int(counts[code].sum()), precision, recall, f1, aucs.get(code))
        for code, (precision, recall, f1) in enumerate(by_class(counts).T.tolist())
    ]
    roc, precision_recall = {}, {}
    for code in sorted(sorted(aucs, key=lambda code: aucs[code])[: rules.SHOWN_CURVES]):
        kept = np.unique(np.linspace(0, curves[code].shape[1] - 1, CURVE_POINTS).round().astype(int))
        false_rate, recall, precision = curves[code][:, kept].tolist()
        roc[labels[code]] = Curve(false_rate, recall)
        precision_recall[labels[code]] = Curve(recall, precision)
    threshold = lower_threshold(problem, y, logs) if len(labels) == 2 else None
    evaluation = Evaluation("test" if has_test else "train", counts.tolist(), classes, threshold)
    return evaluation, roc, precision_recall


def lower_threshold(problem: Problem, y: np.ndarray, logs: np.ndarray) -> Threshold:
    rare = int(np.bincount(problem.design.rows.y.astype(int)).argmin())
    share = float((problem.design.y == rare).mean())
    precision, recall, _ = by_class(confusion(y == rare, logs[:, rare] > np.log(share), 2))[:, 1].tolist()
    return Threshold(share, precision, recall)


def effects(problem: Problem, theta: np.ndarray, alpha: float) -> list[Effect]:
    """For each leading feature, the two classes of enough rows between which it shifts the odds most."""
    design, (offsets, shares) = problem.design, class_offsets(problem)
    weights = theta[1:] if theta.shape[1] > 1 else np.hstack([0 * theta[1:], theta[1:]])
    variance, sizes = covariance_of_weights(problem, theta, alpha), (shares * len(problem.X)).round()
    large = np.flatnonzero(sizes >= rules.ROWS_FOR_ODDS)
    compared = large if large[1:].size else np.arange(len(sizes))
    margin = NormalDist().inv_cdf(1 - 0.025 / comb(len(compared), 2))  # Bonferroni's, over the pairs
    found = []
    ranked = leading(np.ptp(weights[:, compared], axis=1) * problem.deviations)
    for place in (place for place in ranked if problem.deviations[place]):
        term, row, scale = design.terms[place], weights[place], design.prepared.scale[place]
        low, high = (0, 1) if len(row) == 2 else compared[row[compared].argsort()[[0, -1]]]
        is_number, ends = term.kind == "number", problem.ends.get(place, [])
        step = np.ptp(ends) / scale if ends else problem.deviations[place] if is_number else 1 / scale
        contrast = np.zeros((len(row), len(theta)))
        contrast[[high, low], place + 1] = step, -step
        picked = contrast[-theta.shape[1] :].ravel()
        log_odds = float(step * (row[high] - row[low]))
        se = None if variance is None else float(np.sqrt(abs(picked @ variance @ picked)))
        # One of several levels differs from the rest of the rows, which are not its reference.
        is_comparable = is_number or [each.columns for each in design.terms].count(term.columns) == 1
        apart = (offsets[high, place] - offsets[low, place]) / problem.deviations[place]
        alone = np.sign(log_odds) * apart / np.sqrt(1 / sizes[high] + 1 / sizes[low])
        effect = Effect(
            feature=term.name,
            step=float(step * scale),
            ends=ends,
            favoured=problem.labels[high],
            against=problem.labels[low],
            log_odds=log_odds,
            se=se,
            is_clear=abs(log_odds) >= margin * (se or 0),
            is_entangled=bool(is_number and problem.inflation[place] > rules.ENTANGLED_VIF),
            is_reversed=bool(is_comparable and alone < -margin and abs(log_odds) > (se or 0)),
        )
        found.append(effect)
    return found


def covariance_of_weights(problem: Problem, theta: np.ndarray, alpha: float) -> np.ndarray | None:
    """The inverse Hessian: Wald's covariance with no penalty, and the posterior's with one."""
    if theta.size > MOST_DIRECT:
        return None
    H = len(problem.X) * hessian(problem.X, link(problem.X @ theta)[0], alpha / len(problem.X))
    scale = np.sqrt(H.diagonal()) + (H.diagonal() == 0)
    return np.linalg.inv(H / scale / scale[:, None] + 1e-11 * np.eye(len(H))) / scale / scale[:, None]


def predict_inputs(job: Job, problem: Problem, theta: np.ndarray) -> list[Prediction]:
    if not job.settings.predict.path:
        return []
    table, design, record = job.table, problem.design, job.table.record
    inputs = read_inputs(Path(job.settings.predict.path), table, job.settings.data)
    rows, _ = to_rows(inputs, record.categorical, np.zeros(len(inputs)))
    with np.errstate(all="ignore"):
        logs = log_probabilities(with_ones(prepare(design.train, rows, design.recipe).X_held_out), theta)
    if not (is_finite := np.isfinite(logs).all(axis=1)).all():
        row = int(is_finite.argmin()) + 1
        raise UserError(
            f"Row {row} of predict.path is too large to predict for. Check its units.",
            f"predict.path 第 {row} 行的数值过大，无法预测。请检查其单位。",
        )
    low, high = (reduce(design.train.numbers, axis=0) for reduce in (np.fmin.reduce, np.fmax.reduce))
    levels = zip(rows.codes.T, design.train.codes.T, strict=True)
    unseen = [~np.isin(new, old) & (new >= 0) for new, old in levels]
    outside = np.column_stack([(rows.numbers < low) | (rows.numbers > high), *unseen])
    typed = inputs.astype(object).where(inputs.notna(), None).to_dict("records")
    return [
        Prediction(
            value=problem.labels[chances.argmax()],
            probability=float(chances[1] if len(chances) == 2 else chances.max()),
            probabilities=dict(zip(problem.labels, chances.tolist(), strict=True)),
            inputs=values,
            outside=inputs.columns[beyond].tolist(),
        )
        for chances, values, beyond in zip(np.exp(logs), typed, outside, strict=True)
    ]
