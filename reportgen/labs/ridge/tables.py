"""The report's tables, as cells of text."""

from math import inf

from reportgen.exhibits import Grid
from reportgen.labs.common.judging import largest_first
from reportgen.labs.common.rules import shown_count
from reportgen.labs.regression.judging import gap, size
from reportgen.labs.regression.sheets.tables import SheetTables
from reportgen.labs.ridge.results import Results
from reportgen.numerals import ABSENT, column, fixed, number, r_squared


class RidgeTables(SheetTables):
    NAMES = (
        *SheetTables.NAMES,
        *("parameters", "vif", "alphas", "shrinkage", "variants", "selection", "forest"),
    )
    COMPARED = (("ridge", "closed_form"), ("ols", "ols"))
    COEFFICIENTS = "ols_standardised ridge_standardised ridge_units"
    results: Results

    def vif(self) -> Grid:
        vif, after = self.results.column_vif, self.results.conditioning.column_vif
        ranked = sorted(vif, key=lambda name: (-(vif[name] or inf), -after[name]))[: shown_count(len(vif))]
        before = [number(vif[name], 3).replace(ABSENT, "∞") for name in ranked]
        columns = map(self.label, ranked), before, [number(after[name], 3) for name in ranked]
        return self.grid("feature vif ridge_vif", *columns, omitted=len(vif) - len(ranked))

    def alphas(self) -> Grid:
        """The penalty that each criterion would choose."""
        alpha, rows = self.results.alpha, []
        by_alpha = dict(zip(alpha.grid, alpha.cv_mse, strict=True))

        def add(key: str, choice: float, mse: float | None = None, **values: int) -> None:
            rows.append(
                [
                    self.words(f"table.alphas.{key}", **values),
                    number(choice, 3),
                    number(mse or by_alpha[choice]),
                ]
            )

        add("folds", alpha.best, folds=alpha.folds)
        for other in alpha.other_folds:
            add("folds", other.best, folds=other.folds)
        add("gcv", alpha.gcv)
        if formulas := alpha.hoerl_kennard:
            add("hoerl_kennard", formulas.alpha, formulas.cv_mse)
            add("baldwin", formulas.baldwin, formulas.baldwin_mse)
        for key, errors in (
            ("validation", alpha.validation_mse),
            ("test", alpha.test_mse * alpha.shows_test),
        ):
            if errors:
                add(key, alpha.grid[errors.index(min(errors))])
        return self.grid("criterion alpha cv_mse", *zip(*rows, strict=True))

    def parameters(self) -> Grid:
        return self.pairs("parameters", ["split", "scaling", "grid", "choice", "start", "rate", "stop"])

    def shrinkage(self) -> Grid:
        rows, tested = self.results.shrinkage, bool(self.results.split.test)
        marks = {0.0: "least_squares", self.results.alpha.chosen: "chosen"}
        alphas = [
            self.words(f"table.shrinkage.{marks[row.alpha]}") if row.alpha in marks else number(row.alpha)
            for row in rows
        ]
        return self.grid(
            "alpha norm freedom train_r2" + (" test_r2" if tested else ""),
            alphas,
            [number(row.norm, 3) for row in rows],
            [fixed(row.degrees_of_freedom, 2) for row in rows],
            [r_squared(row.train_r2) for row in rows],
            *([[r_squared(row.test_r2) for row in rows]] if tested else []),
        )

    def variants(self) -> Grid:
        variants = self.results.variants
        models = {"base": self.results.main, "rescaled": variants.rescaled, "penalised": variants.penalised}
        if not self.results.preparation.intercept:
            del models["penalised"]
        header, *scores = self.scored([model.scores for model in models.values()])
        gaps = [gap(model, self.results.main) for model in list(models.values())[1:]]
        rounding = 1e-9 * size(self.results.main)
        changes = [ABSENT, *(number(change if change > rounding else 0, 3) for change in gaps)]
        names = [self.words(f"table.variants.{key}") for key in models]
        return self.grid(f"variant largest_change {header}", names, changes, *scores)

    def selection(self) -> Grid:
        models = [self.results.models[name] for name in ("closed_form", "lasso", "elastic_net")]
        header, *scores = self.scored([model.scores for model in models])
        zeros = [sum(value == 0 for value in model.standardised.values()) for model in models]
        kept = [number(self.results.preparation.features - count) for count in zeros]
        names = self.model_names(["ridge", "lasso", "elastic_net"])
        return self.grid(f"model zeros kept {header}", names, map(number, zeros), kept, *scores)

    def forest(self) -> Grid:
        assert self.results.forest
        importances = self.results.forest.importances
        ranked = largest_first(importances)[: shown_count(len(importances))]
        weights = column([self.results.main.standardised[name] for name in ranked])
        return self.by_feature(
            "importance ridge_standardised", ranked, [fixed(importances[n], 3) for n in ranked], weights
        )
