"""The tables of any regression."""

from math import nan

from reportgen.exhibits import Formula, Grid
from reportgen.labs.common.results import ColumnSummary
from reportgen.labs.common.tables import Tables
from reportgen.labs.regression.equation import coefficient_digits, shown_features, term_symbols
from reportgen.labs.regression.results import RegressionResults, Scores
from reportgen.numerals import ABSENT, column, number, r_squared


class RegressionTables(Tables):
    NAMES = (*Tables.NAMES, "scores", "coefficients")
    COMPARED: tuple[tuple[str, str], ...] = (
        ("ols", "ols"),
    )  # each model's phrase and key, the main one first
    COEFFICIENTS = (
        "standardised units"  # the headings: the compared models', the main one last, and its units
    )
    results: RegressionResults

    def summarised(self) -> list[ColumnSummary]:
        return [*self.results.exploration.columns, self.results.exploration.target]

    def scored(self, scores: list[Scores]) -> tuple[str, list[str], list[str]]:
        """Headings and cells for MSE and R² on the test rows, or failing those the training rows."""
        header = "test_mse test_r2" if self.results.split.test else "train_mse train_r2"
        return header, [number(score.mse) for score in scores], [r_squared(score.r2) for score in scores]

    def scores(self) -> Grid:
        results, fair = self.results, self.results.validation
        models = {name: results.models[key] for name, key in self.COMPARED} | {"mean": results.baseline}
        validated = {name: fair if name == self.COMPARED[0][0] else fair.rivals[name] for name in models}
        validated |= {name: rival for name, rival in fair.rivals.items() if name == "latest"}
        entries = [
            (str(fair.scheme), name, Scores(v.loss, v.loss**0.5, nan, v.r2)) for name, v in validated.items()
        ]
        for basis in ("test", "validation", "train"):
            entries += [
                (basis, name, scores) for name, model in models.items() if (scores := getattr(model, basis))
            ]
        return self.grid(
            "rows model mse rmse mae r2",
            [
                self.words(f"heading.{basis}") if name == self.COMPARED[0][0] else ""
                for basis, name, _ in entries
            ],
            self.model_names(name for _, name, _ in entries),
            *([number(getattr(scores, key)) for *_, scores in entries] for key in ("mse", "rmse", "mae")),
            [r_squared(scores.r2) for *_, scores in entries],
            text=2,
        )

    def coefficients(self) -> Grid:
        results, ranked = self.results, shown_features(self.results)
        digits, models = (
            coefficient_digits(results),
            [results.models[key] for _, key in reversed(self.COMPARED)],
        )
        grid = self.by_feature(
            self.COEFFICIENTS,
            ranked,
            *(column([model.standardised[name] for name in ranked]) for model in models),
            [number(results.main.coefficients[name], digits) for name in ranked],
        )
        for row, tex in zip(grid.rows, term_symbols(results).values(), strict=True):
            row.insert(0, Formula(tex))
        grid.header.insert(0, self.words("heading.term"))
        grid.alignments.insert(0, "left")
        if results.preparation.intercept:
            intercept = number(results.main.intercept, digits)
            grid.rows.append(
                [Formula("b"), self.words("heading.intercept"), *[ABSENT] * len(models), intercept]
            )
        return grid
