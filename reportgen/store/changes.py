"""What differs between the last results.json and this one, flipped verdicts first."""

from collections.abc import Iterable
from math import isclose
from typing import Any, NamedTuple

import msgspec

from reportgen.labs import DEFAULT


class Change(NamedTuple):
    key: str  # its place in results.json, or "columns"
    old: Any
    new: Any


def compare(previous: bytes, results: dict[str, Any], watched: Iterable[str]) -> list[Change]:
    try:
        old = msgspec.json.decode(previous, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError):
        return []
    if "format" not in old or old.get("lab", DEFAULT) != results["lab"]:  # the first files named no lab
        return []
    verdicts = [f"findings.{topic}.verdict" for topic in results["findings"]]
    changes = [Change(key, look_up(old, key), look_up(results, key)) for key in (*verdicts, *watched)]
    # A topic that the earlier version did not know has not flipped.
    changes = [c for c in changes if differ(c.old, c.new) and (c.old is not None or c.key not in verdicts)]
    before, after = (
        dict.fromkeys(
            name for kind in ("numeric", "categorical") for name in look_up(r, f"data.{kind}") or []
        )
        for r in (old, results)
    )
    if before.keys() != after.keys():
        changes.append(
            Change("columns", [n for n in before if n not in after], [n for n in after if n not in before])
        )
    return changes


def differ(old: Any, new: Any) -> bool:
    """Another machine or library version may round otherwise."""
    return not isclose(old, new, rel_tol=1e-7) if type(old) is type(new) is float else old != new


def look_up(results: Any, key: str) -> Any:
    for part in key.split("."):
        results = results.get(part) if isinstance(results, dict) else None
    return results
