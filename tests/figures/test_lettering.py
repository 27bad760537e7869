"""Every name in a figure can be read."""

import pytest

from reportgen.exhibits import Lettering
from reportgen.figures.fonts import FAMILIES, families_for, font_of
from reportgen.figures.style import short_labels
from reportgen.labs.ridge.figures import trace
from tests import office


@pytest.mark.parametrize("name", ["가격", "ราคา"])
def test_other_scripts_come_from_the_systems_fonts(name):
    office.require("soffice")  # installed together with the fonts
    families = families_for(f"price 价格 {name}")
    assert all(any(font_of(family).get_char_index(ord(c)) for family in families) for c in name)
    assert families[:2] == FAMILIES and len(families) == 3


def test_chinese_and_greek_need_no_other_font():
    assert families_for("价格 α R² ±") == FAMILIES


def test_a_name_that_starts_with_an_underscore_is_in_the_legend():
    words = Lettering(x="x", y="y", others="Others")
    words.labels = {"_bmi": "_bmi", "age": "age"}
    figure = trace(words, [1, 10], {"_bmi": [2, 1], "age": [1, 0]}, 0, None)
    assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == ["_bmi", "age"]


def test_a_long_label_keeps_its_first_words_whole():
    labels = {"a": "Superplasticizer (component 5)(kg in a m^3 mixture)", "b": "Age (day)"}
    labels["c"] = "Concrete compressive strength after four weeks"
    assert short_labels(labels, labels) == [
        "Superplasticizer (component 5)",
        "Age (day)",
        "Concrete compressive strength…",
    ]
