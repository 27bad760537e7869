"""Fits the weights that tell a form's hints from its teacher's text, and measures them.

    python benchmarks/hints.py

hints.tsv holds batch, heading, line and label. A model wrote and labelled each batch without sight of
the others or of the rules. Each batch is scored with weights fitted to the rest; the weights fitted
to all are then saved.
"""

from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import docx
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from reportgen.settings.form import FormSettings
from reportgen.word.forms import advice
from reportgen.word.forms.reading import Reading

FEWEST_LINES = 3  # that have a feature
SMALLEST_WEIGHT = 0.04


class Example(NamedTuple):
    batch: str
    heading: str
    text: str
    label: str


def fit(examples: list[Example]) -> dict[str, float]:
    counter = CountVectorizer(analyzer=advice.features, min_df=FEWEST_LINES)
    counts = counter.fit_transform(example.text for example in examples)
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(counts, [example.label == "hint" for example in examples])
    weights = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    return {feature: round(weight, 2) for feature, weight in weights if abs(weight) >= SMALLEST_WEIGHT}


def is_removed(example: Example) -> bool:
    """By the rules and the weights together, as one plain paragraph under its heading."""
    document = docx.Document()
    around = ("Aim", "Theory", "Appendix") if example.heading.isascii() else ("实验目的", "实验原理", "附录")
    for heading in (*(each for each in around[:2] if each != example.heading), example.heading):
        document.add_heading(heading)
    paragraph = document.add_paragraph(example.text)._p
    document.add_heading(around[2])
    return paragraph in Reading(document, FormSettings(), [], {}).hints


def main() -> None:
    rows = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    examples = [Example(*row.split("\t")) for row in rows]
    outcomes: dict[str, list[bool]] = {"hint": [], "real": []}
    for batch in sorted({example.batch for example in examples}):
        weights = fit([example for example in examples if example.batch != batch])
        advice.advice_score.cache_clear()
        with patch.object(advice, "weights", return_value=weights):
            for example in (example for example in examples if example.batch == batch):
                outcomes[example.label].append(is_removed(example))
    lines = (f"{feature}\t{weight:.2f}\n" for feature, weight in fit(examples).items())
    advice.WEIGHTS.write_text("".join(lines), "utf-8", newline="\n")
    for label, removed in outcomes.items():
        print(f"{label}: {sum(removed)} of {len(removed)} lines removed")


if __name__ == "__main__":
    main()
