"""The one unit in which a column's numbers are written."""

import re
from collections import Counter
from statistics import median

MULTIPLIERS = {"k": 1e3, "K": 1e3, "千": 1e3, "万": 1e4, "w": 1e4, "M": 1e6, "亿": 1e8, "B": 1e9}
# Before a Latin unit a letter is no multiplier that can be trusted: M may be mega or molar.
SCALED = re.compile(rf"([^A-Za-z]*?)([{''.join(MULTIPLIERS)}])([^A-Za-z]*)")


def common_unit(counts: Counter[str], numbers: dict[str, list[float]]) -> tuple[str, dict[str, float]]:
    """The unit, and the factor for each spelling that can be expressed in it. "" is a bare number."""
    named = [unit for unit, _ in counts.most_common() if unit]
    if not named:
        return "", {"": 1.0}
    if scaled := multiplied_out(named, numbers):
        return scaled
    if named == ["%"] and 0 < max(map(abs, numbers.get("", [0]))) < 1 < median(map(abs, numbers["%"])):
        return "", {"": 1.0, "%": 0.01}  # 0.07 beside 5% is a cell that lost its format
    spellings = [unit for unit in named if singular(unit) == singular(named[0])]
    if named[0].isalpha() and 2 * sum(counts[unit] for unit in spellings) < counts[""]:
        return "", {"": 1.0}  # "12a" among plain numbers is a slip rather than a unit
    return named[0], dict.fromkeys(["", *spellings], 1.0)


def singular(unit: str) -> str:
    """Years and year are one unit; ms and m are not."""
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()


def multiplied_out(named: list[str], numbers: dict[str, list[float]]) -> tuple[str, dict[str, float]] | None:
    """1.2万 beside 8000 or 3亿 is a change of scale, but 335万 beside 420 only a unit left out."""
    parts = {unit: split_multiplier(unit) for unit in named}
    base = parts[named[0]][0]
    factors = {unit: factor for unit, (rest, factor) in parts.items() if rest in (base, "")}
    if max(factors.values()) == 1:
        return None
    plain_is_larger = "" in numbers and max(map(abs, numbers[""])) > 10 * median(map(abs, numbers[named[0]]))
    return (base, {"": 1.0} | factors) if len(set(factors.values())) > 1 or plain_is_larger else None


def split_multiplier(unit: str) -> tuple[str, float]:
    match = SCALED.fullmatch(unit)
    return (match[1] + match[3], MULTIPLIERS[match[2]]) if match else (unit, 1.0)
