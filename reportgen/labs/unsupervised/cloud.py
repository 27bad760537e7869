"""The table as a cloud of points, and what both labs say of it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from msgspec import structs

from reportgen.errors import UserError
from reportgen.labs.common import handin
from reportgen.labs.common.design import describe, lay_out, use_all_rows
from reportgen.labs.common.exploring import closest_pair, heat_map, shown_in_heat_map, summarise_columns
from reportgen.labs.common.results import Environment, Exploration
from reportgen.labs.lab import Job
from reportgen.labs.unsupervised.centring import centre
from reportgen.labs.unsupervised.results import Scales, UnsupervisedResults
from reportgen.labs.unsupervised.rules import CODE_VALUES, PLOTTED_ROWS

HANDIN_MODULES = ["unsupervised/centring", "unsupervised/repeats"]
HELD_OUT = ("split_column", "validation_array", "test_array")  # decisions that call some rows a test set


@dataclass(frozen=True)
class Cloud:
    X: np.ndarray  # centred; the rows are shuffled, so the first are a sample
    y: np.ndarray
    means: np.ndarray  # in the data's units
    scale: np.ndarray
    deviations: np.ndarray  # of the columns of X
    names: list[str]
    classes: list[str]
    common: dict[str, Any]  # the fields of UnsupervisedResults that need no lab

    def in_units(self, points: np.ndarray) -> np.ndarray:
        return points * self.scale + self.means

    def by_name(self, values: np.ndarray) -> dict[str, float]:
        return dict(zip(self.names, values.tolist(), strict=True))

    def other_scaling(self) -> np.ndarray:
        """The factors that turn X into its version for comparison."""
        return self.scale if self.common["scales"].other == "none" else 1 / self.deviations

    def fields(self, sklearn_version: str) -> dict[str, Any]:
        environment: Environment = self.common["environment"]
        packages = environment.packages | {"scikit-learn": sklearn_version}
        return self.common | {"environment": structs.replace(environment, packages=packages)}


def gather(job: Job, scaling: str) -> Cloud:
    job = without_categories(job)
    design = lay_out(job, scaling, divide=use_all_rows)
    points, names, common = centre(design.prepared, design.y), design.names, describe(job, design, "")
    del design  # with its unscaled copy of the table
    X = points.X
    deviations = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    if not deviations.all():
        name = names[deviations.argmin()]
        raise UserError(
            f'"{name}" does not vary among the rows used. Leave it out: --drop "{name}".',
            f'“{name}”在所用的样本中取值不变。请去掉该列：--drop "{name}"。',
        )
    in_order = np.arange(len(names), 0, -1.0)  # with no target, no column matters more than another
    pair = closest_pair(X / (deviations * np.sqrt(len(X))), names)
    shown = shown_in_heat_map(in_order, names, pair)
    common |= {
        "exploration": Exploration(columns=summarise_columns(job.table, in_order), closest_pair=pair),
        "data_plots": heat_map(X[:, shown], [names[place] for place in shown]),
        "scales": compare_scales(deviations * points.scale * np.sqrt(len(X) / (len(X) - 1)), names, scaling),
        "possible_codes": possible_codes(job),
    }
    return Cloud(*points, deviations, names, job.table.record.classes, common)


def without_categories(job: Job) -> Job:
    """Any coding of a category would invent its distances, and its 0/1 gaps would pass for structure."""
    table, record, lab = job.table, job.table.record, job.settings.report.lab
    wanted = [name for name in record.categorical if name in job.settings.data.keep or not record.numeric]
    if wanted:
        raise UserError(
            f'"{wanted[0]}" holds categories, and the {lab} lab measures distances between numbers. '
            "Write it as numbers (a 0/1 column for each category), or name it with --target to compare with.",
            f"“{wanted[0]}”是类别列，而 {lab} 实验计算的是数值之间的距离。"
            "请把它改写为数值（每个类别一个 0/1 列），或用 --target 指定它作为对照。",
        )
    numeric = structs.replace(
        record,
        categorical=[],
        excluded=record.excluded | dict.fromkeys(record.categorical, "category"),
        missing={name: gaps for name, gaps in record.missing.items() if name not in record.categorical},
        decisions=[decision for decision in record.decisions if decision.kind not in HELD_OUT],
    )
    features = table.features.iloc[:, : len(record.numeric)]
    return job._replace(table=replace(table, features=features, record=numeric))


def possible_codes(job: Job) -> list[str]:
    """Two values are one step apart however they are coded, and among few rows any column has few."""
    table, found = job.table.features, []
    for place, name in enumerate(job.table.record.numeric):
        column = table.iloc[:, place]
        if column.iloc[:PLOTTED_ROWS].nunique() <= CODE_VALUES:
            values = column.dropna().unique()
            if 3 <= len(values) <= min(CODE_VALUES, len(table) // 10) and not (values % 1).any():
                found.append(name)
    return found


def compare_scales(deviations: np.ndarray, names: list[str], scaling: str) -> Scales:
    widest, narrowest = ((names[p], float(deviations[p])) for p in (deviations.argmax(), deviations.argmin()))
    share = 1 / float(((deviations / widest[1]) ** 2).sum())
    return Scales(widest, narrowest, share, "standard" if scaling == "none" else "none")


def explained_by(groups: np.ndarray, values: np.ndarray) -> float:
    """The share of the values' variance that lies between the groups."""
    values = values - values.mean()
    between = (np.bincount(groups, values) ** 2 / np.bincount(groups).clip(1)).sum()
    return min(float(between / (values @ values or 1)), 1)


def script(
    job: Job, results: UnsupervisedResults, title: str, modules: list[str], protocol: dict[str, Any]
) -> str:
    """The cleaned table still holds the categories, which the script must know to pass over."""
    protocol = protocol | {"categorical": len(job.table.record.categorical)}
    return handin.script(job, results, title, [*HANDIN_MODULES, *modules], protocol)
