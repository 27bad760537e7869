"""A form's words to its reader go, and the teacher's words about the experiment stay."""

import pytest

from tests.word.forms.making import CENTRED, PAGE_BREAK, RED, bold, cell, heading, p, row, run, table


@pytest.mark.parametrize(
    ("label", "text", "stays"),
    [
        ("实验步骤", "按顺序写清每一个环节，并配上必要的图表。", False),
        ("实验环境", "所用设备的名称、型号和软件版本。", False),
        ("操作过程", "写出菜单路径及主要选项。", False),
        ("实验结果", "图1 xxx", False),
        ("实验结果", "图表应有编号和标题。", False),
        ("实验目的及要求", "本次实验的主要目的。", False),
        ("Theory", "Derive each formula, and define the symbols in it.", False),
        ("Objective", "State what you measured, such as a spring's stiffness.", False),
        ("Discussion", "Do the values agree with what you expected?", False),
        ("实验环境", "硬件：计算机", True),
        ("实验内容", "编写程序实现顺序表的插入和删除操作。", True),
        ("实验内容", "给出鸢尾花三个品种花瓣宽度的箱线图。", True),
        ("实验目的", "理解数据分析的过程。", True),
        ("实验要求", "写出实验步骤，给出结果。", True),
        ("Theory", "Supervised learning fits a function to labelled examples.", True),
        ("Procedure", "Train a decision tree on the Iris data.", True),
        ("Reflection", "What was the hardest part?", True),
    ],
)
def test_a_hint_would_fit_any_subject(fill, label, text, stays):
    assert (text in fill(heading("Abstract"), heading(label), text, heading("References")).lines) == stays


@pytest.mark.parametrize("stub", ["Subsection 1", "Step One", "二级标题", "[Heading for a result]"])
def test_a_sample_sub_heading_goes(fill, stub):
    filled = fill(heading("Aim"), heading("Results"), heading(stub, 2), heading("Conclusion"))
    assert stub not in filled.lines and "results" in filled.between("Results", "Conclusion")


def test_a_sub_heading_stays_over_the_teachers_text(fill):
    filled = fill(heading("Aim"), heading("Procedure"), heading("Task 1", 2), "Weigh the brass cylinder.")
    assert "Task1Weighthebrasscylinder." in filled.text


def test_a_sample_table_goes_and_one_for_readings_is_listed(fill):
    sample = table([3000] * 2, row("Column 1", "Column 2"), row("", ""))
    readings = table([3000] * 2, row("Mass", "Period"), row("", ""))
    filled = fill(heading("Data"), readings, p(), heading("Results"), "Table 1. Styles", sample, p())
    assert "MassPeriod" in filled.text and "Column" not in filled.text and "Styles" not in filled.text
    assert any("empty cells under: Data." in notice for notice in filled.notices)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        (p("实验报告模板", layout=CENTRED), "实验报告"),
        (p("Lab Report Template", layout=CENTRED), "Lab Report"),
        ("实验报告（黑体二号，居中）", "实验报告"),
        ("实验报告（理工类）", "实验报告（理工类）"),
        ("正文格式（宋体小四）", "正文格式（宋体小四）"),
    ],
)
def test_a_title_loses_what_only_a_template_says(fill, line, left):
    assert fill(line, "姓名：", bold("实验目的")).lines[0] == left


def test_a_students_title_may_end_in_template(fill):
    assert fill("Title:", cover={"title": "A report template"}).lines[0] == "Title: A report template"


def test_ahead_of_the_headings_only_tinted_advice_goes(fill):
    advice = "Begin with a paragraph that tells the reader what you found."
    assert advice not in fill(p(run(advice, RED)), heading("Aim")).lines
    assert advice in fill(advice, heading("Aim")).lines


def test_advice_in_a_cell_is_no_heading(fill):
    form = table(
        [1500, 6500],
        row("实验目的", "简述本次实验目的："),
        row("实验过程", cell("粘贴关键代码")),
        row("实验结果", "说明输出结果及原因"),
    )
    filled = fill(form)
    assert "实验目的«aim»" in filled.text and "粘贴" not in filled.text and "实验结果«results»" in filled.text


def test_advice_after_a_hyphen_leaves_its_heading(fill):
    filled = fill(
        "OBJECTIVE - Clearly state the aim of the lab.", p(), "RESULTS - Present what you measured."
    )
    assert "OBJECTIVE«aim»" in filled.text and "RESULTS«results»" in filled.text


def test_no_empty_line_is_left_where_a_hint_stood(fill):
    filled = fill(table([1500, 6500], row("实验目的", "（提示）"), row("实验原理", "（提示）")))
    assert filled.lines[filled.lines.index("«aim»") + 1] == "实验原理"


@pytest.mark.parametrize(
    "hint",
    ["（简述实验目的）", "请在此处填写。", "描述实验的目的。", "不少于200字", "……", "1.", "________",
     "[Type here]", "需给出对比结果。", p(run("What did you find?", "<w:i/>")),
     "Briefly describe the aim.", "In this section you say why.", p(run("红色的提示", RED))],
)  # fmt: skip
def test_hints_are_removed(fill, hint):
    lines = fill("一、实验目的", hint, "二、实验结果").lines
    assert lines[lines.index("一、实验目的") + 1] == "«aim»"


@pytest.mark.parametrize(
    "text",
    [
        "掌握岭回归的基本原理。",
        "（1）了解正则化（L2）",
        "1. 说明 α 的作用",
        "Ridge regression adds a penalty.",
        "为什么要标准化？",
    ],
)
def test_the_teachers_text_is_kept_ahead_of_the_content(fill, text):
    lines = fill("一、实验目的", text, "二、实验结果").lines
    assert lines[lines.index(text) + 1] == "«aim»"


def test_settings_decide_what_is_a_hint(fill):
    filled = fill("一、实验目的", "（保留我）", "多余的话。", keep=["保留我"], remove=["多余"])
    assert "保留我" in filled.text and "多余" not in filled.text


def test_an_instruction_page_is_removed(fill):
    filled = fill("Delete this page before you submit.", bold("Results"), PAGE_BREAK, "Name:", bold("Aim"))
    assert filled.lines[0] == "Name: 甲同学"


@pytest.mark.parametrize(("hint", "stays"), [("Present your scores, as below:", False), ("", True)])
def test_made_up_scores_go_with_the_hint_that_shows_them(fill, hint, stays):
    scores = table([3000] * 2, row("Model", "Accuracy"), row("Tree", "0.85"), row("Forest", "0.90"))
    assert ("0.85" in fill(bold("Aim"), bold("Results"), hint, scores).text) is stays


def test_numbered_questions_stay(fill):
    question = "2.你遇到的最难问题和相应解决办法是什么？"
    assert question in fill(bold("一、实验目的"), bold("二、实验总结"), "1.你有什么发现？", question).text


def test_a_gloss_after_a_colon_goes_and_the_title_of_an_appendix_stays(fill):
    lines = ["Objective: What is the objective of the laboratory exercise", "Results", "Appendix: Code"]
    text = fill(*map(bold, lines)).text
    assert "Objective«aim»" in text and "AppendixCode«code»" in text


def test_a_remark_in_brackets_may_run_over_paragraphs(fill):
    text = fill(bold("一、实验目的"), "（甲乙丙", "丁戊己）", "庚辛壬癸", bold("二、实验结果")).text
    assert "实验目的庚辛壬癸«aim»" in text


def test_a_checklist_that_is_to_be_deleted_goes_with_its_items(fill):
    lines = [*map(heading, ("Aim", "Results")), "Checklist (delete before submitting)", "☐ Zip on Canvas"]
    assert "Canvas" not in fill(*lines).text


@pytest.mark.parametrize(("label", "stays"), [("排版要求（交报告时删除本段）", False), ("排版要求", True)])
def test_a_closing_rule_goes_only_if_it_says_so(fill, label, stays):
    assert ("黑体" in fill(bold("实验目的"), bold("实验结果"), f"{label}：标题用黑体").text) is stays


def test_a_text_box_that_asks_to_be_deleted_goes_whole(fill):
    content = f"<w:txbxContent>{p('行距20磅')}{p('阅读后请删除本文本框')}</w:txbxContent>"
    shape = f'<v:shape xmlns:v="urn:schemas-microsoft-com:vml"><v:textbox>{content}</v:textbox></v:shape>'
    filled = fill(p("姓名：", f"<w:r><w:pict>{shape}</w:pict></w:r>"), bold("实验目的"), bold("实验结果"))
    assert filled.text.startswith("姓名甲同学") and "行距" not in filled.text


def test_a_list_that_is_half_the_teachers_stays_whole(fill):
    items = ["1．测试数据及运行结果；", "2．二叉树退化为链表。"]
    assert set(items) <= set(fill(bold("一、实验目的"), bold("二、实验结果"), *items).lines)


@pytest.mark.parametrize(
    ("label", "line", "stays"),
    [
        ("实验结果", "图别太小，每张下面随手写两句就行", False),
        ("实验代码", "挑要紧的放上来，太长就别贴了", False),
        ("Discussion", "Just a few lines on what surprised you is plenty.", False),
        ("Results", "Determine the half-life of the sample from the gradient of the decay curve.", True),
        ("结果分析", "比较归并排序与堆排序在逆序输入下的比较次数。", True),
    ],
)
def test_wording_that_no_rule_lists_is_weighed(fill, label, line, stays):
    assert (line in fill(bold("Aim"), bold(label), line, bold("References")).lines) == stays


@pytest.mark.parametrize(
    ("label", "text", "stays"),
    [
        ("实验总结", "报告应于实验结束后一周内交至实验室。", True),
        ("实验环境", "软件：Windows 操作系统、Anaconda", True),
        ("荣誉准则", "我独立完成了本次实验的代码与文档。", True),
        ("Questions", "Write your answer here.", False),
        ("参考文献", "[1] 作者. 书名[M]. 出版地：出版社，出版年.", False),
    ],
)
def test_wording_outweighs_the_heading_above_it(fill, label, text, stays):
    filled = fill(heading("实验目的"), heading("实验结果"), heading(label), text, heading("附录"))
    assert (text in filled.lines) == stays
