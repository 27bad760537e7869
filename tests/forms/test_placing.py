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
