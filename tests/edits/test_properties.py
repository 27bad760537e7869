"""Whatever the edits, nothing is lost or doubled and no old result goes unmarked."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.edits.blocks import Block
from reportgen.edits.quoting import Results
from reportgen.edits.rewording import Reworder
from tests.edits.desk import FIRST, SECOND, THIRD
from tests.edits.student import Student, typed_words
from tests.office import W, part, schema_errors, text_of

ROUNDS = [
    SECOND | {"verdict": "is longer than theory predicts", "damping": False},
    THIRD | {"bobs": ("glass", "lead")},
    FIRST | {"swings": 758, "period": "1.794"},
]


def play(desk, seed, save):
    student, old = Student(Random(seed)), [FIRST]
    for results in ROUNDS:
        student.edit(desk.path, 8)
        save()
        desk.build(results)
        assert typed_words(desk.path) == Counter(filter(None, student.words)), desk.said
        stale = re.compile(
            "|".join(rf"(?<![\d.]){each[key]}" for each in old for key in ("swings", "period"))
        )
        for paragraph in part(desk.path).iter(W + "p"):
            is_marked = next(paragraph.iter(W + "commentReference"), None) is not None
            assert is_marked or not stale.search(text_of(paragraph))
        old.append(results)


@pytest.mark.parametrize("seed", range(12))
def test_three_rounds_of_random_edits(desk, seed):
    play(desk, seed, lambda: None)


@pytest.mark.parametrize("seed", [100, 101])
def test_three_rounds_saved_through_libreoffice(desk, seed):
    play(desk, seed, desk.resave)
    assert schema_errors(desk.path) == []


SENTENCES = st.lists(
    st.sampled_from(
        [
            "The fit is good.",
            "The fit is poor, at 0.42.",
            "It has 311 rows.",
            "It has 427 rows;",
            "拟合很好。",
            "So 5.",
        ]
    ),
    max_size=4,
).map(" ".join)


def merged_text(base, saved, new):
    base, saved, new = (Block("paragraph", text=text) for text in (base, saved, new))
    rewording = Reworder(base, Results(base, {base: new})).reword(saved, base)
    text = saved.text
    for each in reversed(rewording.substitutions):
        text = text[: each.start] + new.text[each.new_start : each.new_end] + text[each.end :]
    return text, rewording.remarks


@settings(max_examples=400, derandomize=True, deadline=None)
@given(SENTENCES, SENTENCES, st.integers(0, 30))
def test_a_word_typed_anywhere_survives_any_change_of_ours(base, new, place):
    words = base.split(" ")
    words.insert(place % (len(words) + 1), "mine")
    text, remarks = merged_text(base, " ".join(words), new)
    assert text.count("mine") == 1
    assert remarks or "".join(text.replace("mine", "").split()) == "".join(new.split())


@settings(max_examples=200, derandomize=True, deadline=None)
@given(SENTENCES.filter(bool), SENTENCES)
def test_a_side_that_changed_nothing_gives_way(base, other):
    assert merged_text(base, base, other) == (other, [])
    assert merged_text(base, other, base)[0] == other
