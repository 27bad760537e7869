"""What word processors do to a file on saving it, imitated from the format's specification."""

from copy import deepcopy
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from lxml import etree
from PIL import Image

from reportgen.word.markup import NAMESPACES, field, run
from tests.edits.desk import SECOND, THIRD, lab_report, xml
from tests.office import M, W, part, schema_errors, text_of

W14 = "http://schemas.microsoft.com/office/word/2010/wordml"
MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"
BY = 'w:id="90{}" w:author="S" w:date="2027-01-01T00:00:00Z"'


def split_runs(document):
    for text in [each for each in document.element.iter(W + "t", W + "instrText") if len(each.text) > 3]:
        if len(first := text.getparent()) <= 2:
            first.addnext(second := deepcopy(first))
            first.addnext(*xml('<w:proofErr w:type="spellStart"/>'))
            text.text, second[-1].text = text.text[:3], text.text[3:]
            second.insert(len(second) - 1, *xml("<w:lastRenderedPageBreak/>"))


def stamp(document):
    root = document.element
    for serial, paragraph in enumerate(root.iter(W + "p"), 1):
        paragraph.attrib.update({W + "rsidR": "00A1B2C3", f"{{{W14}}}paraId": f"{serial:08X}"})
    for each in root.iter(W + "r"):
        each.get_or_add_rPr().extend(
            [] if each.rPr.find(W + "lang") is not None else xml('<w:lang w:val="en-US"/>')
        )
        each.rPr.get_or_add_rFonts().set(W + "hint", "eastAsia")
        etree.SubElement(each.rPr, f"{{{W14}}}ligatures", {f"{{{W14}}}val": "none"})
    etree.cleanup_namespaces(root, {"w14": W14, "mc": MC}, ["w14", "mc", "m", "r", "wp"])
    root.set(f"{{{MC}}}Ignorable", "w14")
    document.paragraphs[-1]._p.extend(
        xml('<w:bookmarkStart w:id="999" w:name="_GoBack"/><w:bookmarkEnd w:id="999"/>')
    )


def number_styles(document):
    """Chinese Word and WPS give styles numbers for ids."""
    ids = {
        style.get(W + "styleId"): str(n) for n, style in enumerate(document.styles.element.iter(W + "style"))
    }
    for each in document.part.package.iter_parts():
        for node in each.element.iter() if hasattr(each, "element") else ():
            if node.tag == W + "style":
                node.set(W + "styleId", ids[node.get(W + "styleId")])
            elif node.tag in (W + "pStyle", W + "rStyle", W + "basedOn", W + "next"):
                node.set(W + "val", ids[node.get(W + "val")])


def drop_what_the_style_says(document):
    for paragraph in document.element.iter(W + "p"):
        if paragraph.style == "ReportTable" and paragraph.pPr.jc_val == 0:
            paragraph.pPr.remove(paragraph.pPr.jc)
    for indent in document.element.iter(W + "ind"):
        for name in ("leftChars", "rightChars", "firstLineChars"):
            indent.attrib.pop(W + name, None)


def update_fields(document):
    """Word writes the contents anew, with its own bookmarks and a last paragraph for the field's end."""
    entries = document.element.body.find(f"{W}sdt/{W}sdtContent")
    end = entries[-1][-1]
    entries.append(*xml("<w:p/>"))
    entries[-1].append(end)
    for serial, link in enumerate(entries.iter(W + "hyperlink")):
        list(link.iter(W + "t"))[-1].text = str(serial + 3)
    for mark in list(document.element.iter(W + "bookmarkStart", W + "bookmarkEnd")):
        if mark.getparent().style.startswith("Heading"):
            mark.getparent().remove(mark)
    for begin in document.element.xpath("//w:r[w:instrText[contains(., 'SEQ')]]/preceding-sibling::w:r[1]"):
        code, separate, number, end = list(begin.itersiblings())[:4]
        begin.addprevious(simple := xml(f'<w:fldSimple w:instr="{code[-1].text}"/>')[0])
        simple.append(number)
        for each in (begin, code, separate, end):
            each.getparent().remove(each)


def compress_pictures(document):
    for each in document.part.package.iter_parts():
        if each.content_type == "image/png":
            Image.open(BytesIO(each.blob)).resize((96, 64)).save(content := BytesIO(), "JPEG", quality=80)
            each._blob = content.getvalue()


def set_formulas(document):
    for text in document.element.iter(M + "t"):
        text.addprevious(*xml('<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'))
        text.text = text.text.replace("−", "-")


HABITS = [
    update_fields,
    drop_what_the_style_says,
    split_runs,
    stamp,
    number_styles,
    compress_pictures,
    set_formulas,
]


@pytest.mark.parametrize(
    "habit", [*HABITS, None], ids=lambda habit: habit.__name__ if habit else "LibreOffice"
)
def test_saving_is_no_edit(desk, habit):
    if habit:
        with desk:
            habit(desk.document)
    else:
        desk.resave()
    assert desk.build().path.read_bytes() == lab_report(**SECOND)
    assert [path.name for path in desk.folder.iterdir()] == ["output"]
    assert len(list(desk.out.glob("*.docx"))) == 1


def test_edits_are_found_among_all_those_habits(desk):
    with desk:
        desk.retype("We timed", "I timed")
        desk.add("Keywords", "A thought.", "Report Body")
        for habit in HABITS:
            habit(desk.document)
    assert "1 reworded, 1 added." in desk.build().said and "I timed 427" in desk.line("I timed")
    with desk:
        assert desk.find("A thought.").style.name == "Report Body"
    assert schema_errors(desk.path) == []


def test_saving_a_merged_report_again_changes_nothing(desk):
    with desk:
        desk.retype("agrees well", "agrees nicely")
        desk.add("Keywords", "A thought.")
    merged = desk.build(verdict="is odd").path.read_bytes()
    desk.resave()
    assert desk.build(verdict="is odd").path.read_bytes() == merged


def test_tracked_changes_count_as_accepted(desk):
    with desk:
        (hall := desk.select("hall")._r).addprevious(deletion := xml(f"<w:del {BY.format(1)}/>")[0])
        deletion.append(hall)
        hall[-1].tag = W + "delText"
        deletion.addnext(*xml(f"<w:ins {BY.format(2)}>{run('gym')}</w:ins>"))
        keywords = desk.find("Keywords")._p
        keywords.pPr.extend(xml(f"<w:rPr><w:del {BY.format(3)}/></w:rPr>"))
        keywords[1:] = xml(f"<w:del {BY.format(4)}><w:r><w:delText>Keywords</w:delText></w:r></w:del>")
    assert "427 swings of a pendulum in the gym." in desk.build().line("We timed")
    assert desk.after("We timed") == "Method" and not list(part(desk.path).iter(W + "ins", W + "del"))


def add_story(document, kind, content):
    content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
    blob = f"<w:{kind} {NAMESPACES}>{content}</w:{kind}>".encode()
    story = Part(PackURI(f"/word/{kind}.xml"), content_type, blob, document.part.package)
    document.part.relate_to(
        story, f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
    )


def test_their_comment_stays_on_its_text(desk):
    with desk:
        add_story(
            desk.document,
            "comments",
            f'<w:comment w:id="77" w:author="TA"><w:p>{run("Enough?")}</w:p></w:comment>',
        )
        words = desk.select("311 swings")._r
        words.addprevious(*xml('<w:commentRangeStart w:id="77"/>'))
        for mark in xml('<w:r><w:commentReference w:id="77"/></w:r><w:commentRangeEnd w:id="77"/>'):
            words.addnext(mark)
    assert desk.build().comments == {"427 swings": "Enough?"}
    with desk:
        desk.add("Keywords", "Another round.")
    assert desk.build(THIRD).comments == {"593 swings": "Enough?"}


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_notes_and_links_come_along(desk, kind):
    with desk:
        add_story(
            desk.document, f"{kind}s", f'<w:{kind} w:id="5"><w:p>{run("By my watch.")}</w:p></w:{kind}>'
        )
        link = field('HYPERLINK "https://example.org/g"', run(" See the table of g."))
        desk.find("We timed")._p.extend(xml(f'<w:r><w:{kind}Reference w:id="5"/></w:r>{link}'))
    (mark,) = part(desk.build().path).iter(f"{W}{kind}Reference")
    notes = {each.get(W + "id"): text_of(each) for each in part(desk.path, f"{kind}s")}
    assert notes[mark.get(W + "id")] == "By my watch." and "427" in text_of(mark.getparent().getparent())
    with desk:
        assert [each.address for each in desk.find("We timed").hyperlinks] == ["https://example.org/g"]
    assert schema_errors(desk.path) == []


def test_an_embedded_object_comes_with_its_files(desk):
    with desk:
        package = desk.document.part.package
        chart = Part(PackURI("/word/charts/chart1.xml"), "application/xml", b"<chart/>", package)
        chart.relate_to(
            Part(PackURI("/word/embeddings/data.bin"), "application/octet-stream", b"data", package),
            "package",
        )
        link = desk.document.part.relate_to(chart, "chart")
        desk.add("Keywords")._p.extend(xml(f'<w:r><w:object><w:objectEmbed r:id="{link}"/></w:object></w:r>'))
    built = docx.Document(desk.build().path)
    (name,) = built.element.xpath("//w:objectEmbed/@r:id")
    assert [each.target_part.blob for each in built.part.related_parts[name].rels.values()] == [b"data"]
    assert len(set(names := ZipFile(desk.path).namelist())) == len(names)
