"""The logistic lab, as the rest of reportgen sees it."""

from reportgen.errors import say
from reportgen.exhibits import Sketch, Subject
from reportgen.labs.common.headline import WATCHED, describe_data
from reportgen.labs.common.offering import FLOWCHART, correlation_sketch, subject
from reportgen.labs.insight import offering as insight
from reportgen.labs.insight import rules as insight_rules
from reportgen.labs.lab import Headline, Lab, Published
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.findings import topics
from reportgen.labs.logistic.results import Plots, Results
from reportgen.labs.logistic.tables import LogisticTables, shown_classes, with_minus
from reportgen.terminal import show

PAINTERS = "reportgen.labs.logistic.figures"


def loss_axis(plots: Plots) -> tuple[float, float]:
    """From below the minimum to a little above the start, so that a diverging run flattens no other."""
    held_out = plots.held_out_loss.y if plots.held_out_loss else []
    start, least = plots.newton_loss.y[0], min(plots.newton_loss.y + held_out)
    fall = max(start - least, 1e-6)
    return least - 0.08 * fall, max([start + 0.3 * fall, *held_out[-1:]])


def figures(results: Results) -> dict[str, Sketch | None]:
    plots, drawn, shown = results.plots, results.exploration.drawn, shown_classes(results)
    counts = {results.classes[place].label: results.classes[place].rows for place in shown}
    confusion = [[results.evaluation.confusion[row][column] for column in shown] for row in shown]
    rates = [run.rate for run in (results.descent.main, *results.descent.others)]
    runs = list(zip(rates, plots.losses, strict=True))
    losses = runs, plots.newton_loss, plots.held_out_loss, loss_axis(plots)
    columns = results.boundary.columns if results.boundary else []
    return insight.figures(results.insight, results.structure_plots) | {
        "classes": Sketch(f"{PAINTERS}:classes", (counts, plots.quantiles, drawn), [drawn] if drawn else []),
        "correlation": correlation_sketch(plots.heat_map) if plots.heat_map.names[1:] else None,
        "validation": Sketch(f"{PAINTERS}:validation", (results.alpha,)),
        "descent": Sketch(f"{PAINTERS}:descent", losses),
        "confusion": Sketch(f"{PAINTERS}:confusion", (list(counts), confusion)),
        "curves": Sketch(f"{PAINTERS}:curves", (plots.roc, plots.precision_recall)) if plots.roc else None,
        "boundary": Sketch(f"{PAINTERS}:boundary", (plots.plane, columns), columns) if columns else None,
        "flowchart": FLOWCHART,
    }


def offer(results: Results, published: Published) -> Subject:
    model, basis, plots = published["models"]["newton"], results.evaluation.basis, results.plots
    names = published | {
        "model": model,
        "scores": model[basis],
        "guess": published["baseline"][basis],
        "shown": {
            "correlation": len(plots.heat_map.names),
            "curves": len(plots.roc),
            "points": sum(len(points[0]) for points in plots.plane.points.values()) if plots.plane else 0,
            "leaves_frame": max(max(curve.y) for curve in plots.losses) > loss_axis(plots)[1],
        },
    }
    degrees = results.degree_comparison[1:]
    present = {"coefficients": results.effects, "degrees": degrees, "predictions": results.predictions}
    absent = [name for name, content in present.items() if not content]
    offered = subject(results, names, (insight_rules, rules), LogisticTables, figures(results), absent)
    return offered._replace(label=lambda name, words: with_minus(offered.label(name, words)))


def headline(results: Published) -> list[str]:
    fit, balance = (results["findings"][topic] for topic in ("fit", "balance"))
    test, positive = results["models"]["newton"]["test"], results["positive"]
    lead = say("accuracy", "准确率") + f" {fit['accuracy']:.3f}"
    if fit["leads_with_rare"] and positive:
        rare = balance["rare"]
        lead = say(f"recall of {rare}", f"{rare} 的召回率") + f" {fit['rare_recall']:.3f}, {lead}"
    elif fit["leads_with_rare"]:
        lead = say("mean recall", "平均召回率") + f" {fit['mean_recall']:.3f}, {lead}"
    loss = say("log loss", "对数损失")
    lines = [
        *describe_data(results),
        f"alpha = {show(results['alpha']['chosen'])}"
        + (say(f"; positive class {positive}", f"；正类 {positive}") if positive else ""),
        f"{insight.scheme_name(results)}: {lead}, {loss} {show(fit['log_loss'])}",
    ]
    if test:
        scores = f" {test['accuracy']:.3f}, {loss} {show(test['log_loss'])}"
        lines.append(say("Test rows: accuracy", "测试集: 准确率") + scores)
    return lines + insight.warnings(results)


LAB = Lab(
    name="logistic",
    target="class",
    sample="breast_cancer",
    wording=("insight", "logistic"),
    results=Results,
    run="reportgen.labs.logistic.running:run",
    library="sklearn.linear_model",
    findings=topics,
    offer=offer,
    headline=Headline(
        headline,
        watched=WATCHED
        | {
            "positive": ("positive class", "正类"),
            "alpha.chosen": ("alpha", "alpha"),
            "findings.fit.accuracy": ("cross-validated accuracy", "交叉验证准确率"),
            "models.newton.test.accuracy": ("test accuracy", "测试集准确率"),
            "models.newton.test.log_loss": ("test log loss", "测试集对数损失"),
            "models.newton.train.log_loss": ("training log loss", "训练集对数损失"),
        },
        topics=("fit", "own_code"),
        unwelcome=("disagree", "not_converged", "diverged", "imbalanced", "separable", *insight.UNWELCOME),
    ),
)
