"""Settings that a course locks, and a split for each student."""

import hashlib

import pytest

from reportgen.errors import UserError
from tests.support import project, write


@pytest.fixture
def course(tmp_path):
    write(tmp_path / "course/template.toml", 'locked = ["split", "ridge.folds"]\n[split]\ntest_size = 0.3\n')
    return lambda **settings: project(tmp_path, report__template="course", **settings).settings


@pytest.mark.parametrize("change", [{"split__test_size": 0.1}, {"split__seed": 1}, {"ridge__folds": 3}])
def test_a_locked_table_or_key_cannot_be_changed(course, change):
    with pytest.raises(UserError, match=f"locks {next(iter(change)).replace('__', '.')}"):
        course(**change)


def test_nor_can_it_in_the_projects_file(course, tmp_path):
    write(tmp_path / "reportgen.toml", "[split]\ntest_size = 0.1\n")
    with pytest.raises(UserError, match="locks"):
        course()


def test_repeating_a_locked_value_or_changing_another_is_allowed(course):
    settings = course(split__test_size="30%", split__seed=0, ridge__alpha=2)
    assert (settings.split.test_size, settings.lab.alpha) == (0.3, 2)


def test_a_lock_on_nothing_is_refused(tmp_path):
    write(tmp_path / "course/template.toml", 'locked = ["splits"]')
    with pytest.raises(UserError, match='Did you mean "split"'):
        project(tmp_path, report__template="course")


def test_the_seed_follows_the_student_number_however_it_is_typed():
    def seed(number):
        return project(split__seed="student", cover__student_id=number).settings.split.seed

    assert seed("A01") == seed(" a 01") == int(hashlib.sha256(b"A01").hexdigest()[:8], 16) != seed("A02")
    with pytest.raises(UserError, match="student_id"):
        seed("")
