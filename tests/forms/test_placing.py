import pytest

from reportgen.cues import Cues, read_cues
from reportgen.document import Section
from reportgen.errors import UserError
from reportgen.forms.vocabulary import section_key
from tests.forms.making import CENTRED, COVER, PAGE_BREAK, bold, p, prose, row, sections, table


def wholes(keys):
    return [key for key in keys if "." not in key]


@pytest.mark.parametrize(
    "outline",
    [
        {
            "一、实验目的": "aim",
            "二、实验内容": "theory",
            "三、实验环境": "environment",
            "四、实验步骤": "data steps",
            "五、实验结果及分析": "results discussion",
            "六、实验总结": "conclusion",
            "参考文献": "references",
            "附录": "code",
        },
        {
            "实验原理": "theory",
            "实验目的": "aim",
            "实验器材": "environment",
            "实验步骤": "data steps",
            "核心代码": "code",
            "实验结果": "results discussion",
            "实验结论": "conclusion",
            "参考资料": "references",
        },
        {
            "Summary": "abstract",
            "Introduction": "aim",
            "Methods": "theory environment data steps",
            "Results": "results",
            "Discussion": "discussion",
            "Conclusions": "conclusion",
            "References": "references",
            "Appendices": "code",
        },
        {
            "1、Overview": "abstract aim",
            "2、Methodology": "theory",
            "3、Evaluation Setup（实验条件与设置）": "environment data steps",
            "4、Evaluation Analysis（实验结果与分析）": "results discussion",
            "5、实验结论": "conclusion",
        },
    ],
)
def test_sections_go_under_their_headings(fill, outline):
    filled = fill(*map(bold, outline))
    labels = [label.replace(" ", "") for label in outline]
    for label, later, keys in zip(labels, [*labels[1:], None], outline.values(), strict=True):
        assert wholes(filled.between(label, later))[: len(keys.split())] == keys.split()
    assert len(filled.placed()) == len(set(filled.placed()))


def test_a_heading_takes_the_part_that_it_names(fill):
    filled = fill(*map(bold, ["实验目的", "实验要求", "实验结果", "损失曲线", "遇到的问题", "总结与展望"]))
    assert filled.between("实验要求")[0] == "aim.tasks"
    assert filled.between("损失曲线")[0] == "results.descent"
    assert filled.between("遇到的问题")[0] == "discussion.problems"
    assert filled.placed().index("discussion.outlook") > filled.placed().index("conclusion")
    assert "steps.pseudocode" not in filled.placed()


def test_a_hint_can_ask_for_a_section(fill):
    filled = fill(bold("一、实验步骤"), "（含关键代码）", bold("二、实验结果"), "（不要贴源码）")
    assert "code" in filled.between("一、实验步骤", "二、实验结果")


def test_an_abstract_with_no_heading_opens_the_conclusion(fill):
    filled = fill(*map(bold, ["实验目的", "实验结果", "实验结论"]))
    assert filled.between("实验结论")[:2] == ["abstract.opening", "conclusion"]
    assert "abstract" not in filled.placed()


def test_new_headings_carry_on_typed_numbers_and_change_none(fill):
    lines = fill(bold("一、实验目的："), bold("二、实验结果：")).lines
    numbered = [line for line in lines if line[1:2] == "、"]
    assert numbered[:2] == ["一、实验目的：", "二、实验结果："]
    assert numbered[2:] == [
        f"{n}、Title of {key}："
        for n, key in zip("三四五", ("conclusion", "references", "code"), strict=True)
    ]


def test_a_form_without_headings_is_a_cover(fill):
    filled = fill("姓名：____", "成绩：____")
    assert wholes(filled.between("成绩")) == [section.key for section in sections()]


def test_a_notebooks_sections_are_placed_by_their_titles(fill):
    titles = {"a": "实验目的", "b": "Results", "c": "Iris", "d": "小结"}
    own = [Section(key, title, prose(f"«{key}»")) for key, title in titles.items()]
    filled = fill(*map(bold, ["一、目的", "二、运行结果", "三、实验总结"]), contents=own)
    assert filled.between("二、运行结果", "三、") == ["b", "c"] and filled.between("三、") == ["d"]


@pytest.mark.parametrize(
    ("heading", "key"),
    [
        ("3. 实验结果与分析", "results"),
        ("Methods", "steps"),
        ("数据预处理", "data"),
        ("实验内容", "steps"),
        ("Iris", None),
    ],
)
def test_a_heading_gives_its_section(heading, key):
    assert section_key(heading) == key


def test_a_course_declares_its_own_section(fill):
    own = Section("sums", "Sums", prose("«sums»"), cues=Cues("results", headings="手算"))
    filled = fill(*map(bold, ["手算", "实验目的", "实验结果"]), contents=[*sections(), own])
    assert filled.between("手算")[0] == "sums"


@pytest.mark.parametrize("text", ['[aim]\nstage = "middle"', "[aim]\nheading = 'x'", "aim = 3"])
def test_bad_cues_are_named(tmp_path, text):
    (path := tmp_path / "sections.toml").write_text(text)
    with pytest.raises(UserError, match=r"sections\.toml:1: \[aim\]"):
        read_cues(path)


def test_the_students_own_heading_takes_its_note_or_is_listed(fill):
    form = bold("一、实验结果"), bold("二、思考题"), "1. 说明正则化的作用。"
    assert "notes/思考题.md" in fill(*form).summary
    answered = fill(*form, notes=[Section("", "思考题", notes=prose("我的回答"))])
    assert "说明正则化的作用。我的回答" in answered.text and "notes/思考题.md" not in answered.summary


def test_settings_and_tags_overrule_headings(fill):
    filled = fill(
        bold("实验目的"),
        bold("实验方案"),
        "甲处",
        "{{ section('results.descent') }}",
        bold("成果展示"),
        bold("别的"),
        sections={"实验方案": [], "别的": ["steps.parameters", "data"]},
        section_words={"results": ["成果展示"]},
    )
    assert filled.between("实验方案")[0] == "results.descent" and "section" not in filled.text
    assert filled.between("成果展示")[0] == "results"
    assert filled.between("别的")[:2] == ["steps.parameters", "data"]


def test_an_unknown_section_is_refused(fill):
    with pytest.raises(UserError, match=r'form\.sections.*Did you mean "results"'):
        fill(bold("实验目的"), sections={"实验目的": ["result"]})


SHEETS = {
    "numbered": ["实验一：XXXX", bold("实验内容"), "（截图）", "实验二：XXX", bold("实验步骤"), "（截图）"],
    "unlike": [
        p("一  实验名称", layout=CENTRED),
        *map(bold, ["实验环境", "实验内容", "实验总结"]),
        p("二  实验名称", layout=CENTRED),
        *map(bold, ["实验拓扑", "实验内容", "实验总结"]),
    ],
    "bare": [
        "实验一 XXXX",
        table([2000, 4000], row("实验日期：", "")),
        "实验二 XXXX",
        table([2000, 4000], row("实验日期：", "")),
    ],
}


@pytest.mark.parametrize("form", SHEETS.values(), ids=SHEETS)
def test_one_sheet_is_filled_and_the_rest_left_alone(fill, form):
    first, second = (fill("姓名：", *form, cover=COVER | {"lab_number": n}) for n in ("1", "二"))
    assert "results" in first.between("一", "二") and not first.between("二")
    assert "results" in second.between("二") and not second.between("一", "二")
    assert "岭回归" not in first.text.partition("二")[2] and "岭回归" in second.text.partition("二")[2]
    assert "Sheet 2 is filled" in second.summary


@pytest.mark.parametrize(
    "shape", ["[{}]", "【{}】", "Part A: {}", "1-1. {}", "{}    15 marks", "{} (5 pts) - 自述"]
)
def test_headings_are_known_in_any_dress(fill, shape):
    filled = fill(*(bold(shape.format(name)) for name in ("实验目的", "实验结果")))
    assert filled.between("实验目的")[0] == "aim" and filled.between("实验结果")[0] == "results"


@pytest.mark.parametrize("title", ["目 录", "实验报告填写说明"])
def test_a_page_that_only_lists_the_sections_takes_none(fill, title):
    listed = bold("一、实验目的"), bold("二、实验结果")
    filled = fill(title, *listed, PAGE_BREAK, "正文", *listed)
    assert not filled.between(title.replace(" ", ""), "正文") and "results" in filled.between("正文")


def test_the_data_goes_where_a_hint_names_it(fill):
    filled = fill(bold("2. 研究方法"), bold("3. 实验与结果分析"), "（请说明实验数据集、实验平台）")
    assert {"data", "environment"} <= {*filled.between("3.实验与结果分析")}


def test_a_reflection_gets_no_unnumbered_heading_among_typed_numbers(fill):
    contents = [*sections()[:-2], Section("reflection", "心得", prose("«reflection»")), *sections()[-2:]]
    filled = fill(bold("1. 实验结果"), bold("2. 结论"), bold("3. 参考文献"), contents=contents)
    assert "reflection" in filled.between("2.结论", "3.参考文献") and "心得" not in filled.summary


def test_a_numbered_heading_is_not_called_an_appendix_as_well(fill):
    contents = [
        Section("results", "结果", prose("«results»")),
        Section("code", "附录　代码", prose("«code»")),
    ]
    assert "二、代码" in fill(bold("一、实验结果"), contents=contents).lines


def test_references_under_another_heading_keep_their_own(fill):
    filled = fill(bold("实验代码"), bold("附录"), "（参考文献和相关资料）", sections={"实验代码": ["code"]})
    assert filled.lines[filled.lines.index("«references»") - 1] == "Title of references"


def test_a_removed_heading_takes_its_hints_along_and_leaves_no_gap_in_the_numbers(fill):
    form = bold("1、实验步骤"), bold("2、电路图"), "（本部分手写）", bold("3、实验结果")
    filled = fill(*form, remove=["电路图"])
    assert filled.between("2、实验结果")[0] == "results" and "handwritten" not in filled.summary


def test_what_is_to_be_handwritten_gets_no_text(fill):
    filled = fill(bold("1、实验结果"), bold("2、总结"), "（本部分手写，含心得体会）", bold("3、附录"))
    assert "conclusion" in filled.between("1、实验结果", "2、总结")
    assert "handwritten: 总结 (notes/reflection.md)" in filled.summary


def test_a_handwritten_part_is_not_asked_for_once_it_is_in(fill):
    contents = [*sections()[:3], Section("reflection", "Reflection", notes=prose("«photo»"))]
    filled = fill(bold("1、实验结果"), bold("2、总结"), "（本部分手写，含心得体会）", contents=contents)
    assert filled.between("2、总结")[0] == "photo" and "handwritten" not in filled.summary


def test_one_sheet_can_be_handed_in_alone(fill):
    sheets = [(bold(f"实验{n}：XXX"), bold("实验目的"), f"任务{n}", bold("实验结果")) for n in "一二三"]
    filled = fill(*sum(sheets, ()), cover=COVER | {"lab_number": "2"}, one_sheet=True)
    assert [n for n in "一二三" if f"实验{n}" in filled.text or f"任务{n}" in filled.text] == ["二"]
    assert "results" in filled.placed()


def test_a_table_that_stays_empty_can_be_removed_as_the_summary_says(fill):
    form = (
        bold("实验目的"),
        bold("遇到的问题"),
        table([900, 4000], row("编号", "问题描述"), row("1", "")),
        "备用",
    )
    assert '"问题描述" in form.remove' in fill(*form).summary
    filled = fill(*form, remove=["问题描述"])
    assert "编号" not in filled.text and "备用" in filled.text and "empty cells" not in filled.summary


def test_no_conclusion_is_added_behind_the_appendix(fill):
    filled = fill(bold("一、实验设计"), bold("1、实验步骤"), bold("2、实验结果"), bold("3、附录"))
    assert "conclusion" in filled.between("2、实验结果", "3、附录")


def test_the_tasks_have_a_heading_among_others_and_a_lone_part_has_no_number(fill):
    lines = fill(bold("一、实验目的"), bold("二、实验内容"), bold("三、实验结果")).lines
    assert lines[lines.index("«aim.tasks»") - 1].split() == ["1.", "Part", "tasks"]
    assert "Part tasks" in fill(bold("一、实验内容"), bold("二、实验结果")).lines
