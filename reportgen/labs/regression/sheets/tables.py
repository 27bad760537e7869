"""The tables of the solvers, the prescribed descent, the comparisons and the predictions."""

from collections.abc import Iterable

from reportgen.exhibits import Grid
from reportgen.labs.regression.equation import shown_features
from reportgen.labs.regression.judging import gap
from reportgen.labs.regression.sheets import findings, rules
from reportgen.labs.regression.sheets.results import SheetResults, Trial
from reportgen.labs.regression.tables import RegressionTables
from reportgen.numerals import ABSENT, column, number

SHOWN_INPUTS = 3


class SheetTables(RegressionTables):
    NAMES = (
        *RegressionTables.NAMES,
        *("solvers", "own_solvers", "theta", "rates", "degrees", "penalties", "sizes", "predictions"),
    )
    results: SheetResults

    def solvers(self) -> Grid:
        models, ranked = self.results.models, shown_features(self.results)
        solvers = [*findings.numpy_solvers(self.results), "sklearn"]
        solvers += ["own"] if self.results.own and not findings.own_is_tabled(self.results) else []
        if findings.convergence(self.results)["verdict"] == "diverged":
            solvers.remove("gradient_descent")
        columns = [column([models[solver].standardised[name] for name in ranked], 5) for solver in solvers]
        grid = self.by_feature(" ".join(solvers), ranked, *columns)
        gaps = [ABSENT if s == "sklearn" else number(gap(models[s], models["sklearn"]), 2) for s in solvers]
        grid.rows.append([self.words("heading.largest_difference"), *gaps])
        return grid

    def own_solvers(self) -> Grid:
        codes, judged = self.results.own_codes, findings.own_code(self.results)["each"]
        models = [self.results.models[name] for name in codes]
        header, *scores = self.scored([model.scores for model in models])
        return self.grid(
            f"function relative_difference {header}",
            [f"{own['file']}:{own['name']}" if own["namesake"] else own["name"] for own in judged],
            [number(code.gap, 2) for code in codes.values()],
            *scores,
        )

    def theta(self) -> Grid:
        prescribed = self.results.descent.prescribed
        assert prescribed
        shown = set(shown_features(self.results))
        names = {place: term.name for place, term in enumerate(self.results.terms, 1) if term.name in shown}
        labels = {0: self.words("heading.intercept")} if self.results.preparation.intercept else {}
        labels |= {place: self.label(name) for place, name in names.items()}
        thetas = {"first_step": prescribed.first_theta, "last_step": prescribed.last_theta}
        if prescribed.steps == 1 or prescribed.run.outcome == "diverged":
            del thetas["last_step"]
        thetas["exact"] = prescribed.exact_theta
        return self.grid(
            " ".join(["parameter", *thetas]),
            labels.values(),
            *([number(theta[place], 6) for place in labels] for theta in thetas.values()),
            omitted=len(self.results.terms) - len(names),
        )

    def rates(self) -> Grid:
        prescribed = self.results.descent.prescribed
        assert prescribed
        runs, arrived = prescribed.rates, findings.sort_rates(prescribed.rates)["arrived"]
        outcomes = [
            "near" if run.outcome == "unfinished" and run.rate in arrived else run.outcome for run in runs
        ]
        return self.grid(
            "rate outcome steps_taken last_loss near_by",
            [number(run.rate) for run in runs],
            [self.words(f"table.rates.{outcome}") for outcome in outcomes],
            [number(run.steps) for run in runs],
            [number(run.last_loss) for run in runs],
            [number(run.near_by) if run.rate in arrived else ABSENT for run in runs],
            text=2,
        )

    def trials(self, trials: list[Trial], header: str, *leading: Iterable[str]) -> Grid:
        errors = {"train_mse": [t.train_mse for t in trials], "validation_mse": [t.cv_mse for t in trials]}
        if trials[0].new_mse is not None:
            key = "fresh_mse" if self.results.comparisons.fresh_rows else "test_mse"
            errors[key] = [trial.new_mse or 0.0 for trial in trials]
        cells = [[number(error) for error in each] for each in errors.values()]
        return self.grid(" ".join([header, *errors]), *leading, *cells, text=0)

    def degrees(self) -> Grid:
        trials, penalised = self.results.degree_comparison, self.results.comparisons.degree_errors
        counts = [number(trial.degree) for trial in trials], [number(trial.coefficients) for trial in trials]
        grid = self.trials(trials, "degree coefficients", *counts)
        if penalised and self.results.penalty is not None:
            grid.header.append(self.words("heading.penalised_mse"))
            grid.alignments.append("decimal")
            for row, error in zip(grid.rows, penalised, strict=True):
                row.append(number(error))
        return grid

    def penalties(self) -> Grid:
        trials = self.results.comparisons.penalties
        leading = [number(trial.alpha) for trial in trials], [number(trial.norm, 3) for trial in trials]
        return self.trials(trials, "penalty weights_norm", *leading)

    def sizes(self) -> Grid:
        trials, finding = self.results.comparisons.sizes, findings.listed_sizes(self.results)
        held_out = {"fresh": "fresh_mse", "test": "test_mse"}.get(finding["basis"], "validation_mse")
        columns = [t.rows for t in trials], [t.train_mse for t in trials], finding["errors"]
        return self.grid(
            f"training_rows train_mse {held_out}", *(map(number, each) for each in columns), text=0
        )

    def predictions(self) -> Grid:
        shown = self.results.predictions[: rules.SHOWN_PREDICTIONS]
        inputs = list(shown[0].inputs) if len(shown[0].inputs) <= SHOWN_INPUTS else []
        digits = self.results.prediction_digits
        columns = {"predicted": [number(each.value, digits) for each in shown]}
        if any(each.low is not None for each in shown):
            columns["mean_interval"] = [
                self.interval(each.mean_low, each.mean_high, digits) for each in shown
            ]
            columns["new_interval"] = [self.interval(each.low, each.high, digits) for each in shown]
        given = [[each.inputs[name] for each in shown] for name in inputs]
        grid = self.grid(
            " ".join(["input_row", *["input_row"] * len(inputs), *columns]),
            map(str, range(1, len(shown) + 1)),
            *([value if isinstance(value, str) else number(value, 8) for value in each] for each in given),
            *columns.values(),
            omitted=len(self.results.predictions) - len(shown),
        )
        grid.header[1 : len(inputs) + 1] = map(self.label, inputs)
        for place in range(len(inputs) + 2, len(grid.header)):
            grid.alignments[place] = "center"
        return grid

    def interval(self, low: float | None, high: float | None, digits: int = 4) -> str:
        return ABSENT if low is None else f"[{number(low, digits)}, {number(high, digits)}]"
