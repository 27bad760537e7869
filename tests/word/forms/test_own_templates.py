"""Templates that one teacher wrote: questions, run-in and bracketed headings, and words of their own."""

import io
import re

import docx
import pytest

from tests.word.forms.making import (
    BOLD,
    COVER,
    OUTLINE,
    UNDERLINED,
    bold,
    cell,
    check,
    heading,
    p,
    row,
    run,
    table,
)

BOX = table([8000], row(cell()))


@pytest.mark.parametrize("room", [p(), BOX, "答："])
@pytest.mark.parametrize(
    "outline",
    [
        {
            "Q1. 请介绍你所用的数据集，并说明每一列的含义。": "data",
            "Q2. 讲清楚模型的原理，必要时给出证明。": "theory",
            "Q3. 给出运行结果，图表都要有标题。": "results",
            "Q4. 讨论：模型在什么情况下会失效？": "discussion",
        },
        {
            "(a) Describe the data set that you chose. [5 marks]": "data",
            "(b) Set out the theory behind it, in full. [5 marks]": "theory",
            "(c) Present your results, with plots. [5 marks]": "results",
            "(d) Discuss your findings. [5 marks]": "discussion",
        },
    ],
)
def test_questions_that_await_an_answer_are_kept_and_answered(fill, outline, room):
    check(fill(*(block for question in outline for block in (bold(question), room))), outline)


def test_a_worksheet_on_another_subject_is_not_answered(fill):
    questions = [f"Question {n}: Which broker leads partition {n}?" for n in range(1, 8)]
    questions += [
        f"Question {n}: Is the {word} of Kafka brokers sound?"
        for n, word in enumerate(("setup", "design", "method"), 8)
    ]
    filled = fill(*(block for question in questions for block in (bold(question), p())))
    assert filled.between("Question1", "Question10") == []


@pytest.mark.parametrize("mark", [BOLD, UNDERLINED])
def test_a_marked_opening_is_the_heading_and_the_sentence_its_hint(fill, mark):
    outline = {"Purpose.": "aim", "The math.": "theory", "Procedure.": "steps", "Findings.": "results"}
    filled = fill(*(p(run(label, mark), " Describe it in this section.") for label in outline))
    check(filled, outline)
    assert "Describe" not in filled.text


@pytest.mark.parametrize(
    "outline",
    [
        {"【实验目的】掌握索引。": "aim", "【实验数据集】见课程群": "data", "【实验结果】": "results"},
        {"[实验目的]": "aim", "[实验步骤]  逐条完成": "steps", "[实验波形及结果]": "results"},
        {
            "Part A 实验目的": "aim",
            "Part B 实验原理": "theory",
            "Part C 补全的代码": "code",
            "Part D 结果": "results",
        },
        {"㈠实验目的": "aim", "㈡实验原理": "theory", "㈢实验结果": "results"},
        {"實驗目的": "aim", "資料集與前處理": "data", "程式碼": "code", "執行結果": "results"},
        {"Objetive": "aim", "Proceedure": "steps", "Ouput": "results", "Refrences": "references"},
        {"Introduction": "aim", "Results": "results", "Conclusions and Remarks": "conclusion"},
        {"Purpose of the exercise": "aim", "Course of the exercise": "steps", "Obtained results": "results"},
        {"问题描述": "aim", "数据清洗": "data", "模型原理": "theory", "实验结果": "results"},
        {
            "实验目的": "aim",
            "各个字段": "data",
            "实验原理": "theory",
            "第三方包的版本": "environment",
            "实验结果": "results",
        },
        {"模型原理": "theory", "预测结果": "results", "结果解读": "discussion", "结论": "conclusion"},
        {
            "实验步骤": "steps",
            "实验结果与数据处理": "results",
            "讨论与结论": "conclusion",
            "所附输出的结果": None,
        },
    ],
)
def test_headings_as_teachers_word_them(fill, outline):
    check(fill(*(block for label in outline for block in (bold(label), p()))), outline)


def test_a_guess_does_not_put_the_theory_after_the_results(fill):
    filled = fill(*map(bold, ["1. 实验目的", "2. 实验结果", "3. 公式的收敛性"]))
    assert "theory" not in filled.between("2.实验结果")


def test_a_number_may_have_a_line_of_its_own(fill):
    outline = {
        "CHAPTER I\nINTRODUCTION": "aim",
        "CHAPTER II\nTHEORY": "theory",
        "CHAPTER III\nRESULTS": "results",
    }
    check(fill(*map(heading, outline)), outline)


def test_a_repeated_answer_line_makes_no_contents_list(fill):
    outline = {"Section 1: Dataset": "data", "Section 2: Procedure": "steps", "Section 3: Results": "results"}
    outline["Section 4: Discussion"] = "discussion"
    check(fill(*(block for label in outline for block in (heading(label), "Your answer:"))), outline)


def test_plain_sub_headings_under_the_aim_are_no_list_of_tasks(fill):
    filled = fill(bold("一、实验目的及内容"), "1.实验内容", "2.实验目的", bold("二、实验结果"))
    assert "aim.tasks" in filled.between("1.实验内容", "2.实验目的")
    assert "aim" in filled.between("2.实验目的", "二、")


def test_code_goes_between_its_markers(fill):
    markers = [bold("### CODE STARTS HERE ###"), p(), bold("### CODE ENDS HERE ###")]
    filled = fill(heading("Objectives"), heading("Lab Task"), *markers, heading("Conclusion"))
    assert filled.between("STARTSHERE", "ENDSHERE") == ["code"]


def test_a_table_with_a_column_for_marks_may_leave_another_to_write_in(fill):
    outline = {"实验目的": "aim", "实验原理": "theory", "实验结果": "results"}
    rows = [row("项目", "内容", "得分"), *(row(label, "", "") for label in outline)]
    check(fill(table([1500, 6000, 900], *rows)), outline)


def test_notes_below_the_form_take_no_sections(fill):
    notes = ["说明：", "1. 实验目的由教师确定；", "2. 实验过程由学生记录；", "3. 源程序可作为附录。"]
    filled = fill(
        table([8000], *(row(label) for label in ("实验目的：", "实验过程：", "实验总结："))), *notes
    )
    assert filled.lines[-4:] == notes


def test_a_second_lab_keeps_its_headings(fill):
    sheet = ["1．实验目的", "2．算法思想", "3．运行结果"]
    blocks = [block for label in sheet for block in (bold(label), p())]
    filled = fill(heading("实验一"), *blocks, heading("实验二"), *blocks)
    assert "实验二" + "".join(sheet) in filled.text


def test_guests_stay_in_a_table_that_ends_with_the_teachers_rows(fill):
    rows = [row(cell(bold(label), p())) for label in ("1、实验结果：", "2、结论：", "指导教师评语：")]
    filled = fill(bold("一、实验目的"), bold("二、实验结果与分析"), table([8000], *rows))
    assert "references" in filled.between("2、结论", "指导教师评语")


def test_a_heading_for_the_program_takes_no_degree_programme(fill):
    blocks = [bold("Aim:"), bold("Program:"), "(attach printout)", bold("Output:")]
    filled = fill(*blocks, cover={"title": "T", "major": "Physics"})
    assert "Physics" not in filled.text and filled.between("Program", "Output") == ["code"]


def test_nothing_is_added_to_a_declaration_below_the_last_heading(fill):
    headings = [heading(label) for label in ("Introduction", "Results", "References")]
    closing = ["Plagiarism Declaration", "This report is my own work.", "Signature: ________"]
    filled = fill(*headings, bold(closing[0]), *closing[1:])
    assert filled.lines[-3:] == closing


@pytest.mark.parametrize("rule", ["NB: Late work will NOT be marked.", "——报告雷同者均记0分——"])
def test_a_closing_rule_stays_last(fill, rule):
    filled = fill(bold("一、实验目的"), bold("二、实验结果"), bold("三、实验结论"), p(), rule)
    assert filled.lines[-1] == rule


def test_a_numbered_annex_is_named_by_what_follows_its_colon(fill):
    filled = fill(bold("1. 实验目的"), bold("2. 代码运行结果"), bold("3. 附：核心代码"))
    assert "3. 附：核心代码" in filled.lines and filled.between("附核心代码") == ["code"]


def test_the_tasks_do_not_pass_for_optional_ones(fill):
    filled = fill(bold("实验目的"), bold("高级要求（选做）"), p(), bold("实验原理"), bold("实验结果"))
    assert filled.between("高级要求", "实验原理") == []


def test_what_goes_before_a_heading_goes_after_the_page_break_that_opens_it(fill):
    page_break = '<w:r><w:br w:type="page"/></w:r>'
    filled = fill("姓名：________", p(page_break, run("一、实验目的", BOLD)), bold("二、实验结果"))
    body = docx.Document(io.BytesIO(filled.content)).element.body
    (opening,) = body.xpath("w:p[w:pPr/w:pageBreakBefore or w:r/w:br[@w:type='page']]")
    earlier = opening.xpath("preceding-sibling::w:p//w:t/text()")
    assert "实验目的" not in opening.text and "abstract" not in "".join(earlier)


def test_a_line_with_the_course_is_no_dummy_for_the_label_above_it(fill):
    filled = fill("Student ID: ", "ECE 201 – Section 5XX", bold("Objectives"), bold("Results"))
    assert filled.lines[:2] == [f"Student ID: {COVER['student_id']}", "ECE 201 – Section 5XX"]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([table([3000, 5000], row("姓名和学号", "某某，2202000XXXX"))], "姓名和学号{name}{student_id}"),
        (["PB2xxxxxxx  你的名字"], "{student_id}{name}"),
        (["姓名：XXX", "（理学院，学号：        ）"], "姓名{name}（理学院，学号{student_id}）"),
    ],
)
def test_details_as_teachers_sketch_them(fill, blocks, expected):
    filled = fill(*blocks, bold("一、实验目的"), bold("二、实验结果"))
    assert expected.format(**COVER) in filled.text


@pytest.mark.parametrize(
    ("labels", "last"),
    [
        (["一、实验目的", "二、实验结果", "三、结论"], p("附：R或Python程序")),
        (["一、实验目的", "二、实验结果", "三、结论"], p("附录  R程序")),
        (["Purpose", "Results", "Conclusions"], bold("Attachment A: Python Script")),
    ],
)
def test_a_closing_appendix_takes_the_code_after_the_references(fill, labels, last):
    filled = fill(*map(bold, labels), last)
    assert filled.keys()[-2:] == ["references", "code"]
    assert filled.lines[-2] == "".join(re.findall(">([^<]+)</w:t>", last))


def test_headings_in_square_brackets_are_no_hints(fill):
    outline = {
        "[实验目的]": "aim",
        "[算法描述]": "theory",
        "[程序及注释]": "code",
        "[实验波形及结果]": "results",
    }
    filled = fill(*outline, "[按步骤描述]")
    check(filled, outline)
    assert "按步骤描述" not in filled.text


@pytest.mark.parametrize("line", ["要求：代码和报告打包发给学委，周日截止。", "用时："])
def test_a_plain_line_at_the_top_does_not_head_the_report(fill, line):
    filled = fill(line, *map(bold, ["1. 问题的提出", "2. 算法思想", "3. 运行结果", "附录A：源程序"]))
    assert "aim" in filled.between("1.问题的提出", "2.算法思想")
    assert filled.between("附录A源程序") == ["code"]


@pytest.mark.parametrize(
    "outline",
    [
        {"Model": "theory", "Findings": "results", "Limitations": "discussion", "Conclusion": "conclusion"},
        {"实验目的": "aim", "算法": "theory", "性能展示": "results", "对结果的讨论": "discussion"},
        {"实验目的": "aim", "实验原理": "theory", "结果分析": "conclusion", "运行环境": "environment"},
        {"实验目的": "aim", "实现及测试": "conclusion", "感想": None, "展望": None},
    ],
)
def test_sections_keep_the_company_that_suits_them(fill, outline):
    numbered = {f"{count}. {label}": key for count, (label, key) in enumerate(outline.items(), 1)}
    filled = fill(*map(bold, numbered))
    check(filled, numbered)
    keys = filled.keys()
    assert keys.index("results.prediction") < keys.index("discussion") < keys.index("conclusion")


def test_the_data_join_a_heading_for_their_analysis(fill, monkeypatch):
    monkeypatch.setitem(OUTLINE, "data", "overview exploration")
    filled = fill(*map(bold, ["1. 任务介绍", "2. 数据分析", "3. 模型原理", "4. 实验结果"]))
    assert filled.between("2.数据分析", "3.模型原理") == ["data", "data.overview", "data.exploration"]


def test_data_go_under_the_broad_heading_and_not_under_its_theory(fill):
    filled = fill(heading("实验内容"), heading("算法原理", 2), heading("关键代码", 2), heading("实验结果"))
    assert {"environment", "data"} <= set(filled.between("实验内容", "算法原理"))


def test_nothing_follows_a_rule_that_opens_the_teachers_part(fill):
    filled = fill(
        *map(bold, ["一、实验目的", "二、实验结果", "三、小结"]), "------以下由教师填写------", "评语："
    )
    assert filled.between("以下由教师填写") == []


def test_outcomes_stay_though_they_address_the_student(fill):
    outcome = "After this lab, you should be able to train a model."
    assert outcome in fill(bold("A. Objectives"), outcome, bold("B. Results")).lines


def test_a_list_of_prompts_under_the_environment_is_not_parted(fill):
    filled = fill(bold("一、实验平台"), "操作系统：", "第三方库：", bold("二、实验结果"))
    assert "操作系统第三方库«environment»" in filled.text


def test_a_heading_with_its_marks_and_a_question_is_read_by_its_own_words(fill):
    outline = {
        "A. Goal (5 pts) – What is this lab for?": "aim",
        "B. The Data (5 pts) – How many observations are there?": "data",
        "C. Results (1 point)": "results",
    }
    check(fill(*(block for label in outline for block in (bold(label), p()))), outline)


def test_the_versions_go_with_how_to_run(fill):
    filled = fill(*map(bold, ["1. Goal", "2. How to run", "3. Method", "4. Results"]))
    assert filled.between("2.Howtorun", "3.Method") == ["environment", "steps.usage"]


def test_a_title_row_does_not_take_the_first_label_for_its_answer(fill):
    rows = (row(bold(text)) for text in ["实验名称：", "一、实验目的", "", "二、实验结果", ""])
    cells = docx.Document(io.BytesIO(fill(table([8000], *rows)).content)).tables[0].column_cells(0)
    assert [each.text[:6].strip() for each in cells[3:5]] == ["一、实验目的", "«aim»"]


def test_a_banner_row_leaves_its_section_to_the_labelled_rows_below(fill):
    rows = (
        row("实验目的", ""),
        row(cell(bold("第二部分  实验过程"), span=2)),
        row("操作步骤", ""),
        row("结果记录", ""),
    )
    filled = fill(table([1500, 6500], *rows))
    assert "steps.procedure" in filled.between("操作步骤", "结果记录")


def test_program_code_is_no_degree_programme(fill):
    labels = ["Objective", "Theory", "Program Code", "Output"]
    filled = fill(
        *(block for label in labels for block in (bold(label), p())), cover=COVER | {"major": "Law"}
    )
    assert filled.between("ProgramCode", "Output") == ["code"] and "Law" not in filled.text


@pytest.mark.parametrize("numbers", [("A1.", "A2.", "B1."), ("1-1.", "1-2.", "1-3.")])
def test_headings_numbered_by_part(fill, numbers):
    labels = {"Theory": "theory", "Dataset": "data", "Results": "results"}
    outline = {f"{n} {label}": key for n, (label, key) in zip(numbers, labels.items(), strict=True)}
    check(fill(heading("Question 1"), *(heading(label, 2) for label in outline)), outline)


def test_the_report_goes_on_below_a_row_for_the_teachers_signature(fill):
    closing = cell(bold("第三部分 结果与讨论"), "")
    filled = fill(table([8000], row(bold("第一部分 实验目的")), row("教师签字______"), row(closing)))
    assert "results" in filled.between("第三部分")


def test_rules_in_an_annex_are_not_the_outline(fill):
    rules = [
        "1．实验目的：要明确。",
        "2．实验原理：简要说明理论。",
        "3．实验环境：写明配置。",
        "4．小结：写出体会。",
    ]
    labels = ["实验目的", "实验原理", "实验环境", "小结"]
    filled = fill(*map(bold, labels), bold("附件：实验报告说明"), *rules)
    assert filled.lines[-4:] == rules
    assert filled.between("附件") == []
