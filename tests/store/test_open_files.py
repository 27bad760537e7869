"""Files that another program really holds open, which only Windows enforces."""

import contextlib
import ctypes
import sys

import pytest

from reportgen.store import transaction
from tests.edits.desk import THIRD, Desk
from tests.store.test_publishing import NEW, OLD, edition, put, visible

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
READ_AND_WRITE, OTHERS_MAY_READ, EXISTING = 0xC0000000, 1, 3


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(transaction, "PAUSES", [0])


@contextlib.contextmanager
def held(path):
    """As Word and Excel hold a document."""
    kernel = ctypes.windll.kernel32
    handle = kernel.CreateFileW(str(path), READ_AND_WRITE, OTHERS_MAY_READ, None, EXISTING, 0, None)
    assert handle != -1
    try:
        yield
    finally:
        kernel.CloseHandle(handle)


@pytest.mark.parametrize("name", list(NEW))
def test_the_new_version_of_an_open_file_is_saved_beside_until_it_is_closed(tmp_path, name):
    put(tmp_path, edition("old"))
    with held(tmp_path / name):
        published = put(tmp_path, NEW)
    beside = published.paths[name]
    assert visible(tmp_path) == NEW | {name: b"old", beside.relative_to(tmp_path).as_posix(): b"new"}
    assert beside.name in published.notices[0]
    assert put(tmp_path, NEW).notices == []
    assert visible(tmp_path) == NEW


def test_an_open_figure_of_an_earlier_run_goes_once_it_is_closed(tmp_path):
    put(tmp_path, OLD)
    with held(tmp_path / "figures/degree.png"):
        assert put(tmp_path, NEW).notices == []
    put(tmp_path, NEW)
    assert visible(tmp_path) == NEW


def test_an_owner_file_counts_only_while_the_report_is_held(tmp_path):
    put(tmp_path, OLD)
    (tmp_path / "~$report.docx").touch()
    with held(tmp_path / "report.docx"):
        assert put(tmp_path, NEW).paths["report.docx"].name == "report (new).docx"
    assert put(tmp_path, NEW).notices == []
    assert (tmp_path / "report.docx").read_bytes() == b"new"


def test_an_edit_that_is_saved_and_still_open_is_carried(tmp_path):
    with Desk(tmp_path) as desk:
        desk.add("A longer string", "I measured it twice.")
    with held(desk.path):
        desk.build()
    assert desk.path.name == "report (new).docx" and desk.after("A longer string") == "I measured it twice."
    desk.build(THIRD)
    assert desk.path.name == "report.docx" and desk.line("I measured it twice.") and desk.line("We timed 593")
