"""Tables with a known answer, and the checks that both labs' wording must pass."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd

from reportgen.labs import find_lab
from reportgen.templating.phrases import load_phrases
from tests.support import compose, find, lab, project, prose, write

LEFTOVERS = r"\{\{|\{%|\*\*|\b(?:nan|inf|None)\b|。。|\.\.| [,.] |[\U000f0000-\U000fffff]"


def frame(X):
    return pd.DataFrame(np.asarray(X, dtype=float)).add_prefix("f")


def normal(rows=200, columns=4, shared=0.0, seed=0):
    random = np.random.default_rng(seed)
    return shared**0.5 * random.normal(size=(rows, 1)) + (1 - shared) ** 0.5 * random.normal(
        size=(rows, columns)
    )


def blobs(rows=150, columns=3, k=3, spread=10):
    groups = np.arange(rows) % k
    corners = np.random.default_rng(4).normal(size=(k, columns))
    return normal(rows, columns) + spread * corners[groups], groups


def run(name, X, target=None, **options):
    table = X if isinstance(X, pd.DataFrame) else frame(X)
    return lab(table, target, report__lab=name, **{f"{name}__{key}": value for key, value in options.items()})


def run_own(name, folder, source, X, **options):
    path = write(folder / "mine.py", "import numpy as np\n" + source)
    return run(name, X, own=f"{path}:{'Mine' if 'class Mine' in source else 'fit'}", **options)


def text(name, results, language="en", template="standard"):
    return prose(
        compose(results=results, language=language, report__lab=name, report__template=template).sections
    )


def assert_verdicts(name, results, expected, templates=("standard",)):
    findings = find(results, name)
    wanted = dict(pair.split("=") for pair in expected.split())
    found = {topic: findings[topic]["verdict"] for topic in wanted}
    assert found == wanted, found
    for template in templates:
        for language in ("zh", "en"):
            worded = text(name, results, language, template)
            assert not re.findall(LEFTOVERS, worded)
            assert bool(re.search("[\u4e00-\u9fff]", worded)) == (language == "zh")


def assert_all_reached_and_worded(name, expected):
    verdicts = find_lab(name).findings.verdicts
    pairs = {(topic, verdict) for topic in verdicts for verdict in verdicts[topic]}
    assert pairs <= {tuple(pair.split("=")) for each in expected for pair in each.split()}
    zh, en = (load_phrases(project(report__lab=name).pack, language).keys() for language in ("zh", "en"))
    assert {f"verdict.{topic}.{verdict}" for topic, verdict in pairs} <= zh & en


def printed_numbers(built):
    done = subprocess.run([sys.executable, built.script], capture_output=True, text=True, check=True)
    return np.array(re.findall(r"-?\d+\.\d+(?:e[-+]\d+)?", done.stdout), dtype=float)
