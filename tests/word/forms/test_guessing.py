"""Headings in words that the vocabulary does not hold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.word.forms.guessing import KINDS, bundled_weights, chances
from tests.word.forms.making import bold, check, p


@pytest.mark.parametrize(
    "outline",
    [
        {
            "1. 你选了哪种模型": "theory",
            "2. 这些样本从哪里来": "data",
            "3. 最后跑出来效果如何": "results",
            "4. 查阅过哪些博客": "references",
        },
        {
            "1. Why this problem matters": "aim",
            "2. Where the samples come from": "data",
            "3. How well does it predict": "results",
            "4. Papers that you have read": "references",
        },
    ],
)
def test_an_outline_with_no_known_heading_is_filled_in_place(fill, outline):
    filled = fill(*(block for label in outline for block in (bold(label), p())))
    check(filled, outline)
    assert "Titleofresults" not in filled.text


def test_a_guess_does_not_take_a_section_from_the_heading_that_names_it(fill):
    filled = fill(*map(bold, ["1. 实验目的", "2. 最后跑出来效果如何", "3. 实验结果", "4. 结论"]))
    assert "results.prediction" in filled.between("3.实验结果", "4.结论")


def test_a_list_of_tasks_is_no_outline(fill):
    tasks = ["1. 读入并清洗样本", "2. 推导梯度公式", "3. 画出误差曲线"]
    filled = fill(bold("一、实验要求"), *tasks, bold("二、实验结果"))
    assert filled.between("1.读入", "3.画出") == []


def test_chances_follow_the_weights():
    result = chances("alpha beta", {"alpha": "1 10", "alpha beta": "1 10 2 10", "gamma": "3 50"})
    assert list(result)[:2] == ["aim", "theory"]
    assert result["aim"] / result["theory"] == pytest.approx(2.71828, abs=1e-4)
    assert result["theory"] / result["environment"] == pytest.approx(2.71828, abs=1e-4)


@given(st.text(max_size=200))
def test_any_text_gets_chances_that_add_up(text):
    result = chances(text, bundled_weights())
    assert set(result) == set(KINDS)
    assert sum(result.values()) == pytest.approx(1)


def test_sure_guesses_settle_the_doubtful_one_between_them(fill):
    outline = {
        "一、做什么": "aim",
        "二、为什么可以这样做": "theory",
        "三、怎么做的": "steps",
        "四、实验结果": "results",
    }
    check(fill(*map(bold, [*outline, "五、实验心得"])), outline)
