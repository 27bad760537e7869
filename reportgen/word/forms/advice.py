"""How much a line sounds like advice on writing: a linear model of its words and pairs of words.

benchmarks/hints.py fits the weights in advice.tsv and measures them.
"""

import re
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from reportgen.word.forms.terms import simplified

WEIGHTS = Path(__file__).with_name("advice.tsv")
START, END = "<s>", "</s>"  # every line has both, so they also carry the intercept
# Log odds. To remove the teacher's text is worse than to leave a hint, so doubt keeps a line.
SURELY_ADVICE, LIKELY_REAL = 1.5, -1.0


def features(text: str) -> set[str]:
    tokens = [START, *re.findall(r"[a-z]+|\S", re.sub(r"\d+", "0", simplified(text).lower())), END]
    return {*tokens, *map(" ".join, pairwise(tokens))}


@cache
def weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
    return {feature: float(weight) for feature, weight in rows}


@lru_cache(maxsize=1024)
def advice_score(text: str) -> float:
    known = weights()
    return sum(known.get(feature, 0) for feature in sorted(features(text)))
