"""Numbers as a report prints them: sensible digits at any magnitude."""

import math
from collections.abc import Sequence

ABSENT = "—"
SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED = str.maketrans("-0123456789", SUPERSCRIPTS)
LOWERED = str.maketrans(SUPERSCRIPTS, "-0123456789")


def number(value: float | None, digits: int = 4) -> str:
    """To `digits` significant digits, with no padding zeros after a value that is exact."""
    if value is None or not math.isfinite(value):
        return ABSENT
    if isinstance(value, int) or value == 0:
        return fixed(value, 0)
    mantissa, _, power = f"{value:.{min(max(digits, 1), 17) - 1}e}".partition("e")
    exponent, exact = int(power), math.isclose(float(f"{mantissa}e{power}"), value, rel_tol=1e-13)
    ordinary = -4 < exponent < 6
    text = fixed(value, max(digits - 1 - exponent, 0)) if ordinary else mantissa.replace("-", "−")
    if exact and "." in text:
        text = text.rstrip("0").rstrip(".")
    return text if ordinary else f"{text}×10{str(exponent).translate(RAISED)}"


def fixed(value: float, decimals: int) -> str:
    return f"{value:z.{min(max(decimals, 0), 20)}f}".replace("-", "−")


def correlation(value: float) -> str:
    """Two decimals, and four where two would read as a perfect one."""
    return fixed(value, 4 if abs(round(value, 2)) == 1 else 2)


def loss(value: float) -> str:
    """The four decimals of a table of losses, unless they would show nothing or far too much."""
    return fixed(value, 4) if 1e-4 <= value < 1e4 else number(value, 2)


def r_squared(value: float | None) -> str:
    """Three decimals, and more where rounding would land on 0, 1 or a rule of thumb."""
    if value is None or value <= -10:
        return number(value, 3)
    decimals = 3
    while (
        decimals < 6
        and round(value, decimals) in (0.05, 0.3, 0.7, 1)
        and abs(value - round(value, 2)) > 1e-12
    ):
        decimals += 1
    return fixed(min(value, 0.999999) if value < 1 - 1e-12 else value, decimals)


def percent(share: float | None, digits: int = 2) -> str:
    if share is None:
        return ABSENT
    if 0 < abs(share) < 0.00009:
        return "<0.01%"
    if 0.995 <= abs(share) < 1:  # not quite all must not read as all
        return f"{fixed(max(-99.9, min(share * 100, 99.9)), 1)}%"
    return f"{number(share * 100, digits)}%"


def column(values: Sequence[float | None], digits: int = 4) -> list[str]:
    """Values in one unit, with the same decimals wherever that leaves each of them two digits."""
    sizes = [abs(value) for value in values if value]
    if not sizes:
        return [number(value) for value in values]
    typical = sorted(sizes)[len(sizes) // 2]
    largest = min(max(sizes), typical * 100)
    decimals = max(digits - 1 - math.floor(math.log10(largest)), 0)
    if decimals > 6:
        return [number(value, digits) for value in values]
    return [
        fixed(value, decimals)
        if value is not None and (value == 0 or 10.0**-decimals <= abs(value) < 1e6)
        else number(value, digits if value and abs(value) >= 1 else 2)
        for value in values
    ]
