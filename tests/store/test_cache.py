import sys

import pytest

from reportgen import installed
from reportgen.store import cache
from reportgen.store.cache import KEPT, Cache, make_key
from tests.support import write


@pytest.mark.parametrize("damage", [b"", b'{"a": 2}'])
def test_a_damaged_entry_is_a_miss(tmp_path, damage):
    Cache(tmp_path).put(make_key(1), ".json", b'{"a": 1}')
    assert Cache(tmp_path).get(make_key(1), ".json") == b'{"a": 1}'
    next(tmp_path.iterdir()).write_bytes(damage)
    assert Cache(tmp_path).get(make_key(1), ".json") is None


def test_it_does_not_grow_without_bound(tmp_path):
    for number in range(20):
        Cache(tmp_path).put(make_key(number), ".json", b"{}")
    assert len(list(tmp_path.iterdir())) == KEPT[".json"]


def test_keys_follow_our_source_and_the_libraries(tmp_path, monkeypatch):
    monkeypatch.setattr(installed, "PACKAGE", tmp_path)
    monkeypatch.setattr(cache, "installation", installed.installation.__wrapped__)
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    keys = {make_key(1), make_key(1)}
    write(tmp_path / "ridge/solvers.py", "changed = True")
    keys.add(make_key(1))
    (tmp_path / "scikit_learn-9.0.dist-info").mkdir()
    keys.add(make_key(1))
    assert len(keys) == 3
