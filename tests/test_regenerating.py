"""Building again: exact, quick after a text edit, and following every input."""

import shutil
import subprocess
import sys

import pytest
import sklearn.linear_model  # noqa: F401  With it loaded no second process starts, and work is counted.

import reportgen
from reportgen.figures import drawing
from reportgen.labs.common import running
from tests.office import paragraphs
from tests.support import dotted, make_table, write

OWN = "from helper import SHRINK\ndef fit(X, y, alpha):\n    return X[0] * SHRINK, 1"


def build(cache=True, **settings):
    usual = {"split.test_path": "test.csv", "ridge.own": "mine.py:fit", "cover.date": "today"}
    options = {"template": "course", "settings": usual | dotted(settings), "cache": cache}
    return reportgen.build("table.csv", "y", **options)


@pytest.fixture
def work(folder, monkeypatch):
    """What is computed after a first build."""
    make_table().to_csv("table.csv", index=False)
    make_table(30, seed=1).to_csv("test.csv", index=False)
    write(folder / "mine.py", OWN)
    write(folder / "helper.py", "SHRINK = 1")
    write(folder / "course/template.toml", 'outline = ["results.trace", "results.solvers", "reflection"]')
    build()
    done = []
    for module, name in ((running, "run_lab"), (drawing, "draw")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, name=name, real=real: done.append(name) or real(*a))
    return done


@pytest.mark.parametrize(
    ("file", "content", "settings", "redone"),
    [
        ("notes/reflection.md", "Mine.", {}, []),
        ("course/en/results/solvers.md", "Theirs.", {}, []),
        (None, "", {"cover__name": "A", "data__description": "B", "style__size": 11}, []),
        (None, "", {"report__language": "zh"}, ["draw"]),
        (None, "", {"style__greyscale": True}, ["draw"]),
        ("course/en/phrases.toml", '[figure.trace]\nx = "λ"', {}, ["draw"]),
        ("table.csv", make_table(seed=2).to_csv(index=False), {}, ["run_lab", "draw"]),
        ("test.csv", make_table(30, seed=2).to_csv(index=False), {}, ["run_lab"]),
        ("mine.py", OWN.replace("X[0]", "X[1]"), {}, ["run_lab"]),
        ("helper.py", "SHRINK = 0.5", {}, ["run_lab"]),
        (None, "", {"split__seed": 1}, ["run_lab", "draw"]),
        (None, "", {"ridge__alpha": 3}, ["run_lab", "draw"]),
        (None, "", {"data__drop": "f0"}, ["run_lab", "draw"]),
        (None, "", {"data__labels": {"f0": "Area"}}, ["run_lab", "draw"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_input_redoes_what_it_should_and_gives_a_fresh_builds_bytes(
    folder, work, file, content, settings, redone
):
    before = tuple((folder / "output" / name).read_bytes() for name in ("report.docx", "results.json"))
    if file:
        write(folder / file, content)
    again = build(**settings)
    assert work == redone
    written = again.report.read_bytes(), again.results_file.read_bytes()
    assert written != before
    shutil.rmtree("output")
    fresh = build(**settings)
    assert (fresh.report.read_bytes(), fresh.results_file.read_bytes()) == written


def test_remembered_text_follows_phrases_cover_and_included_files(folder, work):
    write(folder / "notes/reflection.md", '{{ phrase("own.a") }} {{ cover.name }}')
    write(folder / "notes/results.trace.md", '{% include "extra.md" %}')
    for phrase, name, extra in ("ABC", "aBC", "abC", "abc"):
        write(folder / "course/en/phrases.toml", f'own.a = "{phrase}"')
        write(folder / "course/en/extra.md", f"Extra {extra}")
        assert {f"{phrase} {name}", f"Extra {extra}"} <= set(paragraphs(build(cover__name=name).report))


def test_no_cache_redoes_everything(work):
    build(cache=False)
    assert work == ["run_lab", "draw"]


def test_a_deleted_file_comes_back(folder, work):
    shutil.rmtree("output/code")
    shutil.rmtree("output/figures")
    built = build()
    assert built.script.with_name("data.csv").exists() and built.figures["trace"].exists()


def test_a_text_edit_loads_no_heavy_library(folder):
    reportgen.build()
    script = "import sys, reportgen; reportgen.build(); print(*sys.modules)"
    write(folder / "notes/reflection.md", "Mine.")
    plain = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "jinja2" not in plain.split()
    write(folder / "notes/reflection.md", r"Mine, with $\alpha$.")
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "pandas", "sklearn", "matplotlib"} & set(loaded.split())
    assert "Mine, with ." in paragraphs(folder / "output/report.docx")


def test_a_failed_build_leaves_the_last_one(folder, work):
    before = {path: path.read_bytes() for path in folder.glob("output/[!.]*.*")}
    write(folder / "notes/reflection.md", r"$\nosuch$")
    with pytest.raises(reportgen.UserError, match=r"reflection\.md:1"):
        build(split__seed=1)
    assert len(before) == 2
    assert {path: path.read_bytes() for path in before} == before


def test_flipped_verdicts_lead_the_changes(work):
    make_table(200, shared=0.99).to_csv("table.csv", index=False)
    changes = build().changes
    assert changes[0] == ("findings.collinearity.verdict", "none", "severe")
    assert ("data.rows_used", 150, 230) in changes
    assert build().changes == []
