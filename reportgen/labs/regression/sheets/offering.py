"""The figures of the descent and the comparisons, and which tables this run has no data for."""

from reportgen.exhibits import Sketch
from reportgen.labs.common.results import Curve
from reportgen.labs.regression.sheets.findings import listed_sizes, own_is_tabled
from reportgen.labs.regression.sheets.results import SheetResults

LOSSES = "reportgen.labs.regression.sheets.loss_figures"
FITS = "reportgen.labs.regression.sheets.figures"


def figures(results: SheetResults) -> dict[str, Sketch | None]:
    return loss_figures(results) | fit_figures(results)


def loss_figures(results: SheetResults) -> dict[str, Sketch | None]:
    plots, descent = results.sheet_plots, results.descent
    runs = {name: plots.losses[name] for name in ("good", "small", "large")}
    sketches: dict[str, Sketch | None] = dict.fromkeys(("losses", "rate_losses", "contour", "conjugate"))
    rival = plots.losses["good"], descent.least_loss
    if (drawn := plots.prescribed) and (prescribed := descent.prescribed):
        rival, least = (drawn.training, prescribed.least_loss), prescribed.least_loss
        if prescribed.run.last_loss is not None:
            sketches["losses"] = Sketch(f"{LOSSES}:losses", (drawn.training, drawn.held_out, least))
        if drawn.rates:
            rates = [run.rate for run in prescribed.rates]
            sketches["rate_losses"] = Sketch(f"{LOSSES}:rates", (rates, drawn.rates))
        if drawn.bowl:
            sketches["contour"] = Sketch(f"{LOSSES}:contour", (drawn.bowl,))
    if descent.conjugate and descent.conjugate.steps > 1:
        remaining = share_left(plots.losses["conjugate"], descent.least_loss), share_left(*rival)
        sketches["conjugate"] = Sketch(f"{LOSSES}:conjugate", remaining)
    codes = results.own_codes.values()
    own = [(code.name, curve) for code, curve in zip(codes, plots.own_losses, strict=False) if curve]
    return sketches | {
        "descent": Sketch(f"{LOSSES}:descent", (runs,)),
        "own_losses": Sketch(f"{LOSSES}:own", (own,)) if own else None,
    }


def share_left(losses: Curve, least: float) -> Curve:
    fall = (losses.y[0] - least) or 1.0
    return Curve(losses.x, [(loss - least) / fall for loss in losses.y])


def fit_figures(results: SheetResults) -> dict[str, Sketch | None]:
    plots, target, comparisons = results.sheet_plots, results.exploration.target, results.comparisons
    # With no penalty the model is one of the polynomials, and is drawn only if they leave it out.
    is_apart = results.penalty is not None or str(results.preparation.degree) not in plots.curves
    curves = {name: curve for name, curve in plots.curves.items() if name != "model" or is_apart}
    degrees = plots.points, curves, plots.truth, results.degrees, target
    sketches = {"degree": Sketch(f"{FITS}:degree", degrees, [target.name]) if results.degrees else None}
    settings: dict[tuple[str, str], list[float]] = {
        ("degree_fits", "degrees"): [trial.degree for trial in results.degree_comparison],
        ("penalty_fits", "penalties"): [trial.alpha for trial in comparisons.penalties],
        ("size_fits", "sizes"): [trial.rows for trial in comparisons.sizes],
    }
    for (name, kind), values in settings.items():
        content = values, plots.panels[kind], plots.truth
        sketches[name] = Sketch(f"{FITS}:side_by_side", content) if plots.panels[kind] else None
    sizes = comparisons.sizes, listed_sizes(results).get("errors"), results.baseline.train.mse
    return sketches | {"learning": Sketch(f"{FITS}:learning", sizes) if comparisons.sizes[1:] else None}


def absent_tables(results: SheetResults) -> list[str]:
    prescribed = results.descent.prescribed
    present = {
        "own_solvers": own_is_tabled(results),
        "theta": prescribed,
        "rates": prescribed and prescribed.rates,
        "degrees": results.degree_comparison,
        "penalties": results.comparisons.penalties,
        "sizes": results.comparisons.sizes,
        "predictions": results.predictions,
    }
    return [name for name, content in present.items() if not content]
