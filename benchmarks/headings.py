"""Fits the weights that guess what a heading in unknown words asks for, and measures them.

    python benchmarks/headings.py

headings.tsv holds batch, kinds and heading. A model wrote and labelled each numbered batch without sight of
the others or of the vocabulary. Each is scored with weights fitted to the rest, on the headings that the
vocabulary does not understand. The batch "cues" holds single words, and is only fitted to.
"""

from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from reportgen.settings.form import FormSettings
from reportgen.word.forms import guessing, naming
from reportgen.word.forms.terms import bundled
from reportgen.word.forms.vocabulary import Vocabulary

SMALLEST_TENTHS = 3


class Example(NamedTuple):
    batch: str
    kinds: list[str]
    heading: str


def read_examples() -> list[Example]:
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    examples = [Example(batch, kinds.split(","), heading) for batch, kinds, heading in rows]
    vocabulary = bundled("vocabulary")
    for key, terms in (vocabulary["sections"] | {guessing.OWN: vocabulary["own_words"]}).items():
        kind = key if key in guessing.KINDS else key.partition(".")[0]
        examples += [Example("vocabulary", [kind], term) for term in terms.split(",")]
    return examples


def fit(examples: list[Example]) -> dict[str, str]:
    counter = CountVectorizer(analyzer=guessing.features)
    counts = counter.fit_transform(example.heading for example in examples for _ in example.kinds)
    model = LogisticRegression(C=5, fit_intercept=False, max_iter=1000)
    model.fit(counts, [guessing.KINDS.index(kind) for example in examples for kind in example.kinds])
    weights = {}
    for feature, column in zip(counter.get_feature_names_out(), model.coef_.T, strict=True):
        tenths = enumerate(round(10 * weight) for weight in column)
        if pairs := [f"{index} {weight}" for index, weight in tenths if abs(weight) >= SMALLEST_TENTHS]:
            weights[feature] = " ".join(pairs)
    return weights


def main() -> None:
    examples, vocabulary = read_examples(), Vocabulary(FormSettings(), [], [])
    scored: list[tuple[float, bool]] = []
    for batch in sorted({example.batch for example in examples if example.batch.isdigit()}):
        weights = fit([example for example in examples if example.batch != batch])
        for example in examples:
            if example.batch == batch and not vocabulary.meaning(example.heading).is_understood:
                kind, chance = next(iter(guessing.chances(example.heading, weights).items()))
                scored.append((chance, kind in example.kinds))
    for least in (naming.LIKELY, naming.SURE):
        right = [is_right for chance, is_right in scored if chance >= least]
        print(f"chance {least} or more: {len(right)} of {len(scored)} headings, {sum(right)} right")
    lines = (f"{feature}\t{pairs}\n" for feature, pairs in fit(examples).items())
    guessing.WEIGHTS.write_text("".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
