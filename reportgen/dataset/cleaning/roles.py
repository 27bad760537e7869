"""Which columns say nothing about the target, or only seem to. Each test gives a reason's key."""

import re

import numpy as np
import pandas as pd

from reportgen.dataset.cleaning.columns import Column
from reportgen.dataset.cleaning.dates import is_sorted
from reportgen.dataset.cleaning.partition import is_split_flag
from reportgen.dataset.cleaning.people import is_personal
from reportgen.dataset.reading.headings import bare, key, words_of
from reportgen.dataset.reading.spelling import is_date, parse_quantity
from reportgen.dataset.record import TargetKind

# Matched against a name's lower-case words.
IDENTIFIER = re.compile(
    r"(.* )?(id|uuid|uid)|pid|id .*|.+ ?#|(.* )?(serial|roll|student|account|code|phone) (no|number)"
    r"|(.* )?phone|(user|customer|student|patient|passenger|subject|item|order|row)id"
    r"|.*(编号|序号|学号|工号|考号|账号|单号|证号|编码|代码|手机号|号码|电话|身份证)|.*[^ -~]id"
)
COUNTER = re.compile(
    r"#|unnamed.*|\.\.\.\d+|rownames|index|idx|instant|no|nr|num|number|.* no|sn|行号|序|号"
    r"|rank(ing)?|serial|seq(uence)?|order|line|排名|名次|序列|顺序"
    r"|(obs|observation|row|case|sample|record|subject|run)( num(ber)?)?"
    r"|.*(样本|样品|试验|实验|观测)(点|值?号)?"
)
MEASUREMENT = re.compile(
    r"(.* )?(t|x|time|step|trend|year|yr|quarter|month|week|day|hour|minute|second|period|epoch|cycle"
    r"|age|dose|temp|temperature|size|area|length|distance|depth|height|weight|speed"
    r"|level|experience)s?( .*)?"
    r"|(x|f|feature|var) ?\d+|.*[年月周日天时龄度量期积].*|.*[(\[].+[)\]]"
)
DATED = re.compile(r"(.* )?(date|datetime|timestamp|time|month)( .*)?|.*(日期|时间|年月|月份).*")
COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])((0[1-9]|[12]\d|3[01])([0-2]\d([0-5]\d){1,2})?)?")
TARGET_NAMES = {"y", "target", "label", "response", "outcome", "目标", "目标值", "目标变量", "因变量", "标签"}
LONG_TABLE = 30  # from here on, 1, 2, 3... is no coincidence wherever it stands
MANY_LEVELS = 15


def reason_by_kind(column: Column, rows: int, is_first: bool, has_header: bool) -> str | None:
    """Judged on the first `rows`, the main file as it was written."""
    if is_split_flag(column):
        return "split"
    if column.levels is not None:
        sample = column.levels[:: max(1, len(column.levels) // 50)]
        if sample and sum(map(is_date, sample)) >= 0.8 * len(sample):
            return "date"
        is_key = len(column.levels) > MANY_LEVELS and IDENTIFIER.fullmatch(words_of(column.name))
        return "identifier" if is_key or is_personal(column) else None
    head = column.values[: min(rows, 20)]
    if not (np.isnan(head) | (head == np.floor(head))).all():
        return None
    values = column.values[:rows]
    values = values[~np.isnan(values)]
    are_integers = len(values) >= 3 and (values == np.floor(values)).all()
    reason = reason_for_integers(column, values, is_first, has_header) if are_integers else None
    return reason or ("identifier" if is_personal(column) else None)


def reason_for_integers(column: Column, values: np.ndarray, is_first: bool, has_header: bool) -> str | None:
    name = words_of(column.name) if column.heading.named else ""
    steps = np.diff(values)
    mostly_counts = bool((steps == 1).mean() >= 0.8)
    counts_up = mostly_counts and bool((steps > 0).all())  # some rows may have been deleted
    if IDENTIFIER.fullmatch(name):
        distinct = len(pd.unique(values))
        is_key = distinct > min(MANY_LEVELS, len(values) / 2)
        return "row_number" if counts_up else "identifier" if is_key else None
    if is_compact_date(values, name):
        return "date"
    if values.min() >= 1800 and values.max() <= 2100:  # years
        return None
    is_nameless = has_header and (not name or name.startswith("unnamed"))
    if is_nameless and mostly_counts:  # an index starts again where two frames were joined
        return "row_number"
    # R calls its row names X when it reads them back.
    is_row_name = is_first and (is_nameless or (column.name == "X" and counts_up))
    if is_row_name or COUNTER.fullmatch(name):
        is_dense = values.max() - values.min() < 2 * len(values)
        is_ordered = is_dense or not name or name.startswith("unnamed") or bool((steps > 0).all())
        if is_ordered and len(pd.unique(values)) == len(values):
            return "row_number"
    starts_a_count = values[0] == 0 or values[0] % 100 == 1  # 1, or 1001
    if counts_up and starts_a_count and not MEASUREMENT.fullmatch(name) and not column.heading.unit:
        return "row_number" if not column.unit and (is_first or len(values) >= LONG_TABLE) else None
    return None


def may_be_measurement(column: Column) -> bool:
    """Whether a column that counts up could be the x of a simple regression, were it the only feature."""
    name = words_of(column.name)
    return not (IDENTIFIER.fullmatch(name) or COUNTER.fullmatch(name))


def is_dose(columns: list[Column], position: int, target: int | None) -> bool:
    """Whether a column that counts up is a quantity, though its name does not say so."""
    column = columns[position]
    if not column.heading.named or not may_be_measurement(column) or column.name == "X":
        return False
    if target is None or columns[target].levels is not None:
        return position > 0 and (target is None or not is_sorted_by(columns[target]))
    if is_sorted_by(columns[target]):  # the count is then the target's rank
        return False
    if position > 0:
        return True
    # First columns are mostly labels: there the target must plainly follow it, other things being equal.
    others = [c.values for i, c in enumerate(columns) if c.levels is None and i not in (position, target)]
    return t_statistic(column.values, columns[target].values, others[: min(20, len(column.values) // 4)]) > 4


def is_sorted_by(target: Column) -> bool:
    if target.levels is None:
        return is_sorted(target.values)
    return int(np.count_nonzero(np.diff(target.values))) < len(target.levels)


def t_statistic(values: np.ndarray, target: np.ndarray, others: list[np.ndarray]) -> float:
    step = max(1, len(target) // 500)  # more rows would make any drift significant
    sample = np.array([column[::step] for column in (values, target, *others)]).T
    sample = np.nan_to_num((sample - sample[0]) / np.abs(np.nan_to_num(sample)).max(axis=0, initial=1e-300))
    design = np.c_[np.ones(len(sample)), sample[:, 2:]]
    x, y = (sample[:, :2] - design @ np.linalg.lstsq(design, sample[:, :2], rcond=None)[0]).T
    share = (x @ y) ** 2 / max((x @ x) * (y @ y), 1e-300)
    return float(np.sqrt(max(0, len(sample) - design.shape[1] - 1) * share / max(1 - share, 1e-12)))


def is_compact_date(values: np.ndarray, name: str) -> bool:
    """20240131; and where the name says so, 202401, seconds since 1970 or a spreadsheet's days since 1900."""
    if re.search(r"\bdate\b|日期", name) and 20_000 < values.min() <= values.max() < 60_000:
        return True
    is_dated = DATED.fullmatch(name) is not None
    if is_dated and 9e8 < values.min() < 3e12:
        return True
    if values.min() < (190001 if is_dated else 19000101):
        return False
    return all(COMPACT_DATE.fullmatch(f"{value:.0f}") for value in values[:: max(1, len(values) // 100)])


def reason_by_content(column: Column, rows: int, gaps: int, is_constant: bool) -> str | None:
    """Judged on the rows that are used."""
    if gaps == rows:
        return "empty"
    if 2 * gaps > rows:
        return "mostly_empty"
    if is_constant:
        return "constant"
    if column.levels is None:
        return None
    levels, filled = len(column.levels), rows - gaps
    sample = column.levels[:: max(1, levels // 50)]
    is_prose = sum(map(len, sample)) > 40 * len(sample)
    if levels == filled or (levels > MANY_LEVELS and (2 * levels > filled or is_prose)):
        if all(map(parse_quantity, sample)):
            return "mixed_units"
        return "identifier" if levels == filled and not is_prose else "free_text"
    return None


def plain_target(columns: list[Column], kind: TargetKind) -> int | None:
    """The column that the file gives as the target; else, if one is needed, the one that is named so."""
    given = next((position for position, column in enumerate(columns) if column.heading.is_target), None)
    if given is not None or kind == "none":
        return given
    names = [key(bare(column.name)) for column in columns]
    found = [position for position, name in enumerate(names) if name in TARGET_NAMES]
    if len(found) != 1:
        return None
    # After x and amid other columns, y is a coordinate or a dimension.
    position = found[0]
    is_axis = names[max(0, position - 1) : position + 1] == ["x", "y"] and len(names) > max(3, position + 1)
    return None if is_axis else position
