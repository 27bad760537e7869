"""The tables of any regression."""

from reportgen.labs.common.results import ColumnSummary
from reportgen.labs.common.tables import Tables
from reportgen.labs.regression.results import RegressionResults, Scores
from reportgen.numerals import number, r_squared


class RegressionTables(Tables):
    results: RegressionResults

    def summarised(self) -> list[ColumnSummary]:
        return [*self.results.exploration.columns, self.results.exploration.target]

    def scored(self, scores: list[Scores]) -> tuple[str, list[str], list[str]]:
        """Headings and cells for MSE and R² on the test rows, or failing those the training rows."""
        header = "test_mse test_r2" if self.results.split.test else "train_mse train_r2"
        return header, [number(score.mse) for score in scores], [r_squared(score.r2) for score in scores]
