"""The report's tables, as cells of text."""

from math import inf, nan

from reportgen.exhibits import Formula, Grid
from reportgen.labs.common.judging import largest_first
from reportgen.labs.common.rules import SHOWN_FEATURES
from reportgen.labs.regression.equation import coefficient_digits, shown_features, term_symbols
from reportgen.labs.regression.judging import gap, size
from reportgen.labs.regression.results import Scores
from reportgen.labs.regression.sheets.tables import SheetTables
from reportgen.labs.ridge.findings.prediction import fit
from reportgen.labs.ridge.results import Results
from reportgen.numerals import ABSENT, column, fixed, number, r_squared


class RidgeTables(SheetTables):
    NAMES = (
        *SheetTables.NAMES,
        *("parameters", "vif", "scores", "coefficients", "shrinkage", "variants", "selection", "forest"),
    )
    results: Results

    def parameters(self) -> Grid:
        return self.pairs("parameters", ["split", "scaling", "grid", "choice", "start", "rate", "stop"])

    def vif(self) -> Grid:
        vif, after = self.results.vif, self.results.conditioning.ridge_vif
        ranked = sorted(vif, key=lambda name: (-(vif[name] or inf), -after[name]))[:SHOWN_FEATURES]
        before = [number(vif[name], 3).replace(ABSENT, "∞") for name in ranked]
        return self.by_feature("vif ridge_vif", ranked, before, [number(after[name], 3) for name in ranked])

    def scores(self) -> Grid:
        results = self.results
        models = {"ridge": self.results.main, "ols": results.models["ols"], "mean": results.baseline}
        entries: list[tuple[str, str, Scores]] = []
        if results.leave_one_out:
            entries += [("loo", name, getattr(results.leave_one_out, name)) for name in models]
        elif fit(results)["basis"] == "cv":
            errors = {"ridge": results.alpha.chosen_mse, "mean": results.alpha.mean_mse}
            variance = results.baseline.train.mse
            entries += [("cv", name, Scores(e, e**0.5, nan, 1 - e / variance)) for name, e in errors.items()]
        entries += [("test", name, model.test) for name, model in models.items() if model.test]
        entries += [("train", name, model.train) for name, model in models.items()]
        bases, names, scores = zip(*entries, strict=True)
        return self.grid(
            "rows model mse rmse mae r2",
            [
                self.words(f"heading.{basis}") if name == "ridge" else ""
                for basis, name in zip(bases, names, strict=True)
            ],
            self.model_names(names),
            *([number(getattr(score, key)) for score in scores] for key in ("mse", "rmse", "mae")),
            [r_squared(score.r2) for score in scores],
            text=2,
        )

    def coefficients(self) -> Grid:
        ranked, ols = shown_features(self.results), self.results.models["ols"]
        digits = coefficient_digits(self.results)
        grid = self.by_feature(
            "ols_standardised ridge_standardised ridge_units",
            ranked,
            column([ols.standardised[name] for name in ranked]),
            column([self.results.main.standardised[name] for name in ranked]),
            [number(self.results.main.coefficients[name], digits) for name in ranked],
        )
        for row, tex in zip(grid.rows, term_symbols(self.results).values(), strict=True):
            row.insert(0, Formula(tex))
        grid.header.insert(0, self.words("heading.term"))
        grid.alignments.insert(0, "left")
        intercept = number(self.results.main.intercept, digits)
        grid.rows.append([Formula("b"), self.words("heading.intercept"), ABSENT, ABSENT, intercept])
        return grid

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
        header, *scores = self.scored([model.scores for model in models.values()])
        gaps = [gap(model, self.results.main) for model in (variants.rescaled, variants.penalised)]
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
        ranked = largest_first(importances)[:SHOWN_FEATURES]
        weights = column([self.results.main.standardised[name] for name in ranked])
        return self.by_feature(
            "importance ridge_standardised", ranked, [fixed(importances[n], 3) for n in ranked], weights
        )
