"""The manual names what exists, and its examples work as printed."""

import re
from pathlib import Path

import pytest
from PIL import Image

import reportgen
from reportgen.labs.ridge.findings import FINDINGS
from reportgen.settings.keys import TYPES
from tests.office import paragraphs
from tests.support import make_table, write

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def examples(page, language):
    text = PAGES[ROOT / "docs" / page]
    return [code for _, code in re.findall(rf"(?ms)^(```+){language}\n(.*?)^\1$", text)]


def test_every_setting_and_verdict_is_documented():
    words = set(re.findall(r"(?:`|\.|\n)(\w+)", "".join(PAGES.values())))
    assert {key.partition(".")[2] for key in TYPES} <= words
    assert {word for topic, verdicts in FINDINGS.verdicts.items() for word in (topic, *verdicts)} <= words


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^(```+).*?^\1$", "", PAGES[page])
    for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_the_students_guide(folder):
    write(folder / "reportgen.toml", examples("students.md", "toml")[0])
    write(folder / "notes/reflection.md", examples("students.md", "markdown")[0])
    write(folder / "mine.py", next(code for code in examples("students.md", "python") if "def fit" in code))
    Image.new("RGB", (300, 200)).save("screenshot.png")
    frame = make_table().rename(columns={"f0": "area"})
    built = reportgen.build(frame, "y", settings={"ridge.own": "mine.py:fit"})
    assert built.script.with_name("mine.py").read_bytes() == (folder / "mine.py").read_bytes()
    assert built.report.name == "0042-Your Name-lab1.docx"
    assert built.results["findings"]["own_code"]["verdict"] == "agrees"
    text = "\n".join(paragraphs(built.report))
    assert all(words in text for words in ("Area (m²)", "Asking prices", "My first attempt", "Seeds that"))


def test_the_course_guide(folder):
    manifest, phrases = examples("courses.md", "toml")
    write(folder / "ml101/template.toml", manifest)
    write(folder / "ml101/en/phrases.toml", phrases)
    write(folder / "ml101/en/questions.md", examples("courses.md", "markdown")[0])
    Image.new("RGB", (300, 200)).save("ml101/logo.png")
    built = reportgen.build(template="ml101", settings={"cover": {"name": "A", "student_id": "1"}})
    assert built.results["split"]["test"] == 133
    text = "\n".join(paragraphs(built.report))
    assert all(
        words in text for words in ("Objectives", "Coefficient paths", "so high?", "two models are tied")
    )
    assert "Elastic net" not in text
