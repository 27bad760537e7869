import re
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_STORED, ZipFile

import docx
import pytest

from reportgen.document import Section
from reportgen.settings.style import StyleSettings
from reportgen.word import contents as contents_module
from reportgen.word.printing import with_pdf
from reportgen.word.writer import write_report
from tests.office import (
    W,
    fields,
    paragraphs,
    part,
    pdf_pages,
    rendered_pages,
    require,
    schema_errors,
    text_of,
)
from tests.word.trees import KEYS, every_block, figure, prose, report, written


def whole(language="en", cover=None, logo=None, contents=True, **style):
    filler = [prose("A swing takes time. " * 40) for _ in range(7)]
    parts = [Section("a.one", "Length", filler), Section("a.two", "Mass", filler)]
    sections = [
        Section("abstract", "Abstract", [prose("In short.")], numbered=False),
        Section("a", "Method", every_block(), parts, notes=[prose("My own words.")]),
        Section("b", "Outcome", filler),
    ]
    tree = report(sections, language, cover, logo=logo, contents=contents)
    return write_report(tree, StyleSettings(**style))


@pytest.mark.parametrize(
    ("language", "style"),
    [
        ("en", {}),
        (
            "zh",
            {"heading_numbers": "一、（一）", "table_rules": "grid", "section_breaks": True, "size": "五号"},
        ),
    ],
)
def test_the_file_is_valid(language, style):
    assert schema_errors(whole(language, {"name": "N", "school": "S"}, figure(), **style)) == []


def test_what_the_validator_overlooks():
    content = whole()
    root = part(content)
    marks = [mark.get(W + "name") for mark in root.iter(W + "bookmarkStart")]
    targets = {code.split()[1] for code, _ in fields(root) if "REF" in code}
    assert len(marks) == len(set(marks)) and targets <= set(marks)
    defined = {style.get(W + "styleId") for style in part(content, "styles").iter(W + "style")}
    assert {use.get(W + "val") for use in root.iter(W + "pStyle", W + "rStyle")} <= defined
    assert {cell[-1].tag for cell in root.iter(W + "tc")} == {W + "p"}


def test_the_same_report_gives_the_same_bytes_with_no_clock_in_them():
    content = whole()
    assert content == whole()
    with ZipFile(BytesIO(content)) as package:
        assert {entry.date_time[0] for entry in package.infolist()} == {1980}
        assert {e.compress_type for e in package.infolist() if e.filename.endswith(".png")} == {ZIP_STORED}


def test_document_properties_come_from_the_cover():
    properties = docx.Document(BytesIO(whole(cover={"name": "A & B", "course": "Physics"}))).core_properties
    assert (properties.title, properties.author, properties.subject) == ("Pendulums", "A & B", "Physics")
    assert properties.created is None


def test_notes_follow_the_parts_of_their_section():
    lines = paragraphs(whole(contents=False))
    assert lines.index("Mass") < lines.index("My own words.") == lines.index("Outcome") - 1


def stored_pages(content):
    return [stored for code, stored in fields(part(content)) if code.startswith("PAGEREF")]


def test_the_contents_are_a_field_that_word_can_update():
    content = whole()
    assert sum(code.startswith('TOC \\o "1-2"') for code, _ in fields(part(content))) == 1
    assert part(content, "settings").find(W + "updateFields") is not None


@pytest.mark.parametrize("style", [{}, {"paper": "B5", "line_spacing": 1.5, "section_breaks": True}])
def test_the_estimated_page_numbers_are_those_of_the_pdf(style):
    require("soffice")
    content = whole(**style)
    assert stored_pages(content) == stored_pages(with_pdf(content)[0])


def test_a_pdf_corrects_wrong_page_numbers_in_both_files(monkeypatch):
    require("soffice")
    right = stored_pages(whole())
    monkeypatch.setattr(contents_module, "paginate", lambda blocks, *rest: dict.fromkeys(blocks, 1))
    content, pdf = with_pdf(whole())
    assert stored_pages(content) == re.findall(r"\.{5,} ?(\d+)$", pdf_pages(pdf)[1], re.MULTILINE) == right


def test_without_contents_word_is_not_made_to_ask_about_fields():
    assert part(whole(contents=False), "settings").find(W + "updateFields") is None


@pytest.mark.parametrize(
    ("scheme", "headings"),
    [
        ("1.1", ["Abstract", "1Method", "Aside", "1.1Length", "1.2Mass", "2Outcome"]),
        ("一、（一）", ["Abstract", "一、Method", "Aside", "（一）Length", "（二）Mass", "二、Outcome"]),
    ],
)
def test_the_pdfs_contents_give_each_heading_and_its_page(scheme, headings):
    _, contents, *body = rendered_pages(whole(heading_numbers=scheme))
    listed = re.findall(r"^(.+?)\.{5,}(\d+)$", contents.replace(" ", ""), re.MULTILINE)
    pages = [page.replace(" ", "").splitlines() for page in body]
    assert [heading for heading, _ in listed] == headings
    for heading, number in listed:
        assert heading in pages[int(number) - 1] and pages[int(number) - 1][-1] == number
    assert int(listed[-1][1]) > 2


def test_a_long_contents_list_is_tightened_to_one_page():
    parts = [Section("part", "小节", [prose("x")])] * 3
    sections = [Section("whole", "章节", [], parts)] * 11
    _, contents, body, *_ = rendered_pages(write_report(report(sections, "zh"), StyleSettings()))
    assert "11.3" in contents and "....." not in body


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_crowded_cover_stays_on_one_page(language):
    details = {key: f"{key} 很长的名称 " * 6 for key in [*KEYS, "title", "school", "room", "partners"]}
    cover, contents, *_ = rendered_pages(whole(language, details, figure(height_cm=30)))
    assert "partners" in cover and "2025-03-01" in cover and "Abstract" in contents


def test_the_header_can_quote_the_cover_or_be_left_out():
    assert text_of(part(whole(cover={"name": "N"}, header="{name}: {other}"), "header1")) == "N: {other}"
    assert not list(part(whole(header="")).iter(W + "headerReference"))


def test_paper_and_margins():
    root = part(written(prose("x"), paper="Letter", margins=[2.54, 1.27]))
    assert {size.get(W + "w") for size in root.iter(W + "pgSz")} == {"12240"}
    assert {(m.get(W + "top"), m.get(W + "left")) for m in root.iter(W + "pgMar")} == {("1440", "720")}


@pytest.mark.parametrize(("language", "characters"), [("zh", "200"), ("en", "0")])
def test_only_chinese_paragraphs_are_indented(language, characters):
    styles = part(written(prose("x"), language=language), "styles")
    assert styles.find(f"*[@{W}styleId='ReportBody']//{W}ind").get(W + "firstLineChars") == characters


def test_the_writer_imports_nothing_heavy():
    script = "import sys, reportgen.word.writer; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "docx" in loaded.split()
    assert not {"numpy", "PIL", "pygments", "urllib.request"} & set(loaded.split())
