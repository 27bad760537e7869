"""The tables of the solvers and the comparisons."""

from reportgen.exhibits import Grid
from reportgen.labs.regression.equation import shown_features
from reportgen.labs.regression.judging import gap
from reportgen.labs.regression.sheets.findings import NUMPY_SOLVERS
from reportgen.labs.regression.sheets.results import SheetResults
from reportgen.labs.regression.tables import RegressionTables
from reportgen.numerals import ABSENT, column, number


class SheetTables(RegressionTables):
    NAMES = (*RegressionTables.NAMES, "solvers")
    results: SheetResults

    def solvers(self) -> Grid:
        models, ranked = self.results.models, shown_features(self.results)
        solvers = [*NUMPY_SOLVERS, "sklearn", *(["own"] if self.results.own else [])]
        columns = [column([models[solver].standardised[name] for name in ranked], 5) for solver in solvers]
        grid = self.by_feature(" ".join(solvers), ranked, *columns)
        gaps = [ABSENT if s == "sklearn" else number(gap(models[s], models["sklearn"]), 2) for s in solvers]
        grid.rows.append([self.words("heading.largest_difference"), *gaps])
        return grid
