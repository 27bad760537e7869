"""The k-means lab's tables."""

from reportgen.exhibits import Grid
from reportgen.labs.common.tables import Tables
from reportgen.labs.kmeans import rules
from reportgen.labs.kmeans.results import Clusters, Results
from reportgen.numerals import ABSENT, column, fixed, number, percent


def scores(values: list[float | None] | list[float]) -> list[str]:
    return [ABSENT if value is None else fixed(value, 3) for value in values]


def spread_digits(values: list[float]) -> int:
    """Years, or readings near 1000.2, need more digits to differ."""
    spread = max(values) - min(values)
    return min(max(4, len(f"{max(map(abs, values)) / (spread or 1):.0f}") + 2), 10) if spread else 4


def centre_cells(clusters: Clusters) -> dict[str, list[str]]:
    """Each leading feature at every centre and then overall, so that the text quotes the table's digits."""
    rows = {
        name: [*(centre[name] for centre in clusters.centres), mean] for name, mean in clusters.means.items()
    }
    return {name: column(values, spread_digits(values)) for name, values in rows.items()}


def by_first_column(header: list[str], rows: list[list[str]], omitted: int) -> Grid:
    return Grid(header, rows, ["left", *(["right"] * (len(header) - 1))], omitted)  # type: ignore[list-item]


class KMeansTables(Tables):
    NAMES = (*Tables.NAMES, "parameters", "search", "solvers", "centres", "match")
    results: Results

    def parameters(self) -> Grid:
        return self.pairs("parameters", ["rows", "scaling", "candidates", "k", "start", "stop", "mixture"])

    def search(self) -> Grid:
        search = self.results.search
        columns = [list(map(str, search.ks)), column(search.inertia), scores(search.silhouette)]
        if search.ari:
            return self.grid("k loss silhouette target_ari", *columns, scores(search.ari), text=0)
        return self.grid("k loss silhouette", *columns, text=0)

    def solvers(self) -> Grid:
        library = self.results.library
        runs = [self.words(f"table.solvers.{run}") for run in ("numpy", "same_start", "own_starts")]
        losses = column([library.ours, library.same_start, library.own_starts], 7)
        return self.grid(
            "run loss numpy_ari", runs, losses, scores([None, library.same_start_ari, library.own_starts_ari])
        )

    def cluster_names(self) -> list[str]:
        listed = min(self.results.clusters.k, rules.MOST_LISTED_CLUSTERS)
        return [self.words("label.cluster", n=place + 1) for place in range(listed)]

    def centres(self) -> Grid:
        """A column for each cluster while they fit, and else a row."""
        clusters, names = self.results.clusters, self.cluster_names()
        listed = len(names)
        lines = [
            ["", *names, self.words("heading.all")],
            [self.words("heading.rows"), *map(str, [*clusters.sizes[:listed], sum(clusters.sizes)])],
            [
                self.words("heading.silhouette"),
                *scores([*clusters.silhouettes[:listed], clusters.silhouette]),
            ],
        ]
        lines += [
            [self.label(name), *cells[:listed], cells[-1]] for name, cells in centre_cells(clusters).items()
        ]
        lines[0][0] = self.words("heading.item" if clusters.k <= rules.FEW_CLUSTERS else "heading.cluster")
        if clusters.k > rules.FEW_CLUSTERS:
            lines = [list(line) for line in zip(*lines, strict=True)]
        return by_first_column(lines[0], lines[1:], self.results.preparation.features - len(clusters.means))

    def match(self) -> Grid:
        match, classes, names = self.results.match, self.results.data.classes, self.cluster_names()
        assert match
        sizes = [number(size) for size in self.results.clusters.sizes[: len(names)]]
        counts, omitted = match.counts[: len(names)], self.results.clusters.k - len(names)
        if not classes:
            means = column(match.means[: len(names)], spread_digits(match.means))
            return self.grid("cluster rows target_mean", names, sizes, means, omitted=omitted)
        if len(classes) <= rules.FEW_CLUSTERS:
            rows = [[name, *map(str, row)] for name, row in zip(names, counts, strict=True)]
            return by_first_column([self.words("heading.cluster"), *classes], rows, omitted)
        commonest = [classes[row.index(max(row))] for row in counts]
        shares = [percent(max(row) / (sum(row) or 1)) for row in counts]
        return self.grid(
            "cluster commonest rows class_share", names, commonest, sizes, shares, text=2, omitted=omitted
        )
