import pytest

from reportgen.errors import UserError
from tests import office
from tests.forms.making import CENTRED, COVER, RED, bold, cell, p, row, rule, run, table

BODY = bold("一、实验目的"), bold("二、实验结果")
GROUP = COVER | {"name": "甲、乙", "student_id": "01、02"}


def grid(*rows):
    return table([2000] * len(rows[0]), *(row(*cells) for cells in rows))


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (p("姓    名：", rule(), "学号", rule()), "姓名甲同学学号0071"),
        (p("姓名：      学号：      "), "姓名甲同学学号0071"),
        (p("Student name: ________  Roll No. ________"), "Studentname甲同学RollNo.0071"),
        (p("班级", rule(), "班"), "班级三班一、"),
        (p("姓名：XXX 学号：20xxxxxx"), "姓名甲同学学号0071一、"),
        (p("学号：___2021XXXX___  实验人学号：____"), "学号0071实验人学号0071一、"),
        (p("Name: ___Jane Doe___"), "Name甲同学一、"),
        (p("姓    名        学    号        "), "姓名甲同学学号0071"),
        (p("Father's name: ____") + p("学生（签名）：____"), "Father'sname学生（签名）一、"),
        (grid(("姓名", "：", "")), "姓名甲同学"),
        (p("學號：XXXX"), "學號0071"),
        (p("[Name, Student ID#]"), "甲同学,0071"),
        (p("（实验名称：      ）"), "（实验名称岭回归）"),
        (p("实验一：XXXX", layout=CENTRED), "实验一岭回归"),
        (p("实验项目：", rule(" 实验X-题目   ")), "实验项目岭回归"),
        (p("Lab Report [Give your own title here]"), "LabReport岭回归"),
        (p("20XX年xx月xx日", layout=CENTRED), "2027年1月2日"),
        (p("实验时间", rule(), "年", rule(), "月", rule(), "日"), "实验时间2027年1月2日"),
        (p(rule(), "学院", rule(), "专业"), "0071理学院数学专业"),
        (grid(("姓名", "", "学号", "")), "姓名甲同学学号0071"),
        (grid(("Name", "ID"), ("", "")), "NameID甲同学0071"),
        (grid(("学号：", "姓名：", "")), "学号0071姓名甲同学"),
        (grid(("实验时间", "", "年", "", "月", "", "日")), "实验时间2027年1月2日"),
        (bold("一、实验名称") + p(run("（按指导书填写）", RED)), "一、实验名称岭回归一、"),
    ],
)
def test_a_blank_is_filled(fill, block, expected):
    assert (
        expected
        in fill(block, *BODY, cover=COVER | {"college": "理学院", "major": "数学", "class": "三班"}).text
    )


def test_a_content_control_is_filled_and_no_longer_a_prompt(fill):
    prompt = f"<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click here')}</w:sdtContent>"
    filled = fill(p("Name: ", f"<w:sdt>{prompt}</w:sdt>"), *BODY)
    assert "Name: 甲同学" in filled.lines
    assert not filled.body.xpath(".//w:showingPlcHdr")


def test_an_earlier_students_report_loses_their_details(fill):
    filled = fill(
        p("报告人：", rule("  王某  "), "学号：", rule(" 2014001 "), "班级：", rule(" 02 ")),
        "实验名称：八皇后问题",
        "Email: old@example.org",
        p("实验时间：", rule(" 2022 "), "年", rule(" 04 "), "月", rule(" 26 "), "日 星期", rule(" 二 ")),
        "Copyright 王某",
        *BODY,
        header="王某 2014001",
    )
    assert (
        "报告人甲同学学号0071班级02实验名称岭回归Email实验时间2027年1月2日星期六Copyright甲同学"
        in filled.text
    )
    assert "甲同学 0071" in "".join(office.part(filled.content, "header1").itertext())
    assert '"王某" → "甲同学"' in filled.summary and '"02" (cover.class)' in filled.summary


def test_a_typed_title_and_date_stay_until_they_are_set(fill):
    form = "实验名称：线性模型", "日期：2020/3/4", "课程名称：机器学习", *BODY
    kept = fill(*form)
    assert "线性模型日期2020/3/4" in kept.text and '"线性模型" (cover.title)' in kept.summary
    mine = COVER | {"title": "我的题目", "date": "2027-05-06", "course": "统计"}
    assert "实验名称我的题目日期2027-05-06课程名称统计" in fill(*form, cover=mine).text


def test_a_marks_header_is_never_a_name(fill):
    marks = grid(("Name", "Report (20 Points)", "Quiz (5 Points)"), ("Old Student", "", ""))
    assert "NameReport(20Points)Quiz(5Points)甲同学" in fill(marks, *BODY, fields={"Name": "name"}).text


@pytest.mark.parametrize(
    "blocks",
    [
        ["Marks: ________   Date: ________"],
        [table([8000], row(cell("指导教师评语：", "", "日期：      ", "   年  月  日")))],
        [grid(("成绩", ""), ("批阅日期", ""))],
    ],
)
def test_the_teachers_blanks_stay_empty(fill, blocks):
    assert "2027" not in fill(*BODY, *blocks).text


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([grid(("学号", "成员"), ("", ""), ("", ""), ("", ""))], "学号成员01甲02乙"),
        (["Authors:", "[Name, ID]", "[Name, ID]", "[Name, ID]"], "Authors甲,01乙,02"),
        (["姓名：", "学号：", "同组人："], "姓名甲学号01同组人乙"),
    ],
)
def test_each_member_of_a_group_has_a_line(fill, blocks, expected):
    assert expected + "一、" in fill(*blocks, *BODY, cover=GROUP).text


def test_a_form_with_no_blanks_gets_a_title_and_a_byline(fill):
    lines = fill(p("课程实验报告（模板）", layout=CENTRED), *BODY).lines
    assert [line.split() for line in lines[:3]] == [["课程实验报告"], ["岭回归"], ["甲同学", "0071"]]


def test_a_form_that_asks_only_for_a_number_stays_anonymous(fill):
    filled = fill("Student ID: <id>", *BODY)
    assert "甲同学" not in filled.text and "no blank for cover.name" in filled.summary


def test_an_unfilled_placeholder_goes_and_is_listed(fill):
    filled = fill(p(run("课程名", RED)), "姓名：", "<teacher designation>", "机位号：____", *BODY)
    assert "课程名" not in filled.text and "designation" not in filled.text
    assert all(key in filled.summary for key in ("cover.course", "cover.teacher_designation", "cover.机位号"))


def test_settings_overrule_labels(fill):
    filled = fill(
        "学员代号：____", "日期：____", "作品：旧题", "机位号：____", *BODY,
        cover=COVER | {"机位号": "7"},
        field_words={"student_id": ["学员代号"]}, fields={"日期": "", "作品": "title", "没有": "name"},
    )  # fmt: skip
    assert "学员代号0071日期作品岭回归机位号7" in filled.text
    assert "does not have: 没有" in filled.summary


def test_tags_are_evaluated_and_values_are_not(fill):
    filled = fill("姓名：____ 班级：{{ x }}", *BODY, cover=COVER | {"name": "{{ y }}"}, render=str.upper)
    assert "姓名{{y}}班级{{X}}" in filled.text


def test_a_bad_tag_is_named(fill):
    def refuse(tag):
        raise UserError("no such name")

    with pytest.raises(UserError, match=r"form\.docx, \{\{ nope \}\}: no such name"):
        fill("{{ nope }}", render=refuse)


def test_a_prompt_for_the_system_is_answered_from_the_run_where_it_can_be(fill):
    def refuse(tag):
        raise UserError("no such name")

    form = bold("实验环境"), "操作系统：", bold("实验结果")
    assert "操作系统Linux" in fill(*form, render={"{{ environment.system }}": "Linux"}.get).text
    assert "操作系统：" in fill(*form, render=refuse).lines


def test_a_mark_that_is_typed_already_stays_and_is_mentioned(fill):
    filled = fill(table([2000] * 4, row("姓名", "", "成绩", "优秀")), bold("实验目的"))
    assert "成绩优秀" in filled.text and "already has a mark" in filled.summary


def test_a_term_and_a_course_without_labels_have_settings(fill):
    form = p("计算机网络", layout=CENTRED), p("实验报告", layout=CENTRED), "（2024学年春季学期）", "姓名："
    filled = fill(*form, cover=COVER | {"course": "机器学习", "term": "2027年秋"}, header="计算机网络 报告")
    assert {"机器学习", "（2027年秋）"} <= {*filled.lines} and "计算机网络" not in filled.text
    school = fill(p("某大学", layout=CENTRED), *form[1:], cover=COVER | {"course": "机器学习"})
    assert "某大学" in school.lines


def test_a_title_gets_the_labs_number_where_the_form_wants_it(fill):
    form = "实验项目：实验X-题目", bold("实验目的")
    assert "cover.lab_number" in fill(*form).summary
    assert "实验项目实验三岭回归" in fill(*form, cover=COVER | {"lab_number": "3"}).text
