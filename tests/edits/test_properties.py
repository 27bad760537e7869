"""Whatever the edits, nothing is lost or doubled and no old result goes unmarked."""

import re
from collections import Counter
from random import Random

import pytest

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
