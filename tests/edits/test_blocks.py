"""Blocks that the student added, deleted, moved or formatted."""

from copy import deepcopy
from io import BytesIO

import docx
import pytest
from docx.enum.section import WD_ORIENT
from docx.shared import Cm, RGBColor

from reportgen.word.markup import field, run
from tests.edits.desk import FIRST, THIRD, image, xml
from tests.office import W, fields, part, schema_errors, text_of


def images(path):
    return [
        each.blob for each in docx.Document(path).part.package.iter_parts() if "image" in each.content_type
    ]


def bobs(desk):
    table = next(table for table in docx.Document(desk.path).tables if "Mass" in text_of(table._tbl))
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_an_added_heading_is_numbered_and_listed_with_ours(desk):
    with desk:
        desk.add(desk.add("fades", "My setup", "Heading 1"), "I used a phone.")
    assert desk.build().after("fades") == "My setup"
    listed = [line[:-1] for line in desk.lines[desk.lines.index("Contents") + 1 :][:6]]
    assert listed == ["Abstract", "1Method", "2Results", "2.1Damping", "3My setup", "4Conclusion"]


def test_an_item_added_to_our_list_counts_with_it(desk):
    with desk:
        desk.find("Hang the bob")._p.addnext(deepcopy(desk.find("Hang the bob")._p))
        desk.find("Hang the bob").text = "Pull it aside."
    with desk.build():
        assert (
            len({desk.find(words)._p.pPr.numPr.numId.val for words in ("Hang", "Pull it", "Start the")}) == 1
        )


@pytest.mark.parametrize(
    "number", [field("SEQ Figure \\* ARABIC", run("7")), run("7")], ids=["field", "typed"]
)
def test_their_caption_is_numbered_with_ours(desk, number):
    with desk:
        picture = desk.add("Keywords")
        picture.add_run().add_picture(BytesIO(image("blue")))
        caption = desk.add(picture, "Figure ", "Caption")
        caption._p.extend(xml(number + run(". My rig")))
        desk.add(caption, "Compare Figure 7 with Figure 1, and with Figure 1 of the book.")
    for results in (FIRST, THIRD):
        assert desk.build(results).line("My rig") == "Figure 1. My rig"
        assert desk.line("Periods by").startswith("Figure 2") and desk.line("shows all").startswith(
            "Figure 2"
        )
        assert desk.line("Compare") == "Compare Figure 1 with Figure 2, and with Figure 1 of the book."
        with desk:
            desk.add("Keywords", "Another round.")
    marks = {mark.get(W + "name") for mark in part(desk.path).iter(W + "bookmarkStart")}
    assert {code.split()[1] for code, _ in fields(part(desk.path)) if "REF" in code} <= marks


def test_a_deleted_figure_leaves_no_file_and_its_reference_is_marked(desk):
    with desk:
        caption = desk.find("Periods by")
        caption._p.getparent().remove(caption._p.getprevious())
        desk.delete(caption)
    assert images(desk.build().path) == []
    assert "Figure 1" in desk.comments[desk.line("shows all")]


def test_a_resized_figure_shows_the_new_picture_at_their_size(desk):
    with desk:
        shape = desk.document.inline_shapes[0]
        shape.width, shape.height = Cm(3), Cm(2)
    assert images(desk.build().path) == [image((427 % 256, 0, 0))]
    assert docx.Document(desk.path).inline_shapes[0].width == Cm(3)


def test_their_picture_in_the_place_of_ours_stays_and_is_marked(desk):
    with desk:
        link = next(each for each in desk.document.part.rels.values() if "image" in each.reltype)
        link.target_part._blob = image("blue", (240, 160))
    assert images(desk.build().path) == [image("blue", (240, 160))] and "comments (1)" in desk.said


def test_a_moved_paragraph_stays_there_and_is_updated(desk):
    with desk:
        desk.find("A longer string")._p.addnext(desk.find("We timed")._p)
    assert desk.build().after("A longer string") == desk.line("We timed 427")


def test_our_figure_in_their_table_is_still_updated(desk):
    with desk:
        picture = desk.find("Periods by")._p.getprevious()
        table = desk.document.add_table(1, 2)
        picture.addprevious(table._tbl)
        table.cell(0, 0)._tc.append(picture)
        table.cell(0, 1).text = "Beside it"
    body = part(desk.build().path)
    assert [text_of(next(each.iterancestors(W + "tbl"))) for each in body.iter(W + "drawing")] == [
        "Beside it"
    ]
    assert images(desk.path) == [image((427 % 256, 0, 0))]


def test_a_deleted_section_stays_deleted_with_what_it_gains_but_new_notes_show(desk):
    last = "The last of my thoughts on this matter, which I shall also delete."
    with desk.build(FIRST, notes=[last]):
        desk.delete("Conclusion", "A longer string", last)
    assert "fades" in desk.build(notes=["Amid.", last, "New."]).lines[-2]
    assert desk.lines[-1] == "New." and "New." in desk.said
    assert not any("Conclusion" in line for line in desk.lines)


def test_a_caption_in_a_text_box_counts_and_can_be_referred_to(desk):
    label = run("Figure ") + field("SEQ Figure \\* ARABIC", run("2"))
    caption = f'<w:p><w:bookmarkStart w:id="80" w:name="_Ref1"/>{label}<w:bookmarkEnd w:id="80"/></w:p>'
    box = f'<v:rect xmlns:v="urn:schemas-microsoft-com:vml"><v:textbox><w:txbxContent>{caption}'
    with desk:
        added = desk.add("Keywords", "As in ")._p
        added.extend(xml(field("REF _Ref1 \\h", run("Figure 2"))))
        desk.add("As in")._p.extend(
            xml(f"<w:r><w:pict>{box}</w:txbxContent></v:textbox></v:rect></w:pict></w:r>")
        )
    assert desk.build().line("As in") == "As in Figure 1" and desk.comments == {}
    assert desk.line("Periods by").startswith("Figure 2")


def test_other_words_in_the_place_of_deleted_ones_are_shown(desk):
    with desk.build(FIRST, notes=["My first attempt at a reflection, which I did not like at all."]):
        desk.delete("first attempt")
    assert "I learnt" in desk.build(notes=["I learnt to start counting from zero."]).lines[-1]
    assert "I learnt" in desk.said


def test_text_whose_section_is_gone_moves_and_the_summary_says_so(desk):
    with desk:
        desk.add("fades", "The door was open.")
    assert desk.build(damping=False).after("The door was open") == "Conclusion"
    assert "nearest section" in desk.said and "The door was open." in desk.said
    assert desk.build().after("fades") == "The door was open."


def test_text_that_they_then_put_in_their_notes_is_there_once(desk):
    mine = "Timing ten swings at once would have halved my error."
    with desk:
        desk.add("A longer string", mine)
    assert desk.build(notes=[mine]).lines.count(mine) == 1


def test_rows_are_followed_by_name_when_the_results_reorder_them(desk):
    with desk:
        table = desk.document.tables[-1]
        table._tbl.remove(table.rows[2]._tr)
        table.cell(1, 0).paragraphs[0].add_run(" (mine)")
        table.add_row().cells[0].text = "cork"
    assert bobs(desk.build()) == [
        ["Bob", "Mass"],
        ["wood", "124.538"],
        ["cork", ""],
        ["brass (mine)", "104.538"],
    ]


def test_their_column_stays_beside_its_rows_and_a_new_row_gets_a_cell_in_it(desk):
    with desk:
        for cell, text in zip(
            desk.document.tables[-1].add_column(Cm(2)).cells, ["Feel", "cold", "soft", "warm"], strict=True
        ):
            cell.text = text
    rows = bobs(desk.build(bobs=("wood", "glass", "brass")))
    assert [row[::2] for row in rows if row[0] != "lead"] == [
        ["Bob", "Feel"],
        ["wood", "warm"],
        ["glass", ""],
        ["brass", "cold"],
    ]
    assert "no longer" in desk.comments["soft"] and ["lead", "113.462", "soft"] in rows


def test_a_changed_style_header_and_page_stay(desk):
    with desk:
        desk.document.styles["Heading 1"].font.color.rgb = RGBColor(0, 0, 255)
        section = desk.document.sections[-1]
        section.header.paragraphs[0].add_run(" group 4")
        section.left_margin = Cm(4)
    built = docx.Document(desk.build().path)
    assert built.styles["Heading 1"].font.color.rgb == RGBColor(0, 0, 255)
    assert built.sections[-1].header.paragraphs[0].text.endswith(" group 4")
    assert round(built.sections[-1].left_margin.cm) == 4


def test_a_page_break_and_a_landscape_section_stay(desk):
    with desk:
        desk.find("Keywords").add_run().add_break(docx.enum.text.WD_BREAK.PAGE)
        desk.document.add_section().orientation = WD_ORIENT.LANDSCAPE
        section = desk.document.sections[-1]
        section.page_width, section.page_height = section.page_height, section.page_width
        desk.document.add_paragraph("A wide appendix.")
    built = docx.Document(desk.build().path)
    assert [each.page_width > each.page_height for each in built.sections] == [False, False, False, True]
    assert [each.get(W + "type") for each in built.element.iter(W + "br")] == ["page"]
    assert desk.lines[-1] == "A wide appendix." and schema_errors(desk.path) == []


def test_what_they_typed_in_the_contents_list_is_kept(desk):
    with desk:
        desk.find("2Results").insert_paragraph_before("See also my notebook.")
    assert desk.build().lines.count("See also my notebook.") == 1
    assert sum(line.startswith("2Results") for line in desk.lines) == 1


def test_a_deleted_contents_list_stays_deleted(desk):
    with desk:
        desk.document.element.body.remove(desk.document.element.body.find(W + "sdt"))
    assert not any("PAGEREF" in code for code, _ in fields(part(desk.build().path)))
