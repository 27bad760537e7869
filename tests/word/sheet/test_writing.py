import pytest

from reportgen.document import Equation, Section, Table, Text
from reportgen.settings.style import StyleSettings
from reportgen.word.markup import W, parse
from reportgen.word.sheet.mending import free_page_numbers
from tests import office
from tests.forms.making import (
    BOLD,
    COVER,
    PAGE_BREAK,
    RED,
    bold,
    cell,
    figure,
    p,
    prose,
    row,
    rule,
    run,
    table,
)

BOX = '<w:tblPrEx><w:tblBorders><w:left w:val="single" w:sz="4"/></w:tblBorders></w:tblPrEx><w:trPr>'
TURNED = '<w:tc><w:tcPr><w:textDirection w:val="tbRl"/></w:tcPr>' + p("实验结果") + "</w:tc>"
LAYOUTS = {
    "cell": table(
        [8000], row("实验目的："), row(cell("实验结果：", "", ""), layout='<w:trHeight w:val="9000"/>')
    ),
    "above": table([8000], row("实验目的"), row(""), row("实验结果"), row("")),
    "side": table([1000, 7000], row("实验目的", ""), row(TURNED, "（提示）")),
    "sliver": table([45, 8000], row(cell("实验目的：", span=2)), row("", "实验结果：")),
    "box": bold("实验目的") + bold("实验结果") + table([8000], row("")),
}


def results():
    part = Section(
        "results.more", "More", [*prose("«more»"), figure("Plot"), Equation("x", "e"), *prose("End")]
    )
    return [
        Section("results", "Results", prose("«results» " * 40), [part]),
        Section("code", "Code", prose("«code»")),
    ]


def holding(filled, text):
    return next(each for each in filled.body.iter(W + "p") if text in "".join(each.xpath(".//w:t/text()")))


def row_of(paragraph):
    return next(paragraph.iterancestors(W + "tr"))


@pytest.mark.parametrize("form", LAYOUTS.values(), ids=LAYOUTS)
def test_a_cell_takes_pages_of_text_and_strands_nothing(fill, form):
    filled = fill(form, contents=results())
    assert filled.between("实验结果")[0] == "results"
    for first, second in (("More", "«more»"), ("Plot", "Plot")):
        whole = row_of(holding(filled, first))
        assert whole is row_of(holding(filled, second)) and whole.xpath("w:trPr/w:cantSplit")
    assert int(row_of(holding(filled, "Plot")).xpath(".//wp:extent/@cx")[0]) > 6500 * 635
    assert not filled.body.xpath(".//w:textDirection | .//w:trHeight")
    assert all(each[-1].tag == W + "p" for each in filled.body.iter(W + "tc"))


def test_the_same_form_gives_the_same_valid_bytes(fill):
    doubled = p(run("实验目的", BOLD + '<w:sz w:val="28"/>' + BOLD))  # as LibreOffice saves it
    first, second = (fill(p("姓名", rule()), doubled, LAYOUTS["side"], contents=results()) for _ in "12")
    assert first.content == second.content
    assert office.schema_errors(first.content) == []


def test_a_rows_rules_do_not_box_what_is_inside_it(fill):
    filled = fill(table([8000], row("实验结果：").replace("<w:trPr>", BOX)), contents=results())
    assert not filled.body.xpath(".//w:tblPrEx/w:tblBorders")
    assert row_of(holding(filled, "Plot")).xpath("w:tc/w:tcPr/w:tcBorders/w:left/@w:val") == ["single"]


def test_a_new_heading_looks_like_the_forms(fill):
    look = BOLD + '<w:color w:val="123456"/><w:sz w:val="30"/>'
    filled = fill(p(run("1. 实验结果", look), layout='<w:jc w:val="right"/>'), contents=results())
    added = holding(filled, "2. Code")
    assert added.xpath("w:pPr/w:jc/@w:val") == ["right"]
    assert {*added.xpath("w:r/w:rPr/*/@w:val")} == {"123456", "30"}


def test_a_heading_in_the_body_keeps_with_its_text(fill):
    assert holding(fill(bold("实验结果"), "", "", contents=results()), "实验结果").xpath("w:pPr/w:keepNext")


def test_a_title_does_not_take_the_hints_look(fill):
    filled = fill(bold("一、实验名称"), p(run("（按手册填写）", "<w:i/>" + RED)), bold("二、实验目的"))
    assert not holding(filled, "岭回归").xpath(".//w:i | .//w:color")


def test_a_rule_keeps_its_length(fill):
    line = holding(fill(p("学号", rule(" " * 30), "|"), bold("实验目的")), "0071")
    ruled = "".join(line.xpath("w:r[w:rPr/w:u]/w:t/text()"))
    assert ruled.strip() == "0071" and 24 <= len(ruled) <= 28 and ruled.startswith(" " * 8)


def test_a_cover_that_only_empty_lines_had_filled_keeps_its_page(fill):
    filled = fill("姓名：", *[""] * 30, bold("实验目的"))
    assert holding(filled, "实验目的").xpath("w:pPr/w:pageBreakBefore")


@pytest.mark.parametrize(("style", "size"), [(StyleSettings(), "21"), (StyleSettings(size=14), "28")])
def test_text_is_set_as_the_form_prescribes_unless_the_style_says(fill, style, size):
    styles = office.part(fill(bold("实验目的"), "（正文宋体五号）", style=style).content, "styles")
    assert styles.find(f"*[@{W}styleId='ReportText']//{W}sz").get(W + "val") == size


@pytest.mark.parametrize(("style", "is_shortened"), [("", True), ("position:absolute", False)])
def test_a_cover_that_runs_over_loses_empty_lines_but_no_room_for_a_picture(fill, style, is_shortened):
    shape = f'<w:r><w:pict><v:rect xmlns:v="urn:schemas-microsoft-com:vml" style="{style}"/></w:pict></w:r>'
    lines = fill(p(shape), *[""] * 28, "姓名：", "题目：", PAGE_BREAK, bold("实验目的")).lines
    assert lines[lines.index("实验目的") - 1] == "题目：岭回归"  # the break has no line
    assert (lines.index("姓名：甲同学") < 29) == is_shortened


@pytest.mark.parametrize(("width", "font"), [(2300, "Times New Roman"), (6000, "黑体")])
def test_a_number_that_only_just_fits_does_not_depend_on_a_chinese_font(fill, width, font):
    label = p(run("学号：", '<w:rFonts w:ascii="黑体"/><w:sz w:val="24"/>'))
    form = table([width, 2000], row(cell(label), "姓名："))
    line = holding(fill(form, bold("实验目的"), cover=COVER | {"student_id": "2024100371"}), "2024100371")
    assert line.xpath("w:r[w:t='2024100371']/w:rPr/w:rFonts/@w:ascii") == [font]


@pytest.mark.parametrize("ends_below", [False, True])
def test_the_forms_contents_list_names_the_headings_and_pages_of_the_report(fill, ends_below):
    begin, apart, end = (f'<w:r><w:fldChar w:fldCharType="{k}"/></w:r>' for k in ("begin", "separate", "end"))
    code = '<w:r><w:instrText> TOC \\o "1-1" \\u </w:instrText></w:r>'
    listed = p(begin, code, apart, "旧标题\t9", "" if ends_below else end), p(end if ends_below else "")
    headings = bold("一、实验目的"), PAGE_BREAK, bold("二、实验结果")
    filled = fill("姓名：", *listed, PAGE_BREAK, *headings, contents=results())
    entries = [link.xpath(".//w:t/text()") for link in filled.body.iter(W + "hyperlink")]
    assert entries == [["一、实验目的", "2"], ["二、实验结果", "3"], ["三、Code", "3"]]
    kinds = filled.body.xpath(".//w:fldChar/@w:fldCharType")
    assert "旧标题" not in filled.text and kinds.count("begin") == kinds.count("end")
    assert office.schema_errors(filled.content) == []


def test_a_plain_subheading_of_the_form_stands_out_from_our_lists(fill):
    indented = p("1．实验结果", layout='<w:ind w:firstLine="400"/>')
    filled = fill(bold("一、实验内容"), indented, "2．源代码", contents=results())
    assert holding(filled, "1．实验结果").xpath("w:r/w:rPr/w:b")
    assert holding(filled, "More").xpath("w:pPr/w:ind/@w:firstLine") == ["400"]


def test_the_box_of_a_page_number_grows_with_it():
    number = "<w:p><w:r><w:instrText>PAGE</w:instrText><w:t>0</w:t></w:r></w:p>"
    box = '<wsp xmlns="urn:shapes"><txbx>{}</txbx><bodyPr><noAutofit/></bodyPr></wsp>'
    footer = parse(f"<w:p>{box.format(number)}{box.format(p('Logo'))}</w:p>")[0]
    free_page_numbers(footer)
    assert [fit.tag for fit in footer.iterfind(".//{*}bodyPr/*")] == [
        "{urn:shapes}spAutoFit",
        "{urn:shapes}noAutofit",
    ]


def test_a_table_that_ends_a_cell_stays_clear_of_the_cells_rule(fill):
    scores = Table([[Text("Model")]], [[[Text("Ridge")]]], ["left"], [], "scores", [])
    filled = fill(LAYOUTS["above"], contents=[Section("results", "Results", [scores])])
    closing = next(holding(filled, "Ridge").iterancestors(W + "tbl")).getnext()
    assert closing.xpath(".//w:t/text()") == [" "]
