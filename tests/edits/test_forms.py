"""Edits in a form's cells and blanks, through the Python call."""

import docx
import pytest

import reportgen
from tests.edits.desk import Desk
from tests.office import schema_errors
from tests.support import make_table


class FormDesk(Desk):
    def __init__(self, folder):
        form = docx.Document()
        form.add_paragraph("Lab Report")
        rows = form.add_table(4, 2).rows
        for row, label in zip(rows, ["Name", "Seat", "Aim", "Results"], strict=True):
            row.cells[0].text = label
        form.save(folder / "form.docx")
        self.build(120)

    def build(self, rows, form="form.docx", **cover):
        settings = {"cover": cover, "report.template": "brief"}
        built = reportgen.build(make_table(rows), "y", lang="en", form=form, settings=settings)
        self.path, self.said = built.report, "\n".join(built.notices)
        return self

    def cell(self, row):
        return self.document.tables[0].cell(row, 1)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return FormDesk(tmp_path)


def test_what_is_typed_in_a_form_stays_there_and_outlives_the_form(desk):
    with desk:
        desk.cell(0).paragraphs[0].add_run("Li Lei")
        desk.cell(1).paragraphs[0].add_run("B7")
        desk.cell(3).add_paragraph("My closing thought.")
    with desk.build(150, name="Li Lei"):
        assert [desk.cell(row).text for row in (0, 1)] == ["Li Lei", "B7"]
        assert desk.cell(3).paragraphs[-1].text == "My closing thought."
    assert desk.comments == {} and "has your edits" in desk.said
    assert schema_errors(desk.path) == schema_errors(desk.path.parent.parent / "form.docx")
    assert "Han Meimei" in desk.build(150, name="Han Meimei").comments["Li Lei"]
    assert [desk.build(150, form=None).lines.count(text) for text in ("B7", "My closing thought.")] == [1, 1]
