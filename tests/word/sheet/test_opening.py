import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest

from reportgen.errors import UserError
from reportgen.settings.form import FormSettings
from reportgen.word import libreoffice
from reportgen.word.sheet import opening
from reportgen.word.sheet.form import open_form
from tests import office
from tests.forms.making import COVER, fill_file, form_bytes, sections

FORM = form_bytes("姓名：____", "班级：____", "一、实验目的", "二、思考题", "三、教师评语")


def changed(name, change):
    with ZipFile(BytesIO(FORM)) as source, ZipFile(copy := BytesIO(), "w") as target:
        for entry in source.namelist():
            target.writestr(entry, change(source.read(entry)) if entry == name else source.read(entry))
    return copy.getvalue()


def saved(folder, content, name="form.docx"):
    (folder / name).write_bytes(content)
    return folder / name


@pytest.mark.parametrize(
    ("content", "word"),
    [
        (b"", "damaged"),
        (FORM[: len(FORM) // 2], "damaged"),
        (changed("word/document.xml", lambda xml: xml[:-30]), "damaged"),
        (opening.OLD_FORMAT + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
    ids=["empty", "cut short", "broken XML", "encrypted"],
)
def test_an_unusable_form_is_refused(tmp_path, content, word):
    with pytest.raises(UserError, match=f"form.docx.*{word}"):
        open_form(saved(tmp_path, content), FormSettings())


def test_an_oversized_form_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "LARGEST_MB", 1)
    with pytest.raises(UserError, match="over 1 MB"):
        open_form(
            saved(tmp_path, changed("word/document.xml", lambda xml: xml + b" " * 2**20)), FormSettings()
        )


def test_a_template_becomes_a_document_and_is_not_modified(tmp_path):
    template = changed("[Content_Types].xml", lambda xml: xml.replace(b"document.main", b"template.main"))
    path = saved(tmp_path, template, "form.dotx")
    with ZipFile(BytesIO(fill_file(path).content)) as package:
        assert b"document.main" in package.read("[Content_Types].xml")
    assert path.read_bytes() == template


def test_an_old_form_is_converted(tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [office.require("soffice"), profile, "--headless", "--convert-to", "doc", saved(tmp_path, FORM)]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    assert "姓名甲同学" in fill_file(tmp_path / "form.doc").text


def test_without_libreoffice_an_old_form_gets_a_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(libreoffice, "find", lambda: None)
    old = saved(tmp_path, opening.OLD_FORMAT + "WordDocument".encode("utf-16-le"), "form.doc")
    with pytest.raises(UserError, match=r"form\.doc.*save it as \.docx"):
        open_form(old, FormSettings())


@pytest.mark.parametrize(("text", "language"), [("实验目的 Python", "zh"), ("Aim of the lab 实验", "en")])
def test_the_language_is_the_forms(tmp_path, text, language):
    assert open_form(saved(tmp_path, form_bytes(text)), FormSettings()).language == language


def test_the_description_says_what_goes_where(tmp_path):
    outline = sections()
    for section in outline:
        section.blocks = []
    lines = [
        line.strip() for line in open_form(saved(tmp_path, FORM), FormSettings()).describe(outline, COVER)
    ]
    assert "姓名 → cover.name: 甲同学" in lines
    assert "班级 → empty until cover.class is set" in lines
    assert "二、思考题 → left for notes/思考题.md" in lines
    assert "三、教师评语 → the teacher's; untouched" in lines
    assert any(line.startswith("一、实验目的 → aim") for line in lines)
    assert "[form.sections]" in lines


@pytest.mark.parametrize("filler", [b"<w:p/>" * 10_001, b"<w:p>" + b"<w:r/>" * 500_000 + b"</w:p>"], ids="pr")
def test_a_form_of_endless_markup_is_refused(tmp_path, filler):
    long = changed("word/document.xml", lambda xml: xml.replace(b"<w:body>", b"<w:body>" + filler))
    with pytest.raises(UserError, match="too long"):
        open_form(saved(tmp_path, long), FormSettings())


def test_a_link_to_nothing_is_dropped_with_what_uses_it(tmp_path):
    whole = BytesIO(form_bytes("1. Results", header="Lost"))
    with ZipFile(whole) as old, ZipFile(copy := BytesIO(), "w") as new:
        for name in set(old.namelist()) - {"word/header1.xml"}:
            new.writestr(name, old.read(name))
    filled = fill_file(saved(tmp_path, copy.getvalue()))
    assert "«results»" in filled.text
    assert b"headerReference" not in ZipFile(BytesIO(filled.content)).read("word/document.xml")
