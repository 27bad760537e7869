"""What a heading in unknown words may ask for: a linear model of its words and pairs of words.

benchmarks/headings.py fits the weights in guesses.tsv and measures them.
"""

import math
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

from reportgen.word.forms.terms import words

WEIGHTS = Path(__file__).with_name("guesses.tsv")
OWN, OTHER = "own", "other"  # only the student can answer it; it is about another subject
KINDS = (
    *("abstract", "aim", "theory", "environment", "data", "steps", "results", "discussion"),
    *("discussion.problems", "discussion.outlook", "conclusion", "reflection", "references", "code"),
    *(OWN, OTHER),
)
STEM = 6  # letters


def features(heading: str) -> set[str]:
    tokens = ["<s>", *(word[:STEM] for word in words(heading)), "</s>"]
    return {*tokens, *map(" ".join, pairwise(tokens))}


@cache
def bundled_weights() -> dict[str, str]:
    """For each feature, pairs of an index into KINDS and a weight in tenths. Few are ever parsed."""
    return dict(line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())


def chances(heading: str, weights: dict[str, str]) -> dict[str, float]:
    """The likeliest kind comes first."""
    tenths: dict[int, int] = defaultdict(int)
    for feature in features(heading):
        numbers = list(map(int, weights.get(feature, "").split()))
        for index, weight in zip(numbers[::2], numbers[1::2], strict=True):
            tenths[index] += weight
    highest = max((0, *tenths.values()))
    odds = {kind: math.exp((tenths[index] - highest) / 10) for index, kind in enumerate(KINDS)}
    total = sum(odds.values())
    return {kind: odds[kind] / total for kind in sorted(KINDS, key=lambda kind: -odds[kind])}
