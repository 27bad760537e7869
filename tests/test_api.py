import json
import re
import subprocess
import sys

import pytest

import reportgen
from reportgen.word import libreoffice
from tests import office
from tests.support import make_table, write


@pytest.mark.parametrize(
    ("language", "template", "pages"),
    [
        ("zh", "standard", (14, 18)),
        ("en", "standard", (14, 18)),
        ("zh", "brief", (5, 7)),
        ("en", "worksheet", (6, 12)),
    ],
)
def test_the_sample_report_is_a_valid_document_of_the_right_length(folder, language, template, pages):
    office.require("soffice")
    built = reportgen.build(lang=language, template=template, pdf=True)
    assert office.schema_errors(built.report) == []
    printed = office.pdf_pages(built.pdf)
    assert pages[0] <= len(printed) <= pages[1]
    assert not re.search("[¿❑]|Error[:!]", "".join(printed))


def test_the_pdfs_contents_page_has_the_right_numbers(folder):
    office.require("soffice")
    printed = office.pdf_pages(reportgen.build(lang="en", pdf=True).pdf)
    contents = next(page for page in printed if "Contents" in page)
    entries = re.findall(r"(?m)^\s*(\d[\d.]*) +(\S.*?) *\.{3,} *(\d+)$", contents)
    assert len(entries) > 20
    by_footer = {page.split()[-1]: page for page in printed}
    for number, title, page in entries:
        assert re.search(rf"(?m)^\s*{re.escape(number)} +{re.escape(title)}$", by_footer[page])


def test_without_libreoffice_the_document_is_still_written(folder, monkeypatch):
    monkeypatch.setattr(libreoffice, "find", lambda: None)
    built = reportgen.build(template="brief", pdf=True)
    assert built.report.exists() and built.pdf is None
    assert "LibreOffice" in built.pdf_error


def test_a_dataframe_gives_the_results_of_its_file_and_is_left_alone(folder, capsys):
    frame = make_table().round(3)
    frame.to_csv("table.csv", index=False)
    before = frame.copy()
    from_frame, from_file = (reportgen.build(data, "y", template="brief") for data in (frame, "table.csv"))
    assert from_frame.results["models"] == from_file.results["models"]
    assert from_file.results == json.loads(from_file.results_file.read_bytes(), parse_constant=pytest.fail)
    assert frame.equals(before)
    assert capsys.readouterr() == ("", "")


def test_a_script_needs_no_main_guard(folder):
    write(
        folder / "lab.py", "import reportgen\nprint(reportgen.build('longley').results['data']['rows_used'])"
    )
    assert subprocess.run([sys.executable, "lab.py"], capture_output=True, text=True).stdout == "16\n"


def test_an_array_is_refused():
    with pytest.raises(reportgen.UserError, match="DataFrame"):
        reportgen.build(make_table().to_numpy())
