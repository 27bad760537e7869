"""The ridge lab, as the rest of reportgen sees it."""

from reportgen.exhibits import Sketch, Subject
from reportgen.labs.common.headline import WATCHED
from reportgen.labs.common.offering import subject
from reportgen.labs.lab import Headline, Lab, Published
from reportgen.labs.regression import offering as regression
from reportgen.labs.regression.sheets import offering as sheets
from reportgen.labs.regression.sheets import rules as sheet_rules
from reportgen.labs.ridge import rules
from reportgen.labs.ridge.findings import FINDINGS
from reportgen.labs.ridge.results import Results
from reportgen.labs.ridge.tables import RidgeTables
from reportgen.terminal import show

PAINTERS = "reportgen.labs.ridge.figures"


def offer(results: Results, published: Published) -> Subject:
    plots, alpha = results.plots, results.alpha
    names = regression.names(results, published) | {"ridge": published["models"]["closed_form"]}
    has_criteria = bool(alpha.other_folds or alpha.hoerl_kennard or alpha.validation_mse or alpha.shows_test)
    names["shown"] |= {
        "trace": len(plots.trace),
        "criteria": has_criteria,
        "stability": len(plots.resampled["ols"]),
        "all_training_errors": min(alpha.train_mse) >= alpha.lowest_error_shown(),
    }
    spectrum = plots.eigenvalues, results.preparation.features, alpha.chosen
    trace = plots.trace_alphas, plots.trace, alpha.chosen, results.trace.stable
    figures = regression.figures(results) | sheets.figures(results)
    figures |= {
        "eigenvalues": Sketch(f"{PAINTERS}:eigenvalues", spectrum),
        "validation": Sketch(f"{PAINTERS}:validation", (alpha,)),
        "trace": Sketch(f"{PAINTERS}:trace", trace, list(plots.trace)),
        "stability": Sketch(f"{PAINTERS}:stability", (plots.resampled,), list(plots.resampled["ols"])),
    }
    absent = sheets.absent_tables(results) + ([] if results.forest else ["forest"])
    return subject(results, names, (*regression.RULES, sheet_rules, rules), RidgeTables, figures, absent)


def headline(results: Published) -> list[str]:
    return regression.headline(results, f"alpha = {show(results['alpha']['chosen'])}. ")


LAB = Lab(
    name="ridge",
    target="number",
    sample="diabetes",
    wording=("insight", "regression", "sheets", "ridge"),
    results=Results,
    run="reportgen.labs.ridge.running:run",
    library="sklearn.linear_model",
    findings=FINDINGS,
    offer=offer,
    headline=Headline(
        headline,
        watched=WATCHED
        | {
            "alpha.chosen": ("alpha", "alpha"),
            "validation.r2": ("validated R2", "验证 R2"),
            "models.closed_form.test.mse": ("test MSE", "测试集 MSE"),
            "models.closed_form.test.r2": ("test R2", "测试集 R2"),
            "models.closed_form.train.r2": ("training R2", "训练集 R2"),
        },
        topics=("fit", "collinearity", "ridge_vs_ols", "own_code"),
        unwelcome=("disagree", "not_converged", "diverged", *regression.UNWELCOME),
    ),
)
