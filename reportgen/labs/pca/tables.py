"""The PCA lab's tables."""

from collections.abc import Iterable

from reportgen.exhibits import Grid
from reportgen.labs.common.tables import Tables
from reportgen.labs.pca import rules
from reportgen.labs.pca.findings import shown_components
from reportgen.labs.pca.results import Results
from reportgen.numerals import column, fixed, number


def shares(values: Iterable[float]) -> list[str]:
    """In percent. Not quite all must not read as all."""
    return [fixed(min(100 * value, 99.99) if value < 1 else 100 * value, 2) for value in values]


class PcaTables(Tables):
    NAMES = (*Tables.NAMES, "parameters", "variance", "solvers", "loadings", "errors", "variants")
    results: Results

    def component_names(self, places: Iterable[int]) -> list[str]:
        return [self.words("label.component", n=place + 1) for place in places]

    def parameters(self) -> Grid:
        return self.pairs("parameters", ["rows", "scaling", "kept", "sign", "shuffles"])

    def variance(self) -> Grid:
        """The leading components, and always the last one kept."""
        found = self.results.components
        count = len(found.variances)
        listed = count if count <= rules.LISTED_COMPONENTS + 3 else rules.LISTED_COMPONENTS
        places = sorted({*range(listed), found.kept - 1})
        variances, ratios, cumulative = (
            [values[place] for place in places]
            for values in (found.variances, found.variance_ratio, found.cumulative)
        )
        cells = self.component_names(places), column(variances), shares(ratios), shares(cumulative)
        return self.grid("component variance share cumulative", *cells, omitted=count - len(places))

    def solvers(self) -> Grid:
        columns = [column(values, 7) for values in self.results.solvers.variances.values()]
        return self.grid(
            "component eigen svd sklearn", self.component_names(range(len(columns[0]))), *columns
        )

    def loadings(self) -> Grid:
        found = self.results.components
        count = shown_components(found)
        columns = [[fixed(row[name], 3) for name in found.leading_features] for row in found.loadings[:count]]
        grid = self.by_feature("component " * count, found.leading_features, *columns)
        return grid._replace(header=[grid.header[0], *self.component_names(range(count))])

    def errors(self) -> Grid:
        found, rows, features = (
            self.results.components,
            self.results.data.rows_used,
            self.results.preparation.features,
        )
        usual = (sum(share < wanted for share in found.cumulative) + 1 for wanted in rules.USUAL_SHARES)
        first = found.rank if found.rank <= rules.ALL_ERRORS else 2
        counts = sorted({*range(1, first + 1), found.kept, *usual})
        return self.grid(
            "components cumulative error storage",
            [self.words("table.errors.kept") if m == found.kept else str(m) for m in counts],
            shares(found.cumulative[m - 1] for m in counts),
            column([self.results.reconstruction.errors[m] for m in counts]),
            [fixed(100 * (m * (rows + features) + features) / (rows * features), 1) for m in counts],
        )

    def variants(self) -> Grid:
        variants = self.results.rescaled.variants
        return self.grid(
            "scaling leading_feature loading first_share needed",
            [self.words(f"table.variants.{each.scaling}") for each in variants],
            [self.label(each.feature) for each in variants],
            [fixed(each.loading, 3) for each in variants],
            shares(each.first_share for each in variants),
            [number(each.needed) for each in variants],
            text=2,
        )
