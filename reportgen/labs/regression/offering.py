"""What any regression offers to the templates and the terminal."""

from typing import Any

from reportgen.errors import say
from reportgen.exhibits import Sketch
from reportgen.labs.common.headline import describe_data
from reportgen.labs.common.offering import FLOWCHART, correlation_sketch
from reportgen.labs.insight import offering as insight
from reportgen.labs.insight import rules as insight_rules
from reportgen.labs.lab import Published
from reportgen.labs.regression import rules
from reportgen.labs.regression.equation import fitted_equation
from reportgen.labs.regression.results import RegressionResults
from reportgen.terminal import show

PAINTERS = "reportgen.labs.regression.figures"
RULES = insight_rules, rules
UNWELCOME = (*insight.UNWELCOME, "curve", "overfit")


def figures(results: RegressionResults) -> dict[str, Sketch | None]:
    plots, target = results.data_plots, results.exploration.target
    return {
        "target": Sketch(f"{PAINTERS}:target", (target, plots.bin_edges, plots.bin_counts), [target.name]),
        "correlation": correlation_sketch(plots.heat_map),
        "prediction": Sketch(f"{PAINTERS}:prediction", (plots.predictions,)),
        "flowchart": FLOWCHART,
    } | insight.figures(results.insight, results.structure_plots)


def names(results: RegressionResults, published: Published) -> dict[str, Any]:
    plots = results.data_plots
    return published | {
        "model": published["models"][results.MAIN],
        "ols": published["models"]["ols"],
        "equation": fitted_equation(results),
        "shown": {"correlation": len(plots.heat_map.names) - 1, "predictions": len(plots.predictions.x)},
    }


def headline(results: Published, opening: str = "") -> list[str]:
    fit, test = results["findings"]["fit"], results["validation"]["test_r2"]
    tested = "" if test is None else say(f"; test R2 {test:.3f}", f"；测试集 R2 {test:.3f}")
    scores = (
        f"{insight.scheme_name(results)}{say(': ', '：')}R2 {fit['r2']:.3f}, RMSE {show(fit['rmse'])}{tested}"
    )
    return [*describe_data(results), opening + scores, *insight.warnings(results)]
