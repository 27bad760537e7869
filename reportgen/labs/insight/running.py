"""Makes the fair estimate and every check."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.design import Design
from reportgen.labs.common.rules import SAMPLE_ROWS
from reportgen.labs.insight import folds as plans
from reportgen.labs.insight import leakage, oddities, rules
from reportgen.labs.insight.folds import Folds
from reportgen.labs.insight.learning import MODEL, Learner, Tally, tally
from reportgen.labs.insight.results import Insight, Leak, Repeats, Rival, StructurePlots, Validation
from reportgen.labs.insight.structure import Search, Searched, find_structure
from reportgen.labs.lab import Job

FEWEST_SPLITS = 20  # from fewer, the outer tenth cannot be told
FEWEST_GROUPS = 10  # for an identifier that nobody named
FEWEST_BLOCKS = 4
LARGE_TABLE = 20_000
MOST_SEARCHED = 400  # features


class Examined(NamedTuple):
    validation: Validation
    insight: Insight
    plots: StructurePlots | None
    folds: Folds  # of the rows as `Design.everything` orders them


class Examiner:
    def __init__(self, job: Job, design: Design, learner: Learner) -> None:
        self.job, self.design, self.learner, self.record = job, design, learner, job.table.record
        self.are_classes = bool(self.record.classes)
        self.X, self.y, self.places = design.everything()
        self.repeats = plans.count_repeats(*self.X.shape)
        repeated = 0 if self.record.duplicates_dropped else self.record.duplicates
        twins = leakage.twin_groups(design.rows, repeated) if repeated else None
        self.twins = None if twins is None else twins[self.places]
        self.folds, self.column = self.plan()
        self.tally = tally(self.y, self.folds, self.are_classes)
        self.losses = learner.validate(self.X, self.y, self.folds)
        if self.folds.scheme == "forward" and job.table.times is not None and not self.are_classes:
            self.losses["latest"] = carry_forward(self.y, job.table.times[self.places], self.folds)

    def shuffled(self) -> Folds:
        is_shuffled = self.job.table.is_test is None and self.job.table.is_validation is None
        if len(self.y) > LARGE_TABLE and is_shuffled and not self.are_classes:
            return plans.in_runs(len(self.y))
        return plans.shuffled(self.places, self.repeats, self.y if self.are_classes else None)

    def plan(self) -> tuple[Folds, str]:
        """What the user named comes first; then an identifier, a date that the errors follow, and twins."""
        table, named, record = self.job.table, self.job.settings.split, self.record
        if table.groups is not None and (
            named.groups or (not named.time and table.groups.max() + 1 >= FEWEST_GROUPS)
        ):
            return enough(
                plans.grouped(table.groups[self.places], self.repeats), "split.groups"
            ), record.group_column
        if table.times is not None:
            forward = plans.forward(times := table.times[self.places])
            if named.time or (
                forward.blocks >= FEWEST_BLOCKS
                and plans.follow_time(self.learner.residuals(self.X, self.y), times)
            ):
                return enough(forward, "split.time"), record.time_column
        if self.twins is not None and len(self.y) - record.duplicates >= FEWEST_GROUPS:
            return plans.grouped(self.twins, self.repeats), ""
        return self.shuffled(), ""

    def validation(self, test_r2: float | None) -> Validation:
        counted, losses, rows = self.tally, self.losses[MODEL], self.tally.rows.sum()
        rivals = {
            name: Rival(float(others.sum() / rows), counted.r2(others), counted.differ(losses, others))
            for name, others in self.losses.items()
            if name != MODEL
        }
        shuffled_r2, splits = None, (counted, losses) if self.folds.scheme == "repeated" else None
        if self.folds.scheme in ("grouped", "forward"):
            ordinary = self.shuffled()
            if self.folds.scheme == "forward":
                ordinary = plans.shuffled_like(self.folds, ordinary)
            claimed = self.learner.validate(self.X, self.y, ordinary)[MODEL]
            shuffled = tally(self.y, ordinary, self.are_classes)
            shuffled_r2 = shuffled.r2(claimed)
            if (
                ordinary.scheme == "repeated"
                and not ordinary.unscored
                and abs(shuffled_r2 - counted.r2(losses)) <= rules.LUCK_GAP
            ):
                splits = shuffled, claimed
        repeats, folds = losses.shape
        scores = float(losses.sum() / rows), counted.r2(losses), *counted.interval(losses)
        usual = self.usual_scores(*splits) if splits else None
        return Validation(
            self.folds.scheme,
            self.column,
            folds,
            repeats,
            int(rows / repeats),
            *scores,
            rivals,
            usual,
            test_r2,
            shuffled_r2,
        )

    def usual_scores(self, counted: Tally, losses: np.ndarray) -> tuple[float, float] | None:
        """The folds are random splits. Their spread is carried over to a test set of another size."""
        share, fold = len(self.design.test.y) / len(self.y), 1 / rules.FAIR_FOLDS
        if losses.size < FEWEST_SPLITS or not share or not counted.own_reference.all():
            return None
        scores = 1 - losses / counted.own_reference
        low, middle, high = np.quantile(scores, [rules.LUCK_SHARE, 0.5, 1 - rules.LUCK_SHARE])
        widening = (fold / share * (1 - share) / (1 - fold)) ** 0.5
        return float(middle - widening * (middle - low)), min(float(middle + widening * (high - middle)), 1)

    def leak(self) -> Leak | None:
        if not (found := leakage.find_leak(self.design.rows, self.are_classes)):
            return None
        columns = [[*self.record.numeric, *self.record.categorical][place] for place in found[1]]
        removals = [[column] for column in columns] if found[0] == "formula" else [columns]
        return Leak(found[0], columns, [self.score_without(set(removed)) for removed in removals])

    def score_without(self, columns: set[str]) -> float:
        kept = [
            place for place, term in enumerate(self.design.terms) if not columns.intersection(term.columns)
        ]
        return (
            self.tally.r2(self.learner.validate(self.X[:, kept], self.y, self.folds)[MODEL]) if kept else 0.0
        )

    def repeated_rows(self, score_test: Callable[[np.ndarray], float | None]) -> Repeats | None:
        trained, tested = len(self.design.y), len(self.design.test.y)
        if self.twins is None or not tested:
            return None
        seen = np.isin(self.twins[trained : trained + tested], self.twins[:trained])
        return (
            Repeats(int(seen.sum()), score_test(~seen) if (~seen).sum() > 1 else None) if seen.any() else None
        )

    def search(self, worst: np.ndarray) -> Search | None:
        """A sample of a large table will do, and the rows that dominate the error would decide everything."""
        rows, features = self.X.shape
        if features > min(MOST_SEARCHED, rows / 3):  # nothing could clearly win
            return None
        if rows <= SAMPLE_ROWS and not len(worst):
            return Search(self.learner, self.X, self.y, self.folds, self.tally, self.losses[MODEL], 0)
        sample = np.setdiff1d(np.linspace(0, rows - 1, min(rows, SAMPLE_ROWS)).round().astype(int), worst)
        X, y, folds = self.X[sample], self.y[sample], self.folds.of(sample)
        if folds.scheme == "leave_one_out" or (rows > SAMPLE_ROWS and folds.scheme == "repeated"):
            repeats = min(plans.count_repeats(*X.shape), 2)
            folds = plans.shuffled(np.arange(len(y)), repeats, y if self.are_classes else None)
        if any(len(np.unique(labels)) < folds.blocks for labels in folds.labels):
            return None
        losses = self.learner.validate(X, y, folds)[MODEL]
        return Search(self.learner, X, y, folds, tally(y, folds, self.are_classes), losses, len(worst))


def carry_forward(y: np.ndarray, times: np.ndarray, folds: Folds) -> np.ndarray:
    """The loss of forecasting the mean of the latest rows, which features that only drift do not beat."""
    order = np.argsort(times, kind="stable")
    y, labels, losses = y[order], folds.labels[0][order], []
    for trial in folds.trials():
        start, end = np.searchsorted(labels, [trial.held, trial.held + 1])
        latest = y[max(start - max((end - start) // 4, 1), 0) : start].mean()
        losses.append(np.sum((y[start:end] - latest) ** 2))
    return np.array([losses])


def enough(folds: Folds, setting: str) -> Folds:
    if folds.blocks < FEWEST_BLOCKS - (folds.scheme == "grouped"):
        raise UserError(
            f"The column of {setting} has too few different values to validate by. Remove that setting.",
            f"{setting} 所指的列取值太少，无法据此作交叉验证。请删去该设置。",
        )
    return folds


def examine(
    job: Job, design: Design, learner: Learner, score_test: Callable[[np.ndarray], float | None]
) -> Examined:
    """`score_test` gives the lab's fitted model's `r2` on those test rows that a mask marks."""
    examiner, tested, numeric = Examiner(job, design, learner), len(design.test.y), job.table.record.numeric
    leak, is_number = examiner.leak(), not examiner.are_classes
    # Among more rows than a sample holds, a few seldom matter, and a residual for each takes time.
    has_residuals = is_number and len(examiner.y) <= LARGE_TABLE and len(design.names) < len(design.y)
    residuals = learner.residuals(examiner.X, examiner.y) if has_residuals else np.zeros(1)
    worst = oddities.dominant_rows(residuals, examiner.y)
    search = None if leak else examiner.search(worst)
    whole = examiner.search(worst[:0]) if search and len(worst) else None
    searched = (
        find_structure(design, search, whole, is_number and design.rows.y.min() > 0) if search else Searched()
    )
    insight = Insight(
        leak=leak,
        repeats=examiner.repeated_rows(score_test),
        pile=oddities.find_pile(design.rows.y) if is_number else None,
        tried=searched.tried,
        structure=searched.found,
        unproven=searched.unproven,
        dominant=oddities.describe_dominant(residuals, worst, examiner.places),
        trend=oddities.find_trend(design.rows.y) if examiner.folds.scheme != "forward" else None,
        coded=oddities.coded_columns(design.train.numbers, numeric),
        total=oddities.find_total(design.train.numbers, numeric),
        thin_levels=oddities.thin_levels(design),
    )
    validation = examiner.validation(score_test(np.ones(tested, bool)) if tested else None)
    return Examined(validation, insight, searched.plots, examiner.folds)
