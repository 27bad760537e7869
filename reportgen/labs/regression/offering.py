"""The figures and names that any regression offers to the templates."""

from typing import Any

from reportgen.exhibits import Sketch
from reportgen.labs.common.offering import FLOWCHART, correlation_sketch
from reportgen.labs.lab import Published
from reportgen.labs.regression.equation import fitted_equation
from reportgen.labs.regression.results import RegressionResults

PAINTERS = "reportgen.labs.regression.figures"


def figures(results: RegressionResults) -> dict[str, Sketch | None]:
    plots, target = results.data_plots, results.exploration.target
    return {
        "target": Sketch(f"{PAINTERS}:target", (target, plots.bin_edges, plots.bin_counts), [target.name]),
        "correlation": correlation_sketch(plots.heat_map),
        "prediction": Sketch(f"{PAINTERS}:prediction", (plots.predictions,)),
        "flowchart": FLOWCHART,
    }


def names(results: RegressionResults, published: Published) -> dict[str, Any]:
    plots = results.data_plots
    return published | {
        "model": published["models"][results.MAIN],
        "ols": published["models"]["ols"],
        "equation": fitted_equation(results),
        "shown": {"correlation": len(plots.heat_map.names) - 1, "predictions": len(plots.predictions.x)},
    }
