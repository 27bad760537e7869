"""Each fault is injected at every point where it could strike."""

import errno
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from reportgen import UserError
from reportgen.store import owners, transaction
from reportgen.store.naming import file_stem
from reportgen.store.publishing import publish
from reportgen.store.transaction import Transaction
from tests.edits.desk import THIRD, Desk


def edition(mark, figure="trace"):
    names = "report.docx", "results.json", f"figures/{figure}.png", "code/ridge_lab.py"
    return dict.fromkeys(names, mark.encode())


OLD, NEW = edition("old", "degree"), edition("new")


def visible(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(".")}


def put(folder, files, inputs=()):
    return publish(folder, files, {}, inputs)


def fail_once(monkeypatch, owner, name, call, error):
    real, calls = getattr(owner, name), count()

    def failing(*arguments, **options):
        if next(calls) == call:
            raise error
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, failing)


def test_figures_of_an_earlier_run_do_not_linger(tmp_path):
    put(tmp_path, OLD)
    (tmp_path / "figures/mine.png").write_bytes(b"mine")
    assert put(tmp_path, NEW).notices == []
    assert visible(tmp_path) == NEW | {"figures/mine.png": b"mine"}


@pytest.mark.parametrize("built_before", [True, False])
@pytest.mark.parametrize("name", list(NEW))
def test_a_file_that_we_did_not_write_is_kept(tmp_path, name, built_before):
    if built_before:
        put(tmp_path, edition("old"))
    for text in (b"first edit", b"second edit"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text)
        (notice,) = put(tmp_path, NEW).notices
        (kept,) = [other for other, content in visible(tmp_path).items() if content == text]
        assert Path(kept).name in notice
        assert ("notes/" in notice) == (name == "report.docx")
    assert {b"first edit", b"second edit", b"new"} == set(visible(tmp_path).values())


@pytest.mark.parametrize(
    ("owner", "name", "error", "reported"),
    [
        (Transaction, "stage", OSError(errno.ENOSPC, "No space left on device"), UserError),
        (os, "replace", OSError(errno.ENOSPC, "No space left on device"), UserError),
        (os, "replace", KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_full_disk_or_an_interrupt_leaves_the_last_build(
    tmp_path, monkeypatch, owner, name, error, reported
):
    for call in count():
        put(tmp_path, OLD)
        with monkeypatch.context() as patch:
            fail_once(patch, owner, name, call, error)
            try:
                put(tmp_path, NEW)
            except reported:
                assert visible(tmp_path) == OLD
            else:
                break
    assert call >= 6
    assert visible(tmp_path) == NEW


def test_a_kill_at_any_moment_leaves_a_whole_report_and_no_other_results(tmp_path, monkeypatch):
    put(tmp_path / "live", OLD)
    real, moments = os.replace, []

    def photographing(source, target):
        real(source, target)
        ignore = shutil.ignore_patterns("*-lock")
        moments.append(shutil.copytree(tmp_path / "live", tmp_path / str(len(moments)), ignore=ignore))

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", photographing)
        put(tmp_path / "live", NEW)
    assert len(moments) >= 6
    for moment in moments:
        left = visible(moment)
        assert left["report.docx"] == left.get("results.json", left["report.docx"])
        assert put(moment, edition("next")).notices == []
        assert visible(moment) == edition("next")


def test_builds_at_once_do_not_mix(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        done = list(pool.map(lambda n: put(tmp_path, edition(str(n))), range(18)))
    assert not any(published.notices for published in done)
    assert len(set(visible(tmp_path).values())) == 1


def test_a_report_that_word_has_locked_is_saved_beside(tmp_path, monkeypatch):
    put(tmp_path, OLD)
    real = os.replace

    def locked(source, target):
        if tmp_path / "report.docx" in (source, target):
            raise PermissionError(errno.EACCES, "in use")
        real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", locked)
        patch.setattr(transaction, "PAUSES", [0])
        published = put(tmp_path, NEW)
    assert visible(tmp_path) == NEW | {"report.docx": b"old", "report (new).docx": b"new"}
    assert published.paths["report.docx"].name in published.notices[0]
    put(tmp_path, NEW)
    assert visible(tmp_path) == NEW


def test_a_scanner_that_holds_any_file_for_a_moment_changes_nothing(tmp_path, monkeypatch):
    for call in range(12):
        put(tmp_path, OLD)
        with monkeypatch.context() as patch:
            fail_once(patch, os, "replace", call, PermissionError(errno.EACCES, "in use"))
            assert put(tmp_path, NEW).notices == []
        assert visible(tmp_path) == NEW


@pytest.fixture
def word_is_running(monkeypatch):
    if sys.platform == "win32":
        pytest.skip("Windows locks the file itself")
    monkeypatch.setattr(owners, "_no_editor_runs", lambda: False)


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("report.docx", "~$report.docx"),
        ("report1.docx", "~$eport1.docx"),
        ("0042-张三-实验一.docx", "~$42-张三-实验一.docx"),
        ("report.docx", ".~lock.report.docx#"),
    ],
)
def test_a_report_with_an_owner_file_is_not_replaced(tmp_path, word_is_running, name, owner):
    put(tmp_path, {name: b"old", "results.json": b"old"})
    (tmp_path / owner).touch()
    published = put(tmp_path, {name: b"new", "results.json": b"new"})
    assert (tmp_path / name).read_bytes() == b"old" and published.paths[name].read_bytes() == b"new"
    assert owner in published.notices[0]


def test_a_copy_that_is_open_is_not_cleared_away(tmp_path, word_is_running):
    put(tmp_path, OLD)
    (tmp_path / "~$report.docx").touch()
    put(tmp_path, NEW)
    (tmp_path / "~$report.docx").rename(tmp_path / "~$port (new).docx")
    put(tmp_path, edition("next"))
    assert (tmp_path / "report (new).docx").read_bytes() == b"new"


def test_an_owner_file_from_before_the_last_restart_is_ignored(tmp_path, word_is_running):
    put(tmp_path, OLD)
    (tmp_path / "~$report.docx").touch()
    os.utime(tmp_path / "~$report.docx", (1e9, 1e9))
    assert put(tmp_path, NEW).notices == []
    assert (tmp_path / "report.docx").read_bytes() == b"new"


def test_the_users_hidden_files_are_left_alone(tmp_path):
    (tmp_path / ".staging").mkdir()
    theirs = [tmp_path / ".staging/1", tmp_path / ".lock"]
    for path in theirs:
        path.write_text("mine")
    put(tmp_path, NEW)
    assert [path.read_text() for path in theirs] == ["mine", "mine"]


def test_a_build_that_changes_nothing_does_not_wait_for_the_lock(tmp_path, monkeypatch):
    put(tmp_path, OLD)
    monkeypatch.setattr(transaction, "WAIT_SECONDS", 0)
    with transaction.exclusive(tmp_path):
        assert put(tmp_path, OLD).previous_results == b"old"
        with pytest.raises(UserError, match="Another build"):
            put(tmp_path, NEW)


def test_a_name_that_changes_only_in_case_loses_nothing_and_is_no_edit(tmp_path):
    """Linux keeps the two apart. On Windows and macOS they are one file."""
    put(tmp_path, edition("old", "loss"))
    assert put(tmp_path, edition("old", "Loss")).paths["figures/Loss.png"].read_bytes() == b"old"
    desk = Desk(tmp_path / "project").build(stem="Report").build(THIRD, stem="Report")
    assert desk.line("We timed 593") and not (desk.folder / "edits").exists()
    assert not list(tmp_path.rglob("*(edited*"))


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "report.docx").write_bytes(b"the school's form")
    with pytest.raises(UserError, match="input"):
        put(tmp_path, NEW, [tmp_path / "report.docx"])
    assert visible(tmp_path) == {"report.docx": b"the school's form"}


def test_a_pdf_of_an_older_report_is_removed(tmp_path):
    put(tmp_path, OLD | {"report.pdf": b"old"})
    assert "--pdf" in put(tmp_path, NEW).notices[0]
    assert visible(tmp_path) == NEW


@pytest.mark.parametrize(
    ("pattern", "name", "expected"),
    [
        ("{student_id}-{name}-实验一", "张三", "0042-张三-实验一"),
        ("{name}.docx", '../a:b"', "_a_b_"),
        ("{name}", "CON", "_CON"),
        ("{name}", "{student_id}", "{student_id}"),
    ],
)
def test_a_file_name_stays_a_file_name(pattern, name, expected):
    assert file_stem(pattern, {"name": name, "student_id": "0042"}) == expected


@pytest.mark.parametrize(
    ("pattern", "words"), [("../out", "--out"), ("{nmae}", '"name"'), ("{name}", "cover")]
)
def test_a_bad_pattern_is_refused(pattern, words):
    with pytest.raises(UserError, match=words):
        file_stem(pattern, {"name": ""})
