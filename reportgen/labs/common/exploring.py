"""What are the columns like, and how do they go together?"""

import numpy as np

from reportgen.dataset.preparing import median
from reportgen.dataset.table import CleanTable
from reportgen.labs.common.design import leading
from reportgen.labs.common.results import CategorySummary, ColumnSummary, HeatMap, Term

SHOWN_LEVELS = 4
PAIRED_AT_ONCE = 128  # columns; all correlations of a wide table would fill hundreds of megabytes


def summarise_columns(table: CleanTable, relevance: np.ndarray) -> list[ColumnSummary]:
    """The most relevant numeric columns, in the table's order."""
    numeric = table.record.numeric
    shown = sorted(leading(relevance[: len(numeric)]))
    return [summarise(numeric[place], table.features.iloc[:, place].to_numpy()) for place in shown]


def summarise_categories(
    table: CleanTable, terms: list[Term], relevance: np.ndarray
) -> list[CategorySummary]:
    """The most relevant categorical columns, in the table's order. `relevance` is that of each term."""
    names = table.record.categorical
    by_column = dict.fromkeys(names, 0.0)
    for term, size in zip(terms, np.abs(relevance), strict=True):
        if term.kind != "number":
            by_column[term.columns[0]] = max(by_column[term.columns[0]], size)
    summaries = []
    for place in sorted(leading(np.array(list(by_column.values())))):
        counts = table.features[names[place]].value_counts()
        pairs = [(str(level), int(count)) for level, count in counts.items() if count]
        shown = pairs if len(pairs) <= SHOWN_LEVELS else [*pairs[: SHOWN_LEVELS - 1], pairs[-1]]
        summaries.append(CategorySummary(names[place], len(pairs), dict(shown)))
    return summaries


def summarise(name: str, values: np.ndarray) -> ColumnSummary:
    known = values[~np.isnan(values)]
    deviation = known.std(ddof=1) if len(known) > 1 else 0
    statistics = known.mean(), deviation, known.min(), median(known), known.max()
    return ColumnSummary(name, *map(float, statistics))


def closest_pair(unit_columns: np.ndarray, names: list[str]) -> tuple[str, str, float] | None:
    if len(names) < 2:
        return None
    first, second, strongest = 0, 1, 0.0
    for start in range(0, len(names), PAIRED_AT_ONCE):
        block = np.triu(unit_columns[:, start : start + PAIRED_AT_ONCE].T @ unit_columns[:, start:], 1)
        row, column = divmod(int(np.abs(block).argmax()), block.shape[1])
        if abs(block[row, column]) > abs(strongest):
            first, second, strongest = start + row, start + column, block[row, column]
    return names[first], names[second], float(np.clip(strongest, -1, 1))


def shown_in_heat_map(
    relevance: np.ndarray, names: list[str], pair: tuple[str, str, float] | None
) -> list[int]:
    """The most relevant features, and always the pair that the text names."""
    sizes = np.abs(relevance)
    sizes[[names.index(str(name)) for name in (pair or ())[:2]]] = np.inf
    return sorted(leading(sizes))


def heat_map(centred: np.ndarray, names: list[str]) -> HeatMap:
    lengths = np.linalg.norm(centred, axis=0)
    columns = centred / np.where(lengths > 0, lengths, 1)
    return HeatMap(names, (columns.T @ columns).clip(-1, 1).tolist())
