"""The linear lab's tables, as cells of text."""

from math import inf

from reportgen.exhibits import Grid
from reportgen.labs.common.rules import shown_count
from reportgen.labs.linear import rules
from reportgen.labs.linear.findings import ASSUMPTIONS, by_evidence
from reportgen.labs.linear.results import Inference, Results
from reportgen.labs.regression.equation import coefficient_digits
from reportgen.labs.regression.sheets.results import telling_digits
from reportgen.labs.regression.sheets.tables import SheetTables
from reportgen.numerals import ABSENT, fixed, number


def p_value(p: float | None) -> str:
    if p is None:
        return ABSENT
    return (
        f"<{rules.SMALLEST_P}" if p < rules.SMALLEST_P else fixed(p, 4 if round(p, 3) == rules.LEVEL else 3)
    )


def in_full(value: float) -> str:
    """Sums of squares are read by adding and subtracting them, which powers of ten hinder."""
    return fixed(value, 0) if 1e5 <= value < 1e12 else number(value, 5)


class LinearTables(SheetTables):
    NAMES = (
        *SheetTables.NAMES,
        "parameters",
        "vif",
        "anova",
        "t_tests",
        "assumptions",
        "stepwise",
        "selected",
    )
    results: Results

    def parameters(self) -> Grid:
        return self.pairs("parameters", ["split", "scaling", "start", "rate", "stop", "level"])

    def vif(self) -> Grid:
        vif = self.results.column_vif
        ranked = sorted(vif, key=lambda name: -(vif[name] or inf))[: shown_count(len(vif))]
        factors = [number(vif[name], 3).replace(ABSENT, "∞") for name in ranked]
        widening = [number((vif[name] or inf) ** 0.5, 3).replace(ABSENT, "∞") for name in ranked]
        columns = map(self.label, ranked), factors, widening
        return self.grid("feature vif widening", *columns, omitted=len(vif) - len(ranked))

    def anova(self) -> Grid:
        found = self.results.inference
        assert found
        freedoms, sums = [found.model_df, found.residual_df], [found.model_ss, found.residual_ss]
        return self.grid(
            "source df sum_of_squares mean_square f p",
            [self.words(f"table.anova.{source}") for source in ("model", "residual", "total")],
            map(number, [*freedoms, sum(freedoms)]),
            [in_full(value) for value in (*sums, sum(sums))],
            [*(in_full(value / df) for value, df in zip(sums, freedoms, strict=True)), ""],
            [number(found.f), "", ""],
            [p_value(found.p), "", ""],
        )

    def t_tests(self) -> Grid:
        return self.tests_of(self.results.inference)

    def selected(self) -> Grid:
        assert self.results.stepwise
        return self.tests_of(self.results.stepwise.inference)

    def tests_of(self, inference: Inference | None) -> Grid:
        assert inference
        shown = set(by_evidence(inference)[: shown_count(len(inference.coefficients))])
        named = [(self.label(name), test) for name, test in inference.coefficients.items() if name in shown]
        if inference.intercept:
            named.insert(0, (self.words("heading.intercept"), inference.intercept))
        tests, digits = [test for _, test in named], coefficient_digits(self.results)
        return self.grid(
            "parameter estimate se t p lower upper",
            [label for label, _ in named],
            [number(test.estimate, max(digits, telling_digits(test.estimate, test.se))) for test in tests],
            [number(test.se) for test in tests],
            [fixed(t, 2) if (t := test.t) and abs(t) < 1e4 else number(t) for test in tests],
            [p_value(test.p) for test in tests],
            [number(test.low, telling_digits(test.estimate, test.se)) for test in tests],
            [number(test.high, telling_digits(test.estimate, test.se)) for test in tests],
            omitted=len(inference.coefficients) - len(shown),
        )

    def assumptions(self) -> Grid:
        assert self.results.diagnostics
        checks = self.results.diagnostics.checks
        names = [name for name in ASSUMPTIONS if name in checks]
        outcomes = ["rejected" if checks[name].p < rules.LEVEL else "not_rejected" for name in names]
        grid = self.grid(
            "assumption check_by statistic p decision",
            *(
                [self.words(f"table.assumptions.{name}.{side}") for name in names]
                for side in ("item", "test")
            ),
            [number(checks[name].statistic, 3) for name in names],
            [p_value(checks[name].p) for name in names],
            [self.words(f"table.assumptions.{outcome}") for outcome in outcomes],
            text=2,
        )
        grid.alignments[-1] = "left"
        return grid

    def stepwise(self) -> Grid:
        assert self.results.stepwise
        moves = list(enumerate(self.results.stepwise.moves))
        half = rules.SHOWN_STEPS // 2
        shown = moves if len(moves) <= rules.SHOWN_STEPS + 1 else moves[:half] + moves[-half:]
        return self.grid(
            "step move features rss aic",
            [str(step) for step, _ in shown],
            [self.words(f"table.stepwise.{move.action}", feature=move.name) for _, move in shown],
            [number(move.features) for _, move in shown],
            [in_full(move.rss) for _, move in shown],
            [fixed(move.aic, 2) for _, move in shown],
            text=2,
            omitted=len(moves) - len(shown),
        )
