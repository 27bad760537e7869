from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part

from tests.forms.making import COVER, fill_file, form_bytes, p, row, run, table

BY = 'w:id="1" w:author="Secret"'
DELETED = f"<w:del {BY}><w:r><w:delText>Secret</w:delText></w:r></w:del>"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    content = form_bytes(
        p("Department of ", DELETED, f"<w:ins {BY}>{run('Physics')}</w:ins>", run("Secret", "<w:vanish/>")),
        p("Spring ", layout=f"<w:rPr><w:del {BY}/></w:rPr>"),
        p(run("term", f"<w:rPrChange {BY}><w:rPr/></w:rPrChange>")),
        table([4000], row("Secret", layout=f"<w:del {BY}/>")),
        "1. Results",
    )
    form = docx.Document(BytesIO(content))
    form.core_properties.author = form.core_properties.title = "Secret"
    form.add_comment(form.paragraphs[0].runs[0], "Secret", author="Secret")
    package = form.part.package
    for owner, kind in ((package, "custom-properties"), (form.part, "people"), (form.part, "customXml")):
        part = Part(PackURI(f"/{kind}.xml"), "application/xml", b"<a>Secret</a>", package)
        owner.relate_to(part, f"{LINKS}/{kind}")
    form.save(path := tmp_path_factory.mktemp("traces") / "form.docx")
    return fill_file(path)


def test_nothing_of_earlier_hands_is_handed_in(filled):
    with ZipFile(BytesIO(filled.content)) as package:
        assert [name for name in package.namelist() if b"Secret" in package.read(name)] == []
        assert not {"docProps/thumbnail.jpeg", "docProps/app.xml"} & {*package.namelist()}


def test_tracked_changes_are_accepted(filled):
    assert {"Department of Physics", "Spring term"} <= {*filled.lines}


def test_the_report_is_the_students(filled):
    properties = docx.Document(BytesIO(filled.content)).core_properties
    assert (properties.author, properties.title) == (COVER["name"], COVER["title"])
