"""The logistic lab's tables."""

import re
from collections.abc import Iterable

from reportgen.exhibits import Grid
from reportgen.labs.common.rules import shown_count
from reportgen.labs.common.tables import Tables
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.findings import SOLVERS, odds_ratio
from reportgen.labs.logistic.results import Results, Weight, Weights
from reportgen.numerals import ABSENT, column, fixed, number, percent

MOST_INPUT_COLUMNS = 4


def shares(values: Iterable[float | None]) -> list[str]:
    """Three decimals, where not quite 1 does not read as 1."""
    return [ABSENT if v is None else fixed(min(v, 0.999) if v < 1 - 1e-12 else v, 3) for v in values]


def losses(values: Iterable[float]) -> list[str]:
    return [fixed(value, 4) if 1e-4 <= value < 1e4 else number(value, 2) for value in values]


def with_minus(label: str) -> str:
    """A class that is a negative number is printed as one. results.json keeps the hyphen."""
    return re.sub(r"^-(?=[\d.]+$)", "−", label)


def pick(weight: Weight, label: str) -> float:
    return weight[label] if isinstance(weight, dict) else weight


def shown_classes(results: Results) -> list[int]:
    """The places of the commonest, in order."""
    by_size = sorted(range(len(results.classes)), key=lambda place: -results.classes[place].rows)
    return sorted(by_size[: rules.SHOWN_CLASSES])


class LogisticTables(Tables):
    NAMES = (
        *Tables.NAMES,
        *("parameters", "penalties", "solvers", "rates", "steps", "scores", "by_class"),
        *("coefficients", "degrees", "predictions"),
    )
    results: Results

    def parameters(self) -> Grid:
        keys = "split", "scaling", "grid", "choice", "start", "rate", "stop", "newton"
        return self.pairs("parameters", keys)

    def penalties(self) -> Grid:
        rows, used = self.results.penalties, self.results.alpha.chosen
        names = [self.words("table.penalties.row", value=r.alpha, is_used=r.alpha == used) for r in rows]
        columns = [[number(row.norm, 3) for row in rows], losses(row.train.log_loss for row in rows)]
        if not self.results.split.test:
            accuracy = shares(row.train.accuracy for row in rows)
            return self.grid("alpha norm train_log_loss train_accuracy", names, *columns, accuracy)
        tests = [row.test for row in rows if row.test]
        columns += [losses(test.log_loss for test in tests), shares(test.accuracy for test in tests)]
        return self.grid("alpha norm train_log_loss test_log_loss test_accuracy", names, *columns)

    def leading_weights(self) -> tuple[list[tuple[str, str]], int]:
        """Features with their class, largest first, and how many are left out."""
        results, weights = self.results, self.results.models["newton"].standardised
        labels = [""] if results.positive else [size.label for size in results.classes]
        cells = [(name, label) for name in weights for label in labels]
        cells.sort(key=lambda cell: -abs(pick(weights[cell[0]], cell[1])))
        return cells[: shown_count(len(cells))], len(cells) - shown_count(len(cells))

    def cell_names(self, cells: list[tuple[str, str]]) -> list[str]:
        named = ((self.label(name), with_minus(label)) for name, label in cells)
        return [self.words("table.solvers.row", feature=n, label=of) if of else n for n, of in named]

    def solvers(self) -> Grid:
        results, (cells, omitted) = self.results, self.leading_weights()
        solvers = [*SOLVERS, "sklearn", *(["own"] if results.own else [])]
        columns = [
            column([pick(results.models[solver].standardised[name], label) for name, label in cells], 5)
            for solver in solvers
        ]
        grid = self.grid(f"feature {' '.join(solvers)}", self.cell_names(cells), *columns, omitted=omitted)
        for key in ("coefficient", "probability"):
            gaps = [number(getattr(results.gaps.get(solver), key, None), 2) for solver in solvers]
            grid.rows.append([self.words(f"table.solvers.{key}"), *gaps])
        return grid

    def steps(self) -> Grid:
        """The weights as a sheet asks for them: after the first step and after the last."""
        results, (cells, omitted) = self.results, self.leading_weights()
        order = list(results.exploration.association)
        cells.sort(key=lambda cell: order.index(cell[0]))
        labels = list(dict.fromkeys(label for _, label in cells))

        def values(weights: Weights) -> list[str]:
            found = [pick(weights.intercept, label) for label in labels]
            found += [pick(weights.coefficients[name], label) for name, label in cells]
            return [number(value if abs(value) > 1e-14 else 0, 5) for value in found]

        names = self.cell_names([(self.words("heading.intercept"), label) for label in labels] + cells)
        fits = results.descent.first_step, results.models["gradient_descent"], results.models["newton"]
        return self.grid("feature first_step last_step newton", names, *map(values, fits), omitted=omitted)

    def rates(self) -> Grid:
        descent, newton = self.results.descent, self.results.newton
        runs = sorted([descent.main, *descent.others], key=lambda run: run.rate)
        names = [self.words("table.rates.plain", rate=run.rate) for run in runs]
        if descent.accelerated:
            runs.append(descent.accelerated)
            names.append(self.words("table.rates.momentum", rate=descent.accelerated.rate))
        outcomes = [*(run.outcome for run in runs), newton.outcome]
        last_losses = [*(run.last_loss for run in runs), newton.last_loss]
        return self.grid(
            "method outcome steps last_loss",
            [*names, self.words("heading.newton")],
            [self.words(f"outcome.{outcome}") for outcome in outcomes],
            [number(steps) for steps in (*(run.steps for run in runs), newton.steps)],
            [number(loss, 6 if loss < 1e4 else 2) for loss in last_losses],
            text=2,
        )

    def scores(self) -> Grid:
        models = {"logistic": self.results.models["newton"], "commonest": self.results.baseline}
        rows = [
            (part, name, scores)
            for part in ("train", "validation", "test")
            for name, model in models.items()
            if (scores := getattr(model, part))
        ]
        keys = "accuracy", "precision", "recall", "f1", "auc"
        return self.grid(
            f"rows model {' '.join(keys)} log_loss",
            [self.words(f"heading.{part}") for part, _, _ in rows],
            self.model_names(name for _, name, _ in rows),
            *(shares(getattr(scores, key) for _, _, scores in rows) for key in keys),
            losses(scores.log_loss for _, _, scores in rows),
            text=2,
        )

    def by_class(self) -> Grid:
        classes = self.results.evaluation.classes
        shown = [classes[place] for place in shown_classes(self.results)]
        keys = ["precision", "recall", "f1", *([] if self.results.positive else ["auc"])]
        return self.grid(
            f"class rows {' '.join(keys)}",
            [with_minus(each.label) for each in shown],
            [number(each.rows) for each in shown],
            *(shares(getattr(each, key) if each.rows else None for each in shown) for key in keys),
            omitted=len(classes) - len(shown),
        )

    def coefficients(self) -> Grid:
        results, effects = self.results, self.results.effects
        names, model = [effect.feature for effect in effects], results.models["newton"]
        steps = [number(effect.step, 3) for effect in effects]
        ratios = [number(odds_ratio(effect.log_odds), 3) for effect in effects]
        if not results.positive:
            pairs = [with_minus(e.favoured) for e in effects], [with_minus(e.against) for e in effects]
            grid = self.by_feature("favoured against step odds_ratio", names, *pairs, steps, ratios)
            return grid._replace(alignments=["left", "left", "left", "decimal", "decimal"])
        header, columns = "coefficient step odds_ratio", [steps, ratios]
        if not results.alpha.chosen and effects[0].se is not None:
            header += " low high"
            columns += [
                [number(odds_ratio(effect.log_odds + z * (effect.se or 0)), 3) for effect in effects]
                for z in (-rules.Z_95, rules.Z_95)
            ]
        weights = [number(pick(model.coefficients[name], "")) for name in names]
        grid = self.by_feature(header, names, weights, *columns)
        grid.rows.append([self.words("heading.intercept"), number(pick(model.intercept, ""))])
        grid.rows[-1] += [ABSENT] * len(columns)
        return grid

    def degrees(self) -> Grid:
        rows = self.results.degree_comparison
        return self.grid(
            "degree alpha train_log_loss cv_log_loss",
            [number(row.degree) for row in rows],
            [number(row.alpha) for row in rows],
            losses(row.train_log_loss for row in rows),
            losses(row.cv_log_loss for row in rows),
        )

    def predictions(self) -> Grid:
        rows = self.results.predictions[: rules.SHOWN_INPUTS]
        names = list(rows[0].inputs) if len(rows[0].inputs) <= MOST_INPUT_COLUMNS else []
        grid = self.grid(
            "row predicted probability",
            map(number, range(1, len(rows) + 1)),
            [with_minus(row.value) for row in rows],
            [percent(row.probability, 3) for row in rows],
            text=2,
            omitted=len(self.results.predictions) - len(rows),
        )
        grid.header[1:1], grid.alignments[1:1] = map(self.label, names), ["left"] * len(names)
        for cells, row in zip(grid.rows, rows, strict=True):
            cells[1:1] = [v if isinstance(v := row.inputs[name], str) else number(v, 6) for name in names]
        return grid
