import os
import shutil
import subprocess
import sys
import textwrap

import filelock
import pytest

from reportgen import UserError, worker
from reportgen.files import PACKAGE


@pytest.fixture
def second(monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    with worker.Worker() as started:
        started.start("colorsys")
        yield started
    assert started.process.poll() is not None


def test_calls_run_elsewhere_and_their_errors_come_back(second):
    assert second.wait(second.submit("os:getpid")) != os.getpid()
    with pytest.raises(ZeroDivisionError):
        second.wait(second.submit("operator:truediv", 1, 0))
    assert second.wait(second.submit("builtins:print", "noise on the standard output")) is None


def test_its_death_is_reported_and_not_waited_for(second):
    with pytest.raises(UserError, match="stopped"):
        second.wait(second.submit("os:_exit", 1))


def test_it_dies_with_a_killed_parent(tmp_path):
    """The second process holds a lock, which the system frees only when it ends."""
    script = """
        import sys
        from reportgen.worker import Worker
        worker = Worker()
        worker.start("colorsys")
        hold = "import filelock, sys; sys.held = filelock.FileLock(path); sys.held.acquire()"
        worker.wait(worker.submit("builtins:exec", hold, {"path": sys.argv[1]}))
        worker.submit("time:sleep", 600)
        print("held", flush=True)
        input()
    """
    lock = filelock.FileLock(tmp_path / "alive")
    arguments = [sys.executable, "-c", textwrap.dedent(script), lock.lock_file]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "held\n"
        with pytest.raises(filelock.Timeout):
            lock.acquire(timeout=0)
        parent.kill()
        lock.acquire(timeout=30)
        lock.release()


def test_a_backport_in_site_packages_does_not_hide_the_standard_library(tmp_path):
    """As in an installed copy, the package lies beside an old `pathlib`, after the standard library."""
    shutil.copytree(PACKAGE, tmp_path / "site/reportgen", ignore=shutil.ignore_patterns("*.otf"))
    (tmp_path / "site/pathlib.py").write_text("from collections import Sequence")
    script = """
        import sys
        sys.path = [entry for entry in sys.path if entry != sys.argv[2]] + sys.argv[1:]
        from reportgen import files, worker
        with worker.Worker() as second:
            second.start("colorsys")
            print(files.PACKAGE.parent.name, second.wait(second.submit("operator:add", 1, 2)))
    """
    arguments = [
        sys.executable,
        "-P",
        "-c",
        textwrap.dedent(script),
        tmp_path / "site",
        PACKAGE.parent,
    ]
    plain = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(arguments, capture_output=True, text=True, env=plain, cwd=tmp_path)
    assert done.stdout.split()[1:] == ["3"], done.stderr


def test_its_own_error_is_passed_on():
    with worker.Worker() as broken, pytest.raises(UserError, match="No module named 'no_such_library'"):
        broken.start("no_such_library")
        broken.wait(broken.submit("os:getpid"))


def test_its_last_words_are_legible_on_a_chinese_windows(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "gbk")
    with worker.Worker() as broken, pytest.raises(UserError, match="找不到指定的模块"):
        broken.start("找不到指定的模块")
        broken.wait(broken.submit("os:getpid"))


def test_the_users_folder_is_not_searched(folder, monkeypatch):
    (folder / "numpy.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(folder)
    with worker.Worker() as second:
        second.start("wave")
        assert second.wait(second.submit("numpy:ndim", [[4]])) == 2


def test_under_watch_one_process_serves_build_after_build():
    def served_by():
        with worker.Worker() as second:
            second.start("wave")
            return second.process, second.wait(second.submit("os:getpid"))

    with worker.lingering():
        (process, first), (_, again) = served_by(), served_by()
        process.kill()
        process.wait()
        replacement, later = served_by()
    assert first == again != later
    assert replacement.poll() is not None
