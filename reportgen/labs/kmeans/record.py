"""The k-means lab, as the rest of reportgen sees it."""

from reportgen.errors import say
from reportgen.exhibits import Sketch, Subject
from reportgen.labs.common.headline import WATCHED, describe_data
from reportgen.labs.common.offering import subject
from reportgen.labs.kmeans import rules
from reportgen.labs.kmeans.findings import FINDINGS, silhouette_limits
from reportgen.labs.kmeans.results import Results
from reportgen.labs.kmeans.tables import KMeansTables, centre_cells
from reportgen.labs.lab import Headline, Lab, Published
from reportgen.labs.unsupervised import offering as shared
from reportgen.labs.unsupervised import rules as shared_rules
from reportgen.terminal import show

PAINTERS = "reportgen.labs.kmeans.figures"


def offer(results: Results, published: Published) -> Subject:
    plots, search, clusters, chance = results.plots, results.search, results.clusters, results.chance
    valley = plots.valley, plots.valley_edges
    figures = shared.figures(results) | {
        "choice": Sketch(f"{PAINTERS}:choice", (search, clusters.k)),
        "chance": Sketch(f"{PAINTERS}:chance", (chance, silhouette_limits(chance), *valley)),
        "loss": Sketch(f"{PAINTERS}:loss", (clusters.losses, search)),
        "clusters": Sketch(
            f"{PAINTERS}:clusters", (plots.points, plots.centres, results.view.kind == "line")
        ),
        "likelihood": Sketch(f"{PAINTERS}:likelihood", (results.mixture.likelihoods,)),
    }
    is_faithful = sum(results.view.shares or [1]) >= shared_rules.FAITHFUL_VIEW
    names = shared.names(results, published, faithful=is_faithful, centres=centre_cells(clusters))
    return subject(
        results, names, (shared_rules, rules), KMeansTables, figures, [] if results.match else ["match"]
    )


def headline(results: Published) -> list[str]:
    clusters = results["clusters"]
    ari = "" if clusters["ari"] is None else f", ARI {clusters['ari']:.3f}"
    return [
        *describe_data(results),
        f"k = {clusters['k']}. {say('Inertia', '簇内平方和')} {show(clusters['inertia'])}, "
        f"{say('silhouette', '轮廓系数')} {clusters['silhouette']:.3f}{ari}",
    ]


LAB = Lab(
    name="kmeans",
    target="none",
    sample="iris",
    wording=("unsupervised", "kmeans"),
    results=Results,
    run="reportgen.labs.kmeans.running:run",
    library="sklearn.mixture",
    findings=FINDINGS,
    offer=offer,
    headline=Headline(
        headline,
        watched=WATCHED
        | {
            "clusters.k": ("k", "k"),
            "clusters.inertia": ("inertia", "簇内平方和"),
            "clusters.silhouette": ("silhouette", "轮廓系数"),
            "clusters.ari": ("ARI", "ARI"),
        },
        topics=("clustering", "target_match", "own_code"),
        unwelcome=("disagree", "not_converged", "tiny", "worse"),
    ),
)
