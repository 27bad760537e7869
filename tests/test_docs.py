"""The manual names what exists, and its examples work as printed."""

import re
from pathlib import Path

import pytest
from PIL import Image

import reportgen
from reportgen.labs import find_lab, lab_names
from reportgen.settings.keys import TYPES
from tests.office import paragraphs
from tests.support import make_table, write

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}


def examples(page, language):
    text = PAGES[ROOT / "docs" / page]
    return [code for _, code in re.findall(rf"(?ms)^(```+){language}\n(.*?)^\1$", text)]


def code_in(text):
    return {word for span in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"[\w.]+", span)}


def with_linked_pages(text, folder):
    pages = ((folder / target).resolve() for target in re.findall(r"\]\((?!http)([^)#]+\.md)", text))
    return text + "".join(PAGES[page] for page in pages)


@pytest.mark.parametrize("table", sorted({key.partition(".")[0] for key in TYPES}))
def test_a_setting_is_documented_where_its_table_is(table):
    """Under its table's heading in settings.md, or on a page that this heading or its row links to."""
    own = re.search(
        rf"(?ms)^## `\[{table}\]`.*?(?=^## )|^\|[^\n]*`\[{table}\]`[^\n]*", PAGES[ROOT / "docs/settings.md"]
    )
    text = with_linked_pages(own[0], ROOT / "docs")
    named = code_in(text) | set(re.findall(rf"(?m)^(?:\[{table}\.)?(\w+)(?: =|\])", text))  # or in an example
    keys = [key for key in TYPES if key.startswith(f"{table}.")]
    assert [key for key in keys if key not in named and key.partition(".")[2] not in named] == []


@pytest.mark.parametrize("lab", lab_names())
def test_a_verdict_is_documented_in_its_topics_row(lab):
    page = PAGES.get(ROOT / f"docs/labs/{lab}.md", "")
    rows = [
        code_in(row)
        for row in with_linked_pages(page, ROOT / "docs/labs").splitlines()
        if row.startswith("| `")
    ]
    for topic, verdicts in find_lab(lab).findings.verdicts.items():
        elsewhere = code_in(page) if topic == "own_code" else set()  # its slips are told with the signature
        assert any(
            {topic, *verdicts} - {"not_applicable"} <= row | elsewhere for row in rows if topic in row
        ), topic


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^(```+).*?^\1$", "", PAGES[page])
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub("`[^`]*`", "", prose)):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", PAGES[path])
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_students_guide(folder):
    write(folder / "reportgen.toml", examples("students.md", "toml")[0])
    write(folder / "notes/reflection.md", examples("notes.md", "markdown")[0])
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
