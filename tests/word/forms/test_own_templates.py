"""Templates that one teacher wrote: questions, run-in and bracketed headings, and words of their own."""

import pytest

from tests.word.forms.making import (
    BOLD,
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


def test_outcomes_stay_though_they_address_the_student(fill):
    outcome = "After this lab, you should be able to train a model."
    assert outcome in fill(bold("A. Objectives"), outcome, bold("B. Results")).lines


def test_a_heading_with_its_marks_and_a_question_is_read_by_its_own_words(fill):
    outline = {
        "A. Goal (5 pts) – What is this lab for?": "aim",
        "B. The Data (5 pts) – How many observations are there?": "data",
        "C. Results (1 point)": "results",
    }
    check(fill(*(block for label in outline for block in (bold(label), p()))), outline)


@pytest.mark.parametrize("numbers", [("A1.", "A2.", "B1."), ("1-1.", "1-2.", "1-3.")])
def test_headings_numbered_by_part(fill, numbers):
    labels = {"Theory": "theory", "Dataset": "data", "Results": "results"}
    outline = {f"{n} {label}": key for n, (label, key) in zip(numbers, labels.items(), strict=True)}
    check(fill(heading("Question 1"), *(heading(label, 2) for label in outline)), outline)
