"""The linear lab, as the rest of reportgen sees it."""

from reportgen.errors import say
from reportgen.exhibits import Sketch, Subject
from reportgen.labs.common.headline import WATCHED
from reportgen.labs.common.offering import subject
from reportgen.labs.lab import Headline, Lab, Published
from reportgen.labs.linear import rules
from reportgen.labs.linear.findings import FINDINGS
from reportgen.labs.linear.results import Results
from reportgen.labs.linear.tables import LinearTables
from reportgen.labs.regression import offering as regression
from reportgen.labs.regression.sheets import offering as sheets
from reportgen.labs.regression.sheets import rules as sheet_rules
from reportgen.terminal import show

PAINTERS = "reportgen.labs.linear.figures"


def offer(results: Results, published: Published) -> Subject:
    names, plots, drawn = regression.names(results, published), results.diagnostic_plots, results.sheet_plots
    figures = regression.figures(results) | sheets.figures(results) | dict.fromkeys(("line", "qq", "cook"))
    if drawn.points:
        content = drawn.points, drawn.curves["model"], results.band_plots, drawn.truth
        figures["line"] = Sketch(f"{PAINTERS}:line", content)
        names["shown"] |= {"points": len(drawn.points.x), "bands": results.band_plots is not None}
    if plots:
        figures["qq"] = Sketch(f"{PAINTERS}:residuals", (plots.residuals, plots.quantiles))
        figures["cook"] = Sketch(f"{PAINTERS}:cook", (plots.distances, rules.NOTABLE / results.split.train))
        names["shown"] |= {"residuals": len(plots.residuals.x), "distances": len(plots.distances.x)}
    present = {
        "anova": results.inference,
        "t_tests": results.inference,
        "assumptions": results.diagnostics and results.diagnostics.checks,
        "stepwise": results.stepwise,
        "selected": results.stepwise and results.stepwise.inference,
    }
    absent = sheets.absent_tables(results) + [name for name, content in present.items() if not content]
    return subject(results, names, (*regression.RULES, sheet_rules, rules), LinearTables, figures, absent)


def headline(results: Published) -> list[str]:
    lines = regression.headline(results)
    if inference := results["inference"]:
        f, adjusted = show(inference["f"]), f"{inference['adjusted_r2']:.3f}"
        lines.append(
            say(f"Training rows: F {f}, adjusted R2 {adjusted}", f"训练集：F {f}，调整 R2 {adjusted}")
        )
    return lines


LAB = Lab(
    name="linear",
    target="number",
    sample="diabetes",
    wording=("insight", "regression", "sheets", "linear"),
    results=Results,
    run="reportgen.labs.linear.running:run",
    library="sklearn.linear_model",
    findings=FINDINGS,
    offer=offer,
    headline=Headline(
        headline,
        watched=WATCHED
        | {
            "validation.r2": ("validated R2", "验证 R2"),
            "models.ols.test.mse": ("test MSE", "测试集 MSE"),
            "models.ols.test.r2": ("test R2", "测试集 R2"),
            "models.ols.train.r2": ("training R2", "训练集 R2"),
        },
        topics=("fit", "collinearity", "assumptions", "own_code"),
        unwelcome=("disagree", "not_converged", "diverged", "not_significant", *regression.UNWELCOME),
    ),
)
