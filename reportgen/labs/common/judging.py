"""The register of verdicts. Every threshold is applied in Python, so that templates only word them."""

from collections.abc import Callable, Mapping
from typing import Any

Finding = dict[str, Any]
Judge = Callable[[Any], Finding]
NOT_APPLICABLE = "not_applicable"


class Register:
    """Topics with their verdicts. `chinese` words both for the terminal; English comes from the keys."""

    def __init__(self, *parts: "Register", **chinese: str) -> None:
        self.judges: dict[str, Judge] = {}
        self.verdicts: dict[str, tuple[str, ...]] = {}
        self.chinese = {NOT_APPLICABLE: "不适用", "none": "无"}
        for part in parts:
            self.judges |= part.judges
            self.verdicts |= part.verdicts
            self.chinese |= part.chinese
        self.chinese |= chinese

    def topic(self, *verdicts: str) -> Callable[[Judge], Judge]:
        """The topic takes the function's name."""

        def register(judge: Judge) -> Judge:
            self.judges[judge.__name__], self.verdicts[judge.__name__] = judge, verdicts
            return judge

        return register

    def find(self, results: Any) -> dict[str, Finding]:
        return {name: judge(results) for name, judge in self.judges.items()}


def largest_first(values: Mapping[str, float]) -> list[str]:
    return sorted(values, key=lambda name: -abs(values[name]))
