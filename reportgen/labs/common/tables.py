"""The tables of every lab, as cells of text. A lab's subclass adds methods, and lists them in NAMES."""

from collections.abc import Iterable, Sequence

from reportgen.exhibits import Grid, Words
from reportgen.labs.common.labels import Labels
from reportgen.labs.common.results import ColumnSummary, Results
from reportgen.numerals import number

SIDES = ("item", "found", "done")


class Tables:
    NAMES: tuple[str, ...] = ("environment", "summary", "categories", "cleaning")

    def __init__(self, results: Results, label: Labels, words: Words) -> None:
        self.results, self.words = results, words
        self.label = lambda name: label(name, words)

    def summarised(self) -> list[ColumnSummary]:
        return self.results.exploration.columns

    def grid(self, header: str, *columns: Iterable[str], text: int = 1, omitted: int = 0) -> Grid:
        """The first `text` columns hold words, the rest numbers."""
        titles = [self.words(f"heading.{key}") for key in header.split()]
        rows = [list(row) for row in zip(*columns, strict=True)]
        return Grid(
            titles, rows, ["left" if place < text else "decimal" for place in range(len(titles))], omitted
        )

    def by_feature(self, header: str, ranked: list[str], *columns: Iterable[str]) -> Grid:
        omitted = self.results.preparation.features - len(ranked)
        return self.grid(f"feature {header}", map(self.label, ranked), *columns, omitted=omitted)

    def model_names(self, models: Iterable[str]) -> list[str]:
        return [self.words(f"model.{model}") for model in models]

    def pairs(self, table: str, keys: Sequence[str]) -> Grid:
        cells = [[self.words(f"table.{table}.{key}.{side}") for key in keys] for side in ("item", "value")]
        return self.grid("item setting", *cells, text=2)

    def environment(self) -> Grid:
        versions = {"Python": self.results.environment.python, **self.results.environment.packages}
        uses = [self.words(f"table.environment.{name.lower()}") for name in versions]
        return self.grid("software version use", versions, versions.values(), uses, text=3)

    def summary(self) -> Grid:
        columns = self.summarised()
        rows = []
        for c in columns:
            # A year or a reading near 1000.2 needs more digits than its size suggests.
            digits = min(max(4, len(f"{abs(c.mean) / (c.deviation or 1):.0f}") + 2), 10)
            values = c.mean, c.deviation, c.minimum, c.median, c.maximum
            rows.append([number(value, 4 if place == 1 else digits) for place, value in enumerate(values)])
        return self.grid(
            "variable mean deviation minimum median maximum",
            [self.label(c.name) for c in columns],
            *([row[place] for row in rows] for place in range(5)),
            omitted=len(self.results.data.numeric) - len(self.results.exploration.columns),
        )

    def categories(self) -> Grid:
        shown = self.results.exploration.categories
        counts = [self.words("table.categories.counts", counts=c.counts, levels=c.levels) for c in shown]
        columns = [self.label(c.name) for c in shown], [number(c.levels) for c in shown], counts
        omitted = len(self.results.data.categorical) - len(shown)
        return self.grid("variable levels counts", *columns, text=3, omitted=omitted)

    def cleaning(self) -> Grid:
        data = self.results.data
        keys = ["read", *(["without_target"] if data.target else []), "duplicates", "gaps", "outliers"]
        keys += ["zeros"] if data.suspect_zeros else []
        rows = [[self.words(f"table.cleaning.{key}.{side}") for side in SIDES] for key in keys]
        for reason in dict.fromkeys(data.excluded.values()):
            columns = [name for name, why in data.excluded.items() if why == reason]
            values = {"columns": columns, "reason": self.words(f"reason.{reason}")}
            rows.append([self.words(f"table.cleaning.excluded.{side}", **values) for side in SIDES])
        rows.append([self.words(f"table.cleaning.used.{side}") for side in SIDES])
        return self.grid("check found done", *zip(*rows, strict=True), text=3)
