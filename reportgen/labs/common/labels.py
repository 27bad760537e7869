"""Display names of columns and features."""

from collections import Counter

from reportgen.exhibits import Words
from reportgen.labs.common.results import Results
from reportgen.numerals import RAISED


class Labels:
    def __init__(self, results: Results) -> None:
        self.columns = results.data.labels
        self.terms = {term.name: term for term in results.terms}

    def __call__(self, name: str, words: Words) -> str:
        term = self.terms.get(name)
        if term is None:
            return self.columns.get(name, name)
        columns = [self.columns.get(column, column) for column in term.columns]
        if term.kind != "number":
            return f"{columns[0]}={term.level if term.kind == 'level' else words(f'label.{term.kind}_level')}"
        powers = Counter(columns).items()
        return "×".join(
            column + (str(power).translate(RAISED) if power > 1 else "") for column, power in powers
        )
