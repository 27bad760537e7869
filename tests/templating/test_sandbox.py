import time

import pytest

from reportgen import UserError
from reportgen.templating import sandbox
from reportgen.templating.engine import Engine
from tests.support import project

LOOP = "{% for n in range(2) %}{{ work() }}{% endfor %}"


@pytest.fixture
def work(monkeypatch):
    """Each call takes six seconds, by every clock."""
    seconds = []
    for clock in ("thread_time", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: sum(seconds))
    return lambda: seconds.append(0.3 * sandbox.MOST_SECONDS) or "x"


def renderer(work):
    engine = Engine(project().pack, "en", {"work": work}, {})
    return lambda: engine.render(LOOP, "loop", lambda line: f"loop.md:{line}", {})


def test_time_spent_outside_the_template_does_not_count(work):
    render = renderer(work)
    for _ in range(10):
        work()
    assert render() == "xx"


def test_a_templates_own_time_adds_up(work):
    render = renderer(work)
    render()
    with pytest.raises(UserError, match="without bound"):
        render()
