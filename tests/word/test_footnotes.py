from io import BytesIO
from zipfile import ZipFile

import docx

from reportgen.document import Footnote, Math, Paragraph, Text
from reportgen.settings.style import StyleSettings
from reportgen.word.blocks import BlockWriter
from reportgen.word.look import look_of
from reportgen.word.saving import to_bytes
from tests.office import W, part, rendered_text, schema_errors, text_of
from tests.word.trees import prose, table, wording, written


def noted(words, link):
    return [Text("Seen"), Footnote([[Text(words, link=link), Math("x^2")], [Text("More.")]])]


def texts_of_marks(content):
    notes = {note.get(W + "id"): text_of(note).strip() for note in part(content, "footnotes")}
    return [notes[mark.get(W + "id")] for mark in part(content).iter(W + "footnoteReference")]


def added_to(document, *blocks):
    writer = BlockWriter(document, look_of(StyleSettings(), "zh"), wording("zh"))
    document.element.body[-1:-1] = writer.blocks(list(blocks), 8000)
    return to_bytes(document)


def test_footnotes_stand_at_the_foot_of_the_page():
    content = written(Paragraph(noted("First", None)), table(["a"], [noted("Second", None)]), prose("End."))
    assert texts_of_marks(content) == ["FirstMore.", "SecondMore."] and not schema_errors(content)
    text = rendered_text(content)
    assert text.index("Seen2") < text.index("End.") < text.index("First") < text.index("Second")


def test_a_report_without_footnotes_has_no_part_for_them():
    assert "word/footnotes.xml" not in ZipFile(BytesIO(written(prose("Plain.")))).namelist()


def test_a_forms_own_footnotes_and_their_links_stay():
    form = added_to(docx.Document(), Paragraph(noted("Theirs", "https://example.org/theirs")))
    content = added_to(docx.Document(BytesIO(form)), Paragraph(noted("Ours", "https://example.org/ours")))
    assert texts_of_marks(content) == ["TheirsMore.", "OursMore."]
    assert set(schema_errors(content)) <= set(schema_errors(to_bytes(docx.Document())))
    links = next(r for r in docx.Document(BytesIO(content)).part.rels.values() if "footnotes" in r.reltype)
    ids = [link.values()[0] for link in part(content, "footnotes").iter(W + "hyperlink")]
    assert [links.target_part.rels[each].target_ref[20:] for each in ids] == ["theirs", "ours"]


def test_marks_keep_their_footnotes_in_whatever_order_they_were_written():
    document = docx.Document()
    writer = BlockWriter(document, look_of(StyleSettings(), "en"), wording())
    for name in "CBA":
        document.element.body[:0] = writer.blocks(
            [Paragraph([Text(name), Footnote([[Text(f"of{name}")]])])], 8000
        )
    assert "".join(rendered_text(to_bytes(document)).split()) == "A1B2C31ofA2ofB3ofC"
