import os
import select
import subprocess
import sys
import tempfile
import textwrap

import pytest

from reportgen import UserError, worker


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


@pytest.mark.skipif(os.name != "posix", reason="watches an inherited pipe")
def test_it_dies_with_a_killed_parent():
    script = """
        import os, sys
        from reportgen.worker import Worker
        worker = Worker()
        worker.start("colorsys")
        worker.submit("os:open", sys.argv[1], os.O_WRONLY)
        worker.submit("time:sleep", 600)
        input()
    """
    with tempfile.TemporaryDirectory() as scratch:
        os.mkfifo(pipe := f"{scratch}/alive")
        parent = subprocess.Popen(
            [sys.executable, "-c", textwrap.dedent(script), pipe], stdin=subprocess.PIPE
        )
        with parent, open(pipe, "rb") as alive:  # opens once the second process holds the other end
            parent.kill()
            assert select.select([alive], [], [], 30)[0]
            assert alive.read() == b""
