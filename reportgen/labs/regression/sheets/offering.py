"""The figures of the descent and the comparisons."""

from reportgen.exhibits import Sketch
from reportgen.labs.regression.sheets.results import SheetResults

PAINTERS = "reportgen.labs.regression.sheets.figures"


def figures(results: SheetResults) -> dict[str, Sketch | None]:
    plots, target = results.sheet_plots, results.exploration.target
    degrees = plots.points, plots.curves, results.degrees, target
    return {
        "descent": Sketch(f"{PAINTERS}:descent", (plots.losses,)),
        "degree": Sketch(f"{PAINTERS}:degree", degrees, [target.name]) if results.degrees else None,
    }


def absent_tables(results: SheetResults) -> list[str]:
    return []
