"""Offers a lab's results to results.json and to the templates."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import Any

import msgspec
from msgspec import structs

from reportgen.exhibits import Grid, Sketch, Subject, Words
from reportgen.labs.common import rules as common_rules
from reportgen.labs.common.labels import Labels
from reportgen.labs.common.results import HeatMap, Results
from reportgen.labs.common.tables import Tables
from reportgen.labs.lab import Lab, Published

FORMAT = 1
UNPUBLISHED = ("plots", "script", "own_files")
FUNCTION = r"(?m)^def (\w+)\(.*\n(?:(?:[ )].*)?\n)*"
FLOWCHART = Sketch("reportgen.figures.workflow:flowchart")


def publishable(lab: Lab, results: Any) -> Published:
    fields = {key: value for key, value in structs.asdict(results).items() if not key.endswith(UNPUBLISHED)}
    published = {"format": FORMAT, "lab": lab.name, **fields, "findings": lab.findings.find(results)}
    # Through JSON, so that the Python call and the templates see exactly what the file holds.
    return msgspec.json.decode(msgspec.json.encode(published))


def correlation_sketch(heat_map: HeatMap) -> Sketch:
    return Sketch("reportgen.labs.common.figures:correlation", (heat_map,), heat_map.names)


def subject(
    results: Results,
    names: dict[str, Any],
    rules: Iterable[ModuleType],
    tables: type[Tables],
    figures: Mapping[str, Sketch | None],
    absent: Iterable[str] = (),
) -> Subject:
    """A figure that this run has no data for is None, and `absent` names such tables."""
    labels = Labels(results)

    def table(name: str) -> Callable[[Words], Grid]:
        return lambda words: getattr(tables(results, labels, words), name)()

    thresholds = {
        name.lower(): value
        for module in (common_rules, *rules)
        for name, value in vars(module).items()
        if name.isupper()
    }
    own = [f"# {name}\n{source}" for name, source in results.own_files.items()]
    listings = {"script": results.script, "own": "\n".join(own if own[1:] else results.own_files.values())}
    listings |= {found[1]: found[0].rstrip() for found in re.finditer(FUNCTION, results.script)}
    lacking = [*absent, *(name for name, sketch in figures.items() if not sketch), *([] if own else ["own"])]
    lacking += [] if results.exploration.categories else ["categories"]
    offered = {name: table(name) for name in tables.NAMES}
    return Subject(
        names | {"rules": thresholds, "own_files": list(results.own_files)},
        labels,
        offered,
        figures,
        listings,
        lacking,
    )
