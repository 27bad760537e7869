"""The PCA lab, as the rest of reportgen sees it."""

from reportgen.errors import say
from reportgen.exhibits import Sketch, Subject
from reportgen.labs.common.headline import WATCHED, describe_data
from reportgen.labs.common.offering import subject
from reportgen.labs.lab import Headline, Lab, Published
from reportgen.labs.pca import rules
from reportgen.labs.pca.findings import FINDINGS, shown_components
from reportgen.labs.pca.results import Results
from reportgen.labs.pca.tables import PcaTables
from reportgen.labs.unsupervised import offering as shared
from reportgen.labs.unsupervised import rules as shared_rules

PAINTERS = "reportgen.labs.pca.figures"


def offer(results: Results, published: Published) -> Subject:
    found, features = results.components, results.components.leading_features
    drawn = min(shown_components(found), rules.READ_COMPONENTS)
    loadings = [[row[name] for name in features] for row in found.loadings[:drawn]]
    tested = min(len(results.chance.observed), max(15, published["findings"]["correlation"]["standing"] + 3))
    is_biplot = found.rank > 1 and results.preparation.features <= rules.ARROWS
    arrows = {name: (found.loadings[0][name], found.loadings[1][name]) for name in features if is_biplot}
    figures = shared.figures(results) | {
        "scree": Sketch(f"{PAINTERS}:scree", (found.variances, found.cumulative, found.kept)),
        "chance": Sketch(f"{PAINTERS}:chance", (results.chance, tested)),
        "loading_bars": Sketch(f"{PAINTERS}:loadings", (features, loadings), features),
        "projection": Sketch(f"{PAINTERS}:projection", (results.plots, arrows), list(arrows)),
        "reconstruction": Sketch(f"{PAINTERS}:reconstruction", (results.reconstruction.errors, found.kept)),
    }
    plots = results.plots
    names = shared.names(
        results,
        published,
        drawn=drawn,
        tested=tested,
        points=len(plots.x),
        classes=len(plots.names),
        arrows=is_biplot,
    )
    return subject(results, names, (shared_rules, rules), PcaTables, figures)


def headline(results: Published) -> list[str]:
    kept, share = results["components"]["kept"], results["findings"]["reduction"]["share"]
    first = results["components"]["variance_ratio"][0]
    return [
        *describe_data(results),
        say(
            f"Components kept: {kept}, with {share:.1%} of the variance; the first has {first:.1%}",
            f"保留 {kept} 个主成分，累计方差贡献率 {share:.1%}；第一主成分占 {first:.1%}",
        ),
    ]


LAB = Lab(
    name="pca",
    target="none",
    sample="wine",
    wording=("unsupervised", "pca"),
    results=Results,
    run="reportgen.labs.pca.running:run",
    library="sklearn.decomposition",
    findings=FINDINGS,
    offer=offer,
    headline=Headline(
        headline,
        watched=WATCHED
        | {
            "components.kept": ("components kept", "保留的主成分数"),
            "findings.reduction.share": ("share of the variance kept", "累计方差贡献率"),
            "reconstruction.measured": ("reconstruction MSE", "重构均方误差"),
        },
        topics=("correlation", "reduction", "own_code"),
        unwelcome=("disagree", "unstable", "dependent", "wide"),
    ),
)
