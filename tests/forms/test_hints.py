import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.counters import numeral, value_of
from reportgen.document import Section
from reportgen.forms.deciding import decide
from reportgen.forms.finding import find
from reportgen.forms.lines import FormText, Line, Type
from reportgen.forms.numbers import Number, split_number
from reportgen.forms.vocabulary import Vocabulary
from reportgen.settings.form import FormSettings
from tests.forms.making import CENTRED, COVER, PAGE_BREAK, RED, bold, p, prose, row, run, sections, table


@pytest.mark.parametrize(
    "hint",
    [
        "（写出实验的主要步骤）",
        p(run("不要迟交", RED)),
        p(run("Neatly done", "<w:i/>")),
        "提示：按指导书填写",
        "1.",
        "小四字体，1.5倍行距。",
        "This section explains the methods.",
        "概述本次实验的主要内容。",
        "1) xxxx",
    ],
)
def test_a_hint_is_removed(fill, hint):
    assert (
        "实验步骤«" in fill(bold("实验步骤"), hint, bold("实验结果"), sections={"实验步骤": ["steps"]}).text
    )


@pytest.mark.parametrize("lab", ["岭回归", "kNN"])
@pytest.mark.parametrize(
    "line", ["掌握{}的原理", "1. 说明{}的优缺点", "说明{}的适用范围", "用Python实现{}。"]
)
def test_the_teachers_text_stays_whatever_the_lab(fill, line, lab):
    filled = fill(bold("实验目的"), line.format(lab), bold("实验结果"))
    assert line.format(lab) in filled.lines and line.format(lab) in filled.summary.replace("1.说", "1. 说")


def test_the_teachers_headings_tables_and_notes_stay(fill):
    kept = ["[For Teachers use only: do not write here]", "在最后一段中，我将主要贡献总结如下：", "问题描述"]
    problems = table([2000] * 3, row("编号", kept[2], "截图"), row("1", "", ""))
    filled = fill(kept[0], bold("1. 引言"), bold(kept[1]), "1) xxxx", bold("2. 遇到的问题"), problems)
    assert {*kept} <= {*filled.lines} and "empty cells under 遇到的问题" in filled.summary


def test_samples_and_what_is_marked_for_deletion_go(fill):
    filled = fill(
        "Delete this page before you submit",
        "Results",
        PAGE_BREAK,
        p("Lab Report", layout=CENTRED),
        bold("Introduction"),
        "Sample Text:",
        "My robot drove.",
        bold("Results"),
        "/******** 删除本段 ********",
        "软件界面",
        "********/",
    )
    assert filled.lines[0] == "Lab Report" and "robot" not in filled.text and "软件界面" not in filled.text
    assert "reportgen inspect" in filled.summary


def test_settings_overrule_hints(fill):
    filled = fill(
        bold("实验目的"),
        "（请先预习）",
        "仅供参考",
        bold("画出卡诺图"),
        keep=["预习"],
        remove=["仅供", "卡诺图"],
    )
    assert "（请先预习）" in filled.lines and "仅供" not in filled.text and "卡诺图" not in filled.text


def test_limits_are_quoted_with_their_headings(fill):
    filled = fill(
        bold("实验目的（200字以内）"), bold("附录"), "（只附关键代码，不超过1页）", "Total: 5 pages max"
    )
    assert '实验目的 "200字以内" (now about' in filled.summary
    assert '附录 "只附关键代码，不超过1页"' in filled.summary and "5 pages max" in filled.summary


@given(st.integers(1, 15), st.sampled_from(["1.", "一、", "（一）", "(a)", "IV.", "2.1", "第一章"]))
@settings(derandomize=True, max_examples=50)
def test_numbers_count_on_in_their_own_shape(value, text):
    counted = Number(split_number(Number(text).counting(value) + " Aim")[0].strip())
    assert (counted.value, counted.shape) == (value, Number(text).shape)
    assert value_of(numeral(value, "一")) == value


PIECES = [
    "姓名",
    "学号",
    "日期",
    "实验目的",
    "实验结果",
    "实验名称",
    "成绩",
    "实验一",
    "实验二",
    "一、",
    "1.",
    "：",
    "____",
    "XXX",
    "年",
    "月",
    "日",
    "（",
    "）",
    "[",
    "]",
    "Name",
    "删除本页",
    "\t",
    "\n",
    "\x0c",
]


@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from([*PIECES, "    "]), max_size=5), st.booleans()),
        min_size=1,
        max_size=8,
    )
)
@settings(derandomize=True, max_examples=150, deadline=None)
def test_any_lines_give_a_plan_that_holds_every_section_once(rows):
    form = FormText(
        tuple(Line(n, "".join(text), Type(bold=is_bold)) for n, (text, is_bold) in enumerate(rows))
    )
    outline = sections()
    plan = decide(find(form, Vocabulary(FormSettings(), outline)), outline, COVER, ())
    placed = [
        block
        for passage in plan.passages
        for item in passage.content
        if isinstance(item, list)
        for block in item
    ]
    assert all(placed.count(section.blocks[0]) == 1 for section in outline[1:])
    assert all(0 <= edit.start <= edit.end <= len(form.lines[edit.line].text) for edit in plan.edits)


@pytest.mark.parametrize(
    ("limit", "is_over"), [("1字以内", True), ("200字以内", False), ("不少于1字", False)]
)
def test_a_limit_that_is_broken_is_marked(fill, limit, is_over):
    assert ("too long" in fill(bold(f"实验结果（{limit}）")).summary) == is_over


def test_the_brief_template_is_advised_only_where_it_would_help(fill):
    assert "brief" in fill(bold("实验结果（1字以内）")).summary
    assert "brief" not in fill(bold("实验结果（200字左右）")).summary
    short = [section for section in sections() if section.key != "discussion"]
    assert "brief" not in fill(bold("实验结果（1字以内）"), contents=short).summary
    noted = [*short, Section("discussion", "Discussion", notes=prose("Mine"))]
    assert "brief" not in fill(bold("实验结果（1字以内）"), contents=noted).summary
