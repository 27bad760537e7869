"""Small inputs, and the stages of a build on their own."""

import locale
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from reportgen import document
from reportgen.analysis import read_table
from reportgen.document import inline_lists
from reportgen.files import bundled
from reportgen.labs import find_lab
from reportgen.labs.common.offering import publishable
from reportgen.labs.common.running import run_lab
from reportgen.labs.lab import Job
from reportgen.project import flag_layer, open_project
from reportgen.templating.composing import Composer
from reportgen.worker import Worker

NO_PROJECT = Path(__file__).parent
UNDER_WINE = sys.platform == "win32" and "WINEPREFIX" in os.environ
REPORTGEN = [sys.executable, "-m", "reportgen"]


def make_table(rows=120, columns=4, shared=0.0, signal=1.0, noise=1.0, seed=0):
    """Features on unlike scales whose pairwise correlation is `shared`."""
    random = np.random.default_rng(seed)
    common, own = random.normal(size=(rows, 1)), random.normal(size=(rows, columns))
    X = shared**0.5 * common + (1 - shared) ** 0.5 * own
    y = 50 + signal * X.sum(axis=1) + noise * random.normal(size=rows)
    X = X * 10.0 ** (np.arange(columns) % 3)
    return pd.DataFrame(X, columns=[f"f{n}" for n in range(columns)]).assign(y=y)


def sample(name):
    return pd.read_csv(bundled("data") / f"{name}.csv")


def dotted(settings):
    return {key.replace("__", "."): value for key, value in settings.items()}


def project(folder=NO_PROJECT, **settings):
    """project(ridge__alpha=1)"""
    return open_project(folder, flag_layer(folder, {}, dotted(settings)), has_frame=True)


def lab(frame, target="y", **settings):
    """The results of the default lab, or of another with report__lab="pca"."""
    opened = project(data__target=target, **settings)
    with Worker() as worker:
        return run_lab(opened.lab, Job(read_table(opened, frame), opened.settings, worker))


def find(results, name="ridge"):
    return find_lab(name).findings.find(results)


@cache
def usual_results():
    return lab(make_table())


def compose(folder=NO_PROJECT, results=None, language="en", **settings):
    """The numbered document tree, with no figure drawn."""
    results, opened = results or usual_results(), project(folder, **settings)
    subject = opened.lab.offer(results, publishable(opened.lab, results) | opened.names())
    composer = Composer(opened.pack, language, subject)
    report = composer.compose(opened.settings.report, opened.notes, lambda drawing: None)
    document.number(document.blocks_of(report.sections))
    return report


def text_of(inlines):
    def show(node):
        if isinstance(node, document.Reference):
            return f"[{type(node.target).__name__} {node.target.number}]"
        return f"${node.tex}$" if isinstance(node, document.Math) else getattr(node, "text", "\n")

    return "".join(map(show, inlines))


def prose(sections):
    """Paragraphs, captions and cells, one to a line."""
    blocks = list(document.blocks_of(sections))
    flat = [block for block in blocks if not isinstance(block, document.ItemList | document.Quote)]
    return "\n".join(map(text_of, inline_lists(flat)))


def section(report, key):
    return next(found for found in report.sections if found.key == key)


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def command(*arguments, **options):
    """The command line, in a process of its own."""
    options = {
        "stdin": subprocess.DEVNULL,
        "encoding": locale.getpreferredencoding(),
        "timeout": 120,
    } | options
    return subprocess.run([*REPORTGEN, *map(str, arguments)], capture_output=True, **options)
