"""Values as the terminal shows them."""

from typing import Any


def show(value: Any, digits: int = 4) -> str:
    if isinstance(value, float):
        return f"{value:.{digits if abs(value) < 1e4 else max(digits, 6)}g}"
    return "-" if value is None else str(value)


def abridge(names: list[str]) -> str:
    return ", ".join(names[:8]) + (f", ... ({len(names)})" if names[8:] else "")
